"""What a user's file costs to run, and an unedited copy against the built-in variant."""

import os
import shlex
import time
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import standalone
from .rounds import Times, alternate
from .speedlab import Case, Cli, output_of, times_in
from .table import Table, Target

CASES = standalone.CASES
SMALL = Case("matrix-add", "64")


def starter(cli: Cli, case: Case, backend: str, folder: Path) -> Path:
    file = folder / f"{case.workload}-{backend}.{'cu' if backend == 'cuda' else 'cpp'}"
    output_of(cli.path, "starter", case.workload, "--backend", backend, "--output", file)
    return file


def times_of_file(cli: Cli, case: Case, file: Path) -> Times:
    return times_in(cli.report(case, "--level", "code", "--code", str(file)))


def wall_time(work: Callable[[], object]) -> Times:
    start = time.perf_counter()
    work()
    return {"wall": time.perf_counter() - start}


def compare_waits(cli: Cli, backend: str, rounds: int, folder: Path, table: Table) -> None:
    """The peer of a run is the compiler alone, and that of a second run the built-in variant."""
    file = starter(cli, SMALL, backend, folder)
    text = file.read_text(encoding="utf-8")
    run = partial(cli.report, SMALL, "--level", "code", "--code", str(file))
    compiler, _, *flags = shlex.split(run()["benchmarks"][0]["build"])

    def run_edited() -> None:
        file.write_text(f"{text}int main() {{}}  // {uuid.uuid4()}\n", encoding="utf-8")
        run()

    edited, alone, again, built_in = alternate(f"waits, {backend}", [
        partial(wall_time, work) for work in (
            run_edited, partial(output_of, compiler, *flags, file, folder=folder), run,
            partial(cli.times, SMALL, "textbook", [backend]))], rounds)
    file.unlink()
    table.add(f"Run of an edited file, {backend}", edited["wall"], "compiler", alone["wall"],
              None)
    table.add(f"Run of an unchanged file, {backend}", again["wall"], "built-in", built_in["wall"],
              None)


def compare(cli: Cli, cases: list[Case], backends: list[str], rounds: int, folder: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(folder)
    if not cli.find_gpu():
        backends = [backend for backend in backends if backend != "cuda"]
    table = Table()
    for backend in backends:
        compare_waits(cli, backend, rounds, folder, table)
        for case in cases:
            copy, built_in = alternate(f"{case} {backend}", [
                partial(times_of_file, cli, case, starter(cli, case, backend, folder)),
                partial(cli.times, case, "textbook", [backend])], rounds)
            for part, figure in copy.items():
                table.add(f"{case} {part}, copy", figure, "built-in", built_in[part],
                          Target(0.03 if backend == "cuda" else 0.05))
    table.print()
