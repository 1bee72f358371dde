"""A double pendulum. Say where the masses are, and the motion is derived from that.

Play it with `sandbox` and the name of this file. Save a change, and the open window reloads it.
"""

from sympy import cos, sin  # SymPy's functions, as those of `math` cannot take symbols

from sandbox import Scene, Vector

scene = Scene("Double pendulum", "Throw it, then press C")

# Each parameter gets a slider. Units are SI, angles are in radians, and y is up.
mass1 = scene.parameter("mass1", 1, "kg")
mass2 = scene.parameter("mass2", 1, "kg")
length1 = scene.parameter("length1", 1, "m", slider=(0.2, 2))
length2 = scene.parameter("length2", 1, "m", slider=(0.2, 2))
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25))

# The coordinates are whatever fixes the position: here two angles, from straight down.
theta1 = scene.coordinate("theta1", "rad", start=2)
theta2 = scene.coordinate("theta2", "rad", start=2.5)

# A body is a mass whose position is a formula of the coordinates.
upper = scene.body("upper", mass1, Vector(sin(theta1), -cos(theta1)) * length1)
lower = scene.body("lower", mass2, upper.position + Vector(sin(theta2), -cos(theta2)) * length2)
scene.gravity(gravity)

# Rods are only drawn: the formulas above already keep their lengths.
scene.rod((0, 0), upper)
scene.rod(upper, lower)

# A readout can be plotted, like the coordinates and their rates.
scene.readout("speed", lower.velocity.length, "m/s")
