"""The trebuchet's look, put together from layers that a challenge can extend or leave out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, TypeAlias

from sandbox import Cue, Event, Figure, Frame, Look, Machine, Scene, Stage, Values, Voice, draw

from .. import parts
from ..design import scene
from . import aids, building, camera, field, motion, panel
from .handles import Handles
from .machine import draw_machine
from .projectiles import draw_projectile
from .shots import COCKED, FLYING, JUST_AFTER, THROWING, Logbook, Throw, choice, ground_of, is_over
from .sounds import cues
from .voices import voices

Color: TypeAlias = draw.Color  # inside the class, `draw` is a method
Column: TypeAlias = draw.Column
WorldBox: TypeAlias = draw.WorldBox

_SLOWEST = 0.3  # the pace at the instant of release
_FADE = 0.15  # s after the release, by which the overview has gone
_SLOW_SHARE = 0.14  # of the swing's length, for which time is slowed on either side of the release
_PLOTTED_TICKS = 600  # every tick of all but the slowest swings
# From one way to release to another: the parameter to set, and the result that it takes.
_SAME_THROW = {
    ("velocity", "pin"): ("pin_angle", "release_pin_angle"),
    ("pin", "velocity"): ("release_angle", "launch_angle"),
}


class TrebuchetLook(Look):
    hints: ClassVar[Sequence[tuple[str, str]]] = (("Space", "Fire"), ("Drag", "Reshape"), ("Wheel", "Zoom"))
    invitation = ("shot", "Drag a ring to reshape it. Space fires")
    ambience = "dusk"
    showcase = "pumpkin"
    varied = ("sling_length", "weight_length", "short_arm_length", "release_angle", "pin_angle")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.logbook = Logbook()
        self._handles = Handles()

    def prediction(self, frame: Frame) -> Throw | None:
        """The throw that the player is shown ahead of time. Return None to give nothing away."""
        return self.logbook.foreseen(frame)

    def view(self, frame: Frame) -> WorldBox:
        """What the camera shows, unless a handle is holding it still."""
        return camera.following(frame, self.logbook)

    def framing(self, frame: Frame) -> WorldBox:
        return self._handles.steadied(self.view(frame), ground_of(frame.now))

    def backdrop(self, stage: Stage) -> None:
        draw.landscape(stage.canvas, stage.camera, ground_of(stage.now))
        field.draw_wind(stage)
        field.draw_earthworks(stage)

    def trails(self, stage: Stage) -> None:
        aids.draw_earlier(stage, self._earlier(stage.frame))
        motion.draw_ghosts(stage)
        motion.draw_trail(stage)

    def draw(self, stage: Stage) -> None:
        self.draw_arc(stage)
        draw_machine(stage)
        self.draw_shot(stage)
        if not stage.is_miniature:
            field.draw_markers(stage, self.landmarks(stage))
            self.draw_aids(stage)
            if end := self._round(stage.frame):
                building.draw_finger(stage, end)
                building.draw_weakest(stage, end)
            self.draw_outlook(stage)
            self.draw_handles(stage)

    def draw_arc(self, stage: Stage) -> None:
        if (throw := self.prediction(stage.frame)) and len(throw.flight):
            if stage.now.phase == COCKED:
                aids.draw_swing(stage, throw)
            aids.draw_arc(stage, throw)

    def draw_shot(self, stage: Stage) -> None:
        draw_projectile(stage)
        motion.draw_dust(stage)

    def draw_aids(self, stage: Stage) -> None:
        """The figures of the release and the apex."""
        frame, now = stage.frame, stage.now
        throw = self.prediction(frame)
        if now["release.count"]:
            aids.draw_release(stage, now)
        elif throw and throw.end["release.count"]:
            aids.draw_release(stage, throw.end)
        if now["landing.count"] and (made := self.logbook.made(frame)):
            aids.draw_apex(stage, made[max(made)])
        elif throw and throw.has_landed:
            aids.draw_apex(stage, throw)

    def draw_outlook(self, stage: Stage) -> None:
        """Until the shot has gone: a small map of a throw that leaves the view, and what will go wrong."""
        now, throw = stage.now, self.prediction(stage.frame)
        aloft = stage.frame.t - now["release.time"] if now["release.count"] else 0
        if not throw or aloft > _FADE:
            return
        with stage.canvas.opacity(1 - aloft / _FADE):
            has_card = self.draw_overview(stage, throw)
            if now.phase == COCKED:
                messages = self.scene.warnings_in(throw.end).values()
                aids.draw_warnings(stage, [f"Trial shot: {each}" for each in messages], has_card)

    def draw_overview(self, stage: Stage, throw: Throw) -> bool:
        """The card at the right. Return whether there is one."""
        end = stage.camera.to_screen(throw.end.point("shot"))
        lands_unseen = throw.has_landed and not stage.camera.viewport.contains(end)
        if lands_unseen:
            aids.draw_overview(stage, throw, self._earlier(stage.frame), self.blocks_ahead(stage.frame))
        return lands_unseen

    def blocks_ahead(self, frame: Frame) -> Sequence[WorldBox]:
        """What the card shows besides the flight."""
        return ()

    def draw_handles(self, stage: Stage) -> None:
        if stage.now.phase == COCKED:
            self._handles.offer(stage, self.prediction(stage.frame))
        else:
            self._handles.rest()

    def landmarks(self, stage: Stage) -> list[tuple[float, str, Color]]:
        """Places to name among the range markers, the most important first: distance, words and colour."""
        now, places = stage.now, []
        if now["landing.count"]:
            places.append((now["landing.x"], stage.text(now["landing.x"], "m"), draw.theme.HERO))
        for number, throw in reversed(self._earlier(stage.frame).items()):
            if throw.has_landed and stage.settings.trails:
                places.append((throw.end["landing.x"], f"shot {number}", draw.theme.SUBTITLE.color))
        return places

    def headline(self, stage: Stage) -> Sequence[Figure]:
        now, throw = stage.frame.exact, self.prediction(stage.frame)
        if now["landing.count"]:
            return [Figure("Range", *stage.parts(now["landing.x"], "m")), *_calibrated(stage, now)]
        if throw and throw.has_landed:
            predicted = Figure("Predicted range", *stage.parts(throw.end["landing.x"], "m"))
            return _calibrated(stage, throw.end) or [predicted]
        if now.phase == FLYING:
            return [Figure("Distance", *stage.parts(now["shot.x"], "m"))]
        return [Figure("Range", "–")]

    def least_potential(self, frame: Frame) -> float:
        throw = self.prediction(frame)
        return float(throw.run["potential"].min()) if throw else math.inf

    def warnings(self, frame: Frame) -> Sequence[str]:
        """Before the shot they are part of the outlook."""
        return () if frame.exact.phase == COCKED and self.prediction(frame) else super().warnings(frame)

    def along_with(self, frame: Frame, name: str, option: str) -> Mapping[str, float]:
        """A change between release by pin and by velocity keeps the throw."""
        kept = _SAME_THROW.get((choice(frame.exact, "release_mode"), option))
        if name != "release_mode" or not kept or not (end := self._round(frame)):
            return {}
        parameter, result = kept
        (low, high), angle = scene.parameters[parameter].valid, end[f"result:{result}"]
        return {parameter: angle} if low <= angle <= high else {}

    def tune_panel(self, stage: Stage, column: Column) -> None:
        now = stage.frame.exact
        is_held_by_key = now.phase == THROWING and choice(now, "release_mode") == "key"
        words = "Fire" if now.phase == COCKED else "Release" if is_held_by_key else "Reload"
        if draw.button(stage.ui, "fire", column.row(34, 8), words, look="primary"):
            stage.act()
        panel.units_switch(stage, column)

    def measure_panel(self, stage: Stage, column: Column) -> None:
        self.draw_measures(stage, column, foresees=True)

    def draw_measures(self, stage: Stage, column: Column, *, foresees: bool) -> None:
        frame, made = stage.frame, self.logbook.made(stage.frame)
        panel.shot_table(stage, column, made)
        if foresees and frame.exact.phase == COCKED and self.prediction(frame):
            throw = self.logbook.foreseen_in_detail(frame)
            end, run, note = throw.end, throw.run, "predicted"
        elif frame.exact["trigger.count"] or made:
            end, note = frame.exact if frame.exact["trigger.count"] else made[max(made)].end, "latest shot"
            run = frame.between(end["trigger.time"] + JUST_AFTER, panel.swing_end(end), _PLOTTED_TICKS)
        else:
            return
        if not frame.challenge and (ended := self._round(frame)):
            building.measured_throws(stage, column, ended)
        panel.result_list(stage, column, end, note)
        panel.swing_plots(stage, column, end, run, note)

    def voices(self, frame: Frame) -> Iterable[Voice]:
        return voices(frame.exact)

    def as_machine(self, start: Frame) -> Machine:
        return parts.as_machine(start)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        return cues(frame.exact, events) if events else ()

    def pace(self, frame: Frame) -> float:
        now = frame.exact
        if now.phase == THROWING and choice(now, "release_mode") != "key":
            throw = self.logbook.foreseen(frame)
            now = throw.end if throw else now
        if not now["release.count"]:
            return 1
        swing = max(now["release.time"] - now["trigger.time"], 1e-3)
        return 1 - (1 - _SLOWEST) * math.exp(
            -(((frame.t - now["release.time"]) / (_SLOW_SHARE * swing)) ** 2)
        )

    def _round(self, frame: Frame) -> Values | None:
        """The end of the present round, as it was or as it is foreseen."""
        if is_over(frame.exact):
            return frame.exact
        throw = self.prediction(frame)
        return throw.end if throw else None

    def _earlier(self, frame: Frame) -> dict[int, Throw]:
        """The shots before the present one."""
        made = self.logbook.made(frame)
        if made and is_over(frame.now):
            made.popitem()
        return made


def _calibrated(stage: Stage, end: Values) -> list[Figure]:
    """What the measured throws make of a range, with its band. It is empty if there are none."""
    middle, low, high = (end[f"result:calibrated_range{edge}"] for edge in ("", "_low", "_high"))
    if not math.isfinite(middle):
        return []
    band = f"Calibrated, {stage.text(low, 'm')} to {stage.text(high, 'm')}"
    return [Figure(band, *stage.parts(middle, "m"))]
