"""The checker against compute-sanitizer and ncu, on the programs of tests/checked."""

import csv
import json
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAMS = sorted((Path(__file__).parents[2] / "checked").glob("*.cu"))
TOOLS = ("memcheck", "racecheck", "initcheck", "synccheck")
COLUMNS = {"sectors": "L2 Theoretical Sectors Global", "bank_ways": "L1 Wavefronts Shared"}

Counts = dict[tuple[int, str], float]


def run_into(log: Path, *words: str | Path) -> int:
    with log.open("w", encoding="utf-8") as file:
        return subprocess.run(["timeout", "60", *words], stdout=file, stderr=subprocess.STDOUT,
                              check=False).returncode


def sanitize(source: Path, folder: Path) -> None:
    program = folder / source.stem
    for ending, flag in (("", "-lineinfo"), (".debug", "-G")):
        subprocess.run(["nvcc", "-w", "-arch=native", flag, source, "-o", f"{program}{ending}"],
                       check=True)
    run_into(program.with_suffix(".plain"), program)
    for tool in TOOLS:
        run_into(program.with_suffix(f".{tool}"), "compute-sanitizer", "--tool", tool,
                 "--print-limit", "3", "--show-backtrace", "no", program)


def profile(program: Path) -> None:
    run_into(Path(f"{program}.log"), "ncu", "--section", "SourceCounters", "--import-source", "yes",
             "--clock-control", "none", "-f", "-o", f"{program}.ncu-rep", program)
    run_into(Path(f"{program}.csv"), "ncu", "--import", f"{program}.ncu-rep", "--page", "source",
             "--print-source", "cuda,sass", "--csv")


def gather(folder: Path) -> None:
    """Leaves the tools' own output in the folder. This is the part that needs a GPU."""
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda source: sanitize(source, folder), PROGRAMS))
    for source in PROGRAMS:
        if source.stem.startswith("right_"):
            profile(folder / source.stem)
            profile(folder / f"{source.stem}.debug")


def counts_in(table: Path) -> Counts:
    """For each line, the mean of its worst load or store."""
    sums: dict[tuple[int, str, str], tuple[int, int]] = {}
    header: list[str] = []
    is_own, line = False, 0
    for row in csv.reader(table.read_text("utf-8").splitlines()):
        if row[:1] == ["File Path"]:
            is_own = row[1].endswith(".cu")
        elif row[:1] == ["Line No"]:
            header = row
        elif header and len(row) == len(header) and is_own:
            line = int(row[0] or line)
            cells = dict(zip(header, row))
            for count, column in COLUMNS.items():
                cost = int(cells.get(column, "0").replace("-", "0"))
                if cost and not row[0] and cells["Access Operation"] in ("Load", "Store"):
                    before = sums.get((line, count, cells["Address"]), (0, 0))
                    sums[line, count, cells["Address"]] = (
                        before[0] + cost, before[1] + int(cells["Instructions Executed"]))
    worst: Counts = {}
    for (line, count, _), (cost, requests) in sums.items():
        worst[line, count] = max(worst.get((line, count), 0), round(cost / requests, 2))
    return worst


def finds_planted(source: Path, findings: list[dict[str, object]]) -> bool:
    return any(text.endswith(f"// FAULT: {finding['kind']}")
               and number in (finding["line"], finding["other_line"])
               for number, text in enumerate(source.read_text("utf-8").splitlines(), 1)
               for finding in findings)


def compare(cli: Path, folder: Path, kept: Path | None) -> None:
    """Prints the table of docs/checking.md, and writes ncu's counts to `kept` for the tests."""
    if not any(folder.glob("*.plain")):
        gather(folder)
    rows: Counter[str] = Counter()
    measured = {}
    for source in PROGRAMS:
        ours = json.loads(subprocess.run([cli, "check", source, "--json", "-"], check=False,
                                         capture_output=True).stdout)
        stem = folder / source.stem
        kind = source.stem.split("_")[0]
        rows[kind] += 1
        rows[f"{kind}, PASSED on the GPU"] += "PASSED" in stem.with_suffix(".plain").read_text()
        rows[f"{kind}, flagged by compute-sanitizer"] += any(
            not re.search(r"SUMMARY: 0 ", stem.with_suffix(f".{tool}").read_text())
            for tool in TOOLS)
        rows[f"{kind}, flagged by the checker"] += bool(ours["findings"])
        if kind == "faulty":
            rows["faulty, found at the planted line"] += finds_planted(source, ours["findings"])
            continue
        counted = {(line["line"], count): line[count]
                   for line in ours["lines"] for count in COLUMNS if line[count]}
        for build, ending in (("optimised", ".csv"), ("-G", ".debug.csv")):
            theirs = counts_in(Path(f"{stem}{ending}"))
            for key in counted.keys() | theirs.keys():
                rows[f"counts, {build}"] += 1
                rows[f"counts, {build}, equal"] += (
                    abs(counted.get(key, 0) - theirs.get(key, 0)) < 0.01)
        # Under -G, __constant__ memory is read as if it were global.
        theirs = {key: mean for key, mean in theirs.items() if key in counted}
        measured[source.stem] = {"lines": [
            {"line": line} | {count: theirs.get((line, count), 0) for count in COLUMNS}
            for line in sorted({line for line, _ in theirs})]}
    for name in sorted(rows):
        print(f"{rows[name]:4}  {name}")
    if kept:
        entries = [f' "{name}": {json.dumps(lines)}' for name, lines in measured.items()]
        kept.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
