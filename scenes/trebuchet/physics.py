"""The machine and its shot. The origin is the axle, and the throw goes toward +x.

The projectile has its own x and y. The sling and the ground are one-sided constraints on it, so sliding,
swinging, going slack and coming down again are all the same equations with different masks.
"""

from sympy import Piecewise, acos, atan2, cos, pi, sin, sqrt

from sandbox import Expr, Vector, when

from . import air, drag
from . import design as d
from .design import scene
from .limits import at_least, at_most

_PROP_PLAY = 0.02  # rad: the hanger has left its prop once it has opened this far
_DRY_SWINGS = 6  # how long a dry fire is followed after its release, in units of about one swing

cocked = scene.phase("cocked")
throwing, flying = scene.phase("throwing", long_steps=True), scene.phase("flying", long_steps=True)
landed, stalled = scene.phase("landed", ends_round=True), scene.phase("stalled", ends_round=True)
trigger = scene.event("trigger", at_once=cocked & scene.pressed, then=throwing)
elapsed = scene.time - trigger.time

ground = -d.pivot_height
size = d.long_arm + d.sling_length
pace = sqrt(at_least(d.gravity, 0.1) / size)  # 1/s: the machine's own rate of doing things

# Cocked, the projectile lies on the ground beyond the tip, or else hangs.
dip, cocked_arm = sin(d.cocking_angle), pi / 2 + d.cocking_angle
scene.require(
    "cocked_too_far",
    d.long_arm * dip <= d.pivot_height + 1e-10,
    "the tip would start below the ground: reduce cocking_angle, or raise pivot_height",
)
scene.require(
    "hanger_too_long",
    d.fixed_weight | (d.weight_length * cos(d.prop_angle) <= d.pivot_height + d.short_arm * dip),
    "the weight would start below the ground: shorten weight_length, or raise pivot_height",
)
is_rigid = d.fixed_weight | (d.weight_length <= 0)
arm_angle = scene.coordinate("arm_angle", "rad", start=cocked_arm, locked=cocked)
weight_angle = scene.coordinate(
    "weight_angle", "rad", start=when(d.fixed_weight, 0, d.prop_angle - arm_angle), locked=cocked | is_rigid
)
frame_x = scene.coordinate("frame_x", "m", locked=cocked | ~d.wheels)
at_rest = cocked | landed | (flying & d.dry_fire)  # in a dry fire nothing flies
shot_x = scene.coordinate("projectile_x", "m", locked=at_rest)
shot_y = scene.coordinate("projectile_y", "m", locked=at_rest)
scene.only_follow(flying, [shot_x, shot_y], unless=d.check_strength)

axle, along_arm = Vector(frame_x, 0), -Vector.hanging(arm_angle)
tip = scene.point("tip", axle + along_arm * d.long_arm)
hinge = scene.point("hinge", axle - along_arm * d.short_arm)
rope = Vector(shot_x, shot_y) - tip
sling_angle = scene.alias(
    "sling_angle",
    pi + atan2(-along_arm.cross(rope), -along_arm.dot(rope)),
    "rad",
    start=2 * pi - acos(at_most(at_least((ground - tip.y) / d.sling_length, -1), 1)) - arm_angle,
)
for coordinate, start in zip(
    (shot_x, shot_y), tip - Vector.hanging(arm_angle + sling_angle) * d.sling_length, strict=True
):
    scene.start(coordinate, start)

# An empty sling needs some mass, to have a motion at all.
shot_mass = when(d.dry_fire, at_most(1e-3, d.projectile_mass / 100), d.projectile_mass)
# A third of the cords rides with the pouch, for a rod's inertia about the tip. The rest is at the tip.
slung_mass, tip_mass = shot_mass + d.pouch_mass + d.cord_mass / 3, d.cord_mass * 2 / 3
arm_mass = d.arm_mass + tip_mass
arm_cg = d.arm_cg + tip_mass * (d.long_arm - d.arm_cg) / arm_mass
arm_inertia = d.arm_inertia + tip_mass * d.arm_mass * (d.long_arm - d.arm_cg) ** 2 / arm_mass

frame = scene.body("frame", d.frame_mass, axle)
arm = scene.body(
    "arm",
    arm_mass,
    axle + along_arm * arm_cg,
    inertia=arm_inertia,
    angle=arm_angle,
    bounds=(0, -d.short_arm - arm_cg, 0, d.long_arm - arm_cg),
)
weight = scene.body(
    "weight",
    d.weight_mass,
    hinge + Vector.hanging(arm_angle + weight_angle) * d.weight_length,
    inertia=d.weight_inertia,
    angle=arm_angle + weight_angle,
)
shot = scene.body("shot", slung_mass, (shot_x, shot_y))
scene.gravity(d.gravity, on=[arm, weight, shot])

in_sling = cocked | throwing | stalled
slow = 1e-3 * pace * size
sling = scene.constraint(
    "sling",
    (d.sling_length**2 - rope.dot(rope)) / (2 * d.sling_length),  # its slack when nearly taut, with no root
    one_sided=True,
    when=in_sling,
    parting_speed=slow,
    opens="slack",
    closes="snap",
)
trough = scene.constraint(
    "trough",
    shot_y - ground,
    one_sided=True,
    when=in_sling,
    parting_speed=slow,
    opens="liftoff",
    closes="touchdown",
)
weight_stop = scene.constraint(
    "weight_stop", weight.position.y - ground, one_sided=True, parting_speed=slow, closes="weight_strike"
)
# Only the lower end of the arm can touch the ground, so one constraint serves both. With no hanger the
# short end is the weight, and a second constraint on the same point would fight the first.
lower_end = along_arm.y * when((along_arm.y > 0) & (d.weight_length > 0), -d.short_arm, d.long_arm)
tip_stop = scene.constraint(
    "tip_stop", lower_end - ground, one_sided=True, parting_speed=slow, closes="tip_strike"
)
# A prop is a strut between the arm and the hanger. It only pushes, and drops out once the hanger has left it.
unpropped = weight_angle + cocked_arm - d.prop_angle
is_propped = (d.prop_angle > 0) & ~is_rigid
prop_drops = scene.event(
    "prop_drops", falls=when(is_propped, _PROP_PLAY - unpropped, 1), when=throwing & is_propped
)
scene.constraint(
    "prop",
    unpropped * d.short_arm,
    one_sided=True,
    when=is_propped & ~prop_drops.happened,
    parting_speed=slow,
)

airflow = shot.velocity - (d.wind_speed, 0)
reynolds = at_least(airflow.length * d.diameter / drag.KINEMATIC_VISCOSITY, 1e-3)
coefficient = Piecewise(
    (d.drag_coefficient, d.drag_model["constant"]),
    (drag.smooth_sphere(reynolds), d.drag_model["sphere"]),
    (drag.measured(drag.BASEBALL, reynolds), d.drag_model["baseball"]),
    (drag.measured(drag.GOLF, reynolds), d.drag_model["golf"]),
    (0, True),
    evaluate=False,
)
resistance = d.air_density * coefficient * (pi * d.diameter**2 / 8) * airflow.length
# The pouch stays in the shot's mass after the release. Drag grows to match, so the flight is the bare shot's.
in_swing = d.swing_drag & throwing
share = when(flying, slung_mass / shot_mass, when(in_swing, 1))
scene.force(
    "drag", shot, airflow * when(d.dry_fire, 0, when(flying | in_swing, -resistance * share)), dissipates=True
)

across_arm, across_rope = Vector(-along_arm.y, along_arm.x), Vector(-rope.y, rope.x) * (1 / d.sling_length)
tip_velocity = scene.velocity(tip)
arm_area = when(d.swing_drag, air.BEAM * d.arm_width * d.long_arm)
cord_area = when(in_swing, air.CORD * 2 * d.cord_diameter * d.sling_length)
on_axle, on_tip = air.end_forces(across_arm, (frame.velocity, tip_velocity), arm_area)
cords_on_tip, on_pouch = air.end_forces(across_rope, (tip_velocity, shot.velocity), cord_area)
scene.force("drag at the axle", arm, on_axle, at=axle, dissipates=True)
scene.force("drag at the tip", arm, on_tip, at=tip, dissipates=True)

# Taut cords are a rod. With A the acceleration less gravity, each end of a rod needs m (2 A + A of the other
# end) / 6. These forces make up what the lumps at the tip and the pouch leave out of that. They end with the
# throw, so the energy that they have moved into the cords is booked as lost.
at_tip, at_pouch = (
    (scene.velocity(each) + Vector(0, d.gravity)) * when(throwing, d.cord_mass / 6)
    for each in (tip_velocity, shot.velocity)
)
cords_on_tip += at_tip * 2 - at_pouch
scene.force("cords on the tip", arm, cords_on_tip, at=tip, dissipates=True)
scene.force("cords on the pouch", shot, on_pouch - at_tip, dissipates=True)


def friction(coefficient: Expr, radius: Expr, load: Vector, spin: Expr) -> Expr:
    """Coulomb's torque in a plain bearing. The sign of the spin is rounded off near rest."""
    return -coefficient * radius * load.length * spin / sqrt(spin**2 + (0.01 * pace) ** 2)


# The axle bears the arm and the weight, less what the sling, the air and the ground take.
# Friction follows that load.
pull = rope * when(in_sling, sling.force / rope.length)
on_arm, on_weight = (
    (scene.velocity(each.velocity) + Vector(0, d.gravity)) * each.mass for each in (arm, weight)
)
hinge_force = on_weight - (0, weight_stop.force)
bearing = on_arm + hinge_force - pull - (0, tip_stop.force) - on_axle - on_tip - cords_on_tip
scene.torque(arm_angle, friction(d.axle_friction, d.axle_radius, bearing, arm.spin), dissipates=True)
rubbing = friction(d.hinge_friction, d.hinge_radius, hinge_force, scene.rate(weight_angle))
scene.torque(weight_angle, rubbing, dissipates=True)
scene.require(
    "axle_too_thick",
    (d.axle_friction <= 0) | (d.axle_radius < d.short_arm),
    "the axle is thicker than the short arm is long: reduce axle_radius",
)
# Friction changes the load that causes it. That settles only if its circle is small beside the hanger.
hung = d.weight_inertia + d.weight_mass * d.weight_length**2
scene.require(
    "hinge_too_thick",
    is_rigid | (4 * d.hinge_friction * d.hinge_radius * d.weight_mass * d.weight_length <= hung),
    "friction would jam so thick a hinge: reduce hinge_radius, lengthen weight_length, or fix the weight",
)

# The machine swings freely to the end of the round, so its loads are true. A brake then settles it, for show.
brake = when(landed | stalled, 0.6 * pace)
swung = arm_inertia + arm_mass * arm_cg**2 + d.weight_mass * d.short_arm**2
for coordinate, inertia in (
    (arm_angle, swung),
    (weight_angle, hung),
    (frame_x, d.frame_mass + d.weight_mass),
):
    scene.torque(coordinate, -brake * inertia * scene.rate(coordinate), dissipates=True)

# Release is when the shot's direction falls through the release angle, or the sling's angle to the arm
# through the pin's. The player's key lets go at once.
aim = Vector(cos(d.release_angle), sin(d.release_angle))
pin = along_arm.rotated(d.pin_angle)
by_pin, by_key = d.release_by["pin"], d.release_by["key"]
is_passing = when(by_pin, pin.dot(rope), aim.dot(shot.velocity) - slow) > 0
to_go = when(by_pin, pin.cross(rope), aim.cross(shot.velocity))
# A slack sling cannot let go. Aloft, it counts as short of the release, so a snap beyond it lets go.
release = scene.event(
    "release",
    falls=when(~sling.is_closed & (shot_y > 0), 1, to_go),
    when=throwing & ~by_key & sling.is_closed & is_passing,
    at_once=throwing & by_key & scene.pressed,
    then=flying,
)
# The sling opens out toward the line of the arm. It folds when, after that, the arm begins to catch up.
opening = arm.spin - rope.cross(scene.velocity(rope)) / d.sling_length**2
creeping = 0.01 * pace  # rad/s: a sling that opens more slowly has stopped
fold = scene.event("fold", falls=opening - creeping, when=throwing & sling.is_closed)
apex = scene.event("apex", falls=shot.velocity.y, when=flying)
landing = scene.event("landing", falls=shot_y - ground + 1e-9 * size, when=flying, then=landed)

# Every round ends: at once if nothing can lift the arm, and otherwise after a long wait.
lifting = d.weight_mass * d.short_arm - arm_mass * arm_cg
weightless = (d.gravity <= 0) & (elapsed <= 0)
stall = scene.event(
    "stall",
    falls=at_most(15 / pace, 60) - elapsed,
    when=throwing,
    at_once=throwing & (weightless | (tip_stop.is_closed & (lifting <= 0))),
    then=stalled,
)
since_shot = when(d.dry_fire, scene.time - release.time, elapsed)
lost = scene.event(
    "lost", falls=when(d.dry_fire, _DRY_SWINGS / pace, 300) - since_shot, when=flying, then=landed
)

scene.readout("speed", shot.velocity.length, "m/s", label="Shot speed")
scene.readout("sling_tension", sling.force, "N")
scene.readout("axle_load", bearing.length, "N")
scene.readout("machine_energy", frame.kinetic_energy + arm.kinetic_energy + weight.kinetic_energy, "J")
scene.readout("shot_energy", shot_mass * shot.velocity.dot(shot.velocity) / 2, "J")
scene.arrow("tension", "sling", shot, -pull)
