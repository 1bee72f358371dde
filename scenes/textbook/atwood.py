"""Atwood's machine, with a pulley that has mass."""

from sandbox import Scene

scene = Scene(
    "Atwood's machine",
    "How fast does the heavier side fall?",
    about="""The difference of the weights drives both masses and the pulley, so a = (m₁ − m₂) g/(m₁ + m₂ +
    M/2), where the pulley is a disc of mass M. The two tensions differ, by just what it takes to spin the
    pulley up.""",
)
scene.group("Change, and press R", next_round=True)
left_mass = scene.parameter("left_mass", 1.1, "kg", slider=(0.2, 3), symbol="m₁")
right_mass = scene.parameter("right_mass", 1, "kg", slider=(0.2, 3), symbol="m₂")
pulley_mass = scene.parameter("pulley_mass", 0.5, "kg", slider=(0, 3), symbol="M")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")
RADIUS, HANG, TRAVEL = 0.2, 1.1, 0.7

x = scene.coordinate("x", "m", label="Fall of the left")
scene.body(
    "pulley", pulley_mass, (0, 0), inertia=pulley_mass * RADIUS**2 / 2, angle=x / RADIUS, radius=RADIUS
)
left = scene.body("left", left_mass, (-RADIUS, -HANG - x), bounds=(-0.09, -0.1, 0.09, 0.1))
right = scene.body("right", right_mass, (RADIUS, -HANG + x), bounds=(-0.09, -0.1, 0.09, 0.1))
scene.gravity(gravity)
scene.rope((-RADIUS, 0), left)
scene.rope((RADIUS, 0), right)

scene.constraint("left_floor", TRAVEL - x, one_sided=True)
scene.constraint("right_floor", TRAVEL + x, one_sided=True)
scene.wire(lambda s: (s, -HANG - TRAVEL - 0.1), -0.8, 0.8, ground=True)

halfway = scene.event("halfway", falls=(TRAVEL / 2) ** 2 - x**2)
scene.result("measured", scene.keep(halfway, "rate", 2 * x / scene.time**2), "m/s²", exists=halfway.happened)
answer = (left_mass - right_mass) * gravity / (left_mass + right_mass + pulley_mass / 2)
scene.result("theory", answer, "m/s²", exists=halfway.happened)
