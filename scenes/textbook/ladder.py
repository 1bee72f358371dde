"""A uniform ladder that slides down a smooth wall, and leaves it on the way."""

from sympy import Rational, cos, sin

from sandbox import Scene

scene = Scene(
    "Sliding ladder",
    "How far does its top fall before it leaves the wall?",
    about="""Only the wall pushes the ladder sideways, and it cannot pull. So the ladder leaves it when its
    sideways speed is greatest. By the conservation of energy that is when the top is at two thirds of its
    first height, whatever the length and the angle. Turn on the force arrows in Measure, and press R.""",
)
scene.group("Change, and press R", next_round=True)
length = scene.parameter("length", 2, "m", slider=(1, 3), symbol="L")
lean = scene.parameter("lean", 1.5, "rad", slider=(0.4, 1.56), label="First angle")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")

x = scene.coordinate("x", "m", start=length / 2 * cos(lean))
y = scene.coordinate("y", "m", start=length / 2 * sin(lean))
theta = scene.coordinate("theta", "rad", start=lean, label="Angle")
half = length / 2
ladder = scene.body("ladder", 1, (x, y), inertia=length**2 / 12, angle=-theta, bounds=(-half, 0, half, 0))
scene.gravity(gravity)

top, foot = ladder.point((-half, 0)), ladder.point((half, 0))
wall = scene.constraint("wall", top.x, one_sided=True, opens="leaves")
scene.constraint("floor", foot.y, one_sided=True)
scene.constraint("landing", top.y, one_sided=True)
scene.constraint("far_wall", 2 * length - foot.x, one_sided=True)
scene.wire(lambda s: (0, s), 1.1 * length, 0, ground=True)
scene.wire(lambda s: (s, 0), 0, 2 * length, ground=True)
scene.wire(lambda s: (2 * length, s), 0, 0.15 * length, ground=True)

leaves = wall.opening
share = scene.keep(leaves, "share", top.y / (length * sin(lean)))
scene.result("measured", share, exists=leaves.happened, label="Height left")
scene.result("theory", Rational(2, 3), exists=leaves.happened)
