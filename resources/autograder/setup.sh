#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail
cd /autograder/source
export DEBIAN_FRONTEND=noninteractive LC_ALL=C

is_offered() { [[ $(apt-cache policy "$1") == *"Candidate: "[0-9]* ]]; }

apt-get update
packages=(g++ util-linux)
# Clang checks OpenMP code for races, and from version 17 it checks CUDA code without a GPU.
clang=0
for version in 19 18 17 16 15 14; do
  is_offered "libomp-$version-dev" || continue
  clang=$version
  packages+=("clang-$version" "libomp-$version-dev")
  # Older releases have these inside another package, or not at all.
  for package in "libclang-rt-$version-dev" "llvm-$version"; do
    if is_offered "$package"; then packages+=("$package"); fi
  done
  break
done
if [[ -e needs-cuda ]] && ((clang < 17)); then
  echo "This lab's CUDA code needs Clang 17 or later. Choose a newer base image." >&2
  exit 1
fi
apt-get install --yes --no-install-recommends "${packages[@]}"
apt-get clean

chmod +x run_autograder speedlab/loader speedlab/speedlab-cli
chmod 700 .

# Marking nothing still runs the reference, so a lab that cannot work here fails now.
trial=$(mktemp --directory)
trap 'rm -rf "$trial"' EXIT
mkdir "$trial/submission"
./run_autograder "$trial"
