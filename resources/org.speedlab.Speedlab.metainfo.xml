<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.speedlab.Speedlab</id>
  <name>Speedlab</name>
  <summary>Race serial, OpenMP and CUDA code on one problem</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Speedlab solves one problem on one core, on many with OpenMP, and on a GPU with CUDA. It checks
      every answer, draws the times, and explains the outcome.
    </p>
    <p>
      It comes with lessons for the classroom and a projector mode. On a laptop without a GPU, it
      shows recorded runs, or uses another machine through SSH or Slurm.
    </p>
  </description>
  <launchable type="desktop-id">speedlab.desktop</launchable>
  <provides>
    <binary>speedlab</binary>
    <binary>speedlab-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
