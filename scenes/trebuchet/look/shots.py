"""Throws as the picture needs them: the one that is foreseen, and those that have been made."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sandbox import Event, Frame, Series, Values

from ..design import scene

Path = NDArray[np.float64]  # a row of x and y for each instant

COCKED, THROWING, FLYING = "cocked", "throwing", "flying"  # the phases before a round is over
_WHOLE_TIMELINE = 3600  # s
JUST_AFTER = 1e-4  # s
_MOST_SHOWN, _MOST_KEPT = 8, 24
_DETAILED_SAMPLES = 1200  # a swing's peaks are then plotted to within a few per cent
_POSE = ("arm_angle", "weight_angle", "frame_x", "projectile_x", "projectile_y")


def ground_of(values: Values) -> float:
    return -values["pivot_height"]


def is_over(values: Values) -> bool:
    return values.phase not in (COCKED, THROWING, FLYING)


def choice(values: Values, name: str) -> str:
    return scene.parameters[name].choices[int(values[name])]


@dataclass(frozen=True)
class Throw:
    """A run of states that ends where its round does."""

    run: Series

    @cached_property
    def end(self) -> Values:
        return self.run.at(len(self.run) - 1)

    @property
    def has_landed(self) -> bool:
        return bool(self.end["landing.count"])

    @cached_property
    def flight(self) -> Path:
        """From the release on. It is empty if the sling never let go."""
        path: Path = self.run.points("shot")[self.run["release.count"] > 0]
        return np.vstack([self.end.point("release"), path]) if len(path) else path

    def flight_over(self, ground: float) -> Path:
        """The flight as it lies over the ground of another machine."""
        path: Path = self.flight + np.array([0, ground - ground_of(self.end)])
        return path

    @property
    def height(self) -> float:
        """Of the top of the flight, above the ground."""
        return float(self.flight[:, 1].max()) - ground_of(self.end)


class Logbook:
    """It only saves work: every answer follows from the frame."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Hashable, ...], Throw] = {}
        self._latest: tuple[Frame, Throw | None] | None = None
        self._detailed: tuple[Throw | None, Throw] | None = None

    def foreseen(self, frame: Frame) -> Throw | None:
        """Where the present shot is going. There is no telling before a release by hand is under way."""
        if not self._latest or self._latest[0] is not frame:
            self._latest = frame, self._foresee(frame)
        return self._latest[1]

    def _foresee(self, frame: Frame) -> Throw | None:
        now = frame.exact
        phase, is_by_hand = now.phase, choice(now, "release_mode") == "key"
        if is_over(now) or (phase == COCKED and is_by_hand):
            return None
        if phase == COCKED or (phase == THROWING and is_by_hand):
            return self._forecast(frame, now)
        start = frame.at(now["trigger.time" if phase == THROWING else "release.time"] + JUST_AFTER)
        is_undisturbed = start["work"] == now["work"] and _design(frame, start) == _design(frame, now)
        return self._forecast(frame, start if is_undisturbed else now)

    def foreseen_in_detail(self, frame: Frame) -> Throw:
        """The throw of a cocked machine, for plots: a load peaks too briefly for the arc's few samples."""
        throw = self.foreseen(frame)
        if not self._detailed or self._detailed[0] is not throw:
            self._detailed = throw, Throw(frame.forecast(frame.exact, _DETAILED_SAMPLES))
        return self._detailed[1]

    def as_released(self, frame: Frame, now: Values) -> Throw:
        """The flight that was to be expected at the release, whatever has disturbed it since."""
        return self._forecast(frame, frame.at(now["release.time"] + JUST_AFTER))

    def made(self, frame: Frame) -> dict[int, Throw]:
        """The last few rounds that were played to their end, by their numbers, oldest first."""
        rounds, trigger = [], None
        for event in frame.events(_WHOLE_TIMELINE):
            if event.kind == "trigger":
                trigger = event
            elif trigger and event.kind in ("landing", "stall", "lost"):
                rounds.append((trigger, event))
        latest = list(enumerate(rounds, 1))[-_MOST_SHOWN:]
        return {number: self._recorded(frame, *events) for number, events in latest}

    def _recorded(self, frame: Frame, trigger: Event, end: Event) -> Throw:
        facts = (value for event in (trigger, end) for value in event.data.values())
        key = (trigger.t, end.t, *(fact for fact in facts if isinstance(fact, float)))
        return self._recall(key) or self._keep(key, frame.between(trigger.t + JUST_AFTER, end.t, 90))

    def _forecast(self, frame: Frame, start: Values) -> Throw:
        key = (
            0 if start.phase == COCKED else start["t"],
            *_design(frame, start),
            *(start[name] for name in _POSE),
        )
        return self._recall(key) or self._keep(key, frame.forecast(start, 140))

    def _recall(self, key: tuple[Hashable, ...]) -> Throw | None:
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)  # the least recently used stays first
        return self._kept.get(key)

    def _keep(self, key: tuple[Hashable, ...], run: Series) -> Throw:
        if len(self._kept) >= _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[key] = Throw(run)
        return self._kept[key]


def _design(frame: Frame, values: Values) -> list[Hashable]:
    return [frame.solver_at(values["t"]), *(values[name] for name in scene.parameters)]
