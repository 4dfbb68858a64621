"""The textbook and tuned variants of two builds of speedlab-cli."""

from functools import partial
from itertools import product

from .rounds import alternate
from .speedlab import Case, Cli
from .table import Table, Target

CASES = [Case("square-search", "1e9"), Case("prime-count", "5e6"), Case("matrix-add", "4096"),
         Case("matrix-multiply", "1024", ("data=random",))]


def compare(cli: Cli, other: Cli, cases: list[Case], backends: list[str], rounds: int) -> None:
    if not all([cli.find_gpu(), other.find_gpu()]):
        backends = [backend for backend in backends if backend != "cuda"]
    table = Table()
    for case, level in product(cases if backends else [], ("textbook", "tuned")):
        ours, theirs = alternate(
            f"{case} {level}",
            [partial(each.times, case, level, backends) for each in (cli, other)], rounds)
        for part, figure in ours.items():
            table.add(f"{case} {level} {part}", figure, "other build", theirs[part],
                      Target(0.03, may_be_faster=True))
    table.print()
