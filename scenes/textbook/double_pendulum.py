"""Two equal bobs on equal rods, and the least energy with which the lower one can flip."""

from sympy import Abs, pi

from sandbox import Scene, Vector

scene = Scene(
    "Double pendulum",
    "From how low can the lower arm flip over?",
    about="""Both arms are let go from rest, in line. To flip, the lower arm must pass straight up, and that
    takes the least energy with the upper arm straight down. So it never flips if 3 cos θ > 1, which is below
    70.5°. Above that it may, but when is a matter of chaos: press C. For small swings the two modes have ω²
    = (2 ∓ √2) g/l.""",
)
scene.group("Change, and press R", next_round=True)
angle = scene.parameter("angle", 2, "rad", slider=(0, 3.1), label="Let go from")
length = scene.parameter("length", 1, "m", slider=(0.2, 2), symbol="l")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")

theta1 = scene.coordinate("theta1", "rad", start=angle, label="Upper angle")
theta2 = scene.coordinate("theta2", "rad", start=angle, label="Lower angle")
upper = scene.body("upper", 1, Vector.hanging(theta1) * length)
lower = scene.body("lower", 1, upper.position + Vector.hanging(theta2) * length)
scene.gravity(gravity)
scene.rod((0, 0), upper)
scene.rod(upper, lower)

flip = scene.event("flip", falls=pi - Abs(theta2))
scene.result("first_flip", flip.time, "s", exists=flip.happened)
scene.preset("too_low", "Too low to flip", "3 cos θ is just over 1", params={"angle": "70 deg"})
scene.preset("small", "Small swings", "Two modes beat", params={"angle": "10 deg"})
