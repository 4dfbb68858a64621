#!/usr/bin/env bash
# Puts stand-ins for toolkits where people have them, and sees which one the build takes.
# Usage: choose_cuda_test.sh CMAKE MAKE_PROGRAM
set -euo pipefail
cmake=$1
make_program=$2
project=$(dirname -- "$(readlink -f -- "$0")")/toolkit_project
top=$(mktemp -d)
trap 'rm -rf -- "$top"' EXIT
mkdir "$top/path"

# Usage: program PATH SHELL_CODE
program() {
  mkdir -p "$top/${1%/*}"
  printf '#!/bin/sh\n%s\n' "$2" >"$top/$1"
  chmod +x "$top/$1"
}

# Usage: nvcc FOLDER VERSION [SHELL_CODE FOR A COMPILE]
nvcc() { program "$1/nvcc" "[ \$1 = --version ] && echo 'release $2, V$2.1' && exit; ${3:-true}"; }

# Every call configures the same build folder again.
expect() {
  local output wanted
  output=$(env -i PATH="$top/path" "${named[@]}" "$cmake" -S "$project" -B "$top/build" -G Ninja \
    -DCMAKE_MAKE_PROGRAM="$make_program" -DONLY_CHOOSE=ON -DSPEEDLAB_CUDA_FOLDERS="$top/local" \
    -DCMAKE_CXX_COMPILER="$top/path/g++" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF 2>&1)
  for wanted in "$@"; do
    [[ ${output//"$top/"/} == *"$wanted"* ]] || { echo "No '$wanted' in: $output" && exit 1; }
  done
}

named=()
program path/g++ ""
expect "Chosen: []" "built for the CPU only" "install CUDA Toolkit 12 or 13"

nvcc path 11.5
expect "Chosen: []" "path/nvcc is CUDA 11.5, which is too old"

nvcc local/cuda-12.9/bin 12.9 'echo "mathcalls.h(79): error: exception specification is incompatible"; exit 2'
expect "Chosen: []" "cannot compile with path/g++: error: exception" "install CUDA Toolkit 13"

# shellcheck disable=SC2016  # The stand-in expands it.
nvcc local/cuda-12.4/bin 12.4 'case $2 in *-12) ;; *) echo "error: unsupported GNU version!"; exit 1; esac'
expect "Chosen: []" "install g++-12"
program path/g++-12 ""
expect "Chosen: [local/cuda-12.4/bin/nvcc;12.4;path/g++-12]"

nvcc "local/cuda/bin" 13.0
expect "Chosen: [local/cuda/bin/nvcc;13.0;path/g++]"

for gpu in "535.183.01, 8.6" "580.65.06, 6.1"; do
  program path/nvidia-smi "echo '$gpu'"
  expect "Chosen: [local/cuda-12.4/bin/nvcc;"
done
named=("CUDACXX=$top/local/cuda/bin/nvcc")
expect "Chosen: [local/cuda/bin/nvcc;" "too old for CUDA 13.0"
named=("CUDACXX=$top/missing/nvcc")
expect "Chosen: []" "missing/nvcc does not run"

named=()
nvcc path 12.0
expect "Chosen: [path/nvcc;12.0;path/g++]"
