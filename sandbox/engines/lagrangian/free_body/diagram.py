"""The forces on the bodies at one state, in numbers. It is plain Python, and compiles nothing."""

import math
from collections.abc import Iterator

import numpy as np

from sandbox.core.forces import Force, ForceKind
from sandbox.core.values import Floats, Values
from sandbox.engines.lagrangian.declaration.parts import Arrow
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Vector
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.free_body.joints import End, Joint, guides, pins, rod_between, solve_joints
from sandbox.engines.lagrangian.free_body.placing import sites_of
from sandbox.engines.lagrangian.free_body.pose import GROUND, Pose
from sandbox.engines.lagrangian.free_body.sources import GeneralisedForce, point_forces, sources
from sandbox.engines.lagrangian.motion.evaluate import Evaluator

_NEGLIGIBLE = 1e-6  # of the largest force
_ROUNDING = 1e-9
_SAME_PLACE = 1e-6  # m
_SIDES = ("left", "bottom", "right", "top")


class FreeBodies:
    """The formulas for a system's free-body diagram, derived once."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.sites = sites_of(system)
        self.point_forces = list(point_forces(system))
        self.sources = list(sources(system, self.sites))
        # No two of them are in a simple ratio.
        self.trial_rates = np.sqrt(np.arange(len(system.coordinates)) + np.pi)
        self.is_undriven = np.array([each.name not in system.drives for each in system.coordinates])
        rates = (self.trial_rates * self.is_undriven).tolist()
        self.trial_rate = Derivative(
            {c.symbol: rate for c, rate in zip(system.coordinates, rates, strict=True)}
        )
        places = [part for body in system.bodies for part in (*body.position, body.angle)]
        partials = [Derivative({each.symbol: 1}) for each in system.coordinates]
        self.jacobians = [partial(part) for part in places for partial in partials]
        self.trial_accelerations = [self.trial_rate(self.trial_rate(part)) for part in places]
        self.net_wrenches = [
            part
            for body in system.bodies
            for part in (*(system.velocity(body.velocity) * body.mass), system.rate(body.spin) * body.inertia)
        ]

    def forces(self, values: Values) -> list[Force]:
        """`values` is all that the engine observes of a state."""
        with np.errstate(all="ignore"):
            return _Diagram(self, values).forces()


class _Diagram:
    """Forces are added one by one, and each is taken from the wrench that its body needs."""

    def __init__(self, formulas: FreeBodies, values: Values) -> None:
        self._formulas, self._system, self._values = formulas, formulas.system, values
        self._floats = Evaluator({}, values.__getitem__).floats
        bodies = self._system.bodies
        self._names = [body.name for body in bodies]
        self._sites = np.array([self._floats(site.point) for site in formulas.sites])
        jacobians = np.reshape(self._floats(formulas.jacobians), (len(bodies), 3, -1))
        self._pose = Pose(
            centres=self._sites[: len(bodies)],
            bounds=np.array([[values[f"{name}.{side}"] for side in _SIDES] for name in self._names]),
            turns=[
                any(each.name not in self._system.parameters for each in body.angle.free_symbols)
                for body in bodies
            ],
            is_round=[body.is_round for body in bodies],
            jacobians=np.nan_to_num(jacobians) * formulas.is_undriven,
            trial_rates=formulas.trial_rates,
            trial_accelerations=np.reshape(self._floats(formulas.trial_accelerations), (-1, 3)),
            size=float(np.ptp(self._sites, axis=0).max()) or 1.0,
        )
        self._needed = np.reshape(self._floats(formulas.net_wrenches), (-1, 3))
        self._found: list[Force] = []
        self._ground = {GROUND}  # and the bodies that only stand in for it: no force on them is shown
        self._obscure: set[int] = set()  # bodies that bear a force that could not be placed

    def forces(self) -> list[Force]:
        largest = float(np.abs(self._needed[:, :2]).max())
        for arrow in self._formulas.point_forces:
            self._add_arrow(arrow)
        for whole, arrows in self._formulas.sources:
            if self._floats([whole.strength]) != [0]:
                self._add_source(whole, arrows)
        largest = max([largest, *(np.hypot(*each.vector) for each in self._found)])
        self._ground |= self._bare_supports()
        if np.isfinite(self._needed).all():
            self._add_joints(largest)
        for arrow in self._system.arrows:
            self._add_declared(arrow, largest)
        for body, centre in enumerate(self._pose.centres):
            self._record("net", "remaining net force", body, centre, self._needed[body, :2])
        return _told_apart([each for each in self._found if np.hypot(*each.vector) > _NEGLIGIBLE * largest])

    def _bare_supports(self) -> set[int]:
        """The bodies that cannot turn, are locked in place and bear no declared force, as a fixed frame."""
        pose, loaded = self._pose, {each.body for each in self._found}
        unlocked = [not self._values[f"{each.name}.locked"] for each in self._system.coordinates]
        can_move = np.count_nonzero(pose.jacobians[..., unlocked], axis=(1, 2))
        is_active = can_move + np.count_nonzero(self._needed, axis=1) + pose.turns
        return {body for body, name in enumerate(self._names) if not (is_active[body] or name in loaded)}

    def _end(self, point: Vector) -> End:
        at = np.array(self._floats(point))
        return End(self._pose.owner(at, np.array(self._floats(map(self._formulas.trial_rate, point)))), at)

    def _end_of(self, arrow: Arrow) -> End:
        if arrow.body is None:
            return self._end(arrow.at)
        return End(self._names.index(arrow.body.name), np.array(self._floats(arrow.at)))

    def _record(self, kind: ForceKind, label: str, body: int, at: Floats, force: Floats) -> None:
        if body not in self._ground and np.isfinite(force).all():
            (x, y), (across, up) = at.tolist(), force.tolist()
            self._found.append(Force(kind, label, self._names[body], (x, y), (across, up)))

    def _add(self, kind: ForceKind, label: str, end: End, force: Floats) -> None:
        if end.body != GROUND and np.isfinite(force).all():
            self._needed[end.body] -= self._pose.wrench(*end, force)
            self._record(kind, label, *end, force)

    def _add_arrow(self, arrow: Arrow) -> None:
        if any(force := self._floats(arrow.force)):
            self._add(arrow.kind, arrow.label, self._end_of(arrow), np.array(force))

    def _add_source(self, whole: GeneralisedForce, arrows: list[Arrow] | None) -> None:
        if arrows is None or any(self._end_of(each).body == GROUND for each in arrows):
            self._add_generalised(whole)
        else:
            for arrow in arrows:
                self._add_arrow(arrow)

    def _add_generalised(self, whole: GeneralisedForce) -> None:
        """As couples, if it can be; or as the least wrench on the one body that can bear it all."""
        pose, [strength, *gradient] = self._pose, self._floats([whole.strength, *whole.gradient])
        wanted = strength * np.array(gradient) * self._formulas.is_undriven
        if not (wanted.any() and np.isfinite(wanted).all()):
            return
        if whole.may_be_couple and (couples := _solution(pose.jacobians[:, 2], wanted)) is not None:
            self._needed[:, 2] -= couples
            return
        wrenches = {body: _solution(rows, wanted) for body, rows in enumerate(pose.jacobians)}
        bearers = [(body, wrench) for body, wrench in wrenches.items() if wrench is not None]
        # A body that turns can be given one generalised force by many wrenches, unless it is quite free.
        if len(bearers) != 1 or (pose.turns[bearers[0][0]] and pose.freedoms[bearers[0][0]] < 3):
            self._obscure.update(np.flatnonzero(pose.jacobians[..., wanted != 0].any(axis=(1, 2))).tolist())
            return
        [(body, (x, y, moment))] = bearers
        on_its_line = pose.centres[body] + np.array([y, -x]) * moment / (x * x + y * y)
        self._add(whole.kind, whole.label, End(body, on_its_line), np.array([x, y]))

    def _add_joints(self, largest: float) -> None:
        system, pose = self._system, self._pose
        rods = [link for link in system.links if link.kind != "spring"]
        on_rails = [i for i, body in enumerate(system.bodies) if system.wires and body.depth == 0]
        joints = [
            *(rod for link in rods for rod in rod_between(self._end(link.start), self._end(link.end))),
            *pins(pose, self._sites),
            *guides(pose, on_rails),
        ]
        clear = [body for body, count in enumerate(pose.freedoms) if count and body not in self._obscure]
        solved, self._needed = solve_joints(pose, joints, self._needed, clear, largest)
        for joint, sizes in solved.items():
            for sign, end in zip((1, -1), joint.ends, strict=True):
                for kind, label, force in self._parts(joint, sizes, end):
                    self._record(kind, label, *end, sign * force)

    def _parts(self, joint: Joint, sizes: Floats, end: End) -> Iterator[tuple[ForceKind, str, Floats]]:
        """A joint's force, under the names that a textbook gives it."""
        force = sizes @ joint.directions
        match joint.kind:
            case "rod":
                yield "tension", "tension" if sizes[0] >= 0 else "compression", force
            case "rail":
                yield "reaction", "reaction", force
            case "rolling":
                yield "reaction", "normal", sizes[0] * joint.directions[0]
                yield "reaction", "friction", sizes[1] * joint.directions[1]
            case "pin" if not self._ground & {each.body for each in joint.ends}:
                yield "reaction", "pin", force
            case "pin":
                is_axle = self._pose.is_round[end.body] and self._pose.is_at(*end)
                yield "reaction", "axle" if is_axle else "pivot", force

    def _add_declared(self, arrow: Arrow, largest: float) -> None:
        """The scene's own arrow names a force that has been found, or else is a part of what remains."""
        end, force = self._end_of(arrow), np.array(self._floats(arrow.force))
        for i, each in enumerate(self._found):
            if (
                each.body == self._names[end.body]
                and np.hypot(*(force - each.vector)) <= _NEGLIGIBLE * largest
            ):
                self._found[i] = each._replace(kind=arrow.kind, label=arrow.label)
                return
        if np.hypot(*self._needed[end.body, :2]) > _NEGLIGIBLE * largest:
            self._add(arrow.kind, arrow.label, end, force)
        else:
            self._record(arrow.kind, arrow.label, *end, force)


def _told_apart(forces: list[Force]) -> list[Force]:
    """An action and its reaction have one label and one point, so each also names its body."""

    def has_twin(force: Force) -> bool:
        others = (each for each in forces if each.label == force.label and each.body != force.body)
        return force.kind == "reaction" and any(math.dist(each.at, force.at) < _SAME_PLACE for each in others)

    return [
        each._replace(label=f"{each.label} on {each.body.replace('_', ' ')}") if has_twin(each) else each
        for each in forces
    ]


def _solution(rows: Floats, wanted: Floats) -> Floats | None:
    """The least x with xᵀ rows = wanted, if there is any."""
    x: Floats = np.linalg.lstsq(rows.T, wanted, rcond=_ROUNDING)[0].astype(float)
    return x if np.abs(x @ rows - wanted).max() <= _ROUNDING * np.abs(wanted).max() else None
