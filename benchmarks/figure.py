"""What a benchmark reports."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    baseline: str  # from the same run
    target: str
    holds: bool | None  # None if it could not be measured


def growth(work: str, short: float, long: float) -> Figure:
    """From the seconds that some work takes, and that ten times as much takes."""
    return Figure(work, f"{long:.3g} s: {long / short:.1f}×", f"{short:.3g} s", "11×", long <= 11 * short)
