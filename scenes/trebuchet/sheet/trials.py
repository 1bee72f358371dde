"""The runs that a build sheet reports: the shot, a dry fire, errors in building, and a sling that slips."""

import math
from typing import NamedTuple

import numpy as np

from sandbox import InputError, Run, Sheet, run, run_batch

from ..calibration import UNCALIBRATED
from ..design import scene

_LOSSES = ("axle_friction", "hinge_friction", "pouch_mass", "cord_mass")
_LENGTHS = ("sling_length", "long_arm_length", "short_arm_length", "weight_length", "pivot_height")
_MASSES = ("weight_mass", "projectile_mass", "arm_mass")
_BEND, _CUT, _WEIGHING = math.radians(5), 0.02, 0.1  # how far off a home builder may well be


class BuildError(NamedTuple):
    """The share by which the range changes if a parameter is `size` less or more. NaN for no throw."""

    name: str
    size: float
    less: float
    more: float


class DangerZone(NamedTuple):
    """How far from the axle a shot can come down, in metres."""

    behind: float
    ahead: float


class Trials:
    def __init__(self, sheet: Sheet) -> None:
        self._setup = sheet.setup
        self.shot = self._run(check_strength=True)
        if (distance := self.shot.results["range"]) is None or distance <= 0:
            raise InputError(f"this design makes no throw to build to. {self._why_none()}")
        self.range = distance
        self.dry = self._run(check_strength=True, dry_fire=True)

    def __getitem__(self, name: str) -> float:
        """A parameter, or a result of the shot. NaN for a result that does not exist."""
        value = self.shot.results[name] if name in self.shot.results else self.shot.params[name]
        return math.nan if value is None else float(value)

    @property
    def has_finger(self) -> bool:
        return math.isfinite(self["finger_angle"]) and "no_pin_angle" not in self.shot.warnings

    def build_errors(self) -> list[BuildError]:
        """One at a time, with the finger left as it was bent."""
        if not self.has_finger:
            return []
        built = {name: self[name] for name in (*_LENGTHS, *_MASSES) if self[name]}
        if self["arm_from_timber"]:
            del built["arm_mass"]
        sizes = {name: value * (_CUT if name in _LENGTHS else _WEIGHING) for name, value in built.items()}
        # The pin angle falls as the finger's angle rises.
        built, sizes = {"pin_angle": self["release_pin_angle"]} | built, {"pin_angle": -_BEND} | sizes
        varied, is_valid = {}, np.ones((len(built), 2), bool)
        for row, (name, value) in enumerate(built.items()):
            wanted = np.full(is_valid.shape, value)
            wanted[row] += (-sizes[name], sizes[name])
            varied[name] = wanted.clip(*scene.parameters[name].valid)
            is_valid &= varied[name] == wanted
        params = {
            name: value for name, value in self._params(release_mode="pin").items() if name not in built
        }
        ranges = run_batch(scene, varied, params=params, start=self._setup.start)["range"]
        changes = np.where(is_valid, ranges / self.range - 1, np.nan).tolist()
        return [BuildError(name, abs(sizes[name]), *pair) for name, pair in zip(built, changes, strict=True)]

    def danger_zone(self) -> DangerZone:
        """A sling can slip early, or hang up and let go late: at any instant of a swing with no release.

        That swing has no losses and the flights have no air. The most by which a real machine was seen to
        beat the model is added.
        """
        lossless = dict.fromkeys(_LOSSES, 0) | {"typical_losses": False, "swing_drag": False}
        swing, gravity = self._run(release_mode="key", **lossless), self["gravity"]
        height, rising = (
            np.maximum(swing["projectile_y"] + self["pivot_height"], 0),
            swing["projectile_y_dot"],
        )
        aloft = (rising + np.sqrt(rising**2 + 2 * gravity * height)) / gravity
        landings = swing["projectile_x"] + swing["projectile_x_dot"] * aloft
        reach = self["long_arm_length"] + self["sling_length"]
        ahead = UNCALIBRATED[1] * max(float(landings.max()), self.range, reach)
        measured = self.shot.results.get("calibrated_range_high") or 0
        return DangerZone(UNCALIBRATED[1] * max(-float(landings.min()), reach), max(ahead, measured))

    def _run(self, **changes: float | str) -> Run:
        return run(scene, params=self._params(**changes), start=self._setup.start)

    def _params(self, **changes: float | str) -> dict[str, float | str]:
        return {**self._setup.params, "dry_fire": False, "check_strength": False, **changes}

    def _why_none(self) -> str:
        if self.shot.params["release_mode"] == "key":
            return "Release by velocity or by pin, and not by key."
        return next(iter(self.shot.warnings.values()), "")
