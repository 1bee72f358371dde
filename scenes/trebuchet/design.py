"""What a builder chooses. The defaults are the default machine of VirtualTrebuchet."""

import math

from sympy import Piecewise

from sandbox import Expr, Scene

scene = Scene(
    "Trebuchet",
    "Press Space to fire",
    about="""A falling weight swings the arm, and the arm whips the sling. The shot slides along the ground
    until the sling lifts it, and flies with drag and wind. The sling is a rope: it can go slack and snap
    taut. Most real machines throw less far than this model, but some throw farther: leave room.""",
)

LENGTH, MASS = (0.005, 100), (1e-4, 1e6)
PIN_ANGLES = (-math.pi / 2, 3)


def length(name: str, default: float, slider: tuple[float, float], label: str, symbol: str) -> Expr:
    valid = (0, LENGTH[1]) if slider[0] == 0 else LENGTH
    return scene.parameter(name, default, "m", slider=slider, valid=valid, label=label, symbol=symbol)


scene.group("Machine", next_round=True)
weight_mass = scene.parameter(
    "weight_mass", 44.493624, "kg", slider=(10, 250), valid=MASS, label="Counterweight", symbol="M"
)
long_arm = length("long_arm_length", 2.0702016, (1, 3.5), "Long arm", "L")
short_arm = length("short_arm_length", 0.5334, (0.2, 1), "Short arm", "ℓ")
sling_length = length("sling_length", 2.0826984, (0.5, 3.5), "Sling", "s")
weight_length = length("weight_length", 0.6096, (0, 1.3), "Weight hanger", "w")
pivot_height = length("pivot_height", 1.524, (0.9, 3), "Axle height", "H")

scene.group("Release", next_round=True)
release_by = scene.choice("release_mode", ["velocity", "pin", "key"], label="Release by")
release_angle = scene.parameter(
    "release_angle", math.pi / 4, "rad", slider=(0.1, 1.4), valid=(-math.pi / 2, math.pi), symbol="α"
)
pin_angle = scene.parameter("pin_angle", 1.15, "rad", slider=(0, 2), valid=PIN_ANGLES, symbol="δ")
scene.needs(release_angle, release_mode="velocity")
scene.needs(pin_angle, release_mode="pin")

scene.group("Projectile", next_round=True)
# Each kind's mass in kg, and its diameter in m.
PROJECTILES = {
    "stone": (0.1487808, 0.0758952),
    "golf_ball": (0.04593, 0.04267),
    "baseball": (0.149, 0.076),
    "pumpkin": (4, 0.35),
    "cow": (750, 2),
}
projectile = scene.choice("projectile", list(PROJECTILES), label="Kind")
usual_mass, usual_diameter = (
    Piecewise(*((sizes[column], projectile[kind]) for kind, sizes in PROJECTILES.items()))
    for column in (0, 1)
)
projectile_mass = scene.parameter(
    "projectile_mass", usual_mass, "kg", slider=(0.02, 4), valid=MASS, label="Mass", symbol="m"
)
diameter = scene.parameter(
    "projectile_diameter",
    usual_diameter,
    "m",
    slider=(0.02, 0.4),
    valid=(0.001, 5),
    label="Diameter",
    symbol="D",
)

scene.group("World")
gravity = scene.parameter("gravity", 9.81, "m/s²", slider=(0, 25), valid=(0, 300), symbol="g")
wind_speed = scene.parameter("wind_speed", 0, "m/s", slider=(-20, 20), valid=(-100, 100), label="Tail wind")
drag_model = scene.choice("drag_model", ["constant", "none", "sphere", "baseball", "golf"], label="Drag")
drag_coefficient = scene.parameter("drag_coefficient", 0.47, slider=(0, 1.5), valid=(0, 10), symbol="Cd")
scene.needs(drag_coefficient, drag_model="constant")
air_density = scene.parameter("air_density", 1.275, "kg/m³", slider=(0, 3), valid=(0, 100), symbol="ρ")

scene.group("Construction", next_round=True)
fixed_weight = scene.switch("fixed_weight", label="Weight fixed to the arm")
wheels = scene.switch("wheels", label="Wheels roll freely")
frame_mass = scene.parameter("frame_mass", weight_mass / 2, "kg", slider=(2, 250), valid=(1e-5, 1e6))
scene.needs(frame_mass, wheels=True)
axle_friction = scene.parameter("axle_friction", 0, slider=(0, 0.6), valid=(0, 1), symbol="μ")
axle_radius = scene.parameter("axle_radius", short_arm / 40, "m", slider=(0.003, 0.05), valid=(1e-4, 2.5))

# Until they are set, the arm is a uniform beam and the weight is a compact block of lead.
arm_mass = scene.parameter("arm_mass", 4.83084, "kg", slider=(1, 25), valid=MASS)
arm_cg = scene.parameter(
    "arm_cg", (long_arm - short_arm) / 2, "m", slider=(0, 1.5), valid=(-100, 100), label="Arm's balance point"
)
arm_inertia = scene.parameter(
    "arm_inertia", arm_mass * (long_arm + short_arm) ** 2 / 12, "kg·m²", slider=(0.3, 20), valid=(1e-10, 1e10)
)
LEAD = 11_340  # kg/m³
weight_inertia = scene.parameter(
    "weight_inertia",
    weight_mass * (weight_mass / LEAD) ** (2 / 3) / 6,
    "kg·m²",
    slider=(0, 5),
    valid=(0, 1e10),
)
