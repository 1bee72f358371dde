"""The machine and its shot. The origin is the axle, and the throw goes toward +x.

The projectile has its own x and y. The sling and the ground are one-sided constraints on it, so sliding,
swinging, going slack and coming down again are all the same equations with different masks.
"""

import math

from sympy import Max, Min, Piecewise, acos, atan2, cos, pi, sin, sqrt

from sandbox import Vector, when

from . import design as d
from . import drag
from .design import scene

cocked = scene.phase("cocked")
throwing, flying = scene.phase("throwing", long_steps=True), scene.phase("flying", long_steps=True)
landed, stalled = scene.phase("landed", ends_round=True), scene.phase("stalled", ends_round=True)
trigger = scene.event("trigger", at_once=cocked & scene.pressed, then=throwing)
elapsed = scene.time - trigger.time

ground = -d.pivot_height
size = d.long_arm + d.sling_length
pace = sqrt(Max(d.gravity, 0.1) / size)  # 1/s: the machine's own rate of doing things

# Cocked, the tip rests on the ground if it can reach. The projectile lies beyond it, or else hangs.
dip = when(d.pivot_height < d.long_arm, d.pivot_height / d.long_arm, math.cos(math.radians(12)))
scene.require(
    "hanger_too_long",
    d.fixed_weight | (d.weight_length <= d.pivot_height + d.short_arm * dip),
    "the weight would start below the ground: shorten weight_length, or raise pivot_height",
)
is_rigid = d.fixed_weight | (d.weight_length <= 0)
arm_angle = scene.coordinate("arm_angle", "rad", start=acos(-dip), locked=cocked)
weight_angle = scene.coordinate(
    "weight_angle", "rad", start=when(d.fixed_weight, 0, -arm_angle), locked=cocked | is_rigid
)
frame_x = scene.coordinate("frame_x", "m", locked=cocked | ~d.wheels)
shot_x = scene.coordinate("projectile_x", "m", locked=cocked | landed)
shot_y = scene.coordinate("projectile_y", "m", locked=cocked | landed)
scene.only_follow(flying, [shot_x, shot_y])

axle, along_arm = Vector(frame_x, 0), -Vector.hanging(arm_angle)
tip = scene.point("tip", axle + along_arm * d.long_arm)
hinge = scene.point("hinge", axle - along_arm * d.short_arm)
rope = Vector(shot_x, shot_y) - tip
sling_angle = scene.alias(
    "sling_angle",
    pi + atan2(-along_arm.cross(rope), -along_arm.dot(rope)),
    "rad",
    start=2 * pi - acos(Min(Max((ground - tip.y) / d.sling_length, -1), 1)) - arm_angle,
)
for coordinate, start in zip(
    (shot_x, shot_y), tip - Vector.hanging(arm_angle + sling_angle) * d.sling_length, strict=True
):
    scene.start(coordinate, start)

frame = scene.body("frame", d.frame_mass, axle)
arm = scene.body(
    "arm",
    d.arm_mass,
    axle + along_arm * d.arm_cg,
    inertia=d.arm_inertia,
    angle=arm_angle,
    bounds=(0, -d.short_arm - d.arm_cg, 0, d.long_arm - d.arm_cg),
)
weight = scene.body(
    "weight",
    d.weight_mass,
    hinge + Vector.hanging(arm_angle + weight_angle) * d.weight_length,
    inertia=d.weight_inertia,
    angle=arm_angle + weight_angle,
)
shot = scene.body("shot", d.projectile_mass, (shot_x, shot_y))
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

# Drag acts in flight only.
air = shot.velocity - (d.wind_speed, 0)
reynolds = Max(air.length * d.diameter / drag.KINEMATIC_VISCOSITY, 1e-3)
coefficient = Piecewise(
    (d.drag_coefficient, d.drag_model["constant"]),
    (drag.smooth_sphere(reynolds), d.drag_model["sphere"]),
    (drag.measured(drag.BASEBALL, reynolds), d.drag_model["baseball"]),
    (drag.measured(drag.GOLF, reynolds), d.drag_model["golf"]),
    (0, True),
    evaluate=False,
)
resistance = d.air_density * coefficient * (pi * d.diameter**2 / 8) * air.length
scene.force("drag", shot, air * when(flying, -resistance), dissipates=True)

# The axle bears the arm and the weight, less what the sling and the ground take. Friction follows that load.
pull = rope * when(in_sling, sling.force / rope.length)
bearing = -pull - (0, weight_stop.force + tip_stop.force)
for body in (arm, weight):
    bearing += (scene.velocity(body.velocity) + Vector(0, d.gravity)) * body.mass
turning = arm.spin / sqrt(arm.spin**2 + (0.01 * pace) ** 2)  # the sign of the spin, rounded off near rest
scene.torque(arm_angle, -d.axle_friction * d.axle_radius * bearing.length * turning, dissipates=True)
scene.require(
    "axle_too_thick",
    (d.axle_friction <= 0) | (d.axle_radius < d.short_arm),
    "the axle is thicker than the short arm is long: reduce axle_radius",
)

# The machine swings freely to the end of the round, so its loads are true. A brake then settles it, for show.
brake = when(landed | stalled, 0.6 * pace)
swung = d.arm_inertia + d.arm_mass * d.arm_cg**2 + d.weight_mass * d.short_arm**2
hung = d.weight_inertia + d.weight_mass * d.weight_length**2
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
lifting = d.weight_mass * d.short_arm - d.arm_mass * d.arm_cg
weightless = (d.gravity <= 0) & (elapsed <= 0)
stall = scene.event(
    "stall",
    falls=Min(15 / pace, 60) - elapsed,
    when=throwing,
    at_once=throwing & (weightless | (tip_stop.is_closed & (lifting <= 0))),
    then=stalled,
)
lost = scene.event("lost", falls=300 - elapsed, when=flying, then=landed)

scene.readout("speed", shot.velocity.length, "m/s", label="Shot speed")
scene.readout("sling_tension", sling.force, "N")
scene.readout("axle_load", bearing.length, "N")
scene.readout("machine_energy", frame.kinetic_energy + arm.kinetic_energy + weight.kinetic_energy, "J")
scene.readout("shot_energy", shot.kinetic_energy, "J")
scene.arrow("tension", "sling", shot, -pull)
