"""The designs with few digits, in inches and pounds, that lie round a given one."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.core.parameters import Parameter, Range
from sandbox.core.values import Floats
from sandbox.units import parse_value
from sandbox.units.writing import workshop_unit, written

_MOST_CORNERS = 256


def rounded_designs(
    settings: Sequence[Parameter], bounds: Sequence[Range], design: Sequence[float], digits: int
) -> Floats:
    """A column for each way to round the values up or down, or for a sample of those ways.

    The best design tends to touch its limits, so that the nearest rounding breaks one as often as not.
    """
    choices = [_neighbours(*each, digits) for each in zip(settings, bounds, design, strict=True)]
    if math.prod(map(len, choices)) <= _MOST_CORNERS:
        return np.array([axis.ravel() for axis in np.meshgrid(*choices)])
    random = np.random.default_rng(0)
    return np.array([random.choice(each, _MOST_CORNERS) for each in choices])


def _neighbours(setting: Parameter, bounds: Range, value: float, digits: int) -> list[float]:
    """The round values on either side that are within bounds, or else the value itself."""
    number = value / workshop_unit(setting.unit).factor
    step = 10.0 ** (math.floor(math.log10(abs(number) or 1)) + 1 - digits)
    texts = {written(whole(number / step) * step, setting.unit, digits) for whole in (math.floor, math.ceil)}
    values = sorted(parse_value(text, setting.unit) for text in texts)
    return [each for each in values if bounds[0] <= each <= bounds[1]] or [value]
