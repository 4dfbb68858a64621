#!/usr/bin/env bash
# Builds a workload's standalone program by the nvcc line in its own heading, and runs it.
# Usage: standalone_test.sh SPEEDLAB_CLI NVCC WORKLOAD
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf -- "$folder"' EXIT
cd "$folder"

"$1" standalone "$3" --size 333 --threads 3 --block 96 --output program.cu
read -r -a words < <(sed -n 's|^//   nvcc \(.*\) && \./program$|\1|p' program.cu)
"$2" "${words[@]}" -Xcompiler=-Wall,-Wextra,-Werror

status=0
./program >output 2>&1 || status=$?
cat output
grep -q '^OpenMP.*Test PASSED' output
if [[ $("$1" info) == *"GPU 0 "* ]]; then
  grep -q '^CUDA.*Test PASSED' output
else
  # Its error checks must stop it.
  ((status != 0)) && ! grep -q '^CUDA.*Test PASSED' output
fi
