"""The chart of a Poincaré section or a bifurcation diagram."""

import math

import numpy as np

from sandbox.core.schema import Quantity, Schema
from sandbox.core.values import Floats
from sandbox.graphics.plots import Axis, LineChart, Series
from sandbox.study.triggers import Crossing
from sandbox.units import display_unit


def usual_axes(schema: Schema, trigger: object) -> tuple[Quantity, Quantity]:
    """A coordinate that the trigger leaves free, and its rate."""
    known = schema.quantities
    pairs = [(known[name], known[f"{name}_dot"]) for name in known if f"{name}_dot" in known]
    fixed = trigger.name.removesuffix("_dot") if isinstance(trigger, Crossing) else ""
    free = (pair for pair in pairs if pair[0].name not in (fixed, *schema.driven))
    return next(free, pairs[0] if pairs else (Quantity("t", "s", "Time"),) * 2)


def section_chart(
    x: Quantity, across: Floats, y: Quantity, up: Floats, *, is_varied: bool = False, imperial: bool = False
) -> LineChart:
    """An angle that goes round is brought into one turn, unless it is what `is_varied`."""
    x_unit, y_unit = (display_unit(each.unit, imperial) for each in (x, y))
    across, up = across if is_varied else _wrapped(across, x), _wrapped(up, y)
    dots = Series(y.label, across / x_unit.factor, up / y_unit.factor, dots=True)
    x_axis = Axis(x.label, x_unit.symbol, _limits(across / x_unit.factor, 0 if is_varied else 0.04))
    return LineChart([dots], x_axis, Axis(y.label, y_unit.symbol, _limits(up / y_unit.factor, 0.04)))


def _wrapped(values: Floats, quantity: Quantity) -> Floats:
    return (values + math.pi) % math.tau - math.pi if quantity.unit == "rad" else values


def _limits(values: Floats, margin: float) -> tuple[float, float] | None:
    """Never so narrow that a single point is blown up into the solver's error."""
    if not len(values := values[np.isfinite(values)]):
        return None
    low, high = float(values.min()), float(values.max())
    room = margin * max(high - low, 0.25 * max(abs(low), abs(high)))
    return low - room, high + room
