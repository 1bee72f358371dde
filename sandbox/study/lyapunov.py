"""The largest Lyapunov exponent, by the method of Benettin, Galgani and Strelcyn.

A twin of the run starts a tiny gap away. Every few ticks their distance in the coordinates and rates is
measured, and the twin is moved back along the line between them. The logarithms of the stretches add up, and
their sum grows at the rate of the exponent.
"""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sandbox.core.commands import HANDS_OFF, Act
from sandbox.core.engine import Engine
from sandbox.core.parameters import TICK, Given
from sandbox.core.values import State
from sandbox.errors import InputError, SimulationError
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.study.playing import read_until

USUAL_SECONDS = 300
_GAP = 1e-7  # of the coordinates' size: far above the solver's error, and far below where motion is curved
_FINEST = 1e-10  # of that size, once a drift or many turns have taken it past 1: far above rounding
_TICKS = 8  # between two measurements, in which no scene stretches the gap to its own size
_BLOCKS = 10  # of the run. The first two are left out, while the twin finds the direction that grows fastest.
_LEAST_STRETCH = math.log(1e4)  # regular motion parts in proportion to time, and never by so much
_SHORTEST = 5  # s


@dataclass(frozen=True)
class Lyapunov:
    """An estimate of the largest Lyapunov exponent."""

    exponent: float  # in 1/s
    error: float  # its standard error, from the scatter between parts of the run
    seconds: float  # that were followed

    @property
    def is_chaotic(self) -> bool:
        return self.exponent > 3 * self.error and self.exponent * self.seconds > _LEAST_STRETCH


def lyapunov(
    scene: Target,
    *,
    until: float | str = USUAL_SECONDS,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
) -> Lyapunov:
    """The rate at which runs that start close together part, over the time up to `until`."""
    if (ticks := read_until(until) or 0) * TICK < _SHORTEST:
        raise InputError(f"until must be at least {_SHORTEST} s")
    session = SceneRequest(scene, preset, params or {}, start or {}).session()
    engine = session.scene.engine
    state = session.state[: len(engine.schema.fields)]
    if engine.schema.phases:
        state = engine.apply(state, Act())
    return deque(estimates(engine, state, ticks), maxlen=1).pop()


def estimates(engine: Engine, state: State, ticks: int) -> Iterator[Lyapunov]:
    """Ever better ones, a second or so apart, for a state that is left alone."""
    rows = engine.schema.moving_rows[1:]
    state = engine.apply(state, HANDS_OFF)
    coordinates = rows[: len(rows) // 2]
    gap = _GAP * (float(np.abs(state[coordinates]).max(initial=0)) or 1.0)
    pair = engine.perturbed(state, np.array([0, gap]))
    stretches = []
    for number in range(count := math.ceil(ticks / _TICKS)):
        for _ in range(_TICKS):
            pair.tick()
        if pair.failed.any():
            raise SimulationError(f"the motion cannot be followed after t = {pair.row('t').min():.6g} s")
        own, twin = pair.members[rows].T
        if not (distance := float(np.linalg.norm(twin - own))):
            raise InputError("runs that start close together come to the same state, so there is no exponent")
        stretches.append(math.log(distance / gap))
        size = float(np.abs(pair.members[coordinates, 0]).max())  # the motion may outgrow a small start
        gap = max(gap, _GAP * min(size, 1), _FINEST * size)
        pair.members[rows, 1] = own + (twin - own) * (gap / distance)
        if number == count - 1 or (number % 32 == 0 and number * _TICKS * TICK >= _SHORTEST):
            yield _estimate(stretches)


def _estimate(stretches: list[float]) -> Lyapunov:
    """The slope of a line through the sums, which evens out how the distance swells and shrinks in a cycle.

    Regular motion has the exponent 0, and yet shows about 2 over the time: that is the least error.
    """
    blocks, step = np.array_split(np.array(stretches), _BLOCKS)[2:], _TICKS * TICK
    sums, seconds = np.concatenate(blocks).cumsum(), len(stretches) * step
    scatter = float(np.std([block.mean() / step for block in blocks], ddof=1))
    exponent = float(np.polyfit(np.arange(len(sums)) * step, sums, 1)[0])
    return Lyapunov(exponent, max(scatter / math.sqrt(len(blocks)), 2 / seconds), seconds)
