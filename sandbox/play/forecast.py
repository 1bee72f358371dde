"""How a round would go on, worked out ahead of play."""

import itertools
from contextlib import suppress

import numpy as np

from sandbox.core.commands import Act, Control
from sandbox.core.engine import Engine
from sandbox.core.values import Series, State
from sandbox.errors import InputError, SimulationError

_STRIDE = 0.25  # s: short enough that one stride never uses up a tick's allowance of steps
_HORIZON = 60  # s


def forecast(engine: Engine, state: State, samples: int) -> Series:
    """The rest of the round, if Space is pressed now and nothing more is touched.

    It shares the samples equally among the stretches between events. It stops short where the motion cannot
    be followed, and after a minute.
    """
    state = engine.apply(state, Control({"@grip": 0}))
    with suppress(InputError):  # the scene has no use for Space
        pressed = engine.apply(state, Act())
        if engine.fields(pressed).round == engine.fields(state).round:  # or else it abandons this round
            state = pressed
    knots = _turning_points(engine, state)
    each = max(samples // len(knots), 1)
    states = [state]
    with suppress(SimulationError):
        for begin, end in itertools.pairwise(knots):
            for t in np.linspace(begin, end, max(each, int((end - begin) / _STRIDE)) + 1)[1:].tolist():
                states.append(engine.advance(states[-1], t)[0])
    return engine.observe(np.column_stack(states))


def _turning_points(engine: Engine, state: State) -> list[float]:
    """The present, a moment just after each event to come, and the end."""
    t = engine.fields(state)["t"]
    times, horizon = [t], t + _HORIZON
    with suppress(SimulationError):
        while not engine.has_ended(state) and t < horizon:
            state, events = engine.advance(state, t + _STRIDE)
            t = engine.fields(state)["t"]
            times += [event.t + 1e-6 for event in events if event.t > times[-1]]
    return times if engine.has_ended(state) and len(times) > 1 else [*times, t]
