"""Times and explains the files of tests/slow_pairs, and keeps each result in a file of its own.

KIND/WORKLOAD.NAME.slow.EXT has one planted cause of that kind, and WORKLOAD.NAME.cured.EXT beside
it differs in that idea alone. KIND/WORKLOAD.NAME.EXT has no partner; those in none/ are near the
machine's limit. WORKLOAD.NAME.plan may hold more plan flags, such as a size, for both files.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .speedlab import Cli

FOLDER = Path(__file__).parents[2] / "slow_pairs"
BUSY_CORES = 0.25


@dataclass(frozen=True)
class Pair:
    kind: str
    name: str
    files: dict[str, Path]
    """By role: "slow" and "cured", or "only"."""
    flags: list[str]

    @property
    def is_cuda(self) -> bool:
        return all(file.suffix == ".cu" for file in self.files.values())

    def plan(self, cli: Cli) -> list[str]:
        threads = ["--threads", str(cli.threads)] if cli.threads else []
        return [self.name.split(".")[0], *self.flags, *threads]

    def log(self, logs: Path, step: str) -> Path:
        return logs / f"{self.kind}.{self.name}.{step}.json"

    def keep(self, logs: Path, step: str, result: Any) -> None:
        # A run that is ended halfway must leave only whole results.
        draft = self.log(logs, step).with_suffix(".draft")
        draft.write_text(json.dumps(result, indent=1), encoding="utf-8")
        draft.replace(self.log(logs, step))
        print(f"{step}: {self.name}", file=sys.stderr, flush=True)

    def kept(self, logs: Path, step: str) -> Any:
        log = self.log(logs, step)
        return json.loads(log.read_text("utf-8")) if log.exists() else {}


def pairs_in(folder: Path) -> list[Pair]:
    pairs = []
    for file in sorted(folder.glob("*/*")):
        if file.suffix not in (".c", ".cpp", ".cu") or file.stem.endswith(".cured"):
            continue
        name = file.stem.removesuffix(".slow")
        files = {"only": file} if name == file.stem else {
            "slow": file, "cured": file.with_name(f"{name}.cured{file.suffix}")}
        plan = file.with_name(f"{name}.plan")
        flags = shlex.split(plan.read_text("utf-8")) if plan.exists() else []
        pairs.append(Pair(file.parent.name, name, files, flags))
    if not pairs:
        raise RuntimeError(f"{folder} holds no KIND/WORKLOAD.NAME.slow.EXT.")
    return pairs


def answer_of(cli: Cli, *words: str | Path) -> Any:
    """The command's JSON, or else its last words as "trouble"."""
    done = subprocess.run([cli.path, *words, "--json", "-"], capture_output=True, encoding="utf-8",
                          check=False)
    try:
        return json.loads(done.stdout)
    except json.JSONDecodeError:
        return {"trouble": done.stderr.strip()[-300:] or f"status {done.returncode}"}


def time_pair(cli: Cli, pair: Pair, runs: int, is_alone: bool) -> Any:
    code = [word for file in pair.files.values() for word in ("--code", str(file))]
    report = answer_of(cli, "run", *pair.plan(cli), *code, "--level", "code", "--runs", str(runs))
    if "trouble" in report:
        return report
    for result in report["not_passed"]:
        return {"trouble": f"{result['status']}. {result.get('message', '')}"}
    # Copies to and from the GPU would hide what a kernel gains.
    field = "kernel_time" if pair.is_cuda and pair.kind != "copies" else "real_time"
    times = {result["code"]: result[field] / 1e9 for result in report["benchmarks"]}
    context = report["context"]
    # A cure that puts a second core to work gains nothing while another program has that core.
    other_load = max(result.get("other_load", 0) for result in report["benchmarks"])
    return {"seconds": {role: times[file.name] for role, file in pair.files.items()},
            "is_alone": is_alone and (pair.is_cuda or other_load < BUSY_CORES),
            "hardware": context["gpu"] if pair.is_cuda else
            f"{context['cpu']}, {cli.threads or context['num_cpus']} threads"}


def explain_file(cli: Cli, pair: Pair, file: Path) -> Any:
    # The copy's name gives nothing away, and its last line keeps it out of the compile cache.
    with tempfile.TemporaryDirectory(prefix="speedlab-compare-") as folder:
        copy = Path(folder) / f"mine{file.suffix}"
        copy.write_text(f"{file.read_text('utf-8')}// {uuid.uuid4()}\n", encoding="utf-8")
        workload, *flags = pair.plan(cli)
        start = time.monotonic()
        answer = answer_of(cli, "explain", workload, copy, *flags)
    if "causes" not in answer:
        answer = {"trouble": answer.get("trouble", "The answer has no causes.")}
    return answer | {"seconds": time.monotonic() - start}


def explain_pair(cli: Cli, pair: Pair) -> Any:
    return {role: explain_file(cli, pair, file) for role, file in pair.files.items()}
