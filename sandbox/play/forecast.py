"""How a round would go on, worked out ahead of play."""

import itertools
from contextlib import suppress

import numpy as np

from sandbox.core.commands import Act, Control, UseSolver
from sandbox.core.engine import Engine
from sandbox.core.values import Series, State
from sandbox.errors import InputError, SimulationError

_STRIDE = 0.25  # s: short enough that one stride never uses up a tick's allowance of steps
_HORIZON = 60  # s
_TOLERANCE = 1e-6  # in place of the default: a sixth of the steps, and a throw is still right to a millimetre
_JUST_AFTER = 2e-5  # s: longer than the error in the time of an event


def forecast(engine: Engine, state: State, samples: int) -> Series:
    """The rest of the round, if Space is pressed now and nothing more is touched.

    It shares the samples equally among the stretches between events. It stops short where the motion cannot
    be followed, and after a minute.
    """
    states = [_set_off(engine, state)]
    knots, ends_round = _turning_points(engine, states[0])
    each = max(samples // len(knots), 1)
    with suppress(SimulationError):
        for begin, end in itertools.pairwise(knots):
            for t in np.linspace(begin, end, max(each, int((end - begin) / _STRIDE)) + 1)[1:].tolist():
                states.append(engine.advance(states[-1], t)[0])
        # These steps were not those of the first look, so the end may come a little later.
        while ends_round and not engine.has_ended(states[-1]) and (t := t + _STRIDE) < knots[0] + _HORIZON:
            states.append(engine.advance(states[-1], t)[0])
    return engine.observe(np.array(states).T)


def _set_off(engine: Engine, state: State) -> State:
    """With the hand off, Space pressed, and a quicker solver if the player has not chosen one."""
    state, solver = engine.apply(state, Control({"@grip": 0})), engine.solver_of(state)
    if solver.is_adaptive and solver.tolerance is None:
        with suppress(InputError):  # the engine has only one
            state = engine.apply(state, UseSolver(solver.method, solver.step, _TOLERANCE))
    with suppress(InputError):  # the scene has no use for Space
        pressed = engine.apply(state, Act())
        if engine.fields(pressed).round == engine.fields(state).round:  # or else it abandons this round
            return pressed
    return state


def _turning_points(engine: Engine, state: State) -> tuple[list[float], bool]:
    """The present, a moment just after each event to come, and the end; and whether that is the round's."""
    t = engine.fields(state)["t"]
    times, horizon = [t], t + _HORIZON
    with suppress(SimulationError):
        while not engine.has_ended(state) and t < horizon:
            state, events = engine.advance(state, t + _STRIDE)
            t = engine.fields(state)["t"]
            times += [event.t + _JUST_AFTER for event in events if event.t > times[-1]]
    ends_round = engine.has_ended(state)
    return times if ends_round and len(times) > 1 else [*times, t], ends_round
