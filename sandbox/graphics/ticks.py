"""Round numbers for axes and grids."""

import math

from sandbox.graphics.text import power_of_ten

Tick = tuple[float, str]


def nice_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(factor * decade for factor in (1, 2, 5, 10) if factor * decade >= least * (1 - 1e-9))


def linear_ticks(low: float, high: float, intervals: float) -> list[Tick]:
    """Labelled round values between `low` and `high`, which they cut into `intervals` parts at most."""
    if not high > low:
        return [(low, f"{low:g}".replace("-", "−"))]
    step = nice_step((high - low) / max(intervals, 1))
    values = [
        index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]
    last_digit = math.floor(math.log10(step) + 1e-9)
    first_digit = math.floor(math.log10(max(abs(low), abs(high))))
    exponent = 0 if -4 < first_digit < 5 else first_digit
    decimals, suffix = max(exponent - last_digit, 0), f"e{exponent}" if exponent else ""
    labels = (f"{value / 10.0**exponent:.{decimals}f}{suffix}" if value else "0" for value in values)
    return [(value, text.replace("-", "−")) for value, text in zip(values, labels, strict=True)]


def decade_ticks(low: float, high: float, intervals: float) -> list[Tick]:
    """The same for an axis whose values are exponents of ten."""
    step = math.ceil(nice_step(max((high - low) / max(intervals, 1), 1)))
    return [
        (power, power_of_ten(power))
        for power in range(step * math.ceil(low / step), math.floor(high) + 1, step)
    ]
