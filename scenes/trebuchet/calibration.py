"""Making the prediction follow throws that were measured on the real machine.

Each throw gives the ratio of its measured range to the model's, for the design that made it. The logarithms
of the ratios are taken to be normal. A design keeps only their number, mean and standard deviation.
"""

import math
from collections.abc import Mapping

from sympy import Eq, Max, exp, sqrt

from sandbox import Expr, InputError, Run, when

from . import design as d
from .design import scene
from .physics import landing
from .results import distance

# The range of real machines over the model's with no losses, from one reported throw of each of 14.
UNCALIBRATED = (0.35, 1.15)

_PLAUSIBLE = (0.1, 2)  # a ratio beyond these is a slip, such as feet for metres
_USUAL_SCATTER, _ITS_WEIGHT = 0.04, 2  # assumed from throw to throw, and how many throws that counts for
_MODEL_ERROR = 0.06  # how far the ratio moves when the design is changed a little
_DEVIATIONS = 2  # on each side of the band


def _kept(name: str, default: float, valid: tuple[float, float]) -> Expr:
    return scene.parameter(name, default, slider=valid, valid=valid, hidden=True)


scene.group("Measured throws")
is_on = scene.switch("calibrated", label="Follow measured throws")
count = _kept("calibration_throws", 0, (0, 1e6))
factor = _kept("calibration_factor", 1, _PLAUSIBLE)
scatter = _kept("calibration_scatter", 0, (0, 10))
had_losses = _kept("calibration_losses", 0, (0, 1))  # whether typical_losses was on
FORGOTTEN = dict.fromkeys(("calibrated", *map(str, (count, factor, scatter, had_losses))))

# The variance is pooled with the usual one, so that two throws that happen to agree promise little.
_variance = (_ITS_WEIGHT * _USUAL_SCATTER**2 + (count - 1) * scatter**2) / (_ITS_WEIGHT + count - 1)
_spread = exp(_DEVIATIONS * sqrt(_variance * (1 + 1 / Max(count, 1)) + _MODEL_ERROR**2))
_is_same_model = Eq(had_losses, when(d.typical_losses, 1))
for name, share, label in (
    ("calibrated_range", factor, "Calibrated range"),
    ("calibrated_range_low", factor / _spread, "Calibrated range, low"),
    ("calibrated_range_high", factor * _spread, "Calibrated range, high"),
):
    exists = is_on & (count > 0) & _is_same_model & landing.happened
    scene.result(name, distance * share, "m", exists=exists, label=label)
    scene.needs(name, calibrated=True)
scene.warn(
    "calibration_outdated",
    is_on & (count > 0) & ~_is_same_model,
    "Typical losses were switched after the throws were entered. Switch back, or enter the throws again.",
)


def with_throw(model: Run, measured: float) -> Mapping[str, float | bool]:
    """The parameters that add a measured range to a calibration. `model` is the run of that same throw."""
    params = {name: float(model.params[name]) for name in (*FORGOTTEN, "typical_losses")}
    return added(params, model.results["range"], measured)


def added(params: Mapping[str, float], predicted: float | None, measured: float) -> dict[str, float | bool]:
    """The calibration in `params`, with one more throw."""
    if predicted is None or predicted <= 0:
        raise InputError(
            "the model of this throw lands nowhere ahead, so there is nothing to compare it with"
        )
    if not _PLAUSIBLE[0] <= (ratio := measured / predicted) <= _PLAUSIBLE[1]:
        raise InputError(f"that throw is {ratio:.2g} times the model's: check its unit, and the design")
    before, old_factor, old_scatter, losses = (
        params[str(each)] for each in (count, factor, scatter, had_losses)
    )
    if before and losses != params["typical_losses"]:
        raise InputError("typical_losses is not as it was for the earlier throws: switch it, or forget them")
    # Welford's update of a mean and a sum of squares.
    surprise = math.log(ratio / old_factor)
    squares = max(before - 1, 0) * old_scatter**2 + surprise**2 * before / (before + 1)
    return {
        "calibrated": True,
        "calibration_throws": before + 1,
        "calibration_factor": old_factor * math.exp(surprise / (before + 1)),
        "calibration_scatter": math.sqrt(squares / max(before, 1)),
        "calibration_losses": params["typical_losses"],
    }
