"""A small block that slides off a smooth dome."""

from sympy import acos, cos, pi, sin

from sandbox import Scene, Vector

scene = Scene(
    "Block on a sphere",
    "Where does it fly off?",
    about="""The dome's push is what is left of the weight's inward part after mv²/R has been paid. It runs
    out when the block is at two thirds of its first height above the centre: from the very top, that is
    48.2° round. The radius, the mass and gravity all drop out.""",
)
scene.group("Change, and press R", next_round=True)
radius = scene.parameter("radius", 1, "m", slider=(0.5, 2), symbol="R")
first = scene.parameter("first", 0.02, "rad", slider=(0.002, 1), label="First angle")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")

x = scene.coordinate("x", "m", start=radius * sin(first))
y = scene.coordinate("y", "m", start=radius * cos(first))
scene.body("block", 1, (x, y))
scene.gravity(gravity)

dome = scene.constraint("dome", Vector(x, y).length - radius, one_sided=True, opens="leaves")
scene.constraint("floor", y, one_sided=True)
scene.constraint("stop", 2 * radius - x, one_sided=True)
scene.wire(lambda s: Vector(sin(s), cos(s)) * radius, -pi / 2, pi / 2, ground=True)
scene.wire(lambda s: (s, 0), radius, 2 * radius, ground=True)
scene.wire(lambda s: (2 * radius, s), 0, 0.25 * radius, ground=True)
scene.readout("push", dome.force, "N")

leaves = dome.opening
scene.result("measured", scene.keep(leaves, "angle", acos(y / radius)), "rad", exists=leaves.happened)
scene.result("theory", acos(2 * cos(first) / 3), "rad", exists=leaves.happened)
