"""Write tests/reference/machines.json: `python -m tools.make_machine_references`.

Each machine is solved in minimal coordinates, which share nothing with the rigid engine. Its poses p(q) are
written out by hand, SymPy differentiates them, and SciPy's DOP853 integrates d'Alembert's principle:

    Jᵀ M J q″ = Jᵀ (M g − M J′ q′) − ∂V/∂q,    with J = ∂p/∂q.

With no constraints, there are no singular poses and no redundant joints. Bodies and joints are written
with the fields of a machine file.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import sympy
from scipy.integrate import solve_ivp
from sympy import Matrix, acos, asin, atan2, cos, pi, sin, sqrt

from sandbox.core.values import Floats

Expression = Any
GRAVITY, INTERVAL, TOLERANCE = 9.81, 0.25, 3e-14
FILE = Path(__file__).parents[1] / "tests" / "reference" / "machines.json"


def at(x: Expression, y: Expression) -> Matrix:
    return Matrix([x, y])


def polar(length: Expression, angle: Expression) -> Matrix:
    return at(length * cos(angle), length * sin(angle))


ORIGIN = at(0, 0)


class Sketch:
    """A machine whose parts are placed by expressions in its coordinates `q`."""

    def __init__(
        self, name: str, seconds: float, start: Sequence[float], rates: Sequence[float] = ()
    ) -> None:
        self.q = sympy.symbols(f"q:{len(start)}", real=True)
        self.terrain: list[dict[str, Any]] = []
        self.elastic: Expression = sympy.S.Zero
        self._name, self._seconds, self._start = name, seconds, [*start, *(rates or [0] * len(start))]
        self._bodies: list[dict[str, Any]] = []
        self._joints: list[dict[str, Any]] = []
        self._poses: list[Expression] = []

    def body(
        self, name: str, mass: float, inertia: float, centre: Matrix, angle: Expression, **more: Any
    ) -> None:
        self._bodies.append({"name": name, "mass": mass, "inertia": inertia, **more})
        self._poses += [*centre, angle]

    def bar(self, name: str, mass: float, length: float, start: Matrix, angle: Expression) -> Matrix:
        """Give its far end."""
        self.body(name, mass, mass * length**2 / 12, start + polar(length / 2, angle), angle)
        return start + polar(length, angle)

    def joint(self, kind: str, a: str, b: str, **fields: Any) -> None:
        given = {
            name: self.first(each) if isinstance(each, Matrix) else each for name, each in fields.items()
        }
        self._joints.append({"type": kind, "a": a, "b": b, **given})

    def pin(self, a: str, b: str, anchor: Matrix) -> None:
        self.joint("pin", a, b, anchor=anchor)

    def first(self, point: Matrix) -> list[float]:
        return [float(each) for each in point.subs(dict(zip(self.q, self._start, strict=False)))]

    def solved(self) -> dict[str, Any]:
        times, terms, count = np.arange(0, self._seconds + INTERVAL / 2, INTERVAL), self._terms(), len(self.q)
        masses = np.ravel([(body["mass"], body["mass"], body["inertia"]) for body in self._bodies])
        gravity = np.tile((0, -GRAVITY, 0), len(self._bodies))

        def slopes(_: float, state: Floats) -> Floats:
            _, jacobian, bias, springs = terms(*state)
            force = jacobian.T @ (masses * (gravity - bias.ravel())) - springs.ravel()
            return np.concatenate((state[count:], np.linalg.solve(jacobian.T * masses @ jacobian, force)))

        def poses(tolerance: float) -> Floats:
            span = (0, self._seconds)
            path = solve_ivp(slopes, span, self._start, "DOP853", times, rtol=tolerance, atol=tolerance).y
            return np.reshape([terms(*state)[0] for state in path.T], (len(times), -1, 3))

        exact, velocities = poses(TOLERANCE), (terms(*self._start)[1] @ self._start[count:]).reshape(-1, 3)
        for body, pose, velocity in zip(self._bodies, exact[0].tolist(), velocities.tolist(), strict=True):
            body.update(position=pose[:2], angle=pose[2], velocity=velocity[:2], spin=velocity[2])
        return {
            "name": self._name,
            "gravity": [0, -GRAVITY],
            "bodies": self._bodies,
            "joints": self._joints,
            "terrain": self.terrain,
            "change_at_1e-12": float(f"{abs(poses(1e-12) - exact).max():.0e}"),
            "times": times.tolist(),
            "poses": exact.round(11).tolist(),
        }

    def _terms(self) -> Callable[..., Any]:
        """The poses, J, J′ q′ and ∂V/∂q, from the coordinates and their rates."""
        poses, rates = Matrix(self._poses), Matrix(sympy.symbols(f"v:{len(self.q)}"))
        jacobian = poses.jacobian(self.q)
        terms = (
            poses,
            jacobian,
            (jacobian * rates).jacobian(self.q) * rates,
            Matrix([self.elastic]).jacobian(self.q),
        )
        function: Callable[..., Any] = sympy.lambdify([*self.q, *rates], terms, cse=True)
        return function


def chain(name: str, seconds: float, angles: Sequence[float], mass: float, length: float) -> Sketch:
    sketch, holder, end = Sketch(name, seconds, angles), "ground", ORIGIN
    for number, angle in enumerate(sketch.q, 1):
        sketch.pin(holder, holder := f"bar{number}", end)
        end = sketch.bar(holder, mass, length, end, angle)
    return sketch


def four_bar() -> Sketch:
    sketch, pivot = Sketch("four_bar", 10, [1], [8]), at(1, 0)
    elbow = sketch.bar("crank", 1, 0.4, ORIGIN, sketch.q[0])
    x, y = pivot - elbow
    apart, toward = sqrt(x**2 + y**2), atan2(y, x)
    wrist = sketch.bar("coupler", 2, 1.2, elbow, toward + acos((1.2**2 + apart**2 - 0.9**2) / (2.4 * apart)))
    sketch.bar("rocker", 1.5, 0.9, pivot, toward + pi - acos((0.9**2 + apart**2 - 1.2**2) / (1.8 * apart)))
    sketch.pin("ground", "crank", ORIGIN)
    sketch.pin("crank", "coupler", elbow)
    sketch.pin("coupler", "rocker", wrist)
    sketch.pin("ground", "rocker", pivot)
    return sketch


def double_four_bar() -> Sketch:
    """Problem A02 of the IFToMM multibody benchmark. It is singular whenever it lies flat."""
    sketch = Sketch("double_four_bar", 10, [np.pi / 2], [-1])
    for number in (1, 2, 3):
        top = sketch.bar(f"crank{number}", 1, 1, at(number - 1, 0), sketch.q[0])
        sketch.pin("ground", f"crank{number}", at(number - 1, 0))
        if number > 1:
            sketch.pin(f"coupler{number - 1}", f"crank{number}", top)
        if number < 3:
            sketch.bar(f"coupler{number}", 1, 1, top, 0)
            sketch.pin(f"crank{number}", f"coupler{number}", top)
    return sketch


def slider_crank() -> Sketch:
    sketch = Sketch("slider_crank", 10, [0.7], [9])
    elbow = sketch.bar("crank", 1, 0.3, ORIGIN, sketch.q[0])
    wrist = sketch.bar("rod", 1.5, 1, elbow, -asin(elbow[1]))
    sketch.body("piston", 2, 0.01, wrist, 0)
    sketch.pin("ground", "crank", ORIGIN)
    sketch.pin("crank", "rod", elbow)
    sketch.pin("rod", "piston", wrist)
    sketch.joint("slider", "ground", "piston", anchor=wrist, axis=[1, 0])
    return sketch


def singular_slider_crank() -> Sketch:
    """With equal links, it is singular whenever the crank is upright."""
    sketch = Sketch("singular_slider_crank", 10, [np.pi / 4], [np.sqrt(8)])
    elbow = sketch.bar("crank", 1, 1, ORIGIN, sketch.q[0])
    sketch.pin("ground", "crank", ORIGIN)
    sketch.pin("crank", "rod", elbow)
    sketch.joint("slot", "ground", "rod", anchor=sketch.bar("rod", 1, 1, elbow, -sketch.q[0]), axis=[1, 0])
    return sketch


def parallelogram(name: str, origin: Matrix, rate: float) -> Sketch:
    """Three cranks on one coupler: one row is always redundant, and it is singular when flat."""
    sketch = Sketch(name, 10, [1], [rate])
    for number, mass in enumerate((1, 1.5, 2)):
        crank, pivot = f"crank{number + 1}", origin + at(0.8 * number, 0)
        sketch.pin("ground", crank, pivot)
        sketch.pin(crank, "coupler", sketch.bar(crank, mass, 0.5, pivot, sketch.q[0]))
    sketch.bar("coupler", 2, 1.6, origin + polar(0.5, sketch.q[0]), 0)
    return sketch


def hang(sketch: Sketch, name: str, mass: float, drum: str, x: float, y: float) -> None:
    """A weight on a rope that is wound on a drum at the origin, whose angle is the first coordinate."""
    sketch.body(name, mass, mass * 0.05**2 / 2, at(x, y + x * sketch.q[0]), 0)
    sketch.joint("wound_rope", drum, name, centre=ORIGIN, anchor_a=at(x, 0), anchor_b=at(x, y))


def atwood() -> Sketch:
    sketch = Sketch("atwood", 2, [0])
    sketch.body("pulley", 3, 3 * 0.25**2 / 2, ORIGIN, sketch.q[0])
    sketch.pin("ground", "pulley", ORIGIN)
    hang(sketch, "left", 2, "pulley", -0.25, -4)
    hang(sketch, "right", 1.5, "pulley", 0.25, -4)
    return sketch


def gear_pair() -> Sketch:
    sketch = Sketch("gear_pair", 3, [0])
    sketch.body("gear1", 2, 0.04, ORIGIN, sketch.q[0])
    sketch.body("gear2", 8, 1, at(0.7, 0), -0.4 * sketch.q[0])
    sketch.pin("ground", "gear1", ORIGIN)
    sketch.pin("ground", "gear2", at(0.7, 0))
    sketch.joint("gear", "gear1", "gear2", ratio=-0.4)
    hang(sketch, "weight", 1.5, "gear1", -0.1, -1)
    return sketch


def rolling_disc() -> Sketch:
    """It rolls by contact and friction alone."""
    sketch, slope = Sketch("rolling_disc", 3, [0]), -pi / 9
    surface = {"friction": 0.6, "restitution": 0}
    centre, shape = (
        polar(sketch.q[0], slope) + polar(0.3, slope + pi / 2),
        {"points": [[0, 0]], "radius": 0.3},
    )
    sketch.body("wheel", 2, 0.09, centre, -sketch.q[0] / 0.3, shape=shape | surface)
    top, foot = polar(-5, slope), polar(40, slope)
    corners = [sketch.first(corner) for corner in (top, at(top[0], foot[1]), foot)]
    sketch.terrain.append({"points": corners, "radius": 0, **surface})
    return sketch


def heavy_on_light() -> Sketch:
    """A wheel that is pinned off its centre to a bar with a ten-thousandth of its mass."""
    sketch = Sketch("heavy_on_light", 3, [-0.7, -0.9])
    end = sketch.bar("bar", 0.01, 1, ORIGIN, sketch.q[0])
    sketch.body("wheel", 100, 4.5, end + polar(0.2, sketch.q[1]), sketch.q[1])
    sketch.pin("ground", "bar", ORIGIN)
    sketch.pin("bar", "wheel", end)
    return sketch


def sprung_bead() -> Sketch:
    """A bead that slides on a swinging bar, and is tied to its pivot by a spring."""
    sketch = Sketch("sprung_bead", 5, [-0.3, 0.8])
    angle, travel = sketch.q
    sketch.bar("bar", 1, 2, ORIGIN, angle)
    sketch.body("bead", 0.5, 0.01, polar(travel, angle), angle)
    sketch.pin("ground", "bar", ORIGIN)
    sketch.joint("slider", "bar", "bead", anchor=polar(travel, angle), axis=polar(1, angle))
    sketch.joint(
        "spring", "bar", "bead", anchor_a=ORIGIN, anchor_b=polar(travel, angle), length=1, stiffness=40
    )
    sketch.elastic = 40 * (travel - 1) ** 2 / 2
    return sketch


def kite() -> Sketch:
    """A four-bar whose sides are equal in pairs. It is singular where its crank lies along the ground."""
    sketch, pivot = Sketch("kite", 10, [1], [12]), at(0.4, 0)
    half = sketch.q[0] / 2
    elbow, lean = sketch.bar("crank", 1, 0.4, ORIGIN, 2 * half), asin(0.4 * sin(half))
    wrist = sketch.bar("coupler", 1, 1, elbow, half - lean)
    sketch.bar("rocker", 2, 1, pivot, half + lean)
    sketch.pin("ground", "crank", ORIGIN)
    sketch.pin("crank", "coupler", elbow)
    sketch.pin("coupler", "rocker", wrist)
    sketch.pin("ground", "rocker", pivot)
    return sketch


def trammel() -> Sketch:
    """A bar with its ends in crossed slots, and a redundant rod from the crossing to its middle."""
    sketch = Sketch("trammel", 10, [0.4], [5])
    foot = at(2 * cos(sketch.q[0]), 0)
    head = sketch.bar("bar", 3, 2, foot, pi - sketch.q[0])
    sketch.joint("slot", "ground", "bar", anchor=foot, axis=[1, 0])
    sketch.joint("slot", "ground", "bar", anchor=head, axis=[0, 1])
    sketch.joint("rod", "ground", "bar", anchor_a=ORIGIN, anchor_b=(foot + head) / 2)
    return sketch


def sketches() -> Iterator[Sketch]:
    yield chain("double_pendulum", 5, [0, 0.5], mass=1, length=1)
    yield chain("chain5", 3, [-0.5] * 5, mass=0.5, length=0.4)
    yield parallelogram("redundant_parallelogram", ORIGIN, 4)
    yield parallelogram("distant_parallelogram", at(100, 30), 9)
    yield from (four_bar(), double_four_bar(), slider_crank(), singular_slider_crank(), kite(), trammel())
    yield from (atwood(), gear_pair(), rolling_disc(), heavy_on_light(), sprung_bead())


if __name__ == "__main__":
    lines = ",\n".join(json.dumps(sketch.solved()) for sketch in sketches())
    FILE.write_text(f'{{"format": 1, "machines": [\n{lines}\n]}}\n', encoding="utf-8")
