"""Prints pairs of figures, and whether they agree."""

from dataclasses import dataclass

from .rounds import Figure


def time_text(seconds: float, sign: str = "") -> str:
    units = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6))
    name, unit = next((each for each in units if abs(seconds) >= each[1]), ("ns", 1e-9))
    return f"{seconds / unit:{sign}.4g} {name}"


@dataclass(frozen=True)
class Target:
    """Two times agree within a share of the peer's, or within some seconds."""

    share: float
    seconds: float = 0
    may_be_faster: bool = False

    def __str__(self) -> str:
        bounds = [f"{self.share:.0%}" if self.share else "",
                  time_text(self.seconds) if self.seconds else ""]
        return " or ".join(filter(None, bounds))

    def verdict(self, ours: float, theirs: float) -> str:
        gap = ours - theirs if self.may_be_faster else abs(ours - theirs)
        if gap <= max(self.share * theirs, self.seconds):
            return "met"
        return "MISSED, slower" if ours > theirs else "MISSED, faster"


class Table:
    def __init__(self) -> None:
        self.rows = [
            ["Work", "Peer", "Ours", "Peer's", "Ratio", "Difference", "Spread", "Within", ""]]

    def add(self, work: str, ours: Figure, peer: str, theirs: Figure,
            target: Target | None) -> None:
        """A row without a target is there to be read beside the others."""
        self.rows.append([
            work, peer, time_text(ours.median), time_text(theirs.median),
            f"{ours.median / theirs.median:.3f}", time_text(ours.median - theirs.median, "+"),
            f"±{max(ours.spread, theirs.spread):.1%}" if len(ours.rounds) > 1 else "",
            str(target or ""), target.verdict(ours.median, theirs.median) if target else ""])

    def print(self) -> None:
        verdicts = [row[-1] for row in self.rows if row[-1]]
        if not verdicts:
            print("Nothing was left to compare.\n")
            return
        widths = [max(map(len, column)) for column in zip(*self.rows)]
        for row in self.rows:
            cells = zip(row, "<<>>>>><<", widths)
            print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())
        print(f"Targets met: {verdicts.count('met')} of {len(verdicts)}.\n")
