"""Tuned OpenCL kernels against CUDA's and Boost.Compute, and our timer against a bare program."""

from functools import partial
from pathlib import Path

from .rounds import Times, alternate
from .speedlab import Case, Cli, output_of
from .table import Table, Target

# How many times tuned CUDA's time each may take. The product has no tensor cores, and no target.
BOUNDS = {"matrix-add:16384": 1.1, "array-sum:2^28": 1.1, "transpose:16384": 1.1,
          "histogram:2^30:data=even": 1.25, "histogram:2^30:data=skewed": 1.25,
          "mandelbrot:8192:limit=1000": 1.25, "square-search:1e9": 1.3, "prefix-sum:2^28": 1.6,
          "blur:16384": 2, "heat:8192:steps=96": 2, "prime-count:1e10": 3, "prime-count:1e12": 3,
          "matrix-multiply:8192:data=random": None}
CASES = [Case.parse(case) for case in BOUNDS]
BARE_SIDES = [8, 128, 1024, 4096]
TEXTBOOK_SUM = Path(__file__).parents[3] / "compute/workloads/matrix_add/textbook_opencl.cl"


def tuned_times(cli: Cli, case: Case) -> Times:
    """Of the kernels. CUDA's sieve has a part on the host, so there it is the whole."""
    report = cli.report(case, "--level", "tuned", "--backend", "cuda,opencl", "--runs", "5")
    for result in report["not_passed"]:
        raise RuntimeError(f"{result['name']} is {result['status']}. {result.get('message', '')}")
    field = "real_time" if case.workload == "prime-count" else "kernel_time"
    return {result["backend"]: result[field] / 1e9 for result in report["benchmarks"]}


def textbook_times(cli: Cli, side: int) -> Times:
    result = cli.report(Case("matrix-add", str(side)), "--backend", "opencl")["benchmarks"][0]
    return {"whole": result["real_time"] / 1e9, "kernel": result["kernel_time"] / 1e9}


def peer_times(*command: str | Path) -> Times:
    return {line.split()[0]: float(line.split()[1]) for line in output_of(*command).splitlines()}


def compare(cli: Cli, peers: Path, cases: list[Case], rounds: int) -> None:
    table = Table()
    if cli.find_gpu():
        boost, = alternate("Boost.Compute", [partial(peer_times, peers, "boost", str(2**28))], 1)
        for case in cases:
            times, = alternate(str(case), [partial(tuned_times, cli, case)], rounds)
            bound = BOUNDS.get(str(case))
            table.add(str(case), times["opencl"], "tuned CUDA", times["cuda"],
                      Target(bound - 1, may_be_faster=True) if bound else None)
            if case.size == "2^28" and case.workload in boost:
                table.add(str(case), times["opencl"], "Boost.Compute", boost[case.workload],
                          Target(0, may_be_faster=True))
    for side in BARE_SIDES:
        ours, bare = alternate(f"matrix-add:{side}",
                               [partial(textbook_times, cli, side),
                                partial(peer_times, peers, "bare", str(side), TEXTBOOK_SUM)],
                               rounds)
        for part in ours:
            table.add(f"matrix-add:{side} {part}", ours[part], "bare program", bare[part],
                      Target(0.03, 5e-6))
    table.print()
