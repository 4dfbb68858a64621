"""Each textbook variant against the standalone program that holds the same file."""

import os
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .rounds import Times, alternate
from .speedlab import Case, Cli, output_of
from .table import Table, Target

# Serial code takes over 80 ms on most of these, from where it runs in portions or can be stopped.
CASES = [Case("square-search", "3e8"), Case("prime-count", "1e6"), Case("matrix-add", "4096"),
         Case("matrix-multiply", "600")]


def can_build_cuda() -> bool:
    found = shutil.which("nvcc") is not None
    if not found:
        print("Standalone CUDA programs are left out: nvcc is not on the PATH.")
    return found


def build_programs(cli: Cli, cases: list[Case], cuda: bool, folder: Path) -> list[Path]:
    """Compiles each as its opening comment says."""
    def build(index: int, case: Case) -> Path:
        source = folder / f"program{index}.{'cu' if cuda else 'cpp'}"
        output_of(cli.path, "standalone", *cli.plan_flags(case), "--output", source)
        comment = source.read_text(encoding="utf-8").splitlines()[1]
        compiling, running = comment.removeprefix("//").split("&&")
        output_of(*shlex.split(compiling), folder=folder)
        return folder / running.strip()

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(build, range(len(cases)), cases))


def times_of_program(program: Path) -> Times:
    """By back end. A program with a wrong answer ends with an error."""
    lines = re.findall(r"^(Serial|OpenMP|CUDA) +([0-9.]+) ms", output_of(program), re.MULTILINE)
    return {name.lower(): float(milliseconds) / 1e3 for name, milliseconds in lines}


def compare(cli: Cli, cases: list[Case], rounds: int, folder: Path) -> None:
    cuda = cli.find_gpu() and can_build_cuda()
    backends = ["serial", "openmp"] + (["cuda"] if cuda else [])
    table = Table()
    for case, program in zip(cases, build_programs(cli, cases, cuda, folder)):
        ours, theirs = alternate(str(case), [partial(cli.times, case, "textbook", backends),
                                             partial(times_of_program, program)], rounds)
        for backend in backends:
            table.add(f"{case} {backend}", ours[backend], "standalone", theirs[backend],
                      Target(0.05))
    table.print()
