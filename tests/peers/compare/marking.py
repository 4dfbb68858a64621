"""The time and memory that marking takes, for a made-up class of which a fifth is faulty."""

import csv
import json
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
          ("for (volatile int ever = n == SIZE; ever;) {}" + SUM, "stopped")]


def starter(cli: Cli, backend: str) -> str:
    return output_of(cli.path, "starter", "matrix-multiply", "--backend", backend)


def write_lab(cli: Cli, cases: int, size: int, folder: Path) -> None:
    """The same product as a lab. Its first case is the run's own and has steps of speed. The others
    have an eighth to a half of its size, and every third is hidden."""
    def matrix(name: str, role: str, length: str) -> dict[str, str]:
        return {"name": name, "type": "int", "role": role, "length": length}

    steps = [{"speedup": 0.5, "points": 1}, {"speedup": 1.5, "points": 2}]
    sides = [size // 8 + size * 3 * case // (8 * cases) + 1 for case in range(1, cases)]
    lab = {"speedlab_lab": 2, "title": "Product", "sizes": {"n": size},
           "parameters": [matrix("a", "in", "n*n"), matrix("b", "in", "n*n"),
                          matrix("c", "out", "n*n"), {"name": "rows", "type": "int", "value": "n"},
                          {"name": "n", "type": "int", "value": "n"}],
           "cases": [{"name": "fast", "speed": steps},
                     *({"name": f"case {case}", "set": {"n": side}, "hidden": case % 3 == 2}
                       for case, side in enumerate(sides))]}
    folder.mkdir()
    (folder / "lab.json").write_text(json.dumps(lab), encoding="utf-8")
    (folder / "reference.cpp").write_text(starter(cli, "serial"), encoding="utf-8")


def write_class(cli: Cli, students: int, size: int, folder: Path) -> Counter[str]:
    """Every file differs, so each is compiled. Gives the statuses to expect."""
    starters = [starter(cli, backend) for backend in ("serial", "openmp")]
    folder.mkdir()
    expected: Counter[str] = Counter()
    for student in range(students):
        body, status = FAULTS[student // 5 % len(FAULTS)] if student % 5 == 4 else (SUM, "passed")
        body = body.replace("SIZE", str(size))
        (folder / f"{student:04}.cpp").write_text(
            f"#include <iostream>\n{starters[student % 2].replace(SUM, body)}"
            f"int main() {{ std::cout << {student}; }}\n", encoding="utf-8")
        expected[status] += 1
    return expected


def mark(command: list[str | Path], marks: Path, expected: Counter[str]) -> tuple[float, str]:
    """With an empty cache. Gives the seconds, and a line on the marking."""
    start = time.perf_counter()
    marking = subprocess.Popen([*command, "--output", marks],
                               env=os.environ | {"XDG_CACHE_HOME": f"{marks}-cache"},
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while marking.poll() is None:
        for line in Path(f"/proc/{marking.pid}/status").read_text("utf-8").splitlines():
            peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
        time.sleep(0.1)
    seconds = time.perf_counter() - start
    if marking.returncode != 0:
        raise RuntimeError(f"The marking ended with status {marking.returncode}.")
    with open(marks / "gradebook.csv", encoding="utf-8-sig") as gradebook:
        rows = list(csv.DictReader(gradebook))
    given = Counter(row["Status"] for row in rows)
    if given != expected:
        raise RuntimeError(f"The marks are {dict(given)}, and should be {dict(expected)}.")
    return seconds, (f"{seconds:.0f} s, {seconds / len(rows):.2f} s each; Speedlab's own peak "
                     f"memory {peak / 1024:.0f} MiB; {dict(given)}; "
                     f"{sum(not row['Points'] for row in rows)} without a grade")


def compare(cli: Cli, counts: list[int], cases: list[int], size: int, quick: bool,
            folder: Path) -> None:
    """Without `cases` it marks the built-in workload."""
    cli.find_gpu()
    problems: dict[str, list[str | Path]] = {} if cases else {"no cases": ["matrix-multiply"]}
    for count in dict.fromkeys(cases):
        write_lab(cli, count, size, folder / f"lab-{count}")
        problems[f"{count} case{'s' * (count > 1)}"] = ["--lab", folder / f"lab-{count}"]
    flags = ["--size", str(size), "--no-sandbox", *(["--runs", "3", "--time-limit", "1"] * quick)]
    first = 0.0
    for students in counts:
        submissions = folder / f"class-{students}"
        expected = write_class(cli, students, size, submissions)
        for name, problem in problems.items():
            seconds, line = mark([cli.path, "mark", *problem, submissions, *flags],
                                 folder / f"marks of {students} with {name}", expected)
            ratio = f"; {seconds / first:.2f} times as long as the first" if first else ""
            first = first or seconds
            print(f"{students} submissions at N = {size}, {name}: {line}{ratio}", flush=True)
