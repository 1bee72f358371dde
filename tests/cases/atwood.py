"""Atwood's machine, with a pulley that has mass."""

from sandbox import Scene

scene = Scene("Atwood", "A massive pulley")
m1 = scene.parameter("m1", 1.2, "kg")
m2 = scene.parameter("m2", 1, "kg")
M = scene.parameter("M", 0.5, "kg")
g = scene.parameter("g", 9.8, "m/s^2")
R = 0.2
x = scene.coordinate("x", "m")
scene.body("pulley", M, (0, 0), inertia=M * R**2 / 2, angle=x / R, radius=R)
a = scene.body("left", m1, (-R, -1 - x))
b = scene.body("right", m2, (R, -2 + x))
scene.gravity(g)
scene.rod((-R, 0), a)
scene.rod((R, 0), b)
scene.readout("a", scene.rate(scene.rate(x)), "m/s^2")
scene.readout("T1", m1 * (g + scene.rate(a.velocity.y)), "N")
