"""The swinging Atwood machine: a string over two pulleys, with a weight that swings and one that hangs."""

from sympy import pi

from sandbox import Scene, Vector

scene = Scene("Swinging Atwood machine", "The light weight holds up the heavy one by swinging")

mass = scene.parameter("mass", 1, "kg")
ratio = scene.parameter("ratio", 4.5, slider=(1, 10), label="Mass ratio")
string = scene.parameter("string", 3, "m", slider=(2, 5), label="Hanging string")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25))

r = scene.coordinate("r", "m", start=1)
theta = scene.coordinate("theta", "rad", start=pi / 2)

# Both positions are written with r, and that is what keeps the length of the string.
left_pulley, right_pulley = Vector(-2, 0), Vector(0, 0)
swinging = scene.body("swinging", mass, right_pulley + Vector.hanging(theta) * r)
hanging = scene.body("hanging", ratio * mass, left_pulley - (0, string - r))
scene.gravity(gravity)

scene.rod(hanging, left_pulley)
scene.rod(left_pulley, right_pulley)
scene.rod(right_pulley, swinging)

# A readout may use accelerations.
scene.readout("tension", hanging.mass * (gravity + scene.rate(hanging.velocity.y)), "N")
