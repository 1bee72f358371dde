"""A wheel that rolls without slipping, with a pendulum hung from its axle."""

from sandbox import Scene, Vector

scene = Scene("Rolling pendulum", "The swing rocks the wheel")

M = scene.parameter("M", 2, "kg", label="Wheel mass")
m = scene.parameter("m", 1, "kg", label="Bob mass")
radius = scene.parameter("radius", 0.4, "m", slider=(0.1, 0.8))
length = scene.parameter("length", 1, "m", slider=(0.2, 2))

x = scene.coordinate("x", "m")
theta = scene.coordinate("theta", "rad", start=1.2)

# Rolling ties the angle to x. The inertia is that of a uniform disc.
wheel = scene.body("wheel", M, (x, radius), inertia=M * radius**2 / 2, angle=-x / radius, radius=radius)
bob = scene.body("bob", m, wheel.position + Vector.hanging(theta) * length)
scene.gravity(9.8)

scene.rod(wheel, bob)
scene.wire(lambda along: (along, 0), -1.5, 2)
