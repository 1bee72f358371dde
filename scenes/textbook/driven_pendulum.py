"""The damped, driven pendulum of Taylor's Classical Mechanics, chapter 12, with a drive of one second."""

from sympy import cos, pi

from sandbox import Scene, Vector

scene = Scene(
    "Driven pendulum",
    "At what drive does the period double?",
    about="""The drive's torque is γ times the weight's greatest, and its period is one second. Once the
    start has died away the motion repeats each second, up to γ = 1.0663. Then it takes 2 s, from 1.0793 it
    takes 4 s, from 1.0821 it takes 8 s, and beyond 1.0829 it never repeats. Press K and choose Chaos to see
    them all at once.""",
)
gamma = scene.parameter("gamma", 1.078, slider=(1.06, 1.087), valid=(0, 10), label="Drive", symbol="γ")
drive = 2 * pi
natural = 1.5 * drive

phi = scene.coordinate("phi", "rad", start=-pi / 2, label="Angle")
bob = scene.body("bob", 1, Vector.hanging(phi))
scene.gravity(natural**2)
scene.torque(phi, -natural / 2 * scene.rate(phi), dissipates=True)
scene.torque(phi, gamma * natural**2 * cos(drive * scene.time))
scene.rod((0, 0), bob)

for period, value in ((1, 1.06), (2, 1.078), (4, 1.081), (8, 1.0826)):
    scene.preset(
        f"period_{period}", f"Period {period}", "Time it in the Measure tab", params={"gamma": value}
    )
scene.preset("chaos", "Chaos", "Its section is a strange attractor", params={"gamma": 1.2})
