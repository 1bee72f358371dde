"""How a running machine looks and sounds."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sandbox.core.events import Event
from sandbox.core.playable import Playable
from sandbox.graphics import effects, theme
from sandbox.graphics.camera import WorldBox
from sandbox.machines.judge import PuzzleChallenge
from sandbox.machines.parts import NamedPoint, Part
from sandbox.machines.playable import MachinePlayable
from sandbox.media.cues import Cue
from sandbox.media.voices import Voice
from sandbox.play.frame import Frame
from sandbox.units.spelling import printed_spelling
from sandbox.view import framing
from sandbox.view.look import Figure, Look
from sandbox.view.machine.camera import MachineCamera
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.ground import hour_of
from sandbox.view.machine.readout import Readout
from sandbox.view.machine.sound import MachineSound, number_in
from sandbox.view.stage import Stage

_TRACE_SECONDS = 8
_TRACE_COLORS = (theme.HERO, theme.VELOCITY, theme.GOAL, theme.POTENTIAL)
_FORESIGHT = 12  # s for one body, and less for more, so that looking ahead costs about a frame
_MOST_MARKS = 4  # of impacts and breaks at once: a falling pile has hundreds
_HARD_BLOW = 2.5  # m/s of closing speed, from which an impact raises dust
_SLOWEST, _SLOW_FOR = 0.25, 0.3  # the pace at a break, and the seconds of play in which it recovers


class _Design(NamedTuple):
    """What is worked out again when a slider changes the machine."""

    drawing: MachineDrawing
    readout: Readout
    camera: MachineCamera
    sound: MachineSound


class MachineLook(Look):
    """The look of any machine, all from its data."""

    def __init__(self, scene: Playable) -> None:
        assert isinstance(scene, MachinePlayable)
        super().__init__(scene)
        self._scene = scene
        self._kept: _Design | None = None
        items = scene.machine.items
        self._traced = [each.name for each in items if isinstance(each, Part | NamedPoint) and each.trace]
        self.ambience = hour_of(scene.machine) or "room"

    def framing(self, frame: Frame) -> WorldBox:
        """The view shakes with the ground."""
        return self.following(frame, None, is_calm=False)

    def calm_framing(self, frame: Frame) -> WorldBox:
        return self.following(frame, None, is_calm=True)

    def following(
        self, frame: Frame, part: str | None, *, is_calm: bool, is_upright: bool = False
    ) -> WorldBox:
        """`framing`, for a player who has chosen a part to follow, or "" for the whole machine."""
        left, bottom, right, top = self._design(frame).camera.box(frame, part, is_upright=is_upright)
        x, y = (0, 0) if is_calm else frame.now.point("ground")
        return left - x, bottom - y, right - x, top - y

    def backdrop(self, stage: Stage) -> None:
        self._design(stage.frame).drawing.draw_setting(stage.canvas, stage.camera)

    def draw(self, stage: Stage) -> None:
        drawing, readout, *_ = self._design(stage.frame)
        drawing.draw(
            stage.canvas,
            stage.camera,
            readout.snapshot(stage.now),
            stage.settings.forces or stage.settings.loads,
        )
        if not stage.settings.reduced_motion:
            _draw_blows(stage)

    def trails(self, stage: Stage) -> None:
        if not self._traced:
            return
        paths = stage.frame.paths(self._traced, _TRACE_SECONDS)
        for number, name in enumerate(self._traced):
            color = _TRACE_COLORS[number % len(_TRACE_COLORS)]
            effects.trail(stage.canvas, stage.camera.to_screen(paths.points(name)), color)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        """A puzzle may show one of its measures."""
        rules = stage.frame.challenge
        if not (isinstance(rules, PuzzleChallenge) and (gauge := rules.shown)):
            return super().headline(stage)
        reading, unit = stage.frame.notes["reading"], printed_spelling(gauge.unit)
        return [Figure(gauge.condition.label, *(stage.parts(reading, unit, 4) if reading else ("–", "")))]

    def warnings(self, frame: Frame) -> Sequence[str]:
        """In a puzzle, it is for the judge to say whether a break matters."""
        unsaid = "broken" if isinstance(frame.challenge, PuzzleChallenge) else None
        return [words for name, words in self.scene.schema.warnings_in(frame.exact).items() if name != unsaid]

    def least_potential(self, frame: Frame) -> float:
        return framing.foreseen_bottom(frame, _FORESIGHT / max(len(self.scene.schema.grips), 1))

    def pace(self, frame: Frame) -> float:
        """The first break in a while is shown slowly, and the collapse that follows is not."""
        breaks = frame.events(10 * _SLOW_FOR, "break") if "broken" in self.scene.schema.warnings else []
        is_first = breaks and len(frame.events(20 * _SLOW_FOR, "break")) == len(breaks)
        return 1 - (1 - _SLOWEST) * math.exp(-(((frame.t - breaks[0].t) / _SLOW_FOR) ** 2)) if is_first else 1

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        return self._design(frame).sound.cues(events) if events else ()

    def voices(self, frame: Frame) -> Iterable[Voice]:
        _, readout, _, sound = self._design(frame)
        return sound.voices(readout.snapshot(frame.exact), readout.rates(frame.exact))

    def _design(self, frame: Frame) -> _Design:
        resolved = self._scene.resolved_in(frame.session.engine.fields(frame.session.state))
        if not self._kept or self._kept.drawing.resolved is not resolved:
            drawing, readout = MachineDrawing(resolved), Readout(resolved.mechanism, frame.exact.rows)
            self._kept = _Design(drawing, readout, MachineCamera(drawing, readout), MachineSound(drawing))
        return self._kept


def _draw_blows(stage: Stage) -> None:
    """Sparks where something breaks or lets go, and dust where it lands hard."""
    newest = filter(_is_striking, reversed(stage.frame.events(effects.PUFF_SECONDS)))
    for event in reversed([*itertools.islice(newest, _MOST_MARKS)]):
        if not isinstance(point := event.data.get("point"), list):
            continue
        at = stage.camera.to_screen((point[0], point[1]))
        if event.kind == "impact":
            size = 40 * math.tanh(number_in(event, "speed") / 12)
            effects.puff(stage.canvas, at, stage.frame.t - event.t, round(1e4 * event.t), size)
        elif event.kind == "break":
            stage.flash(at, event.t, 34, theme.ERROR)
        else:
            stage.flash(at, event.t, 16)


def _is_striking(event: Event) -> bool:
    if event.kind == "impact":
        return "joint" not in event.data and number_in(event, "speed") > _HARD_BLOW
    return event.kind in ("break", "release")
