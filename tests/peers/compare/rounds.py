"""Lets contenders take turns, so that a machine's drift falls on all alike."""

import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

Times = dict[str, float]  # Seconds, by what was timed.
Contender = Callable[[], Times]


@dataclass
class Figure:
    """One time from each round."""

    rounds: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.rounds)

    @property
    def spread(self) -> float:
        """Half the range of the rounds, as a share of the median."""
        return (max(self.rounds) - min(self.rounds)) / 2 / self.median


def alternate(title: str, contenders: Sequence[Contender], rounds: int) -> list[dict[str, Figure]]:
    """Each contender's figures. Every second round runs in the opposite order."""
    figures: list[dict[str, Figure]] = [{} for _ in contenders]
    turns = list(zip(contenders, figures))
    print(title, file=sys.stderr)
    for _ in range(rounds):
        for contender, own in turns:
            for name, seconds in contender().items():
                own.setdefault(name, Figure()).rounds.append(seconds)
        turns.reverse()
    return figures
