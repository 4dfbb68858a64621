"""Times NumPy's sort beside Speedlab's tuned serial one, on random 32-bit keys.

Usage: numpy_sort.py PATH_OF_SPEEDLAB_CLI
"""

import json
import statistics
import subprocess
import sys
import time

import numpy

KEYS = 2**26


def our_seconds(cli: str) -> float:
    command = [cli, "run", "sort", "--size", str(KEYS), "--backend", "serial", "--level", "tuned",
               "--runs", "3", "--json", "-"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(report["benchmarks"][0]["real_time"]) / 1e9


def numpy_seconds(seed: int) -> float:
    keys = numpy.random.default_rng(seed).integers(0, 2**32, KEYS, dtype=numpy.uint32)
    start = time.perf_counter()
    keys.sort()
    return time.perf_counter() - start


if __name__ == "__main__":
    rounds = [(our_seconds(sys.argv[1]), numpy_seconds(seed)) for seed in range(3)]
    ours = statistics.median(one for one, _ in rounds)
    theirs = statistics.median(one for _, one in rounds)
    print(f"sort, {KEYS}: tuned {ours * 1e3:.0f} ms, NumPy {numpy.__version__} "
          f"{theirs * 1e3:.0f} ms, our speed {theirs / ours:.2f}×")
