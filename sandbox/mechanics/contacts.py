"""Taking a system with contacts through a tick.

Impacts are located and solved one by one for as long as that works. Pure event stepping stalls when a body
chatters to rest, so slow or crowded contact finishes the tick in a few Moreau-Jean time steps instead.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from sandbox.errors import SimulationError
from sandbox.kernel.native import Floats, Kernel
from sandbox.mechanics.coasting import PARTING, TOUCHING, coast
from sandbox.mechanics.equations import Equations
from sandbox.mechanics.parts import Event
from sandbox.mechanics.survey import Chosen, Survey, Surveyor
from sandbox.mechanics.values import Values

Report: TypeAlias = Callable[[Event], None]

MOST_SWEEPS = 64  # flights in a tick
MOST_SUBSTEPS = 4
_TOGETHER = 1e-9  # m: a contact this near takes part in an impact, so that rounding cannot split a flat landing
_SLOW = 0.05  # m/s: a slower approach settles instead of bouncing, unless nothing is lost in a bounce


class ContactSolver:
    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        self._system = equations.system
        self._survey = Surveyor(equations, names)
        self.coasts = self._system.gap_curvature is not None
        self._coast = Kernel(functools.partial(coast, equations), names) if self.coasts else None
        first, count = names.index(self._system.coordinates[0].name), len(self._system.coordinates)
        self._positions, self._rates = slice(first, first + count), slice(first + count, first + 2 * count)

    def run(self, values: Values, follow_leg: Callable[[], bool], report: Report) -> None:
        """Go on to the end time, in place. `follow_leg` is the flight of a system that does not coast."""
        state, end = values.array, values["@end"]
        for sweep in range(MOST_SWEEPS):
            # Coasting stops by itself at a touching contact, so a tick of free flight needs no survey.
            if (sweep or not self._coast) and not self._bounce(values, report):
                break
            if self._coast:
                self._coast(state)
            else:
                follow_leg()
            if values["t"] >= end:
                break
        if values["t"] < end:
            self._step_through(values, report)
        if not np.isfinite(state).all():
            raise SimulationError(f"at t = {end:.6g} s the motion is no longer finite: try gentler values")

    def separate(self, values: Values) -> None:
        """Push everything out of the walls, moving the least mass. The velocities stay as they are."""
        involved = np.zeros(len(self._system.contacts), dtype=bool)
        for _ in range(50):
            survey = self._survey(values.array)
            rounding = TOUCHING * max(1.0, 0.01 * np.abs(values.array[self._positions]).max())
            if survey.gaps.min() > -rounding / 2:
                return
            involved |= survey.gaps < TOUCHING
            chosen = np.flatnonzero(involved)
            none = np.zeros(len(chosen))
            _, shift = survey.push(chosen, np.concatenate((survey.gaps[chosen], none)), none)
            # The gaps are only nearly linear in the angles.
            values.array[self._positions] += shift[:-1] / max(1.0, _largest_turn(self._is_angle, shift) / 0.3)
        raise SimulationError(f"at t = {values['t']:.6g} s there is no room between the walls: make more")

    @functools.cached_property
    def _is_angle(self) -> Floats:
        return np.array(
            [self._system.starts[each.name].unit == "rad" for each in self._system.coordinates], float
        )

    def _bounce(self, values: Values, report: Report) -> bool:
        """Solve the impact at this instant, if there is one. False if the contact lasts."""
        survey = self._survey(values.array)
        touching = np.flatnonzero(survey.gaps <= TOUCHING)
        if not len(touching):
            return True
        speeds = survey.normals[touching] @ survey.rates
        if not (speeds < -_slowest_bounce(survey, touching)).any():
            return bool(speeds.min() >= PARTING)
        chosen = np.flatnonzero(survey.gaps <= _TOGETHER)
        before = survey.directions(chosen) @ survey.rates
        restitution, impulses, change = _impact(survey, chosen, before)
        after = survey.directions(chosen) @ (survey.rates + change)
        values.array[self._rates] += change[:-1]
        values["dissipated"] -= impulses @ (before + after) / 2
        values["work"] += survey.support_work(chosen, impulses, change, survey.rates)
        report(self._event(values, survey, chosen, impulses, restitution, located=True))
        if survey.gaps.min() < 0 and not self._coast:
            self.separate(values)
        return bool((survey.normals[touching] @ (survey.rates + change)).min() >= PARTING)

    def _step_through(self, values: Values, report: Report) -> None:
        end = values["@end"]
        # Held forces and slow motion leave nothing for shorter steps to find.
        is_calm = self.coasts and np.abs(values.array[self._rates]).max() < 1
        for left in range(1 if is_calm else MOST_SUBSTEPS, 0, -1):
            self._substep(values, (end - values["t"]) / left, report)
        values["t"] = end

    def _substep(self, values: Values, step: float, report: Report) -> None:
        """Moreau's midpoint rule: drift half a step, take all forces and impulses at once, and drift on."""
        self._drift(values, step / 2)
        survey = self._survey(values.array)
        free = survey.rates + step * survey.accelerations
        chosen = np.flatnonzero(survey.gaps + step / 2 * (survey.normals @ free) <= TOUCHING)
        rates = free
        if count := len(chosen):
            directions = survey.directions(chosen)
            before = directions @ survey.rates
            bounces = before[:count] < -_slowest_bounce(survey, chosen)
            landing = -np.maximum(survey.gaps[chosen], 0) / (step / 2)  # the speed that just closes the gap
            targets = np.where(bounces, -survey.restitution[chosen] * before[:count], landing)
            shortfall = directions @ free - np.concatenate((targets, np.zeros(count)))
            impulses, change = survey.push(chosen, shortfall, survey.friction[chosen])
            rates = free + change
            # Friction and real bounces make heat. What else this method costs is left to show as drift.
            is_real = np.concatenate((bounces, np.ones(count, dtype=bool)))
            values["dissipated"] -= (impulses * is_real) @ (before + directions @ rates) / 2
            values["work"] += survey.support_work(chosen, impulses, change, (survey.rates + rates) / 2)
        moved = step * (survey.rates + rates) / 2
        values["work"] += survey.working @ moved
        values["dissipated"] -= survey.resisting @ moved
        values.array[self._rates] = rates[:-1]
        if count and impulses[:count][bounces].any():
            report(self._event(values, survey, chosen, impulses, survey.restitution[chosen], located=False))
        self._drift(values, step / 2)
        self.separate(values)

    def _drift(self, values: Values, duration: float) -> None:
        values.array[self._positions] += duration * values.array[self._rates]
        values["t"] += duration

    def _event(
        self,
        values: Values,
        survey: Survey,
        chosen: Chosen,
        impulses: Floats,
        restitution: Floats,
        *,
        located: bool,
    ) -> Event:
        hardest = int(impulses[: len(chosen)].argmax())
        x, y, normal_x, normal_y = survey.places[chosen[hardest]].tolist()
        data: dict[str, object] = {
            **self._system.contacts[chosen[hardest]].labels,
            "impulse": float(impulses[: len(chosen)].sum()),
            "speed": -float(survey.normals[chosen[hardest]] @ survey.rates),
            "point": [x, y],
            "normal": [normal_x, normal_y],
            "contacts": len(chosen),
            "located": located,
            "restitution": float(restitution[hardest]),
            "coordinates": values.array[self._positions].tolist(),
            "velocities_before": survey.rates[:-1].tolist(),
            "velocities_after": values.array[self._rates].tolist(),
        }
        return Event(values["t"], "impact", data)


def _largest_turn(is_angle: Floats, shift: Floats) -> float:
    return float(np.abs(shift[:-1] * is_angle).max())


def _slowest_bounce(survey: Survey, chosen: Chosen) -> Floats:
    is_lossless = (survey.restitution[chosen] >= 1) & (survey.friction[chosen] <= 0)
    return np.where(is_lossless, PARTING, _SLOW)


def _impact(survey: Survey, chosen: Chosen, before: Floats) -> tuple[Floats, Floats, Floats]:
    """The restitution used, the impulses and the change of rates.

    With friction, or with several contacts, Newton's rule can make energy. Then the restitution is lowered,
    by bisection, to the highest that does not.
    """
    count, directions = len(chosen), survey.directions(chosen)

    def attempt(share: float) -> tuple[bool, tuple[Floats, Floats, Floats]]:
        restitution = share * survey.restitution[chosen]
        shortfall = before * np.concatenate((1 + restitution, np.ones(count)))
        impulses, change = survey.push(chosen, shortfall, survey.friction[chosen])
        gain = impulses @ (before + directions @ change / 2)
        return gain <= 1e-13 * math.fsum(np.abs(impulses * before)), (restitution, impulses, change)

    is_sound, outcome = attempt(1.0)
    if is_sound:
        return outcome
    low, high = 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if attempt(middle)[0] else (low, middle)
    return attempt(low)[1]
