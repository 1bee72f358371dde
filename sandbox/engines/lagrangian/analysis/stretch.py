"""Hamilton's principle, tried on a stretch of a run.

A variation η(t) vanishes at both ends, and keeps the constraints: η = E z, where the columns of E(t) span the
directions that they leave free. The first variation of the action is -∫ Q·η dt, with Q the forces that do not
come from L. So the true path is stationary just if Q·E = 0 throughout, and nothing strikes it. Then

    δ²S = ∫ (η, η')ᵀ H (η, η') dt,        H = the Hessian of L + Σ λ gap, by the coordinates and their rates.

The Rayleigh-Ritz method, with sines for z, gives its eigenvalues relative to ∫ η'ᵀ M η' dt. For an oscillator
they are 1 - (ω T / k π)². The number that are negative is Morse's index: the conjugate points in the stretch.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import scipy.linalg
import sympy
from scipy.interpolate import make_interp_spline

from sandbox.core.analysis import Path, Verdict
from sandbox.core.events import Event
from sandbox.core.parameters import TICK
from sandbox.core.values import Floats, Series
from sandbox.engines.lagrangian.analysis.jacobian import CompiledFormulas
from sandbox.engines.lagrangian.analysis.supports import REDUNDANT, rank_of, supports_of
from sandbox.engines.lagrangian.declaration.symbols import Derivative
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import InputError, find_name

_GREGORY = (95 / 288, 317 / 240, 23 / 30, 793 / 720, 157 / 160)  # the end weights of his sixth-order rule
_FEWEST_TICKS = 12  # that leave room for those weights, and for two sines
_TICKS_PER_SINE = 6  # in half a wave of the shortest, so that the rule can still integrate it
_FEWEST_SINES, _MOST_UNKNOWNS = 24, 768  # the most take about a second
_BORDERLINE = 1e-4  # an eigenvalue this near 0 may owe its sign to the sines that were left out
_ROUNDING = 1e-9  # of a force or an offset, as a share of the largest
_ROUGH = 1e-4  # the error of summing L over the ticks, as a share of the energy in play
_NEWTON_STEPS = 30

_EXPLANATIONS: dict[Verdict, str] = {
    "minimum": "The true path has the least action of all the paths near it.",
    "saddle": "The true path is a saddle, and not a minimum: its action is stationary, but {} it. "
    "A short enough stretch is a minimum.",
    "borderline": "The stretch ends at a conjugate point, or very near one: some paths beside the true one "
    "have all but the same action. Any longer, and it is a saddle.",
    "outside": "The principle does not hold here, so a nearby path can have less action: {}.",
}


class ActionFormulas:
    """What the stretches of one system need, compiled."""

    def __init__(self, model: Model) -> None:
        system, equations, rows = model.system, model.equations, model.rows
        self.model, self.supports = model, supports_of(system)
        positions, rates = ([getattr(c, part) for c in system.coordinates] for part in ("symbol", "rate"))
        augmented = equations.lagrangian + sympy.Add(*(each.force * each.gap for each in self.supports))
        slopes = [Derivative({each: 1})(augmented) for each in positions + rates]
        loads = [
            *equations.loads,
            *(
                (True, contact.friction_force, along.gradient)
                for contact, along in zip(system.contacts, equations.contact_tangents, strict=True)
            ),
        ]
        forces = [
            sympy.Add(*(value * along[i] for heats, value, along in loads if heats == is_friction))
            for is_friction in (True, False)
            for i in range(len(positions))
        ]
        self.energies = CompiledFormulas(rows, [equations.kinetic, equations.potential])
        self.gaps = CompiledFormulas(rows, [each.gap for each in self.supports], positions)
        self.enabled = CompiledFormulas(rows, [each.enabled for each in self.supports])
        self.slopes = CompiledFormulas(rows, slopes, positions + rates)
        self.forces = CompiledFormulas(rows, forces)


class LagrangianStretch:
    """A `PinnedStretch`, for the states of successive ticks and the events among them."""

    def __init__(self, formulas: ActionFormulas, states: Floats, events: Sequence[Event]) -> None:
        model = formulas.model
        self._formulas, self._seen = formulas, model.read_many(states)
        seen, names = self._seen, [each.name for each in model.system.coordinates]
        _check_unbroken(seen, list(model.system.parameters))
        self.t = seen["t"]
        self._weights = np.full(len(seen), TICK)
        self._weights[: len(_GREGORY)] = self._weights[: -len(_GREGORY) - 1 : -1] = TICK * np.array(_GREGORY)

        locked = np.array([seen[f"{name}.locked"] > 0 for name in names])
        closed = np.reshape([seen[f"{each.name}.closed"] for each in formulas.supports], (-1, len(seen)))
        closed = closed * formulas.enabled(seen.array)[0].T > 0
        self._names = names
        self._free = [
            i for i, name in enumerate(names) if name not in model.system.drives and not locked[i].all()
        ]
        self.free = [names[i] for i in self._free]
        self._held = np.flatnonzero(closed.all(axis=1))
        self._true_gaps, gradients = self._gaps(seen.array)
        self._frame = _transported_frame(gradients)
        if not self._frame.size:
            raise InputError("nothing is free to move in this stretch, so it has only one path")

        recorded = seen["@action"][-1] - seen["@action"][0]
        summed = self._weights @ (seen["kinetic"] - seen["potential"])
        self.path = self._path(seen.array, seen["kinetic"], seen["potential"], recorded or summed)
        causes = self._causes(events, np.concatenate((locked, closed)))
        levels, self.softest, is_complete = self._spectrum()
        self.ways_down = 0 if causes else int((levels < -_BORDERLINE).sum())
        self.verdict: Verdict = "borderline" if levels[0] < _BORDERLINE else "minimum"
        self.verdict = "outside" if causes else "saddle" if self.ways_down else self.verdict
        count = f"{'' if is_complete else 'at least '}{self.ways_down}"
        ways = "one kind of bend lowers" if count == "1" else f"{count} kinds of bend lower"
        self.explanation = _EXPLANATIONS[self.verdict].format(", and ".join(causes) or ways)
        swing = self._weights @ seen["kinetic"] + np.ptp(self.t) * np.ptp(seen["potential"])
        if not causes and abs(summed - self.path.action) > _ROUGH * swing + _ROUNDING * abs(summed):
            self.explanation += " The motion changes much within a tick, so this and other paths are rough."
        if seen["@method"].any():
            self.explanation += " The path is only as true as the solver's fixed step makes it."

    def varied(self, offsets: Mapping[str, Floats]) -> Path:
        rows, true = self._seen.rows, self._seen.array
        positions, rates = ([rows[name + suffix] for name in self.free] for suffix in ("", "_dot"))
        asked = self._as_array(offsets)
        shift = np.einsum("tia,tja,tj->ti", self._frame, self._frame, asked)
        table = true.copy()
        for _ in range(_NEWTON_STEPS):
            table[positions] = true[positions] + shift.T
            gaps, gradients = self._gaps(table)
            if not (np.isfinite(gaps).all() and np.isfinite(gradients).all()):
                break
            step = np.einsum("tic,tc->ti", np.linalg.pinv(gradients, REDUNDANT), self._true_gaps - gaps)
            shift += step
            if np.abs(step).max() <= _ROUNDING * np.abs(asked).max() + 1e-14 * np.abs(true[positions]).max():
                table[positions] = true[positions] + shift.T
                table[rates] = true[rates] + self._rate(shift).T
                kinetic, potential = self._formulas.energies(table)[0].T
                change = self._weights @ (kinetic - self.path.kinetic - (potential - self.path.potential))
                if np.isfinite(change):
                    return self._path(table, kinetic, potential, self.path.action + change)
                break
        raise InputError("the system cannot take that path: bend it less")

    def _as_array(self, offsets: Mapping[str, Floats]) -> Floats:
        asked = np.zeros((len(self.t), len(self.free)))
        for typed, offset in offsets.items():
            name = find_name("free coordinate", typed, self.free)
            if np.shape(offset) != self.t.shape or not np.isfinite(offset).all():
                raise InputError(f"the offset of {name} needs a number for each of the {len(self.t)} ticks")
            if np.abs(np.take(offset, (0, -1))).max() > _ROUNDING * np.abs(offset).max():
                raise InputError(f"the ends are pinned: the offset of {name} must be 0 at both")
            asked[:, self.free.index(name)] = offset
        return asked

    def _path(self, table: Floats, kinetic: Floats, potential: Floats, action: float) -> Path:
        coordinates = {name: table[self._seen.rows[name]] for name in self._names}
        return Path(coordinates, kinetic, potential, float(action), table[: len(self._formulas.model.names)])

    def _gaps(self, table: Floats) -> tuple[Floats, Floats]:
        """Of the supports that hold throughout, with their gradients by the free coordinates."""
        gaps, gradients = self._formulas.gaps(table)
        return gaps[:, self._held], gradients[:, self._held][:, :, self._free]

    def _rate(self, samples: Floats) -> Floats:
        rate: Floats = make_interp_spline(self.t, samples, k=5)(self.t, nu=1)
        return rate

    def _causes(self, events: Sequence[Event], modes: Floats) -> list[str]:
        """Why the true path is not stationary. `modes` has a row for each lock and each support."""
        seen, causes = self._seen, []
        forces = self._formulas.forces(seen.array)[0].reshape(len(seen), 2, -1)[:, :, self._free]
        along = np.abs(forces @ self._frame).max(axis=(0, 2))
        rubs, pushes = (along > _ROUNDING * np.abs(forces).max(axis=(0, 2))) | np.isnan(along)
        if rubs:
            causes.append("friction acts, which L leaves out")
        if pushes:
            source = "the hand pulls" if seen.is_held.any() else "a force acts that does not come from V"
            causes.append(source)
        rates, accelerations = (
            np.array([seen[f"{name}_{d}"] for name in self._names]) for d in ("dot", "ddot")
        )
        # No smooth motion changes a rate in a tick by twice what its largest acceleration could.
        limits = 2 * TICK * np.abs(accelerations).max() + _ROUNDING * np.abs(rates).max()
        jolts = self.t[1:][np.abs(np.diff(rates)).max(axis=0) > limits].tolist()
        if blows := [each.t for each in events if each.kind == "impact"] or jolts:
            causes.append(f"there is an impact at t = {blows[0]:.3g} s")
        elif len(changes := self.t[1:][np.diff(modes).any(axis=0)]):
            causes.append(f"a constraint takes hold or lets go at t = {changes[0]:.3g} s")
        return causes

    def _spectrum(self) -> tuple[Floats, dict[str, Floats], bool]:
        """The eigenvalues of δ²S, the variation of the lowest, and whether there were sines enough."""
        frame, size = self._frame, self._frame.shape[2]
        both = [*self._free, *(len(self._names) + i for i in self._free)]
        hessian = np.nan_to_num(self._formulas.slopes(self._seen.array)[1][:, both][:, :, both])
        lift = np.block([[frame, np.zeros_like(frame)], [self._rate(frame), frame]])  # (z, z') to (η, η')
        reduced = (lift.transpose(0, 2, 1) @ hessian @ lift).reshape(-1, 2, size, 2, size)
        most = max(min(len(self.t) // _TICKS_PER_SINE, _MOST_UNKNOWNS // size), 1)
        count, since = min(_FEWEST_SINES, most), self.t - self.t[0]
        while True:
            numbers = np.arange(1, count + 1) * np.pi / since[-1]
            waves = np.sin(np.outer(since, numbers)) / numbers, np.cos(np.outer(since, numbers))
            parts = [
                np.block(
                    [
                        [
                            (waves[i].T * self._weights * reduced[:, i, a, j, b]) @ waves[j]
                            for b in range(size)
                        ]
                        for a in range(size)
                    ]
                )
                for i, j in ((0, 0), (0, 1), (1, 1))
            ]
            levels, vectors = scipy.linalg.eigh(parts[0] + parts[1] + parts[1].T + parts[2], parts[2])
            is_complete = bool(3 * (levels < 0).sum() <= count)
            if is_complete or count == most:
                break
            count = min(2 * count, most)
        softest = np.einsum("tia,ta->it", frame, waves[0] @ vectors[:, 0].reshape(size, count).T)
        softest /= softest.flat[np.abs(softest).argmax()]
        return levels, dict(zip(self.free, softest, strict=True)), is_complete


def _check_unbroken(seen: Series, parameters: Sequence[str]) -> None:
    if len(seen) <= _FEWEST_TICKS:
        raise InputError(f"a stretch must last at least {_FEWEST_TICKS * TICK:g} s")
    for name in ("@jumps", *parameters):
        if len(changes := np.flatnonzero(np.diff(seen[name]))):
            cause = "things were moved" if name == "@jumps" else f"{name} was changed"
            raise InputError(
                f"{cause} at t = {seen['t'][changes[-1]]:.4g} s: choose a stretch before or after"
            )


def _transported_frame(gradients: Floats) -> Floats:
    """For each tick, orthonormal columns that span the free directions, and turn as little as they can."""
    count, held, size = gradients.shape
    if not held:
        return np.tile(np.eye(size), (count, 1, 1))
    rank = max(map(rank_of, gradients[:: count // 8]))
    frames: Floats = np.linalg.svd(gradients)[2][:, rank:].transpose(0, 2, 1).copy()
    for tick in range(1, count if frames.size else 0):
        left, _, right = np.linalg.svd(frames[tick].T @ frames[tick - 1])
        frames[tick] = frames[tick] @ left @ right
    return frames
