"""A point mass on a rigid rod, hung from an anchor that is too heavy to feel it."""

import math

from sympy import Abs, cos, pi, sin

from sandbox import Scene, Vector, when

scene = Scene(
    "Pendulum",
    "Drag the anchor to whip it round",
    about="""A point mass swings on a rigid, weightless rod. Its anchor is too heavy to feel it, and goes
    where your rubber band and the drive take it. Try swinging the bob over the top by moving only the anchor.
    Then press "Stand it up": shaken fast enough, upside down becomes a stable place to be.""",
)

scene.group("Pendulum")
length = scene.parameter("length", 1, "m", slider=(0.2, 2.5), valid=(0.01, 100), symbol="ℓ")
mass = scene.parameter("mass", 1, "kg", slider=(0.1, 10), valid=(0.001, 1e4), symbol="m")
damping = scene.parameter("damping", 0.05, "N·m·s", slider=(0, 2), valid=(0, 1000), symbol="b")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")

scene.group("Drive")
amplitude = scene.parameter(
    "drive_amplitude", 0, "m/s²", slider=(0, 400), valid=(0, 1e4), label="Amplitude", symbol="A"
)
frequency = scene.parameter(
    "drive_frequency", 30, "rad/s", slider=(0, 60), valid=(0, 1000), label="Frequency", symbol="ω"
)

scene.group("Anchor")
band = scene.parameter("hand_stiffness", 120, "1/s²", slider=(1, 400), valid=(0, 1e5), label="Rubber band")
anchor_damping = scene.parameter("anchor_damping", 16, "1/s", slider=(0, 40), valid=(0, 1000))
push = scene.parameter("push", 40, "m/s²", slider=(0, 100), valid=(0, 1e4), label="Push of the keys")
on_rail = scene.switch("on_rail", label="Moves only sideways")

theta = scene.coordinate("theta", "rad", start=1, label="Angle θ")
anchor = Vector(scene.coordinate("anchor_x", "m"), scene.coordinate("anchor_y", "m"))
held = scene.handle("anchor", anchor)
bob = scene.body("bob", mass, anchor + Vector.hanging(theta) * length)
scene.gravity(gravity)
scene.torque(theta, -damping * scene.rate(theta), dissipates=True)

# The anchor has unit mass and no weight, so these forces are its acceleration.
pull = (scene.hand - anchor) * when(held, band) + scene.push * push
drag = scene.velocity(anchor) * anchor_damping
scene.drive(anchor.x, pull.x - drag.x)
scene.drive(anchor.y, when(~on_rail, pull.y) - drag.y + amplitude * sin(frequency * scene.time))

rod_force = (scene.velocity(bob.velocity) + Vector(0, gravity)) * mass
tension = scene.readout("tension", -rod_force.dot(Vector.hanging(theta)), "N", label="Rod tension")
scene.arrow("tension", "tension", bob, Vector.hanging(theta) * -tension)
scene.readout("speed", bob.velocity.length, "m/s", label="Bob speed")
scene.result("peak_angle", scene.peak(Abs(theta)), "rad")
scene.result("peak_tension", scene.peak(tension), "N")

# Kapitza's drive. The anchor is given the speed of the steady shaking, so that it does not wander.
STRONG, FAST = 260, 36
phase = FAST * scene.time
steady = STRONG * (anchor_damping * sin(phase) - FAST * cos(phase)) / (FAST**2 + anchor_damping**2)
is_off = amplitude <= 0
scene.button(
    "Drive on or off",
    {amplitude: when(is_off, STRONG), frequency: FAST, scene.rate(anchor.y): when(is_off, steady)},
    on_space=True,
)
scene.button(
    "Stand it up",
    {
        amplitude: STRONG,
        frequency: FAST,
        scene.rate(anchor.y): steady,
        theta: 0.93 * pi,
        scene.rate(theta): 0,
    },
)

scene.preset("swing", "A free swing", "Drag the anchor, or throw the bob.")
scene.preset(
    "kapitza",
    "Kapitza's pendulum",
    "Shaken fast enough, it stands upside down. Nudge it, then turn the amplitude down.",
    params={
        "gravity": 10,
        "damping": 0.5,
        "anchor_damping": 0.8,
        "hand_stiffness": 3,
        "drive_amplitude": 200,
    },
    start={"theta": 0.95 * math.pi, "anchor_y_dot": -200 / 30},
)
scene.preset(
    "parametric",
    "Parametric resonance",
    "The anchor bobs at twice the pendulum's own frequency, and a tiny swing grows.",
    params={"drive_amplitude": 3, "drive_frequency": 6.2, "anchor_damping": 0.8, "hand_stiffness": 3},
    start={"theta": 0.03, "anchor_y_dot": -3 * 6.2 / (6.2**2 + 0.8**2)},
)
scene.preset(
    "near_the_top",
    "Almost over the top",
    "With no damping, a swing of 175° takes nearly three times as long as a small one.",
    params={"damping": 0},
    start={"theta": "175 deg"},
)
scene.preset(
    "chaos",
    "Driven into chaos",
    "It tumbles one way, then the other, and never repeats. Press C to see 10,000 futures.",
    params={
        "drive_amplitude": 20,
        "drive_frequency": 5.2,
        "damping": 0.3,
        "anchor_damping": 0.8,
        "hand_stiffness": 3,
    },
    start={"theta": 1, "anchor_y_dot": -20 * 5.2 / (5.2**2 + 0.8**2)},
)
