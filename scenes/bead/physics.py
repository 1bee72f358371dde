"""A bead on a closed wire. The wire is a map from one angle to the plane, so the bead can never leave it."""

import math

from sympy import cos, sin

from sandbox import Scene, Vector

scene = Scene(
    "Bead on a wire",
    "Push it round with the arrow keys",
    about="""A bead slides on a rigid wire, which pushes on it only sideways and so does no work. On a circle
    it is a pendulum that can loop. Push in time with the swing, and a feeble force takes it over the top.
    Choose Euler as the solver, and watch energy appear from nowhere.""",
)

scene.group("Bead and wire")
radius = scene.parameter("radius", 1, "m", slider=(0.3, 2), valid=(0.01, 100), symbol="R")
mass = scene.parameter("mass", 1, "kg", slider=(0.1, 10), valid=(0.001, 1e4), symbol="m")
damping = scene.parameter("damping", 0, "1/s", slider=(0, 2), valid=(0, 1000), symbol="b")

scene.group("Forces")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")
push = scene.parameter("push", 4, "N", slider=(0, 30), valid=(0, 1e4), label="Push of the keys")
steady = Vector(
    scene.parameter("force_x", 0, "N", slider=(-20, 20), valid=(-1e4, 1e4), label="Side force"),
    scene.parameter("force_y", 0, "N", slider=(-20, 20), valid=(-1e4, 1e4), label="Upward force"),
)

# The very top is a balance that it would never leave.
angle = scene.coordinate("angle", "rad", start=math.pi / 2 - 0.05)
bead = scene.body("bead", mass, Vector(cos(angle), sin(angle)) * radius)
scene.gravity(gravity)
scene.force("push", bead, steady + scene.push * push)
scene.force("drag", bead, bead.velocity * (-damping * mass), dissipates=True)

speed = scene.readout("speed", bead.velocity.length, "m/s")
scene.result("peak_speed", scene.peak(speed), "m/s")
scene.button("Kick", {scene.rate(angle): scene.rate(angle) + 2 / radius}, on_space=True)

scene.preset(
    "from_the_top", "From the top", "It starts a hair off the top, and comes back to the same height."
)
scene.preset("from_the_side", "From the side", "A quarter turn each way takes 2.369 s.", start={"angle": 0})
