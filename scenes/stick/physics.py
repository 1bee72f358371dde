"""A spring hangs from a fixed point and carries one end of a weightless stick, with a mass at each end.

The upper mass is integrated in x and y. In polar coordinates the equations divide by r, and blow up
whenever it passes close to the fixed point.
"""

from sympy import Max, atan2, pi

from sandbox import Expr, Scene, Vector, when

scene = Scene(
    "Dangling stick",
    "Fling either end: it never repeats",
    about="""Two masses are joined by a weightless stick, and one of them hangs from a spring, which hardens
    as its coils close up. Small motions are regular and large ones are chaotic. Fling it, press C, and see
    how soon ten thousand copies that began a hair apart disagree.""",
)

scene.group("Stick")
mass1 = scene.parameter(
    "mass1", 1, "kg", slider=(0.2, 5), valid=(0.01, 1000), label="Upper mass", symbol="m₁"
)
mass2 = scene.parameter(
    "mass2", 1, "kg", slider=(0.2, 5), valid=(0.01, 1000), label="Lower mass", symbol="m₂"
)
stick_length = scene.parameter("stick_length", 1, "m", slider=(0.2, 2.5), valid=(0.01, 100), symbol="S")

scene.group("Spring")
stiffness = scene.parameter("stiffness", 20, "N/m", slider=(5, 200), valid=(0.01, 1e6), symbol="k")
rest_length = scene.parameter("rest_length", 1, "m", slider=(0.3, 2.5), valid=(0.01, 100), symbol="h")
solid_length = scene.parameter(
    "solid_length", rest_length / 10, "m", slider=(0, 0.4), valid=(0, 50), symbol="r₀"
)

scene.group("World")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")
damping = scene.parameter("damping", 0, "N·s/m", slider=(0, 3), valid=(0, 1000), symbol="b")
push = scene.parameter("push", 8, "N", slider=(0, 40), valid=(0, 1e4), label="Push of the keys")

end = Vector(scene.coordinate("x", "m", label="Upper x"), scene.coordinate("y", "m", label="Upper y"))
r = scene.alias("r", end.length, "m", start=2, label="Spring length r")
theta = scene.alias("theta", atan2(end.x, -end.y), "rad", start=pi / 6, label="Spring angle θ")
for coordinate, start in zip(end, Vector.hanging(theta) * r, strict=True):
    scene.start(coordinate, start)
phi = scene.coordinate("phi", "rad", start=-pi / 6, label="Stick angle φ")

upper = scene.body("upper", mass1, end)
lower = scene.body("lower", mass2, end + Vector.hanging(phi) * stick_length)


def hardening(length: Expr) -> Expr:
    """Below half its rest length the spring stiffens, without bound as its coils close up."""
    return when(solid_length > 0, stiffness * Max(rest_length / 2 - length, 0) ** 3 / (length - solid_length))


scene.gravity(gravity)
scene.spring((0, 0), upper, stiffness, rest_length, added_energy=hardening)
for body in (upper, lower):
    scene.force("drag", body, body.velocity * -damping, dissipates=True)
scene.force("push", lower, scene.push * push)

scene.require(
    "solid_length",
    solid_length < rest_length / 2,
    "solid_length must be under half of rest_length ({rest_length:g} m)",
)
scene.require(
    "spring_solid",
    end.length > solid_length,
    "the spring cannot be {r:.3g} m long: r must be more than solid_length ({solid_length:g} m)",
)

stick_force = (scene.velocity(lower.velocity) + Vector(0, gravity)) * mass2 + lower.velocity * damping
tension = -(stick_force - scene.push * push).dot(Vector.hanging(phi))
scene.readout("tension", tension, "N", label="Stick tension")
scene.arrow("tension", "tension", upper, Vector.hanging(phi) * tension)
scene.arrow("tension", "tension", lower, Vector.hanging(phi) * -tension)
scene.result("peak_length", scene.peak(end.length), "m", label="Longest spring")
scene.result("peak_tension", scene.peak(tension), "N")

hanging_length = rest_length + (mass1 + mass2) * gravity / stiffness
still = {scene.rate(each): 0 for each in (end.x, end.y, phi)}
scene.button("Kick", {scene.rate(phi): scene.rate(phi) + 6 / stick_length}, on_space=True)
scene.button("Bring to rest", {end.x: 0, end.y: -hanging_length, phi: 0} | still)

scene.preset("classic", "Classic", "Two kinds of swing and a bounce trade energy among themselves.")
scene.preset(
    "swing_spring",
    "Swing-spring resonance",
    "The bounce is twice as fast as the swing, so one turns into the other and back again.",
    params={"stiffness": 52, "stick_length": 0.25},
    start={"r": 1.72, "theta": 0.02, "phi": 0.02},
)
scene.preset(
    "chaos",
    "Chaos",
    "Dropped from overhead, it crashes through its own spring. Press C.",
    start={"r": 2, "theta": 3.1, "phi": 1},
)
scene.preset(
    "baton",
    "Spinning baton",
    "A heavy end hardly notices the light one that whirls round it.",
    params={"mass1": 4, "mass2": 0.3, "stiffness": 60, "stick_length": 0.8},
    start={"r": 2.1, "theta": 0, "phi": 0, "phi_dot": 14},
)
