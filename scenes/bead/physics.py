"""A bead on a closed wire. The wire is a map from one angle to the plane, so the bead can never leave it."""

import math

import numpy as np
from numpy.typing import NDArray
from sympy import Piecewise, cos, pi, sin

from sandbox import Expr, Scene, Values, Vector

from .drawn_wire import HARMONICS, LARGEST, NAMES, check_drawn_wire

WIRES = ("circle", "ellipse", "figure_eight", "drawn")
# Until the player draws one, the drawn wire is a bean, with two valleys.
BEAN = {"wire_x_cos1": 1.25, "wire_y_sin1": 0.75, "wire_y_cos2": -0.4, "wire_y_sin2": 0.08}

scene = Scene(
    "Bead on a wire",
    "Push it round with the arrow keys",
    about="""A bead slides on a rigid wire, which pushes on it only sideways and so does no work. On a circle
    it is a pendulum that can loop. Push in time with the swing, and a feeble force takes it over the top.
    Choose Euler as the solver, and watch energy appear from nowhere.""",
)

scene.group("Bead and wire")
is_wire = scene.choice("wire", WIRES)
radius = scene.parameter("radius", 1, "m", slider=(0.3, 2), valid=(0.01, 100), symbol="R")
aspect = scene.parameter("aspect", 0.6, slider=(0.2, 1.5), valid=(0.05, 20), label="Height of ellipse or 8")
mass = scene.parameter("mass", 1, "kg", slider=(0.1, 10), valid=(0.001, 1e4), symbol="m")
damping = scene.parameter("damping", 0, "1/s", slider=(0, 2), valid=(0, 1000), symbol="b")

scene.group("Forces")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")
push = scene.parameter("push", 4, "N", slider=(0, 30), valid=(0, 1e4), label="Push of the keys")
steady = Vector(
    scene.parameter("force_x", 0, "N", slider=(-20, 20), valid=(-1e4, 1e4), label="Side force"),
    scene.parameter("force_y", 0, "N", slider=(-20, 20), valid=(-1e4, 1e4), label="Upward force"),
)

coefficients = [
    Vector(
        *(scene.parameter(name, BEAN.get(name, 0), valid=(-LARGEST, LARGEST), hidden=True) for name in pair)
    )
    for pair in NAMES
]


def on_wire(angle: Expr) -> Vector:
    waves = [1, *(wave(k * angle) for k in range(1, HARMONICS + 1) for wave in (cos, sin))]
    shapes = {
        "circle": Vector(cos(angle), sin(angle)),
        "ellipse": Vector(cos(angle), aspect * sin(angle)),
        "figure_eight": Vector(cos(angle), aspect * sin(2 * angle)),
        "drawn": sum((each * wave for each, wave in zip(coefficients, waves, strict=True)), Vector(0, 0)),
    }
    x = Piecewise(*((shape.x, is_wire[name]) for name, shape in shapes.items()), evaluate=False)
    y = Piecewise(*((shape.y, is_wire[name]) for name, shape in shapes.items()), evaluate=False)
    return Vector(radius * x, radius * y)


def wire_outline(values: Values) -> NDArray[np.float64]:
    """Points all the way round the wire, a row each. The last is the first again."""
    return wire.outline(values)


wire = scene.wire(on_wire, 0, 2 * pi)
scene.validate(check_drawn_wire)

# The very top is a balance that it would never leave.
angle = scene.coordinate("angle", "rad", start=math.pi / 2 - 0.05)
bead = scene.body("bead", mass, on_wire(angle))
scene.gravity(gravity)
scene.force("push", bead, steady + scene.push * push)
scene.force("drag", bead, bead.velocity * (-damping * mass), dissipates=True)

speed = scene.readout("speed", bead.velocity.length, "m/s")
scene.result("peak_speed", scene.peak(speed), "m/s")
scene.button("Kick", {scene.rate(angle): scene.rate(angle) + 2 / radius}, on_space=True)

scene.preset(
    "from_the_top", "From the top", "It starts a hair off the top, and comes back to the same height."
)
scene.preset("from_the_side", "From the side", "Across and back takes 2.369 s.", start={"angle": 0})
scene.preset(
    "ellipse",
    "Ellipse",
    "The speed depends only on the height, whatever the shape. The wire's force peaks in the tight bends.",
    params={"wire": "ellipse", "radius": 1.5},
    start={"angle": 1.3},
)
scene.preset(
    "figure_eight",
    "Figure of eight",
    "With just enough speed to clear both humps, it runs the whole course for ever.",
    params={"wire": "figure_eight", "radius": 1.5, "aspect": 0.45},
    start={"angle": math.pi / 4, "angle_dot": 0.6},
)
scene.preset(
    "two_valleys",
    "Two valleys",
    "Drag decides which valley it ends in. Draw a wire of your own.",
    params={"wire": "drawn", "damping": 0.25},
    start={"angle": 1.2},
)
