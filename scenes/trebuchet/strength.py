"""What breaks: the loads on each part, and its margin, which is its strength over the most that it bears.

All of it waits for `check_strength`, so that a sweep without it pays nothing. The parts are rigid and the
loads are those of smooth motion: the shock of a snap or a strike is not among them.
"""

from functools import partial

from sympy import Abs, pi

from sandbox import Expr

from . import design as d
from . import physics as p
from .design import scene
from .limits import at_least
from .results import has_swung

_TINY = 1e-12  # in place of a zero that would be divided by
_until_release, _whole_swing = d.check_strength & p.throwing, d.check_strength & (p.throwing | p.flying)


# Left to itself, SymPy takes seconds to look for a simpler form of this.
_size = partial(Abs, evaluate=False)


def _report(name: str, value: Expr, unit: str, label: str) -> Expr:
    scene.result(name, value, unit, exists=d.check_strength & has_swung, label=label)
    scene.needs(name, check_strength=True)
    return value


def _worst(load: Expr) -> Expr:
    return scene.peak(load, during=_whole_swing)


def _bar_stress(load: Expr, radius: Expr, span: Expr) -> Expr:
    """In a round bar that rests on two supports and is loaded midway: F s / 4 over π r³ / 4."""
    return load * span / (pi * radius**3)


# The moment that the weight puts on the arm at the axle: what it takes to move the weight as it moves.
hinge_load = p.hinge_force.length
bending = _size(
    (p.weight.position - p.axle).cross(p.hinge_force) + d.weight_inertia * scene.rate(p.weight.spin)
)
# The arm is weakest there too, where the axle's hole goes through the middle of its depth.
hole = 2 * d.axle_radius
section_modulus = at_least(d.arm_width * (d.arm_depth**3 - hole**3) / (6 * d.arm_depth), _TINY)
section_area = at_least(d.arm_width * (d.arm_depth - hole), _TINY)
fibre_stress = bending / section_modulus + _size(p.along_arm.dot(p.hinge_force)) / section_area

# Moments about the front or the back foot, each over half the base, which makes them forces.
overturning = _size(p.bearing.x) * d.pivot_height / (d.base_length / 2) + at_least(-p.bearing.y, 0)
pressing = at_least(p.bearing.y, 0)
tipping = _worst(overturning / (pressing + d.frame_mass * d.gravity + _TINY))

_report("peak_hinge_load", scene.peak(hinge_load, during=_until_release), "N", "Peak hinge load")
_report("peak_arm_moment", scene.peak(bending, during=_until_release), "N·m", "Peak arm moment")
on_axle = _report("worst_axle_load", _worst(p.bearing.length), "N", "Worst axle load")
on_hinge = _report("worst_hinge_load", _worst(hinge_load), "N", "Worst hinge load")
_report("worst_arm_moment", _worst(bending), "N·m", "Worst arm moment")

for part, stress, strength, advice in (
    ("arm", _worst(fibre_stress), d.arm_strength, "may break at the axle. Use a deeper or a stronger beam."),
    (
        "axle",
        _bar_stress(on_axle, d.axle_radius, d.axle_span),
        d.axle_strength,
        "may bend. Use a thicker or a stronger one, or shorten its span.",
    ),
    (
        "hinge",
        _bar_stress(on_hinge, d.hinge_radius, d.hinge_span),
        d.axle_strength,
        "may bend. Use a thicker or a stronger pin, or shorten its span.",
    ),
):
    _report(f"{part}_stress", stress, "Pa", f"{part.title()} stress")
    _report(f"{part}_margin", strength / at_least(stress, _TINY), "", f"{part.title()} margin")
    scene.warn(f"{part}_overloaded", d.check_strength & (stress > strength), f"The {part} {advice}")

_report("tipping_margin", 1 / at_least(tipping, _TINY), "", "Tipping margin")
scene.warn(
    "frame_tips",
    d.check_strength & (tipping > 1),
    "The frame may lift a foot. Lengthen its base, or add ballast or stakes and count them in its mass.",
)
_report("hold_down_force", _worst(overturning - pressing), "N", "Hold-down force")
