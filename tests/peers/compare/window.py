"""The OpenMP times that the real window shows, against the command line's for the same plan."""

import json
import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from . import standalone
from .rounds import Times, alternate
from .speedlab import Case, Cli, times_in
from .table import Table, Target

CASES = standalone.CASES

# Serial comes first, as in a user's run: the window draws its bar while OpenMP is timed.
BACKENDS = ["serial", "openmp"]


def finished_report(window: "subprocess.Popen[bytes]", history: Path) -> Any:
    """The window keeps its run in the history all along, with unfinished results as cancelled."""
    deadline = time.monotonic() + 300
    while window.poll() is None and time.monotonic() < deadline:
        time.sleep(0.5)  # Looking more often would take a core from the run.
        for file in history.glob("[!.]*.json"):
            report = json.loads(file.read_text(encoding="utf-8"))
            if all(result["status"] != "cancelled" for result in report["not_passed"]):
                return report
    raise RuntimeError("The window did not finish its run.")


def window_times(program: Path, flags: list[str], folder: Path) -> Times:
    home = tempfile.mkdtemp(dir=folder)  # Leaves the user's own history and settings alone.
    command = [str(program), *flags, "--backend", ",".join(BACKENDS), "--run"]
    environment = os.environ | {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
    with subprocess.Popen(command, env=environment) as window:
        try:
            return times_in(finished_report(window, Path(home, "Speedlab", "history")))
        finally:
            window.kill()


def compare(cli: Cli, program: Path, cases: list[Case], rounds: int, folder: Path) -> None:
    table = Table()
    for case in cases:
        shown, printed = alternate(
            str(case), [partial(window_times, program, cli.plan_flags(case), folder),
                        partial(cli.times, case, "textbook", BACKENDS)], rounds)
        for backend, target in (("serial", None), ("openmp", Target(0.05))):
            table.add(f"{case} {backend}, window", shown[backend], "command line",
                      printed[backend], target)
    table.print()
