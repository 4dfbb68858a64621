#!/usr/bin/env bash
# One build folder follows a real toolkit as it is installed, and as it goes again.
# Usage: later_toolkit_test.sh CMAKE CXX NVCC
set -euo pipefail
project=$(dirname -- "$(readlink -f -- "$0")")/toolkit_project
build=$(mktemp -d)
trap 'rm -rf -- "$build"' EXIT

for state in OFF ON OFF; do
  if [[ $state == ON ]]; then nvcc=$3; else nvcc=$build/nvcc; fi
  output=$(CUDACXX=$nvcc "$1" -S "$project" -B "$build" -G Ninja -DCMAKE_CXX_COMPILER="$2" 2>&1)
  [[ $output == *"CUDA is $state"* ]] || { echo "CUDA is not $state: $output" && exit 1; }
done
