"""The bodies of a system at one state: where they are, and how the coordinates let them move.

A wrench is a force's x and y and its moment about a body's centre. A twist is the centre's velocity and the
spin, so that wrench · twist is the power.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sandbox.core.values import Floats

GROUND = -1  # in place of a body's number
_ROUNDING = 1e-9  # lengths or speeds that differ by a smaller share of the scene's are the same


@dataclass(frozen=True)
class Pose:
    """Each array has a row for each body."""

    centres: Floats
    bounds: Floats  # left, bottom, right, top, from the centre
    turns: list[bool]  # one that does not is a point, or is kept from turning by whatever moment that takes
    is_round: list[bool]
    jacobians: Floats  # the twist that each coordinate gives it; driven coordinates give none
    trial_rates: Floats  # arbitrary rates: two points that move alike at these do so at any
    trial_accelerations: Floats  # how fast its twist changes while those rates are held
    size: float  # of the whole scene

    @cached_property
    def twists(self) -> Floats:
        return self.jacobians @ self.trial_rates

    @cached_property
    def freedoms(self) -> list[int]:
        """In how many ways each body can move."""
        return list(np.linalg.matrix_rank(self.jacobians, rtol=_ROUNDING))

    def wrench(self, body: int, at: Floats, force: Floats) -> Floats:
        x, y = at - self.centres[body]
        return np.array([force[0], force[1], x * force[1] - y * force[0]])

    def velocities(self, points: Floats) -> Floats:
        """How each body's own material moves at each point, at the trial rates: body × point × 2.

        It is NaN where a body that does not turn has no material.
        """
        levers = points - self.centres[:, np.newaxis]
        twists, bounds, margin = self.twists[:, np.newaxis], self.bounds[:, np.newaxis], _ROUNDING * self.size
        velocities = twists[..., :2] + twists[..., 2:] * levers[..., ::-1] * (-1, 1)
        is_inside = ((levers >= bounds[..., :2] - margin) & (levers <= bounds[..., 2:] + margin)).all(axis=2)
        return np.where((is_inside | np.c_[self.turns])[..., np.newaxis], velocities, np.nan)

    def accelerations(self, points: Floats) -> Floats:
        """Like `velocities`. They are divided by the fastest trial rate, so as to be compared as speeds."""
        levers, spins = points - self.centres[:, np.newaxis], self.twists[:, np.newaxis, 2:]
        rates = self.trial_accelerations[:, np.newaxis]
        turning = rates[..., 2:] * levers[..., ::-1] * (-1, 1) - spins**2 * levers
        scaled: Floats = (rates[..., :2] + turning) / max(self.trial_rates.max(), np.abs(spins).max())
        return scaled

    def move_alike(self, one: Floats, other: Floats | float) -> Floats:
        speed = np.abs(self.twists * (1, 1, self.size)).max()
        alike: Floats = np.abs(one - other).max(axis=-1) <= _ROUNDING * speed
        return alike

    def is_at(self, body: int, point: Floats, distance: float = 0) -> bool:
        """Whether a point is at this distance from a body's centre."""
        return bool(abs(np.hypot(*(point - self.centres[body])) - distance) <= _ROUNDING * self.size)

    def is_on_rim(self, body: int, point: Floats) -> bool:
        return self.is_round[body] and self.is_at(body, point, self.bounds[body, 2])

    def owner(self, point: Floats, velocity: Floats) -> int:
        """The body that a moving point is fixed in, or else the wheel whose rim it runs round."""
        bodies = range(len(self.centres))
        alike = self.move_alike(self.velocities(point[np.newaxis])[:, 0], velocity)
        carriers = [] if self.move_alike(velocity, 0.0) else [body for body in bodies if alike[body]]
        carriers.sort(key=lambda body: not self.is_at(body, point))
        return next(iter([*carriers, *(body for body in bodies if self.is_on_rim(body, point))]), GROUND)
