"""What a builder is told about a shot: its figures, and what went wrong with it."""

import math
from typing import Any

from sympy import And, Max, Or, atan, atan2, pi

from sandbox import Expr, when

from . import design as d
from . import physics as p
from .design import scene

_PIN_PLAY = math.radians(0.1)  # no pin is bent more finely
_NEARLY_SQUARE = math.sin(math.radians(80))  # a sling this far ahead of the arm is past what a pin can hold

trigger, release, landing, shot = p.trigger, p.release, p.landing, p.shot
liftoff, touchdown, slack = p.trough.opens, p.trough.closes, p.sling.opens
weight_strike, tip_strike = p.weight_stop.closes, p.tip_stop.closes
assert liftoff and touchdown and slack and weight_strike and tip_strike

start_height = scene.keep(trigger, "projectile_y", p.shot_y)
# The energy that the arm and the weight give up between cocked and upright.
upright = p.arm_mass * p.arm_cg - d.weight_mass * (d.short_arm + d.weight_length)
raised = p.arm_mass * p.arm.position.y + d.weight_mass * p.weight.position.y
stored = scene.keep(trigger, "stored_energy", d.gravity * (raised - upright))

speed = scene.keep(release, "speed", shot.velocity.length)
release_x, release_y = scene.keep(release, "x", p.shot_x), scene.keep(release, "y", p.shot_y)
forward_speed = scene.keep(release, "x_dot", shot.velocity.x)
upward_speed = scene.keep(release, "y_dot", shot.velocity.y)
sling_across = scene.keep(release, "sling_across_arm", p.along_arm.cross(p.rope))
sling_along = scene.keep(release, "sling_along_arm", p.along_arm.dot(p.rope))
pin_angle = atan2(sling_across, sling_along)
distance = scene.keep(landing, "x", p.shot_x)
scene.keep(landing, "speed", shot.velocity.length)
scene.keep(p.apex, "x", p.shot_x)
summit = when(p.apex.happened, Max(scene.keep(p.apex, "y", p.shot_y), release_y), release_y)


def during_throw(moment: Any) -> Expr:
    """Whether it came before the release or the stall. What the machine does afterward is no fault."""
    return And(moment.happened, *(~end.happened | (moment.time <= end.time) for end in (release, p.stall)))


hangs = start_height > p.ground + 1e-9
gained = p.shot_mass * (speed**2 / 2 + d.gravity * (release_y - start_height))
has_energy = stored > 0
has_swung = trigger.happened & (~p.stall.happened | (p.stall.time > trigger.time))

# A pin lets go the first time that the sling opens out to its angle. So no pin gives a release at which the
# sling is not opening, or at an angle that it has opened through before: up to a fold, or on a whole turn.
across, along = p.along_arm.cross(p.rope), p.along_arm.dot(p.rope)
first_fold = scene.keep(p.fold, "pin_angle", atan2(across, along))
was_as_open = p.fold.happened & ((pin_angle > first_fold - _PIN_PLAY) | (p.fold.count > 1))
has_gone_round = scene.peak(-across / d.sling_length, during=p.throwing) > _NEARLY_SQUARE
is_closing = scene.keep(release, "sling_closing", p.creeping - p.opening) > 0
is_out_of_range = (pin_angle < d.PIN_ANGLES[0]) | (pin_angle > d.PIN_ANGLES[1])
pin_differs = was_as_open | has_gone_round | is_closing | is_out_of_range

scene.result("range", distance, "m", exists=landing.happened)
scene.result("apex", summit, "m", exists=landing.happened, label="Apex above axle")
scene.result(
    "liftoff_time",
    when(hangs, 0, liftoff.time - trigger.time),
    "s",
    exists=trigger.happened & (hangs | during_throw(liftoff)),
    label="Liftoff time",
)
scene.result("release_time", release.time - trigger.time, "s", exists=release.happened)
scene.result("release_speed", speed, "m/s", exists=release.happened)
scene.result("launch_angle", atan2(upward_speed, forward_speed), "rad", exists=release.happened)
has_pin = release.happened & ~(p.by_key & pin_differs)
scene.result("release_pin_angle", pin_angle, "rad", exists=has_pin, label="Pin angle")
scene.result("release_x", release_x, "m", exists=release.happened)
scene.result("release_y", release_y, "m", exists=release.happened)
scene.result("flight_time", landing.time - release.time, "s", exists=landing.happened)
scene.result("peak_sling_tension", scene.peak(p.sling.force, during=p.throwing), "N", exists=has_swung)
scene.result("peak_axle_load", scene.peak(p.bearing.length, during=p.throwing), "N", exists=has_swung)
scene.result("energy_efficiency", gained / stored, exists=release.happened & has_energy)
scene.result(
    "range_efficiency",
    distance * d.projectile_mass * d.gravity / (2 * stored),
    exists=landing.happened & has_energy,
)
# The ring slides off once the sling is within the angle of friction of being square to the finger.
finger_angle = pi / 2 - pin_angle - atan(d.finger_friction)
scene.result("finger_angle", finger_angle, "rad", exists=has_pin, label="Finger angle to bend")
clearance = d.pivot_height - d.short_arm - d.weight_length - d.weight_size / 2
scene.result("overall_height", d.pivot_height + d.long_arm, "m")
scene.result("weight_clearance", clearance, "m")
scene.result("timber_mass", d.arm_mass, "kg", exists=d.arm_from_timber, label="Arm's mass")
scene.needs("timber_mass", arm_from_timber=True)

faults: list[Expr] = []


def warn(kind: str, condition: Expr, message: str) -> None:
    faults.append(condition)
    scene.warn(kind, condition, message)


# The window has room for the first two warnings, so a cause comes before what it leads to.
no_gravity = p.stall.happened & (d.gravity <= 0)
too_light = p.stall.happened & (scene.keep(p.stall, "lifting", p.lifting) <= 0)
held_on = p.stall.happened & ~too_light & ~no_gravity
key_missed = held_on & p.by_key  # a sound machine then flails too, so its sling is not blamed
warn("no_gravity", no_gravity, "Without gravity the weight does not fall. Add gravity.")
warn(
    "cannot_lift_arm",
    too_light,
    "The weight cannot lift the arm. Add counterweight, lengthen the short arm, or lighten the arm.",
)
warn(
    "weight_hits_ground",
    during_throw(weight_strike) & ~too_light,
    "The weight struck the ground before release. Shorten its hanger or raise the axle.",
)
warn(
    "tip_hits_ground",
    during_throw(tip_strike) & ~too_light,
    "The arm struck the ground before release. Raise the axle or add counterweight.",
)
warn(
    "weight_below_ground",
    d.short_arm + d.weight_length > d.pivot_height,
    "The weight cannot hang clear of the ground. Raise the axle, or shorten the short arm or the hanger.",
)
warn(
    "weight_scrapes_ground",
    (clearance < 0) & (d.short_arm + d.weight_length <= d.pivot_height),
    "The bottom of the weight would scrape the ground. Raise the axle, or shorten the hanger.",
)
warn(
    "no_release",
    held_on & ~p.by_key,
    "No useful launch: the sling never let go. Add counterweight, lighten the shot, or shorten the sling.",
)
warn(
    "key_not_pressed",
    key_missed,
    "The sling never let go. Press Space again during the swing, or release by velocity or by pin.",
)
warn(
    "backward_throw",
    release.happened & (forward_speed < 0),
    "The shot went backward, as it left too early. Lower the release or pin angle, or let go later.",
)
warn(
    "no_useful_launch",
    landing.happened & (summit < 0),
    "No useful launch: the shot never rose as high as the axle. Add counterweight, or lighten the shot.",
)
warn(
    "short_throw",
    landing.happened & (distance < p.size) & (summit >= 0) & (forward_speed >= 0),
    "The shot fell behind the machine or within its reach. Add counterweight, or change the release.",
)
# At the trigger the shot may rise by a hair, until the axle's friction takes hold. That is no fall.
has_fallen = (scene.keep(touchdown, "speed", -shot.velocity.y) > 10 * p.slow) | (touchdown.count > 1)
warn(
    "projectile_hits_ground",
    during_throw(touchdown) & has_fallen & ~too_light & ~key_missed,
    "The shot came down on the ground again. Shorten the sling or add counterweight.",
)
warn(
    "slack_sling",
    during_throw(slack) & ~too_light & ~key_missed,
    "The sling went slack, and its snap wastes energy. Shorten the short arm, the sling or the hanger.",
)
warn("never_lands", p.lost.happened & ~d.dry_fire, "The shot had not landed after five minutes. Add gravity.")
# The pin is the last thing to settle, in a machine that is otherwise sound.
scene.warn(
    "no_pin_angle",
    release.happened & d.release_by["velocity"] & pin_differs & ~Or(*faults),
    "No pin gives this throw: the sling folds back before the release. Lengthen it, or release by pin.",
)
