"""A round body that rolls down a slope without slipping."""

from sympy import cos, sin, sqrt

from sandbox import Scene, Vector

scene = Scene(
    "Rolling downhill",
    "Which is quicker, a hoop or a ball?",
    about="""With an inertia of k m r², the share k/(1 + k) of the energy goes into spin. So a = g sin α/(1 +
    k), whatever the mass and the radius. A ball has k = 2/5, a disc 1/2 and a hoop 1: the ball wins.""",
)
scene.group("Change, and press R", next_round=True)
shape = scene.parameter("shape", 0.5, slider=(0, 1), label="Inertia, in m r²", symbol="k")
slope = scene.parameter("slope", 0.25, "rad", slider=(0.05, 0.8), symbol="α")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")
RADIUS, LENGTH = 0.25, 3

s = scene.coordinate("s", "m", label="Distance")
down, out = Vector(cos(slope), -sin(slope)), Vector(sin(slope), cos(slope))
scene.body("roller", 1, down * s + out * RADIUS, inertia=shape * RADIUS**2, angle=-s / RADIUS, radius=RADIUS)
scene.gravity(gravity)
stop = scene.constraint("stop", LENGTH - s, one_sided=True, closes="arrives")
scene.wire(lambda along: down * along, -0.4, LENGTH + RADIUS, ground=True)
scene.wire(lambda up: down * (LENGTH + RADIUS) + out * up, 0, 1.5 * RADIUS, ground=True)

arrives = stop.closing
scene.result("measured", arrives.time, "s", exists=arrives.happened)
scene.result("theory", sqrt(2 * LENGTH * (1 + shape) / (gravity * sin(slope))), "s", exists=arrives.happened)
for name, value in (("ball", 0.4), ("hoop", 1)):
    scene.preset(name, name.capitalize(), params={"shape": value})
