"""A ladder that slides down a smooth wall, and leaves it."""

from sympy import cos, sin

from sandbox import Scene

scene = Scene("Sliding ladder", "It leaves the wall")
L = scene.parameter("L", 2, "m")
a0 = scene.parameter("a0", 1.3, "rad", slider=(0.2, 1.55))
x = scene.coordinate("x", "m", start=L / 2 * cos(a0))
y = scene.coordinate("y", "m", start=L / 2 * sin(a0))
a = scene.coordinate("a", "rad", start=a0)
ladder = scene.body("ladder", 1, (x, y), inertia=L**2 / 12, angle=-a, bounds=(-L / 2, -0.03, L / 2, 0.03))
scene.gravity(9.8)
top, foot = ladder.point((-L / 2, 0)), ladder.point((L / 2, 0))
wall = scene.constraint("wall", top.x, one_sided=True, opens="leaves")
floor = scene.constraint("floor", foot.y, one_sided=True)
scene.constraint("floor2", top.y, one_sided=True)
scene.wire(lambda s: (0, s), 0, 2.5)
scene.wire(lambda s: (s, 0), 0, 4)
scene.readout("N_wall", wall.force, "N")
scene.readout("N_floor", floor.force, "N")
scene.readout("top", top.y, "m")
