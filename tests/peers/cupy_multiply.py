"""Times CuPy's int32 matrix product beside Speedlab's tuned kernels, on the same input.

Usage: cupy_multiply.py PATH_OF_SPEEDLAB_CLI
"""

import json
import statistics
import subprocess
import sys
from typing import Any

import cupy
import numpy
from cupyx.profiler import benchmark

SIZE = 8192
SEED = 1325


def make_input(data: str) -> tuple[Any, Any]:
    cells = SIZE * SIZE
    if data == "random":
        # RandomState seeds as std::mt19937 does, and over the full range gives its raw outputs.
        raw = numpy.random.RandomState(SEED).randint(0, 2**32, 2 * cells, dtype=numpy.uint32)
        return raw[:cells].view(numpy.int32), raw[cells:].view(numpy.int32)
    period = [SEED * pow(3125, step + 1, 65536) % 65536 for step in range(16384)]
    states = numpy.resize(numpy.array(period, dtype=numpy.int32), cells)
    return ((states - 32768) / 6553).astype(numpy.int32), states % 1000


def compare(cli: str, data: str) -> None:
    command = [cli, "run", "matrix-multiply", "--size", str(SIZE), "--set", f"data={data}",
               "--backend", "cuda", "--level", "tuned", "--json", "-"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    ours = report["benchmarks"][0]
    a, b = (cupy.asarray(matrix).reshape(SIZE, SIZE) for matrix in make_input(data))
    if int((a @ b).sum(dtype=cupy.int64)) != int(ours["answer"]):
        sys.exit(f"CuPy and Speedlab disagree on {data} data.")
    our_ms = ours["kernel_time"] / 1e6
    their_ms = 1e3 * statistics.median(benchmark(cupy.matmul, (a, b), n_repeat=10).gpu_times[0])
    print(f"matrix-multiply, {SIZE}, {data}: tuned kernels {our_ms:.2f} ms, "
          f"CuPy {their_ms:.1f} ms, our speed {their_ms / our_ms:.2f}×")


if __name__ == "__main__":
    for kind in ("random", "course"):
        compare(sys.argv[1], kind)
