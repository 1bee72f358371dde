"""Taking a system with contacts through a tick.

Impacts are located and solved one by one for as long as that works. Pure event stepping stalls when a body
chatters to rest, so slow or crowded contact finishes the tick in a few Moreau-Jean time steps instead.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.core.events import Event
from sandbox.core.values import Floats, Values
from sandbox.engines.lagrangian.contact.coasting import PARTING, TOUCHING, coast
from sandbox.engines.lagrangian.contact.survey import Chosen, Push, Survey, Surveyor
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.errors import SimulationError
from sandbox.kernel.native import Kernel

Report: TypeAlias = Callable[[Event], None]

MOST_SWEEPS = 24  # flights in a tick
MOST_SUBSTEPS = 4
# A contact this near takes part in an impact, so that rounding cannot split a flat landing.
_TOGETHER = 1e-9  # m
_SLOW = 0.01  # m/s: a slower approach settles instead of bouncing, unless nothing is lost in a bounce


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
        state, end, closed = values.array, values["@end"], None
        for sweep in range(MOST_SWEEPS):
            # Coasting stops by itself at a touching contact, so a tick of free flight needs no survey.
            if (sweep or not self._coast) and (closed := self._bounce(values, report)) is not None:
                break
            if self._coast:
                self._coast(state)
            else:
                follow_leg()
            if values["t"] >= end or values["@tries"] <= 0:
                break
        if values["t"] < end:
            self._step_through(values, np.empty(0, np.intp) if closed is None else closed, report)
            if not self._coast:
                follow_leg()  # no time is left, but an event that waits on a condition may be due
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
            shift = survey.push(chosen, np.concatenate((survey.gaps[chosen], none)), none).change
            # The gaps are only nearly linear in the angles.
            values.array[self._positions] += shift[:-1] / max(1.0, _largest_turn(self._is_angle, shift) / 0.3)
        raise SimulationError(
            f"at t = {values['t']:.6g} s the bodies cannot be kept out of the walls: "
            "give them more room, or try gentler speeds and less extreme masses"
        )

    @functools.cached_property
    def _is_angle(self) -> Floats:
        return np.array(
            [self._system.starts[each.name].unit == "rad" for each in self._system.coordinates], float
        )

    def _bounce(self, values: Values, report: Report) -> Chosen | None:
        """Solve the impact at this instant, if there is one. If contact lasts, return what is closed."""
        survey = self._survey(values.array)
        touching = np.flatnonzero(survey.gaps <= TOUCHING)
        if not len(touching):
            return None
        chosen, rates = np.flatnonzero(survey.gaps <= _TOGETHER), survey.rates
        if (survey.normals[touching] @ rates < -_slowest_bounce(survey, touching)).any():
            restitution, push = _impact(survey, chosen)
            rates = rates + push.change
            values.array[self._rates] = rates[:-1]
            values["dissipated"] -= (
                float(push.impulses @ survey.directions(chosen) @ (survey.rates + rates)) / 2
            )
            values["work"] += survey.support_work(chosen, push, survey.rates)
            report(self._event(values, survey, chosen, push.impulses, restitution, located=push.is_solved))
            if survey.gaps.min() < 0 and not self._coast:
                self.separate(values)
        if (survey.normals[touching] @ rates).min() >= PARTING:
            return None
        return chosen[np.abs(survey.normals[chosen] @ rates) < _slowest_bounce(survey, chosen)]

    def _step_through(self, values: Values, closed: Chosen, report: Report) -> None:
        end = values["@end"]
        # Held forces and slow motion leave nothing for shorter steps to find.
        is_calm = self.coasts and np.abs(values.array[self._rates]).max() < 1
        for left in range(1 if is_calm else MOST_SUBSTEPS, 0, -1):
            closed = self._substep(values, closed, (end - values["t"]) / left, report)
        values["t"] = end
        if len(closed) and not is_calm:
            self._keep_closed(values, closed)

    def _keep_closed(self, values: Values, closed: Chosen) -> None:
        """Take out the approach that the last half step left, or the next tick would see an impact."""
        survey = self._survey(values.array)
        if (survey.normals[closed] @ survey.rates < -_slowest_bounce(survey, closed) / 2).any():
            held = _hold(survey, closed, closed, survey.rates, math.inf)
            values.array[self._rates] += held.push.change[:-1]
            values["dissipated"] += held.heat
            values["work"] += survey.support_work(closed, held.push, survey.rates)

    def _substep(self, values: Values, closed: Chosen, step: float, report: Report) -> Chosen:
        """Moreau's midpoint rule: drift half a step, take all forces and impulses at once, and drift on.

        It is given the contacts that are `closed` already, and returns the ones that it leaves closed.
        """
        self._drift(values, step / 2)
        survey = self._survey(values.array)
        rates = survey.rates + step * survey.accelerations
        chosen = np.flatnonzero(survey.gaps + step / 2 * (survey.normals @ rates) <= TOUCHING)
        held = _hold(survey, chosen, closed, rates, step / 2) if len(chosen) else None
        if held:
            rates = rates + held.push.change
            values["dissipated"] += held.heat
            values["work"] += survey.support_work(chosen, held.push, (survey.rates + rates) / 2)
        moved = step * (survey.rates + rates) / 2
        values["work"] += float(survey.working @ moved)
        values["dissipated"] -= float(survey.resisting @ moved)
        values.array[self._rates] = rates[:-1]
        if held and held.has_bounced:
            impulses, restitution = held.push.impulses, survey.restitution[chosen]
            report(self._event(values, survey, chosen, impulses, restitution, located=False))
        self._drift(values, step / 2)
        self.separate(values)
        return held.closed if held else chosen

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


def _impact(survey: Survey, chosen: Chosen) -> tuple[Floats, Push]:
    """The restitution used, and what the impact does.

    With friction, or with several contacts, Newton's rule can make energy. Then the restitution is lowered,
    by bisection, to the highest that does not. In a jam, where friction allows no rebound, it is 0.
    """
    directions = survey.directions(chosen)
    before = directions @ survey.rates

    def attempt(share: float) -> Push:
        rebound = np.concatenate((1 + share * survey.restitution[chosen], np.ones(len(chosen))))
        return survey.push(chosen, before * rebound, survey.friction[chosen])

    def makes_energy(push: Push) -> bool:
        gain = float(push.impulses @ (before + directions @ push.change / 2))
        return gain > 1e-13 * math.fsum(np.abs(push.impulses * before))

    share, push = 1.0, attempt(1.0)
    if not push.is_solved:
        share, push = 0.0, attempt(0.0)
    elif makes_energy(push):
        share, push = 0.0, attempt(0.0)
        for halvings in range(1, 15):
            if (trial := attempt(share + 0.5**halvings)).is_solved and not makes_energy(trial):
                share, push = share + 0.5**halvings, trial
    return share * survey.restitution[chosen], push


class _Held(NamedTuple):
    push: Push
    heat: float
    has_bounced: bool
    closed: Chosen


def _hold(survey: Survey, chosen: Chosen, closed: Chosen, free: Floats, time_left: float) -> _Held:
    """What the contacts do in a time step, at whose end the rates would otherwise be `free`."""
    count, directions = len(chosen), survey.directions(chosen)
    before = directions @ survey.rates
    bounces = before[:count] < -_slowest_bounce(survey, chosen)
    if bounces.any():
        # On a turning wall a closed contact seems to approach again. That is the method's doing.
        bounces &= ~np.isin(chosen, closed)
    landing = -np.maximum(survey.gaps[chosen], 0) / time_left  # the speed that just closes the gap
    rebound = np.where(bounces, -survey.restitution[chosen] * before[:count], landing)
    for targets in (rebound, np.minimum(rebound, 0)):  # the second is for a jam
        shortfall = directions @ free - np.concatenate((targets, np.zeros(count)))
        push = survey.push(chosen, shortfall, survey.friction[chosen])
        if push.is_solved or not bounces.any():
            break
    # Friction and real bounces make heat. What else this method costs or gains is left to show as drift.
    is_real = np.concatenate((bounces, np.ones(count, dtype=bool)))
    heat = -float((push.impulses * is_real) @ (before + directions @ (free + push.change))) / 2
    pressed = push.impulses[:count] > 0
    return _Held(push, max(heat, 0.0), bool((pressed & bounces).any()), chosen[pressed & (targets <= 0)])
