"""Two carts on springs, which hand their motion to and fro through a weak third one."""

from sympy import pi, sqrt

from sandbox import Scene

scene = Scene(
    "Coupled carts",
    "How long until the first cart stands still?",
    about="""The carts can swing together, at ω₁ = √(k/m), or against each other, at ω₂ = √((k + 2c)/m).
    Moving one cart starts both modes equally. The first cart stands still when the faster mode has gained
    half a cycle, after π/(ω₂ − ω₁). Press K for the modes.""",
)
scene.group("Change, and press R", next_round=True)
mass = scene.parameter("mass", 1, "kg", slider=(0.2, 4), symbol="m")
stiffness = scene.parameter("stiffness", 10, "N/m", slider=(2, 40), symbol="k")
coupling = scene.parameter("coupling", 1, "N/m", slider=(0.2, 10), symbol="c")

x1, x2 = scene.coordinate("x1", "m", start=0.3), scene.coordinate("x2", "m")
first = scene.body("first", mass, (1 + x1, 0), bounds=(-0.16, -0.11, 0.16, 0.11))
second = scene.body("second", mass, (2 + x2, 0), bounds=(-0.16, -0.11, 0.16, 0.11))
scene.spring((0, 0), first, stiffness, 1)
scene.spring(first, second, coupling, 1)
scene.spring(second, (3, 0), stiffness, 1)
scene.wire(lambda s: (s, -0.11), 0, 3, ground=True)

slow, fast = sqrt(stiffness / mass), sqrt((stiffness + 2 * coupling) / mass)
together, apart = x1 + x2, x1 - x2
lead = (
    apart * scene.rate(together) / slow - together * scene.rate(apart) / fast
)  # ∝ the sine of the phase gained
handed_over = scene.event("handed_over", falls=lead, when=scene.time > 0)
scene.result("measured", handed_over.time, "s", exists=handed_over.happened)
scene.result("theory", pi / (fast - slow), "s", exists=handed_over.happened)
