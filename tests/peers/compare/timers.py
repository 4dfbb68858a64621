"""The textbook sum by Speedlab's timer and by others, down to where a timer's own cost shows."""

import json
from functools import partial
from pathlib import Path

from .rounds import Contender, Times, alternate
from .speedlab import Case, Cli, output_of, times_in
from .standalone import build_programs, can_build_cuda, times_of_program
from .table import Table, Target

SIZES = [8, 32, 128, 512, 1024, 4096]

# What of ours each peer's figure stands beside. Our caches are warm, so cold ones have no target.
PAIRS = [("serial", "Google Benchmark", Target(0.05, 15e-9)),
         ("cuda", "bare program", Target(0.03, 2e-6)),
         ("kernel", "nvbench, warm", Target(0.03, 1e-6)),
         ("kernel", "nvbench, cold", None)]


def our_times(cli: Cli, sizes: list[int], backends: list[str]) -> Times:
    report = cli.report(Case("matrix-add", ", ".join(map(str, sizes))),
                        "--backend", ",".join(backends))
    times = {}
    for size in sizes:
        results = [result for result in report["benchmarks"] if result["size"] == size]
        for part, seconds in times_in(report | {"benchmarks": results}).items():
            times[f"{size} {part}"] = seconds
    return times


def google_times(program: Path, sizes: list[int]) -> Times:
    report = json.loads(output_of(program, "--benchmark_format=json", "--benchmark_min_time=0.02",
                                  "--benchmark_repetitions=5", *map(str, sizes)))
    times = {}
    for run in report["benchmarks"]:
        if run.get("error_occurred"):
            raise RuntimeError(f"Google Benchmark, {run['name']}: {run['error_message']}")
        if run.get("aggregate_name") == "median":
            size = run["run_name"].removeprefix("add/")
            times[f"{size} Google Benchmark"] = run["real_time"] / 1e9
    return times


def nvbench_times(program: Path, sizes: list[int], file: Path) -> Times:
    output_of(program, "--devices", "0", "--axis", f"N=[{','.join(map(str, sizes))}]",
              "--stopping-criterion", "sample-count", "--target-samples", "300",
              "--batch-target-time", "0.01", "--timeout", "2", "--json", file)
    times = {}
    for state in json.loads(file.read_text(encoding="utf-8"))["benchmarks"][0]["states"]:
        if state["is_skipped"]:
            raise RuntimeError(f"nvbench, {state['name']}: {state.get('skip_reason')}")
        size, cache = (axis["value"] for axis in state["axis_values"])
        for summary in state["summaries"]:
            if summary["tag"] == "nv/cold/time/gpu/median":
                value = next(item["value"] for item in summary["data"] if item["name"] == "value")
                times[f"{size} nvbench, {cache}"] = float(value)
    return times


def bare_times(programs: list[Path], sizes: list[int]) -> Times:
    return {f"{size} bare program": times_of_program(program)["cuda"]
            for size, program in zip(sizes, programs)}


def compare(cli: Cli, sizes: list[int], google: Path | None, nvbench: Path | None, rounds: int,
            folder: Path) -> None:
    gpu = cli.find_gpu()
    peers: list[Contender] = []
    if gpu and can_build_cuda():
        # With one thread, no OpenMP team still spins when the program comes to CUDA.
        cases = [Case("matrix-add", str(size)) for size in sizes]
        programs = build_programs(Cli(cli.path, threads=1), cases, True, folder)
        peers.append(partial(bare_times, programs, sizes))
    if not nvbench:
        print("nvbench is left out: no --nvbench was given.")
    elif gpu:
        peers.append(partial(nvbench_times, nvbench, sizes, folder / "nvbench.json"))
    backends = ["cuda"] if peers else []
    if google:
        peers.append(partial(google_times, google, sizes))
        backends.append("serial")
    else:
        print("Google Benchmark is left out: no --google was given.")

    table = Table()
    if peers:
        ours, *of_peers = alternate(
            "matrix-add", [partial(our_times, cli, sizes, backends), *peers], rounds)
        theirs = {name: figure for figures in of_peers for name, figure in figures.items()}
        for part, peer, target in PAIRS:
            for size in sizes:
                if figure := theirs.get(f"{size} {peer}"):
                    table.add(f"matrix-add:{size} {part}", ours[f"{size} {part}"], peer, figure,
                              target)
    table.print()
