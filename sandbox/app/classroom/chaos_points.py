"""The points of the chaos page, as they come: tables with rows for the varied value, across and up."""

from collections.abc import Iterator

import numpy as np

from sandbox.core.commands import HANDS_OFF
from sandbox.core.parameters import TICKS_PER_SECOND, Parameter, Setup
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats, State
from sandbox.errors import InputError
from sandbox.study.plan import Plan
from sandbox.study.sampling import Sampler, starting_states
from sandbox.study.sections import points
from sandbox.study.triggers import Cut, Strobe
from sandbox.study.worker_pool import Cancelled

_MOST_POINTS = 40_000
_TWINS, _TWINS_WIDTH = 48, 1e-6  # runs that fill a section together, and how far apart they start
_SECTION_SECONDS = 2000
_DESIGNS, _FEW_DESIGNS = 400, 40  # across a diagram, with lanes and without
_DYING_AWAY = 0.5  # the share of a diagram's time that is left for the start to be forgotten
_DIAGRAM_SECONDS, _DIAGRAM_PERIODS = 200, 200
_UNSETTLED = 3  # the first points of each run, which a damped section would show off its attractor


def section_points(
    scene: Playable, state: State, cut: Cut, x: Quantity, y: Quantity, stop: Cancelled
) -> Iterator[Floats]:
    """From the present state, left alone. Near twins share the work, and in chaos soon go their own ways."""
    engine = scene.engine
    state = engine.apply(state[: len(engine.schema.fields)], HANDS_OFF)
    count = _TWINS if engine.schema.abilities.has_lanes else 1
    states = engine.perturbed(state, np.linspace(0, _TWINS_WIDTH, count)).members
    sampler, seen = Sampler(engine, states), np.zeros(count, int)
    last = int(engine.fields(state)["@tick"]) + _SECTION_SECONDS * TICKS_PER_SECOND
    for table in points(sampler, cut, 0, last, [x.name, y.name], stop):
        members = table[0].astype(int)
        seen[members] += 1
        yield table[:, (seen[members] > _UNSETTLED) | (not isinstance(cut, Strobe))]
        if seen.sum() > _MOST_POINTS:
            return
    if sampler.failed.any():
        raise InputError("the motion could not be followed to the end")


def diagram_points(
    scene: Playable,
    setup: Setup,
    varied: Parameter,
    bounds: tuple[float, float],
    cut: Cut,
    y: Quantity,
    stop: Cancelled,
) -> Iterator[Floats]:
    """From the start of the set-up, for values all across the bounds, once the start has died away."""
    engine = scene.engine
    values = np.linspace(*bounds, _DESIGNS if scene.schema.abilities.has_lanes else _FEW_DESIGNS)
    period = engine.drive_period(engine.read(engine.start(setup))) if cut == Strobe() else None
    last = round(TICKS_PER_SECOND * (_DIAGRAM_PERIODS * period if period else _DIAGRAM_SECONDS))
    plan = Plan(setup, (varied.name,), last)
    sampler, count = Sampler(engine, starting_states(scene, plan, values[np.newaxis])), 0
    for members, up in points(sampler, cut, round(_DYING_AWAY * last), last, [y.name], stop):
        yield np.array([values[members.astype(int)], up, up])
        if (count := count + len(up)) > _MOST_POINTS:
            return
    if sampler.failed.any():
        raise InputError(
            f"{sampler.failed.sum()} of the {len(values)} values could not be followed to the end"
        )
