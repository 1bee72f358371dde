"""What a builder is told about a shot: its figures, and what went wrong with it."""

from typing import Any

from sympy import And, Max, atan2

from sandbox import Expr, when

from . import design as d
from . import physics as p
from .design import scene

trigger, release, landing, shot = p.trigger, p.release, p.landing, p.shot
liftoff, touchdown, slack = p.trough.opens, p.trough.closes, p.sling.opens
weight_strike, tip_strike = p.weight_stop.closes, p.tip_stop.closes
assert liftoff and touchdown and slack and weight_strike and tip_strike

start_height = scene.keep(trigger, "projectile_y", p.shot_y)
# The energy that the arm and the weight give up between cocked and upright.
upright = d.arm_mass * d.arm_cg - d.weight_mass * (d.short_arm + d.weight_length)
raised = d.arm_mass * p.arm.position.y + d.weight_mass * p.weight.position.y
stored = scene.keep(trigger, "stored_energy", d.gravity * (raised - upright))

speed = scene.keep(release, "speed", shot.velocity.length)
release_x, release_y = scene.keep(release, "x", p.shot_x), scene.keep(release, "y", p.shot_y)
forward_speed = scene.keep(release, "x_dot", shot.velocity.x)
upward_speed = scene.keep(release, "y_dot", shot.velocity.y)
sling_across = scene.keep(release, "sling_across_arm", p.along_arm.cross(p.rope))
sling_along = scene.keep(release, "sling_along_arm", p.along_arm.dot(p.rope))
distance = scene.keep(landing, "x", p.shot_x)
scene.keep(landing, "speed", shot.velocity.length)
scene.keep(p.apex, "x", p.shot_x)
summit = when(p.apex.happened, Max(scene.keep(p.apex, "y", p.shot_y), release_y), release_y)


def during_throw(moment: Any) -> Expr:
    """Whether it came before the release or the stall. What the machine does afterward is no fault."""
    return And(moment.happened, *(~end.happened | (moment.time <= end.time) for end in (release, p.stall)))


hangs = start_height > p.ground + 1e-9
gained = d.projectile_mass * (speed**2 / 2 + d.gravity * (release_y - start_height))
has_energy = stored > 0
has_swung = trigger.happened & (~p.stall.happened | (p.stall.time > trigger.time))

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
scene.result(
    "release_pin_angle",
    atan2(sling_across, sling_along),
    "rad",
    exists=release.happened,
    label="Pin angle to build",
)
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

# The window has room for the first two warnings, so a cause comes before what it leads to.
no_gravity = p.stall.happened & (d.gravity <= 0)
too_light = p.stall.happened & (p.lifting <= 0)
held_on = p.stall.happened & ~too_light & ~no_gravity
key_missed = held_on & p.by_key  # a sound machine then flails too, so its sling is not blamed
scene.warn("no_gravity", no_gravity, "Without gravity the weight does not fall. Add gravity.")
scene.warn(
    "cannot_lift_arm",
    too_light,
    "The weight cannot lift the arm. Add counterweight, lengthen the short arm, or lighten the arm.",
)
scene.warn(
    "weight_hits_ground",
    during_throw(weight_strike) & ~too_light,
    "The weight struck the ground before release. Shorten its hanger or raise the axle.",
)
scene.warn(
    "tip_hits_ground",
    during_throw(tip_strike) & ~too_light,
    "The arm struck the ground before release. Raise the axle or add counterweight.",
)
scene.warn(
    "weight_below_ground",
    d.short_arm + d.weight_length > d.pivot_height,
    "The weight cannot hang clear of the ground. Raise the axle, or shorten the short arm or the hanger.",
)
scene.warn(
    "no_release",
    held_on & ~p.by_key,
    "No useful launch: the sling never let go. Add counterweight, lighten the shot, or shorten the sling.",
)
scene.warn(
    "key_not_pressed",
    key_missed,
    "The sling never let go. Press Space again during the swing, or release by velocity or by pin.",
)
scene.warn(
    "backward_throw",
    release.happened & (forward_speed < 0),
    "The shot went backward, as it left too early. Lower the release or pin angle, or let go later.",
)
scene.warn(
    "no_useful_launch",
    landing.happened & (summit < 0),
    "No useful launch: the shot never rose as high as the axle. Add counterweight, or lighten the shot.",
)
scene.warn(
    "short_throw",
    landing.happened & (distance < p.size) & (summit >= 0) & (forward_speed >= 0),
    "The shot fell behind the machine or within its reach. Add counterweight, or change the release.",
)
# At the trigger the shot may rise by a hair, until the axle's friction takes hold. That is no fall.
has_fallen = (scene.keep(touchdown, "speed", -shot.velocity.y) > 10 * p.slow) | (touchdown.count > 1)
scene.warn(
    "projectile_hits_ground",
    during_throw(touchdown) & has_fallen & ~too_light & ~key_missed,
    "The shot came down on the ground again. Shorten the sling or add counterweight.",
)
scene.warn(
    "slack_sling",
    during_throw(slack) & ~too_light & ~key_missed,
    "The sling went slack, and its snap wastes energy. Shorten the short arm, the sling or the hanger.",
)
scene.warn("never_lands", p.lost.happened, "The shot had not landed after five minutes. Add gravity.")
