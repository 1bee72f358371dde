"""A dart that is aimed straight at a target, which is dropped as the dart leaves."""

from sympy import atan2, cos, sin

from sandbox import Scene

scene = Scene(
    "Monkey and hunter",
    "It drops as you fire. Where do you aim?",
    about="""Straight at it. Both fall by ½ g t² from where they would have been, so the dart meets the
    target at any speed that gets it there before the ground does. Aim off, and the miss is the same as it
    would be with no gravity.""",
)
scene.group("Change, and press R", next_round=True)
speed = scene.parameter("speed", 6, "m/s", slider=(2, 15), symbol="v")
aim_off = scene.parameter("aim_off", 0, "rad", slider=(-0.2, 0.2), label="Aim above it by")
gravity = scene.parameter("gravity", 3, "m/s²", slider=(0, 10), symbol="g")
FAR, HIGH = 5, 3

aim = atan2(HIGH, FAR) + aim_off
x = scene.coordinate("x", "m", rate=speed * cos(aim))
y = scene.coordinate("y", "m", rate=speed * sin(aim))
height = scene.coordinate("height", "m", start=HIGH)
scene.body("target", 1, (FAR, height))
scene.body("dart", 0.2, (x, y))
scene.gravity(gravity)
for name, gap in (("dart_floor", y), ("target_floor", height), ("wall", FAR + 1 - x)):
    scene.constraint(name, gap, one_sided=True)
scene.wire(lambda s: (s, 0), -0.5, FAR + 1, ground=True)
scene.wire(lambda s: (FAR + 1, s), 0, HIGH + 0.5, ground=True)

passes = scene.event("passes", falls=FAR - x)
scene.result("miss", scene.keep(passes, "miss", y - height), "m", exists=passes.happened)
