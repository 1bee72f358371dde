"""Small motions about an equilibrium.

With z the independent coordinates and δq = N z, the slopes of the residual give M z'' + C z' + K z = F u.
K holds the curvature of the constraints too, since the residual holds their forces. The modes are those with
the symmetric part of C, which is friction, left out. Its skew part stays: a magnetic or a Coriolis force.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.linalg

from sandbox.core.analysis import Mode, NormalModes, Stability
from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.analysis.balance import Balance
from sandbox.engines.lagrangian.analysis.equilibrium import CREEP, Pose, Statics
from sandbox.engines.lagrangian.analysis.supports import REDUNDANT, hands_off, rank_of
from sandbox.errors import InputError

_ZERO = (
    1e-6  # of the highest frequency. Rounding makes one that is 0 into about 1e-8, the root of its own size.
)
_ROUNDING = 1e-10
_PROBE, _KINK = 1e-8, 1e-3  # a move this small, of the scale, should not change a slope by this much
_LATER = (0.137, 1.61, 7.3)  # s: no round number, so that no period is likely to divide them all
_UNDECIDED = "A mode has no stiffness, so terms beyond the linear, if there are any, decide its stability."


class _Linear(NamedTuple):
    """The terms of the equation, each divided by M."""

    damping: Floats
    stiffness: Floats
    acceleration: Floats  # that is left over


def normal_modes(balance: Balance, state: State, inputs: Sequence[str] | None, stable: bool) -> NormalModes:
    """Each of `inputs` is a coordinate, or else among the balance's own."""
    model = balance.model
    statics = Statics(balance, hands_off(model, state))
    pose = statics.nearest(stable=stable)
    small = _SmallMotion(statics, pose)
    names = [each.name for each in model.system.coordinates]
    independent = [names[i] for i in statics.free[small.independent]]
    inputs = independent if inputs is None else list(inputs)
    size, linear, resting = len(independent), small.linear, small.displaced(*np.zeros((2, len(names))))
    dynamics = _first_order(linear.stiffness, linear.damping)
    modes = [
        Mode(value.imag, value.real, dict(zip(names, small.normalised(shape), strict=True)))
        for value, shape in small.undamped()
    ]
    is_stiff = all(each.frequency or each.growth_rate for each in modes)
    stability: Stability = "stable" if is_stiff else "neutral"
    if np.linalg.eigvals(dynamics).real.max() > _ZERO * small.pace:
        stability = "unstable"
    return NormalModes(
        equilibrium={name: resting.item(model.rows[name]) for name in (*names, *(f"{n}_dot" for n in names))},
        stability=stability,
        modes=sorted(modes, key=lambda each: (each.frequency, -each.growth_rate)),
        states=[*independent, *(f"{name}_dot" for name in independent)],
        inputs=inputs,
        A=dynamics,
        B=np.vstack(
            (np.zeros((size, len(inputs))), np.reshape([*map(small.response, inputs)], (-1, size)).T)
        ),
        notes=small.notes() + [_UNDECIDED] * (stability == "neutral"),
        displaced=small.displaced,
        rows=model.rows,
    )


class _SmallMotion:
    def __init__(self, statics: Statics, pose: Pose) -> None:
        self._statics, self._pose, self._balance = statics, pose, statics.balance
        self._terms, free = statics.balance(pose.record), statics.free
        held = self._terms.directions[statics.holding(pose.closed)][:, free]
        self.independent, self._basis = _independent(held)
        if not len(self.independent):
            raise InputError("at its equilibrium everything is held fast, so there are no modes")
        self._residual = residual = statics.residual(self._terms)
        self._mass = self._basis.T @ residual.by_acceleration[:, free] @ self._basis
        self.linear = self._linear(pose.record)
        reactions = residual.by_multiplier[:, statics.holding(pose.closed)]
        if np.abs(self._basis.T @ reactions).max(initial=0) > _KINK * np.abs(reactions).max(initial=0):
            raise InputError("a force or a drive depends on a constraint's force, so no modes can be given")
        # A rate to compare others with. The start's stiffness counts, as an equilibrium may have none.
        stiffnesses = np.nan_to_num([self.linear.stiffness, self._linear(statics.start.record).stiffness])
        self._scales = statics.scales(pose.record)
        loads = self._balance.sizes(pose.record)[free] / self._scales
        inertias = np.abs(np.diag(residual.by_acceleration[:, free]))
        squared = max(np.abs(np.linalg.eigvals(stiffnesses)).max(), 1e-3 * loads.max() / inertias.max())
        self.pace = float(np.sqrt(squared)) or float(np.abs(np.nan_to_num(self.linear.damping)).max())
        self._check()

    def _linear(self, record: Floats) -> _Linear:
        residual, free, basis = self._statics.residual(self._balance(record)), self._statics.free, self._basis
        parts = (residual.by_rate[:, free] @ basis, residual.by_position[:, free] @ basis, residual.value)
        return _Linear(*(np.linalg.solve(self._mass, basis.T @ each).astype(float) for each in parts))

    def _differs(self, record: Floats, share: float) -> bool:
        """Whether the terms at another record are other than those at the equilibrium."""
        pace, scales = max(self.pace, _KINK), self._scales[self.independent]
        ratios = np.outer(scales, 1 / scales)
        sizes = ((pace + np.abs(self.linear.damping).max()) * ratios, pace**2 * ratios, pace**2 * scales)
        pairs = zip(self._linear(record), self.linear, sizes, strict=True)
        return not all((np.abs(there - here) <= share * size).all() for there, here, size in pairs)

    def _check(self) -> None:
        balance, free = self._balance, self._statics.free
        for side in (1, -1):
            record, way = self._pose.record.copy(), side * _PROBE * self._scales * np.cos(free + 1)
            record[balance.positions[free]] += way
            record[balance.rates[free]] += way * self.pace
            if self._differs(record, _KINK):
                raise InputError(
                    "there are no modes: where it would rest, a force has a kink, a jump or no bound, "
                    "or an angle moves no mass, as at the pole of polar coordinates"
                )
        for record in self._later().T:
            gaps = (balance(record).gaps.value - self._terms.gaps.value)[self._pose.closed]
            if self._differs(record, _ZERO) or np.abs(gaps).max(initial=0) > _ZERO * self._scales.max():
                raise InputError(
                    "a support or a potential changes with time, so nothing stays in equilibrium: "
                    "set its amplitude or its speed to 0"
                )

    def _later(self) -> Floats:
        """The equilibrium at some later times, a column each, with the prescribed coordinates moved on."""
        balance, waits = self._balance, np.array(_LATER)
        records = np.repeat(self._pose.record[:, np.newaxis], len(waits), axis=1)
        positions, rates, accelerations = (
            each[self._statics.prescribed]
            for each in (balance.positions, balance.rates, balance.accelerations)
        )
        records[balance.model.rows["t"]] += waits
        records[positions] += (records[rates] + records[accelerations] * waits / 2) * waits
        records[rates] += records[accelerations] * waits
        return records

    def undamped(self) -> list[tuple[complex, Floats]]:
        """For each mode, its growth rate + i its frequency, and its shape."""
        mass, least = self._mass, _ZERO * self.pace
        stiffness, damping = mass @ self.linear.stiffness, mass @ self.linear.damping
        skew = (damping - damping.T) / 2 * (not self._statics.steered.any())
        if (
            _is_symmetric(mass)
            and _is_symmetric(stiffness)
            and np.abs(skew).max() <= least * np.abs(mass).max()
        ):
            squares, shapes = scipy.linalg.eigh(stiffness, mass)
            values = np.sqrt(np.where(np.abs(squares) > least**2, -squares, 0).astype(complex))
            return list(zip(values.tolist(), shapes.T, strict=True))
        values, vectors = scipy.linalg.eig(
            _first_order(self.linear.stiffness, scipy.linalg.solve(mass, skew))
        )
        values = values.real * (np.abs(values.real) > least) + 1j * values.imag * (
            np.abs(values.imag) > least
        )
        kept = (values.imag > 0) | ((values.imag == 0) & (values.real > 0))
        found = list(zip(values[kept].tolist(), vectors[: len(mass), kept].T, strict=True))
        return found + [(0j, each) for each in np.linalg.svd(stiffness)[2][len(found) :]]

    def normalised(self, shape: Floats) -> list[complex]:
        """A shape in all the coordinates. Of those that tie for the largest, the first is made 1."""
        whole = np.zeros(len(self._balance.positions), dtype=complex)
        whole[self._statics.free] = self._basis @ shape
        whole /= whole[np.argmax(np.abs(whole) >= (1 - _ZERO) * np.abs(whole).max())]
        return [each if each.imag else each.real for each in (whole.round(12) + 0).tolist()]

    def response(self, name: str) -> Floats:
        """The accelerations that one unit of an input gives."""
        balance, statics, terms = self._balance, self._statics, self._terms
        names = [each.name for each in balance.model.system.coordinates]
        if name not in names:
            column = balance.inputs.index(name)
            moved = np.flatnonzero(statics.prescribed & (terms.drives.by_input[:, column] != 0))
            if len(moved):
                raise InputError(f"{name} acts through the driven {names[moved[0]]}: give that as the input")
            if terms.gaps.by_input[self._pose.closed, column].any():
                raise InputError(f"{name} moves a constraint, so it cannot be an input")
            force = -self._residual.by_input[:, column]
        elif statics.prescribed[i := names.index(name)]:
            if terms.directions[statics.holding(self._pose.closed), i].any():
                raise InputError(f"{name} moves a constraint, so it cannot be an input")
            force = -self._residual.by_acceleration[:, i]
        elif i in statics.free:
            force = (statics.free == i) * (
                self._residual.by_acceleration[:, i] if statics.steered[i] else 1.0
            )
        else:
            raise InputError(f"{name} is locked, so it cannot be an input")
        response: Floats = np.linalg.solve(self._mass, self._basis.T @ force) + 0.0
        return response

    def displaced(self, offsets: Floats, rates: Floats) -> State:
        balance, statics, (record, closed) = self._balance, self._statics, self._pose
        record, free = record.copy(), statics.free
        positions = record[balance.positions[free]]
        record[balance.positions[free]] = (
            positions * (np.abs(positions) > 1e-12 * self._scales) + offsets[free]
        )
        held = statics.meet(record, closed).directions[statics.holding(closed)][:, free]
        record[balance.rates[record[balance.rates] == CREEP]] = 0
        record[balance.rates[free]] = rates[free] - np.linalg.pinv(held, REDUNDANT) @ held @ rates[free] + 0.0
        for support, is_closed in zip(balance.supports, closed, strict=True):
            record[balance.model.rows[f"{support.name}.closed"]] = is_closed
        return record[: len(balance.model.names)]

    def notes(self) -> list[str]:
        statics, balance, record = self._statics, self._balance, self._pose.record
        notes = []
        if balance.is_forced(self._later()):
            notes.append(
                "Forces and drives that change with time are left out, and they can change the stability."
            )
        for i in np.flatnonzero(statics.prescribed):
            name = balance.model.system.coordinates[i].name
            if record[balance.accelerations[i]]:
                notes.append(f"The driven {name} keeps its acceleration.")
            elif abs(rate := record[balance.rates[i]]) > _ROUNDING:
                unit = balance.model.system.starts[f"{name}_dot"].unit
                notes.append(f"The driven {name} keeps a steady {rate:.6g} {unit}.")
        damping = self._mass @ self.linear.damping
        if np.abs(np.linalg.solve(self._mass, damping + damping.T)).max() > _ZERO * self.pace:
            notes.append("The frequencies leave friction out. The stability includes it.")
        if statics.holding(self._pose.closed)[len(balance.supports) :].any():
            notes.append("Rough contacts stick or roll.")
        forces = record[balance.multipliers[: len(balance.supports)]]
        if (self._pose.closed & balance.one_sided & (forces <= _ZERO * balance.sizes(record).max())).any():
            notes.append(
                "Something touches with no force, and is taken to stay in touch. In truth it can part."
            )
        return notes


def _first_order(stiffness: Floats, damping: Floats) -> Floats:
    size = len(stiffness)
    matrix = np.block([[np.zeros((size, size)), np.eye(size)], [-stiffness, -damping]])
    return np.where(np.abs(matrix) > np.sqrt(CREEP), matrix, 0.0)


def _is_symmetric(matrix: Floats) -> bool:
    return bool(np.abs(matrix - matrix.T).max() <= _ROUNDING * np.abs(matrix).max())


def _independent(held: Floats) -> tuple[list[int], Floats]:
    """Coordinates that fix the others, as pivoted QR leaves them, and how all move with each of those."""
    size, rank = held.shape[1], rank_of(held)
    order = scipy.linalg.qr(held, pivoting=True)[2].tolist() if rank else list(range(size))
    dependent, independent = order[:rank], sorted(order[rank:])
    basis = np.eye(size)[:, independent]
    basis[dependent] = -np.linalg.pinv(held[:, dependent]) @ held[:, independent]
    return independent, basis
