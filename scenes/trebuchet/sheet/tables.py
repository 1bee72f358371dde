"""The sheet's figures in words: the parts, the loads and margins, and the cost of errors in building."""

import math

from sandbox import Run, Sheet

from ..calibration import UNCALIBRATED
from ..design import scene
from .pen import FAILS, Rows, taped
from .trials import Trials


def summary(sheet: Sheet, trials: Trials) -> str:
    def text(name: str) -> str:
        return sheet.text(trials[name], scene.results[name].unit)

    throw = (
        f"The model throws {text('range')}, leaving at {text('release_speed')} and {text('launch_angle')}."
    )
    if trials.shot.results.get("calibrated_range"):
        count = round(trials["calibration_throws"])
        return (
            f"{throw} From {count} measured throw{'s' * (count > 1)}, expect {text('calibrated_range')}, "
            f"likely between {text('calibrated_range_low')} and {text('calibrated_range_high')}."
        )
    low, high = UNCALIBRATED
    return (
        f"{throw} It is not calibrated: real machines have thrown from {low} to {high} times as far as the "
        "model does with no losses."
    )


def parts(sheet: Sheet, trials: Trials) -> Rows:
    def length(name: str, times: float = 1) -> str:
        return taped(sheet, times * trials[name])

    def mass(name: str) -> str:
        return sheet.text(trials[name], "kg")

    def option(name: str) -> str:
        return str(trials.shot.params[name]).replace("_", " ").replace("douglas", "Douglas")

    whole_arm = taped(sheet, trials["long_arm_length"] + trials["short_arm_length"])
    arm_mass = mass("timber_mass" if trials["arm_from_timber"] else "arm_mass")
    hung = f"propped out {sheet.text(trials['prop_angle'], 'rad')}" if trials["prop_angle"] else "hinged"
    is_fixed = trials["fixed_weight"] or not trials["weight_length"]
    return [
        ("Arm", f"{option('arm_timber')}, {whole_arm}, {arm_mass}"),
        ("Its section", f"{length('arm_depth')} deep, {length('arm_width')} wide"),
        ("Axle", f"Ø {length('axle_radius', 2)}, span {length('axle_span')}"),
        ("Hinge pin", f"Ø {length('hinge_radius', 2)}, span {length('hinge_span')}"),
        ("Both of", option("axle_material")),
        ("Weight", f"{mass('weight_mass')}, {length('weight_size')} across, {'fixed' if is_fixed else hung}"),
        ("Sling", f"{length('sling_length')}, tip to the shot's centre"),
        ("Shot", f"{mass('projectile_mass')}, Ø {length('projectile_diameter')}"),
        ("Frame", f"{mass('frame_mass')}{', on wheels' * bool(trials['wheels'])}"),
        ("Cocked", f"{sheet.text(trials['cocking_angle'], 'rad')} below level"),
    ]


def build_errors(sheet: Sheet, trials: Trials) -> Rows:
    def share(change: float) -> str:
        return "no throw" if math.isnan(change) else f"{change:+z.1%}".replace("-", "−")

    rows = [("", "off by", "less", "more")]
    for name, size, less, more in trials.build_errors():
        if name == "pin_angle":
            label, amount = "Finger", sheet.text(size, "rad", 1)
        else:
            label = "Shot" if name == "projectile_mass" else scene.parameters[name].label
            amount = taped(sheet, size) if scene.parameters[name].unit == "m" else sheet.text(size, "kg", 2)
        rows.append((label, amount, share(less), share(more)))
    return rows


def loads(sheet: Sheet, trials: Trials) -> Rows:
    """For the shot, and then for a dry fire."""

    def cell(throw: Run, name: str | None) -> str:
        if name is None or (value := throw.results[name]) is None:
            return "–"
        if name.endswith("margin"):  # rounded down, so that 0.996 never reads as enough
            return "over 100" if value > 100 else f"{math.floor(100 * value) / 100:.2f}{FAILS * (value < 1)}"
        return sheet.text(value, scene.results[name].unit)

    titles = ("", "strength", "shot: load", "stress", "margin", "dry fire: load", "stress", "margin")
    rows: list[tuple[str, ...]] = [titles]
    for label, strength, *names in (
        ("Arm, at the axle", "arm_strength", "worst_arm_moment", "arm_stress", "arm_margin"),
        ("Axle", "axle_strength", "worst_axle_load", "axle_stress", "axle_margin"),
        ("Hinge pin", "axle_strength", "worst_hinge_load", "hinge_stress", "hinge_margin"),
        ("Tipping", None, "hold_down_force", None, "tipping_margin"),
        ("Sling, both cords", None, "peak_sling_tension", None, None),
    ):
        cells = (cell(throw, name) for throw in (trials.shot, trials.dry) for name in names)
        rows.append((str(label), sheet.text(trials[strength], "Pa") if strength else "–", *cells))
    return rows
