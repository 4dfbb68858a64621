"""Whether `explain` names the cause that was planted in each slow file, and drops it once cured."""

import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .slow_pairs import Pair, explain_pair, time_pair
from .speedlab import Cli
from .table import time_text

LEAST_GAIN = 1.5
LEAST_SHARE = 0.9
MOST_SECONDS = 10


def time_all(cli: Cli, pairs: list[Pair], logs: Path, runs: int, jobs: int) -> None:
    """With several jobs, a first pass fills the compile cache, and leaves rough times."""
    def time_one(pair: Pair, is_alone: bool) -> None:
        pair.keep(logs, "time", time_pair(cli, pair, runs, is_alone))

    pairs = [pair for pair in pairs if "slow" in pair.files]
    if jobs > 1:
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(lambda pair: time_one(pair, False), pairs))
    # If the run is cut short, the times that stay rough are those that decide the least.
    for pair in sorted(pairs, key=lambda pair: Row.read(pair, logs).gain or 0):
        time_one(pair, True)


def explain_all(cli: Cli, pairs: list[Pair], logs: Path) -> None:
    """One at a time, since an explanation measures."""
    for pair in pairs:
        pair.keep(logs, "explain", explain_pair(cli, pair))


@dataclass(frozen=True)
class Row:
    pair: Pair
    timing: Any
    explanations: Any

    @staticmethod
    def read(pair: Pair, logs: Path) -> "Row":
        return Row(pair, pair.kept(logs, "time"), pair.kept(logs, "explain"))

    @property
    def gain(self) -> float | None:
        seconds = self.timing.get("seconds")
        return seconds["slow"] / seconds["cured"] if seconds else None

    def causes(self, role: str) -> list[str] | None:
        """None where there is no explanation, which is not the same as finding no cause."""
        causes = self.explanations.get(role, {}).get("causes")
        return None if causes is None else [cause["kind"] for cause in causes]

    @property
    def comes_first(self) -> bool:
        return (self.causes("slow") or [])[:1] == [self.pair.kind]

    @property
    def is_lost(self) -> bool:
        causes = self.causes("cured")
        return causes is not None and self.pair.kind not in causes

    @property
    def is_as_expected(self) -> bool:
        """For a file that has no partner."""
        causes = self.causes("only")
        if self.pair.kind == "none":
            return causes in ([], ["at-the-limit"])
        return (causes or [])[:1] == [self.pair.kind]

    def seconds(self) -> list[float]:
        return [each["seconds"] for each in self.explanations.values() if "causes" in each]

    def cells(self) -> list[str]:
        cells = [self.pair.kind, self.pair.name, "", "", "", "", "", "", ""]
        if self.gain:
            cells[2] = time_text(self.timing["seconds"]["slow"])
            cells[3] = time_text(self.timing["seconds"]["cured"])
            cells[4] = f"{'' if self.timing['is_alone'] else '~'}{self.gain:.2f}×"
        if (causes := self.causes("slow")) is not None:
            cells[5] = causes[0] if causes else "none"
        if (causes := self.causes("only")) is not None:
            cells[5] = ", ".join(causes) or "none"
        if self.causes("cured") is not None:
            cells[6] = "yes" if self.is_lost else "no"
        cells[7] = ", ".join(f"{seconds:.1f}" for seconds in self.seconds())
        cells[8] = self.verdict()
        return cells

    def verdict(self) -> str:
        if "only" in self.explanations:
            return "met" if self.is_as_expected else "MISSED"
        if self.gain and self.gain < LEAST_GAIN:
            return "gains too little"
        if self.gain and self.explanations:
            return "met" if self.comes_first and self.is_lost else "MISSED"
        return ""


def print_totals(rows: list[Row]) -> None:
    pairs = [row for row in rows if "slow" in row.pair.files]
    gaining = [row for row in pairs if (row.gain or 0) >= LEAST_GAIN]
    print(f"Pairs: {len(pairs)}. Timed: {sum(row.gain is not None for row in pairs)}. "
          f"Gaining {LEAST_GAIN}× or more: {len(gaining)}.")
    if judged := [row for row in gaining if row.explanations]:
        first = Counter(row.pair.kind for row in judged if row.comes_first)
        lost = Counter(row.pair.kind for row in judged if row.is_lost)
        for kind, total in sorted(Counter(row.pair.kind for row in judged).items()):
            print(f"  {kind}: first in {first[kind]} of {total}, lost in {lost[kind]}")
        print(f"The planted cause comes first in {first.total()} of {len(judged)}, "
              f"{first.total() / len(judged):.0%}; the target is {LEAST_SHARE:.0%}. "
              f"The cured file lacks it in {lost.total()}.")
    singles = [row for row in rows if "only" in row.explanations]
    for title, is_clean in (("Files with no cause get no advice", True),
                            ("Other single files get the expected cause first", False)):
        if some := [row for row in singles if (row.pair.kind == "none") == is_clean]:
            print(f"{title} in {sum(row.is_as_expected for row in some)} of {len(some)}.")
    if seconds := [each for row in rows for each in row.seconds()]:
        print(f"An explanation takes {statistics.median(seconds):.1f} s in the median and at most "
              f"{max(seconds):.1f} s, with its compile. Over {MOST_SECONDS} s: "
              f"{sum(each > MOST_SECONDS for each in seconds)} of {len(seconds)}.")


def print_table(rows: list[Row]) -> None:
    lines = [["Kind", "Pair", "Slow", "Cured", "Gain", "First cause", "Lost", "Seconds", ""],
             *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        cells = zip(line, "<<>>><<><", widths)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())
    if any(row.timing.get("is_alone") is False for row in rows):
        print("A gain with ~ is rough: other pairs or other programs were running meanwhile.")
    for hardware in sorted({row.timing["hardware"] for row in rows if row.gain}):
        print(f"Timed on {hardware}.")
    for row in rows:
        for step, result in {"timing": row.timing, **row.explanations}.items():
            if "trouble" in result:
                print(f"{row.pair.name}, {step}: {result['trouble']}")


def compare(cli: Cli, pairs: list[Pair], steps: list[str], logs: Path, runs: int,
            jobs: int) -> None:
    """The table joins these steps' results with those that the folder of logs already has."""
    logs.mkdir(parents=True, exist_ok=True)
    if "time" in steps:
        time_all(cli, pairs, logs, runs, jobs)
    if "explain" in steps:
        explain_all(cli, pairs, logs)
    rows = [Row.read(pair, logs) for pair in sorted(
        pairs, key=lambda pair: (pair.kind == "none", pair.is_cuda, pair.kind, pair.name))]
    print_table(rows)
    print_totals(rows)
