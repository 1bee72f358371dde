"""The recent past of a run's quantities, finely enough to plot and to time."""

from sandbox.core.values import Series
from sandbox.play.frame import Frame
from sandbox.study.run_table import column_names

_MOST_SAMPLES = 2400


def trace(frame: Frame, seconds: float) -> Series:
    """The exported columns and "@jumps", at even steps over the last while, and then as they are now."""
    return frame.past_of((*column_names(frame.scene), "@jumps"), seconds, _MOST_SAMPLES)
