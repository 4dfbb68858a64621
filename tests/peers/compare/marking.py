"""The time and memory that marking takes, for a made-up class of which a fifth is faulty."""

import csv
import os
import subprocess
import time
from collections import Counter
from pathlib import Path

from .speedlab import Cli, output_of

SUM = "sum += a[row * n + k] * b[k * n + column];"

# What stands in for the loop's body, and the status that it earns.
FAULTS = [("sum += a[row * n + k] * b[column * n + k];", "wrong"),
          ("sum += a[row * n + k] * bb[k * n + column];", "failed"),
          ("sum += a[row * n + k] / (rows - n);", "failed"),
          ("for (volatile int ever = n > 300; ever;) {}" + SUM, "stopped")]


def write_class(cli: Cli, students: int, folder: Path) -> Counter[str]:
    """Every file differs, so each is compiled. Gives the statuses to expect."""
    starters = [output_of(cli.path, "starter", "matrix-multiply", "--backend", backend)
                for backend in ("serial", "openmp")]
    folder.mkdir()
    expected: Counter[str] = Counter()
    for student in range(students):
        body, status = FAULTS[student // 5 % len(FAULTS)] if student % 5 == 4 else (SUM, "passed")
        (folder / f"{student:04}.cpp").write_text(
            f"#include <iostream>\n{starters[student % 2].replace(SUM, body)}"
            f"int main() {{ std::cout << {student}; }}\n", encoding="utf-8")
        expected[status] += 1
    return expected


def compare(cli: Cli, counts: list[int], size: int, quick: bool, folder: Path) -> None:
    cli.find_gpu()
    for students in counts:
        submissions = folder / f"class-{students}"
        expected = write_class(cli, students, submissions)
        start = time.perf_counter()
        marking = subprocess.Popen(
            [cli.path, "mark", "matrix-multiply", submissions, "--size", str(size), "--no-sandbox",
             *(["--runs", "3", "--time-limit", "1"] if quick else [])],
            env=os.environ | {"XDG_CACHE_HOME": f"{submissions}-cache"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        while marking.poll() is None:
            for line in Path(f"/proc/{marking.pid}/status").read_text("utf-8").splitlines():
                peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
            time.sleep(0.5)
        seconds = time.perf_counter() - start
        with open(f"{submissions}-marks/gradebook.csv", encoding="utf-8-sig") as gradebook:
            given = Counter(row["Status"] for row in csv.DictReader(gradebook))
        if given != expected:
            raise RuntimeError(f"The marks are {dict(given)}, and should be {dict(expected)}.")
        print(f"{students} submissions at N = {size}: {seconds:.0f} s, {seconds / students:.2f} s "
              f"each; Speedlab's own peak memory {peak / 1024:.0f} MiB; {dict(given)}", flush=True)
