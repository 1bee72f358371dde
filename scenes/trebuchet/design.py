"""What a builder chooses. The defaults are the default machine of VirtualTrebuchet."""

import math
from collections.abc import Mapping

from sympy import Piecewise, asin, sqrt

from sandbox import Expr, Scene, when

from .materials import BARS, CORD, LEAD, SOUND_SHARE, TIMBERS
from .siege.castles import CASTLES, MIDDLE

scene = Scene(
    "Trebuchet",
    "Press Space to fire",
    about="""A falling weight swings the arm, and the arm whips the sling. The shot slides along the ground
    until the sling lifts it, and flies with drag and wind. The sling is a rope: it can go slack and snap
    taut. A real machine may fall well short of this model, or throw 15% farther: leave room.""",
)

LENGTH, MASS, STRENGTH = (0.005, 100), (1e-4, 1e6), (1e3, 1e11)
PIN_ANGLES = (-math.pi / 2, 3)


def length(name: str, default: float, slider: tuple[float, float], label: str, symbol: str) -> Expr:
    valid = (0, LENGTH[1]) if slider[0] == 0 else LENGTH
    return scene.parameter(name, default, "m", slider=slider, valid=valid, label=label, symbol=symbol)


def size(name: str, default: Expr, slider: tuple[float, float], label: str) -> Expr:
    """A length that follows from others until it is set, and so has to allow whatever they come to."""
    return scene.parameter(name, default, "m", slider=slider, valid=(1e-6, 1e4), label=label)


def chosen(choice: Mapping[str, Expr], values: Mapping[str, float]) -> Expr:
    """The value that belongs to the chosen option."""
    return Piecewise(*((value, choice[option]) for option, value in values.items()))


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
finger_friction = scene.parameter(
    "finger_friction", 0.15, slider=(0, 0.6), valid=(0, 2), label="Ring's friction on the finger"
)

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
    chosen(projectile, {kind: sizes[column] for kind, sizes in PROJECTILES.items()}) for column in (0, 1)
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
# Until it is set, the tip rests on the ground if it can reach. The angle is the long arm's, below level.
dip = when(pivot_height < long_arm, pivot_height / long_arm, math.cos(math.radians(12)))
cocking_angle = scene.parameter(
    "cocking_angle", asin(dip), "rad", slider=(0, 1.4), valid=(-math.pi / 2, math.pi / 2)
)
prop_angle = scene.parameter(
    "prop_angle", 0, "rad", slider=(0, 2), valid=(0, math.pi), label="Weight propped out by"
)
scene.needs(prop_angle, fixed_weight=False)
weight_size = size("weight_size", (weight_mass / LEAD) ** (1 / 3), (0.05, 1), "Weight's size")
weight_inertia = scene.parameter(
    "weight_inertia", weight_mass * weight_size**2 / 6, "kg·m²", slider=(0, 5), valid=(0, 1e10)
)
axle_radius = scene.parameter("axle_radius", short_arm / 40, "m", slider=(0.003, 0.05), valid=(1e-4, 2.5))
hinge_radius = size("hinge_radius", axle_radius, (0.003, 0.05), "Hinge pin's radius")

# Until they are set, the arm is a uniform beam with the proportions of a two-by-four.
scene.group("Arm", next_round=True)
arm_from_timber = scene.switch("arm_from_timber", label="Mass follows the timber")
given_arm_mass = scene.parameter("arm_mass", 4.83084, "kg", slider=(1, 25), valid=MASS)
scene.needs(given_arm_mass, arm_from_timber=False)
timber = scene.choice("arm_timber", list(TIMBERS), label="Timber")
density = chosen(timber, {name: each.density for name, each in TIMBERS.items()})
arm_length = long_arm + short_arm
_DEPTH_TO_WIDTH, _LENGTH_TO_DEPTH = 3.5 / 1.5, 24  # of a two-by-four that is seven feet long
_area = given_arm_mass / (density * arm_length)
arm_depth = size(
    "arm_depth",
    when(arm_from_timber, arm_length / _LENGTH_TO_DEPTH, sqrt(_DEPTH_TO_WIDTH * _area)),
    (0.02, 0.3),
    "Arm's depth",
)
arm_width = size(
    "arm_width",
    when(arm_from_timber, arm_depth / _DEPTH_TO_WIDTH, _area / arm_depth),
    (0.01, 0.2),
    "Arm's width",
)
arm_mass = when(arm_from_timber, density * arm_length * arm_depth * arm_width, given_arm_mass)
arm_cg = scene.parameter(
    "arm_cg", (long_arm - short_arm) / 2, "m", slider=(0, 1.5), valid=(-100, 100), label="Arm's balance point"
)
arm_inertia = scene.parameter(
    "arm_inertia", arm_mass * arm_length**2 / 12, "kg·m²", slider=(0.3, 20), valid=(1e-10, 1e10)
)

scene.group("Losses", next_round=True)
typical_losses = scene.switch("typical_losses")
_PLAIN_BEARING = 0.2  # the friction of a steel bar in a hole in timber
axle_friction, hinge_friction = (
    scene.parameter(name, when(typical_losses, _PLAIN_BEARING), slider=(0, 0.6), valid=(0, 1), symbol=symbol)
    for name, symbol in (("axle_friction", "μ"), ("hinge_friction", "μₕ"))
)
_swing_drag = scene.switch("swing_drag", label="Air drag in the swing")
scene.needs("swing_drag", typical_losses=False)
swing_drag = _swing_drag | typical_losses
pouch_mass = scene.parameter(
    "pouch_mass", when(typical_losses, projectile_mass / 10), "kg", slider=(0, 0.5), valid=(0, MASS[1])
)
# A shot of a kilogram has cords of 5 mm, and all else is to scale.
cord_diameter = size("cord_diameter", 0.005 * projectile_mass ** (1 / 3), (0.001, 0.02), "Cords' diameter")
cord_mass = scene.parameter(
    "cord_mass",
    when(typical_losses, 2 * sling_length * CORD * math.pi * cord_diameter**2 / 4),
    "kg",
    slider=(0, 0.5),
    valid=(0, MASS[1]),
    label="Mass of both cords",
)

scene.group("What breaks", next_round=True)
check_strength = scene.switch("check_strength", label="Check the strength")
dry_fire = scene.switch("dry_fire", label="Dry fire, with no shot")
arm_strength = scene.parameter(
    "arm_strength",
    chosen(timber, {name: SOUND_SHARE * each.rupture for name, each in TIMBERS.items()}),
    "Pa",
    slider=(5e6, 1e8),
    valid=STRENGTH,
)
bar = scene.choice("axle_material", list(BARS), label="Axle and hinge")
axle_strength = scene.parameter(
    "axle_strength", chosen(bar, BARS), "Pa", slider=(2e7, 9e8), valid=STRENGTH, label="Their strength"
)
# Until they are set, the weight just passes between the uprights, and the hanger's straps hug the arm.
axle_span = size("axle_span", weight_size + arm_width, (0.05, 1), "Axle's span")
hinge_span = size("hinge_span", 2 * arm_width, (0.02, 0.5), "Hinge pin's span")
base_length = size("base_length", 1.6 * pivot_height, (0.5, 6), "Base, front to back")
for _each in (arm_strength, "axle_material", axle_strength, axle_span, hinge_span, base_length):
    scene.needs(_each, check_strength=True)

scene.group("Castle", next_round=True)
scene.choice("castle", ["none", *CASTLES], label="Castle")
scene.parameter("castle_distance", MIDDLE, "m", slider=(10, 200), valid=(-3000, 3000), label="Distance")
scene.parameter("castle_size", 1, slider=(0.1, 4), valid=(0.05, 10), label="Size")
