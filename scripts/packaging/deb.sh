# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/package sets the variables.
# A package for the Debian or Ubuntu release that it is made on.

# Prints the packages that hold the programs' libraries.
library_dependencies() (
  mkdir -p "$scratch/shlibs/debian"
  cd "$scratch/shlibs" || exit
  touch debian/control  # dpkg-shlibdeps insists on it.
  dpkg-shlibdeps -O --warnings=0 "$@" | sed 's/^shlibs:Depends=//'
)

# Prints what the race checker needs: all three packages of LLVM 19, or all three of the system's
# default version. Depends has no brackets, so that takes a clause for each pair.
race_checker_dependencies() {
  local preferred usual clauses="" defaults=(clang libomp-dev libclang-rt-dev)
  if apt_has libomp-19-dev; then
    for preferred in clang-19 libomp-19-dev libclang-rt-19-dev; do
      for usual in "${defaults[@]}"; do clauses+=", $preferred | $usual"; done
    done
  else
    printf -v clauses ', %s' "${defaults[@]}"
  fi
  echo "${clauses#, }"
}

# It only prints a command, and only where AppArmor stops the sandbox.
write_postinst() {
  cat <<'END'
#!/bin/sh
set -e
if [ "$1" = configure ]; then /usr/share/speedlab/apparmor/offer-profile || true; fi
END
}

maintainer="${DEBFULLNAME:-Speedlab} <${DEBEMAIL:-speedlab@packager.invalid}>"

# Debian's policy asks for one. The changes themselves are in the source's commits.
write_changelog() {
  cat <<END
speedlab ($version) unstable; urgency=medium

  * Speedlab $version, built from its source by scripts/package.

 -- $maintainer  $(date --rfc-email)
END
}

make_deb() {
  local tree=$scratch/deb docs=$scratch/deb/usr/share/doc/speedlab architecture depends
  architecture=$(dpkg --print-architecture)
  DESTDIR=$tree cmake --install "$build" --prefix /usr --strip >/dev/null
  gzip -9 --no-name "$tree"/usr/share/man/man1/*
  add_licences "$docs/licenses"
  rm -- "$docs/LICENSE"  # Debian keeps one copy for all packages.
  write_changelog | gzip -9 --no-name >"$docs/changelog.gz"
  cat >"$docs/copyright" <<'END'
Copyright 2026 the authors of Speedlab

Speedlab is free software under the GNU General Public License, version 3 or any later one:
see /usr/share/common-licenses/GPL-3. The folder licenses/ covers the code that is built into it.
END

  mkdir "$tree/DEBIAN"
  write_postinst >"$tree/DEBIAN/postinst"
  chmod 755 "$tree/DEBIAN/postinst"
  depends=$(library_dependencies "$tree"/usr/bin/*)
  cat >"$tree/DEBIAN/control" <<END
Package: speedlab
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du --summarize --apparent-size --block-size 1024 "$tree" | cut -f1)
Depends: $depends, qt6-qpa-plugins, fonts-inter, fonts-dejavu-core, $(race_checker_dependencies)
Recommends: qt6-wayland, openssh-client, g++, bubblewrap
Suggests: intel-opencl-icd | mesa-opencl-icd, libopenmpi-dev | libmpich-dev
Section: education
Priority: optional
Description: race serial, OpenMP and CUDA code on one problem
 Speedlab solves one problem on one core, on many and on a GPU. It checks every
 answer, draws the times and explains them, with lessons for the classroom.
 .
 CUDA runs need NVIDIA's driver, and only your own CUDA code the CUDA Toolkit.
 Other GPUs run through OpenCL, with their maker's driver.
END
  (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$tree/DEBIAN/md5sums"
  dpkg-deb --root-owner-group --build "$tree" "$scratch/speedlab_${version}_$architecture.deb" >/dev/null
  lintian --fail-on error "$scratch/speedlab_${version}_$architecture.deb" >&2 ||
    fail "lintian found an error in the .deb."
  deliver "$scratch/speedlab_${version}_$architecture.deb"
}
