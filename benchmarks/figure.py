"""What a benchmark reports."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    baseline: str  # from the same run
    target: str
    holds: bool
