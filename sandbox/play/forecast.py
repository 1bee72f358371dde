"""How a round would go on, worked out ahead of play."""

import itertools
from contextlib import suppress

import numpy as np

from sandbox.core.values import Series, State, Values
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import SimulationError

_STRIDE = 0.25  # s: short enough that one stride never uses up a tick's allowance of steps
_HORIZON = 60  # s


def forecast(model: Model, state: State, samples: int) -> Series:
    """The rest of the round, if Space is pressed now and nothing more is touched.

    It steps freely, and shares the samples equally among the stretches between events. It stops short where
    the motion cannot be followed, and after a minute.
    """
    start = model.slots(state.copy())
    start["@pressed"], start["@grip"] = 1, 0
    knots = _turning_points(model, model.slots(start.array.copy()))
    each = max(samples // len(knots), 1)
    states = [start.array.copy()]
    with suppress(SimulationError):
        for begin, end in itertools.pairwise(knots):
            for t in np.linspace(begin, end, max(each, int((end - begin) / _STRIDE)) + 1)[1:].tolist():
                model.run_to(start, t)
                states.append(start.array.copy())
    return model.read_many(np.column_stack(states))


def _turning_points(model: Model, values: Values) -> list[float]:
    """The present, a moment just after each event to come, and the end."""
    times, horizon = [values["t"]], values["t"] + _HORIZON
    with suppress(SimulationError):
        while not model.has_ended(values.array) and values["t"] < horizon:
            events = model.run_to(values, values["t"] + _STRIDE)
            times += [event.t + 1e-6 for event in events if event.t > times[-1]]
    return times if model.has_ended(values.array) and len(times) > 1 else [*times, values["t"]]
