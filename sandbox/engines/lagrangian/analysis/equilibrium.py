"""Finding the equilibrium that is nearest to a pose.

Two searches start from it. Newton's method finds a balance of any kind. The same with each eigenvalue of the
stiffness made positive only goes downhill, and so finds where things would settle. Both work in the
directions that the closed supports leave free, within a trust region. They close and open one-sided supports
as they go.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

from sandbox.core.values import Floats, Values
from sandbox.engines.lagrangian.analysis.balance import Balance, Slopes, Terms
from sandbox.engines.lagrangian.analysis.supports import REDUNDANT
from sandbox.errors import InputError

_MOST_STEPS = 300
_LONGEST_TURN = 0.3  # rad in a step: short enough not to jump over an equilibrium and its neighbour
_BALANCED, _NEARLY = 1e-13, 1e-7  # the residual, as a share of its terms: where to stop, and what to accept
_TOUCHING = 1e-9  # m
_TIE = 1e-6  # of two distances this alike, the one downhill counts as the nearer
_NUDGE = 0.01  # of the scale, off a balance that may be unstable
# The slope of |v| v is 0 / 0 at rest. At this rate it is all but 0, and the rate's square is still a float.
CREEP = 1e-100


class Pose(NamedTuple):
    record: Floats  # all that is observed, with the multipliers that balance it
    closed: NDArray[np.bool_]  # of the supports


class Statics:
    """A system at rest, but for driven coordinates that keep a steady rate or a steady acceleration."""

    def __init__(self, balance: Balance, now: Values) -> None:
        self.balance, system = balance, balance.model.system
        names = [each.name for each in system.coordinates]
        record = now.array.copy()
        is_locked = np.array([now[f"{name}.locked"] > 0 for name in names])
        is_driven = np.array([name in system.drives for name in names]) & ~is_locked
        record[balance.rates[~is_driven]] = CREEP
        record[balance.accelerations] = record[balance.multipliers] = 0
        # A drive that answers to a position or to another rate is a control law, and its coordinate a state.
        drives = balance(record).drives
        own_rate = np.diag(drives.by_rate)
        self.steered = is_driven & (
            drives.by_position.any(axis=1) | (drives.by_rate != np.diag(own_rate)).any(axis=1)
        )
        self.prescribed = is_driven & ~self.steered
        self.free = np.flatnonzero(~is_locked & ~self.prescribed)
        record[balance.rates[self.steered]] = CREEP
        self._steady_drives(record)
        self.enabled, self.friction = balance.switches(record)
        self.start = Pose(
            record, self.enabled & np.array([now[f"{s.name}.closed"] > 0 for s in balance.supports], bool)
        )
        self._length = self._typical_length(record)

    def _typical_length(self, record: Floats) -> float:
        """The largest among the coordinates, or the radius of gyration of one that turns, or else 1 m."""
        balance, is_angle = self.balance, self.balance.is_angle[self.free]
        inertias = np.diag(balance(record).residual.by_acceleration)[self.free]
        gyration = np.sqrt(inertias[is_angle].max(initial=0) / (inertias[~is_angle].max(initial=0) or 1))
        return float(np.abs(record[balance.positions[self.free[~is_angle]]]).max(initial=gyration)) or 1.0

    def _steady_drives(self, record: Floats) -> None:
        """Bring each prescribed coordinate to the rate that its drive settles at, if it has one."""
        balance = self.balance
        for _ in range(20):
            drives = balance(record).drives
            slope = np.diag(drives.by_rate)
            settles = self.prescribed & (slope < 0)
            record[balance.rates[settles]] -= drives.value[settles] / slope[settles]
        record[balance.accelerations[self.prescribed & ~settles]] = drives.value[self.prescribed & ~settles]

    def scales(self, record: Floats) -> Floats:
        """How far each free coordinate has to move to count as having moved."""
        is_angle, positions = self.balance.is_angle[self.free], record[self.balance.positions[self.free]]
        length = max(self._length, np.abs(positions[~is_angle]).max(initial=0))
        return np.where(is_angle, 1.0, length)

    def holding(self, closed: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which rows of W hold: the closed gaps, and the slips of those that are rough contacts."""
        return np.concatenate((closed, closed[len(closed) - len(self.friction) :] & (self.friction > 0)))

    def residual(self, terms: Terms) -> Slopes:
        """The rows of the free coordinates. That of a steered one is m (q'' - drive)."""
        masses, parts = np.diag(terms.residual.by_acceleration), []
        drives = terms.drives._replace(by_acceleration=-np.eye(len(masses)))
        for own, drive in zip(terms.residual, drives, strict=True):
            parts.append(np.where(self.steered, -masses * drive.T, own.T).T[self.free])
        return Slopes(*parts)

    def nearest(self, *, stable: bool) -> Pose:
        """The nearest by kinetic energy's measure. With `stable`, the one that things would settle in."""
        if not len(self.free):
            raise InputError("nothing is free to move, so there are no modes")
        positions = self.balance.positions[self.free]
        mass = self.balance(self.start.record).residual.by_acceleration[np.ix_(self.free, self.free)]
        found, least = None, np.inf
        with np.errstate(all="ignore"):
            for pose in filter(None, self._candidates(stable)):
                way = (pose.record - self.start.record)[positions]
                if (distance := float(way @ mass @ way)) < least * (1 - _TIE):
                    found, least = pose, distance
        if found is None:
            kind = "stable equilibrium" if stable else "equilibrium"
            raise InputError(
                f"no {kind} was found: the forces do not balance smoothly near this pose, or below it"
            )
        return found

    def _candidates(self, stable: bool) -> Iterator[Pose | None]:
        record = self.start.record.copy()
        if stable:  # an uneven nudge, so that no symmetry keeps it on a ridge
            record[self.balance.positions[self.free]] += _NUDGE * self.scales(record) * np.cos(self.free + 1)
        yield self._search(Pose(record, self.start.closed), downhill=True)
        if not stable:
            yield self._search(self.start, downhill=False)

    def _search(self, start: Pose, *, downhill: bool) -> Pose | None:
        record, closed = start.record.copy(), start.closed.copy()
        radius, last, error = _LONGEST_TURN, np.zeros(len(self.free)), np.inf
        try:
            for _ in range(_MOST_STEPS):
                terms = self.meet(record, closed)
                if (sunk := self.enabled & ~closed & (terms.gaps.value < -_TOUCHING)).any():
                    closed[np.where(sunk, terms.gaps.value, 0).argmin()] = True
                    error = np.inf
                    continue
                terms = self._react(record, closed, terms)
                pulls = np.where(
                    closed & self.balance.one_sided, record[self.balance.multipliers[: len(closed)]], 0
                )
                if pulls.min(initial=0) < -_NEARLY * np.abs(pulls).max(initial=0):
                    closed[pulls.argmin()] = False
                    terms = self._react(record, closed, terms)
                step, error = self._step(record, closed, terms, downhill)
                if error <= _BALANCED:
                    break
                scales = self.scales(record)
                radius = radius / 2 if (step / scales) @ last < 0 else min(1.5 * radius, _LONGEST_TURN)
                last = step / scales
                record[self.balance.positions[self.free]] += step * min(1, radius / np.abs(last).max())
            self._react(record, closed, self.meet(record, closed))
        except (np.linalg.LinAlgError, ValueError):  # it has come to where a formula is not finite
            return None
        return Pose(record, closed) if error <= _NEARLY and self._grips(record) else None

    def meet(self, record: Floats, closed: NDArray[np.bool_]) -> Terms:
        """Close the closed gaps in place, by the Gauss-Newton method."""
        for _ in range(50):
            terms = self.balance(record)
            gaps, gradients = terms.gaps.value[closed], terms.gaps.by_position[closed][:, self.free]
            step = np.linalg.pinv(gradients, REDUNDANT) @ gaps
            size = np.abs(step / self.scales(record)).max()
            if size <= 1e-14:
                break
            record[self.balance.positions[self.free]] -= step * min(1, _LONGEST_TURN / size)
        if not np.abs(gaps).max(initial=0) <= _TOUCHING:
            raise InputError("the constraints cannot be kept that far from the equilibrium")
        return terms

    def _react(self, record: Floats, closed: NDArray[np.bool_], terms: Terms) -> Terms:
        """Give the supports the forces that best balance the rest, in place."""
        holding, multipliers = self.holding(closed), self.balance.multipliers
        residual = self.residual(terms)
        rest = residual.value - residual.by_multiplier @ record[multipliers]
        record[multipliers] = 0
        record[multipliers[holding]] = -np.linalg.pinv(residual.by_multiplier[:, holding], REDUNDANT) @ rest
        return self.balance(record)

    def _step(
        self, record: Floats, closed: NDArray[np.bool_], terms: Terms, downhill: bool
    ) -> tuple[Floats, float]:
        """The move of the free coordinates, and the residual as a share of its terms."""
        residual, scales = self.residual(terms), self.scales(record)
        held = terms.directions[self.holding(closed)][:, self.free] * scales
        basis = scales[:, np.newaxis] * (
            scipy.linalg.null_space(held, REDUNDANT) if len(held) else np.eye(len(scales))
        )
        force, stiffness = basis.T @ residual.value, basis.T @ residual.by_position[:, self.free] @ basis
        if not force.any():
            return np.zeros(len(scales)), 0
        size = np.abs(stiffness).max() + (scales * self.balance.sizes(record)[self.free]).max()
        if downhill:
            levels, axes = np.linalg.eigh((stiffness + stiffness.T) / 2)
            # Where it is flat, the slope alone sets the way, and the trust region the length.
            stiffness = axes * np.maximum(np.abs(levels), np.abs(force).max() + _BALANCED * size) @ axes.T
        step = -basis @ np.linalg.pinv(stiffness, _BALANCED) @ force
        if not step.any():
            raise np.linalg.LinAlgError
        return step, float(np.abs(force).max() / size)

    def _grips(self, record: Floats) -> bool:
        """Whether the contacts have the friction that the balance asks of them."""
        forces, count = record[self.balance.multipliers], len(self.friction)
        if not count:
            return True
        pressing, rubbing = forces[:count], forces[count:]
        return bool((np.abs(rubbing) <= self.friction * pressing + _NEARLY * np.abs(forces).max()).all())
