"""The marks and gauges of the bead's challenges."""

import math
from collections.abc import Iterable, Sequence
from typing import ClassVar

from sandbox import Cue, Event, Figure, Frame, InputError, Scene, Stage, draw

from .apparatus import Apparatus, apparatus_of
from .challenges import START, Loop, Rings, Summit, course_from_stroke, is_waiting
from .look import WireLook, draw_bead
from .sketch import Sketch, wants_out

theme = draw.theme

_MARK = draw.TextStyle(12, "semibold", theme.GOAL)
_PUSH_HINTS = (("← →", "Push"),)


class LoopLook(WireLook):
    hints = _PUSH_HINTS

    def gauge(self, stage: Stage) -> tuple[str, float, draw.Color]:
        left = 1 - stage.frame.notes["score"] / Loop.FUEL
        return "Fuel", left, theme.HERO if left > 0.2 else theme.ERROR

    def draw(self, stage: Stage) -> None:
        canvas, (x, y) = stage.canvas, stage.camera.to_screen((0, stage.now["radius"]))
        draw.glow(canvas, (x, y), 60, theme.GOAL, 0.2)
        canvas.ellipse(draw.Rect.around((x, y), 16, 56), stroke=draw.Stroke(theme.GOAL, 3))
        canvas.text("the top", (x, y + 48), _MARK, "center")
        super().draw(stage)
        _celebrate(stage, (x, y))


class SummitLook(WireLook):
    hints = _PUSH_HINTS

    def gauge(self, stage: Stage) -> tuple[str, float, draw.Color]:
        return "Parked", stage.frame.notes["progress"], theme.GOAL

    def draw(self, stage: Stage) -> None:
        canvas, share = stage.canvas, min(stage.frame.notes["progress"], 1)
        summit = stage.camera.to_screen((0, apparatus_of(stage.now).top))
        bay = draw.Rect.around(summit, 2 * Summit.BAY * stage.camera.scale, 68)
        edge = draw.Stroke(theme.GOAL.faded(0.8), 1.5, None if share else (5, 6))
        canvas.rect(bay, theme.GOAL.faded(0.13 if share else 0.05), edge, 10)
        words = f"hold for {(1 - share) * Summit.STAY:.1f} s" if 0 < share < 1 else "parking bay"
        canvas.text(words, (summit[0], bay.y - 10), _MARK, "center")
        super().draw(stage)
        if share:
            canvas.arc(stage.at("bead"), 26, -math.pi / 2, share * math.tau, draw.Stroke(theme.GOAL, 3))
        _celebrate(stage, summit)


class RingsLook(WireLook):
    hints: ClassVar = (("Drag", "Draw from the bead"),)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._sketch = Sketch()
        self._last_try: Apparatus | None = None

    def framing(self, frame: Frame) -> draw.WorldBox:
        return -2.4, -0.85, 2.5, 1.7

    def backdrop(self, stage: Stage) -> None:
        draw.backdrop(stage.canvas, stage.camera)
        wire = apparatus_of(stage.now)
        if not is_waiting(stage.now):
            self._last_try = wire
        elif self._last_try:
            pen = draw.Stroke(theme.STEEL.faded(0.7), 1.5, (4, 7))
            stage.canvas.polyline(stage.camera.to_screen(self._last_try.outline), pen)
        wire.show(stage.canvas, stage.camera, 1, has_stand=False)

    def draw(self, stage: Stage) -> None:
        for number in range(len(Rings.RINGS)):
            _draw_ring(stage, number)
        if is_waiting(stage.now):
            self._offer_pen(stage)
            draw_bead(stage)
        else:
            super().draw(stage)
        for event in stage.frame.events(1, "ring"):
            at = stage.camera.to_screen(stage.frame.at(event.t).point("bead"))
            stage.flash(at, event.t, 32, theme.GOAL)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return [Figure("Rings", f"{stage.frame.notes['rings']:.0f}", f"of {len(Rings.RINGS)}")]

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        return [Cue("bell", 0.4, 1.26 ** frame.notes["rings"]) for event in events if event.kind == "ring"]

    def _offer_pen(self, stage: Stage) -> None:
        x, y = stage.camera.to_screen(START)
        stroke = self._sketch.follow(stage, draw.Rect.around((x, y), 110, 110))
        self._sketch.show(stage, closed=False)
        if not self._sketch.points:
            stage.canvas.text("Press here, and draw", (x + 44, y + 5), theme.LABEL.colored(theme.HERO))
        elif wants_out(stage):
            stage.ui.let_go()
        if stroke is not None:
            try:
                stage.tune(course_from_stroke(stroke, stage.frame.exact))
            except InputError as refusal:
                stage.say(str(refusal))


def _draw_ring(stage: Stage, number: int) -> None:
    canvas, (x, y) = stage.canvas, stage.camera.to_screen(Rings.RINGS[number])
    radius, is_passed = Rings.RING_RADIUS * stage.camera.scale, number < stage.frame.notes["rings"]
    draw.target(canvas, (x, y), radius, is_passed)
    badge = (x - 0.75 * radius, y - 0.75 * radius)
    canvas.circle(badge, 10, theme.GOAL)
    canvas.text(str(number + 1), (badge[0], _MARK.baseline(badge[1])), _MARK.colored(theme.INK), "center")


def _celebrate(stage: Stage, at: draw.Point) -> None:
    for event in stage.frame.events(1, "victory"):
        stage.flash(at, event.t, color=theme.GOAL)
