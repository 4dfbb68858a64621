#!/usr/bin/env bash
# Builds a workload's standalone program by the line in its own heading, and runs it.
# Usage: standalone_test.sh SPEEDLAB_CLI COMPILER WORKLOAD cu|cpp
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf -- "$folder"' EXIT
cd "$folder"

"$1" standalone "$3" --size 333 --threads 3 --block 96 --output "program.$4"
read -r -a words < <(sed -n 's:^//   \(nvcc\|g++\) \(.*\) && \./program$:\2:p' "program.$4")
warnings=(-Wall -Wextra -Werror)
if [[ $4 == cu ]]; then warnings=("${warnings[@]/#/-Xcompiler=}"); fi
"$2" "${words[@]}" "${warnings[@]}"

status=0
./program >output 2>&1 || status=$?
cat output
grep -q '^OpenMP.*Test PASSED' output
if [[ $4 == cpp ]] || ! grep -q __global__ "program.$4"; then
  ((status == 0))
elif [[ $("$1" info) == *"GPU 0 "* ]]; then
  grep -q '^CUDA.*Test PASSED' output
else
  # Its error checks must stop it.
  ((status != 0)) && ! grep -q '^CUDA.*Test PASSED' output
fi
