"""Two free rigid bodies: a square box, and a four-pronged jack whose tips strike its walls."""

import math

from sympy import Abs, cos, sin, sqrt

from sandbox import TICK, Scene, Vector, when

from .crosscheck import check_impact

scene = Scene(
    "Jack in a box",
    "Shake the box, and rattle the jack",
    about="""The box and the jack fly freely between impacts. Each impact is found to a picometre, and changes
    the momentum only along the gradient of the gap that closed. pymunk solves every impact again, on its own.
    Turn the restitution up to 1 and the friction off, and nothing is ever lost.""",
)

scene.group("Contact")
restitution = scene.parameter("restitution", 0.7, slider=(0, 1), valid=(0, 1), symbol="e")
friction = scene.parameter("friction", 0.15, slider=(0, 1), valid=(0, 2), symbol="μ")

scene.group("Box")
side = scene.parameter("box_side", 2, "m", slider=(1, 4), valid=(0.02, 100), label="Side")
box_mass = scene.parameter(
    "box_mass", 8, "kg", slider=(1, 400), valid=(0.01, 1e5), label="Box mass", symbol="M"
)
box_inertia = scene.parameter(
    "box_inertia", box_mass * side**2 / 3, "kg·m²", slider=(1, 2000), valid=(1e-7, 1e9), symbol="I"
)

scene.group("Jack")
prong = scene.parameter("prong_length", 0.34, "m", slider=(0.1, 0.85), valid=(0.002, 50), label="Prong")
tip_radius = scene.parameter("tip_radius", 0.08, "m", slider=(0, 0.2), valid=(0, 10))
jack_mass = scene.parameter("jack_mass", 1, "kg", slider=(0.1, 10), valid=(0.001, 1e4), symbol="m")
jack_inertia = scene.parameter(
    "jack_inertia", jack_mass * prong**2, "kg·m²", slider=(0.01, 5), valid=(1e-9, 1e8), symbol="J"
)

scene.group("Forces")
gravity = scene.parameter("gravity", 9.81, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")
tether = scene.parameter("tether", 1, slider=(0, 4), valid=(0, 25))
torque = scene.parameter("box_torque", 0, "N·m", slider=(-150, 150), valid=(-1e5, 1e5), label="Torque")
amplitude = scene.parameter("shake_amplitude", 0, "m", slider=(0, 2), valid=(0, 200), label="Motor stroke")
frequency = scene.parameter(
    "shake_frequency", 9, "rad/s", slider=(0, 40), valid=(0, 200), label="Motor speed"
)

box_x, box_y = scene.coordinate("box_x", "m"), scene.coordinate("box_y", "m")
box_angle = scene.coordinate("box_angle", "rad")
jack_x, jack_y = scene.coordinate("jack_x", "m"), scene.coordinate("jack_y", "m")
jack_angle = scene.coordinate("jack_angle", "rad", start=0.3)

half, reach = side / 2, prong + tip_radius
box = scene.body(
    "box", box_mass, (box_x, box_y), inertia=box_inertia, angle=box_angle, bounds=(-half, -half, half, half)
)
jack = scene.body(
    "jack",
    jack_mass,
    (jack_x, jack_y),
    inertia=jack_inertia,
    angle=jack_angle,
    bounds=(-prong, -prong, prong, prong),
)
scene.point("corner", box.point(Vector(half, -half)))
scene.gravity(gravity, on=[jack])  # the box is held up by a force that cancels its weight
scene.require(
    "jack_too_big",
    reach < half,
    "the jack is too big to turn in its box: prong_length + tip_radius ({prong_length:g} + {tip_radius:g} m) "
    "must be under half of box_side ({box_side:g} m)",
)

# Walls 1 to 4 are the top, right, bottom and left; prongs 1 to 4 point the same four ways.
DIRECTIONS = [Vector(0, 1), Vector(1, 0), Vector(0, -1), Vector(-1, 0)]
contacts = [
    scene.contact(
        jack,
        at=along * prong,
        radius=tip_radius,
        wall=box.point(outward * half),
        normal=-outward.rotated(box_angle),
        carried_by=box,
        restitution=restitution,
        friction=friction,
        labels={"wall": wall_number, "prong": prong_number},
    )
    for wall_number, outward in enumerate(DIRECTIONS, 1)
    for prong_number, along in enumerate(DIRECTIONS, 1)
]

# The tether brings the box home and level: at a setting of 1, at 5 rad/s and a little under critical damping.
# Its spring goes slack while the hand holds the box, so that the box goes all the way to the pointer.
t, pace = scene.time, 5 * sqrt(tether)
home = scene.point("home", Vector(sin(frequency * t), sin(frequency * t * math.sqrt(2)) / 2) * amplitude)
stiffness = when(scene.held(box), 0, pace**2)
scene.force("tether", box, ((home - box.position) * stiffness - box.velocity * (1.4 * pace)) * box_mass)
scene.torque(box_angle, (-sin(4 * box_angle) / 4 * pace**2 - box.spin * (1.4 * pace)) * box_inertia + torque)

# The arrows grow with the tether: they move a tethered box about half its side, and nudge a loose one.
shaking = Vector(cos(17 * t), cos(13 * t)) * (35 * scene.action)
scene.force("push", box, (scene.push * (1 + 10 * tether) + shaking) * (box_mass * side))
scene.torque(box_angle, scene.twist * box_inertia * when(tether > 0, 20, 4))

# A bound on every gap's second derivative. Let r run from the box's centre to a tip's, and n be a wall's
# inward normal, which turns with the box at Ω. Then gap = n·r + side / 2 - tip_radius, and
#
#     gap'' = n''·r + 2 n'·r' + n·r'',        |n'| = |Ω|,        |n''| <= Ω² + |Ω'|.
#
# The tip is in the box, so |r| <= side / √2. With u the jack's velocity relative to the box's and ω its
# spin, |r'| <= |u| + |ω| prong and |r''| <= |u'| + (ω² + |ω'|) prong. At steady accelerations, none of |u|,
# |Ω| and |ω| grows in a tick by more than its rate times TICK.
relative = jack.velocity - box.velocity
closing = scene.velocity(relative).length
box_turning, jack_turning = Abs(scene.rate(box.spin)), Abs(scene.rate(jack.spin))
box_spin, jack_spin = Abs(box.spin) + box_turning * TICK, Abs(jack.spin) + jack_turning * TICK
scene.coast(
    (box_spin**2 + box_turning) * side / math.sqrt(2)
    + 2 * box_spin * (relative.length + closing * TICK + jack_spin * prong)
    + closing
    + (jack_spin**2 + jack_turning) * prong
)

impacts, checked = scene.tally("impacts"), scene.tally("impacts_checked")
worst, disagreements = scene.tally("crosscheck_max_error"), scene.tally("disagreements")
scene.listen("impact", check_impact)
scene.result("impacts", impacts)
scene.result("impacts_checked", checked, label="Checked by pymunk")
scene.result("impacts_not_checked", impacts - checked, label="Not checked")
scene.result("crosscheck_max_error", worst, exists=checked > 0, label="Worst error")
scene.warn(
    "crosscheck_disagrees",
    disagreements > 0,
    "pymunk disagrees about {disagreements:.0f} of {impacts_checked:.0f} impacts, "
    "by up to {crosscheck_max_error:.1e}",
)

# Time steps, which finish a tick of chatter, lose energy where a wall turns fast under a tip.
kinetic, weight = box.kinetic_energy + jack.kinetic_energy, jack_mass * gravity
drift = kinetic + weight * jack_y - scene.booked_energy
scene.warn(
    "spins_too_fast",
    (Abs(box.spin) > 5) & (Abs(drift) > 0.01 * (kinetic + weight * side)),
    "Lasting contact is inexact in a box that spins this fast: the energy is off by over 1%. Slow it down.",
)
