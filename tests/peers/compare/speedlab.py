"""Runs speedlab-cli, and reads its reports."""

import json
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .rounds import Times


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(map(str, command))} ended with status {done.returncode}.\n"
                           f"{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


@dataclass(frozen=True)
class Case:
    """A workload on one input."""

    workload: str
    size: str
    options: tuple[str, ...] = ()

    @staticmethod
    def parse(text: str) -> "Case":
        workload, size, *options = text.split(":")
        return Case(workload, size, tuple(options))

    def __str__(self) -> str:
        return ":".join((self.workload, self.size, *self.options))


def times_in(report: Any) -> Times:
    """By back end, and "kernel", for a report of one level on one input."""
    for result in report["not_passed"]:
        raise RuntimeError(f"{result['name']} is {result['status']}. {result.get('message', '')}")
    times = {}
    for result in report["benchmarks"]:
        times[result["backend"]] = result["real_time"] / 1e9
        if result["backend"] == "cuda":
            times["kernel"] = result["kernel_time"] / 1e9
    return times


@dataclass(frozen=True)
class Cli:
    path: Path
    threads: int | None = None

    def plan_flags(self, case: Case) -> list[str]:
        flags = [case.workload, "--size", case.size]
        for option in case.options:
            flags += ["--set", option]
        return flags + (["--threads", str(self.threads)] if self.threads else [])

    def report(self, case: Case, *flags: str) -> Any:
        return json.loads(
            output_of(self.path, "run", *self.plan_flags(case), *flags, "--json", "-"))

    def times(self, case: Case, level: str, backends: list[str]) -> Times:
        return times_in(self.report(case, "--level", level, "--backend", ",".join(backends)))

    def find_gpu(self) -> bool:
        """Prints the hardware, and why CUDA is left out if it is."""
        context = self.report(Case("matrix-add", "1"), "--backend", "serial", "--runs", "1")[
            "context"]
        print(f"Speedlab {context['speedlab_version']}, {context['library_build_type']} build by "
              f"{context['compiler']}; {context['cpu']}, {context['num_cpus']} cores")
        print(context["gpu"] or f"CUDA is left out. {context['gpu_obstacle']}", flush=True)
        return bool(context["gpu"])
