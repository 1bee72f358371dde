"""A bead on a hoop that a motor spins about its upright diameter, seen from the side."""

from sympy import cos, pi, sin

from sandbox import Expr, Scene, Vector

scene = Scene("Spinning hoop", "Spin it faster than √(g/R), and the bead climbs")

radius = scene.parameter("radius", 1, "m", slider=(0.3, 2))
spin = scene.parameter("spin", 4, "rad/s", slider=(0, 10))
damping = scene.parameter("damping", 0.3, "N·m·s", slider=(0, 2))
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25))

theta = scene.coordinate("theta", "rad", start=0.1)  # from the bottom of the hoop

# The motor brings the hoop to the speed on the slider, whatever torque that takes. Its work is booked.
turn = scene.coordinate("turn", "rad", rate=spin)
scene.drive(turn, 5 * (spin - scene.rate(turn)))


def hoop(angle: Expr) -> Vector:
    return Vector(radius * sin(angle) * cos(turn), -radius * cos(angle))


# Depth is the distance out of the screen. It is not drawn, but motion along it is kinetic energy.
scene.body("bead", 1, hoop(theta), depth=radius * sin(theta) * sin(turn))
scene.gravity(gravity)
scene.torque(theta, -damping * scene.rate(theta), dissipates=True)
scene.wire(hoop, 0, 2 * pi)
