"""Three marble runs at dusk, from a start gate to a flag that can be moved."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import ClassVar

import numpy as np

from sandbox import Cue, Event, Figure, Frame, Look, Stage, Values, Voice, draw

from .course import LANES, MARBLE, Course, Lane, boldness_of, course_of, draw_evening, draw_runs, lane_offset
from .physics import scene
from .results import draw_board, draw_podium, finishers
from .theory import wheel

theme = draw.theme

_STROBE = 0.1  # s, doubled as often as a slow race needs
_MOST_STROBES = 24
_REFRAMING = 0.4  # s
_POLE = 84  # pixels


class RaceLook(Look):
    hints: ClassVar[Sequence[tuple[str, str]]] = (
        ("Space", "Start, or line up again"),
        ("Drag", "Move the flag"),
    )
    ambience = "dusk"
    invitation = ("cycloid", "Pick your winner on the board, then press Space")
    showcase = "classic"
    varied = ("width", "drop")

    # The camera waits while the flag is dragged, or each would chase the other: its box then, and when.
    _waiting: tuple[draw.WorldBox, float] | None = None
    _is_dragging = False
    _pick: Lane | None = None  # the one that the player thinks will win
    _grip: draw.Point = (0, 0)  # pixels from the pointer to the finish

    def framing(self, frame: Frame) -> draw.WorldBox:
        box = course_of(frame.now).box
        if not self._waiting:
            return box
        share = 0 if self._is_dragging else abs(frame.t - self._waiting[1]) / _REFRAMING
        if share >= 1:
            self._waiting = None
            return box
        left, bottom, right, top = (
            old + (new - old) * share**2 * (3 - 2 * share)
            for old, new in zip(self._waiting[0], box, strict=True)
        )
        return left, bottom, right, top

    def tune_panel(self, stage: Stage, column: draw.Column) -> None:
        words = "Line up again" if stage.frame.exact["start.count"] else "Start the race"
        if draw.button(stage.ui, "start", column.row(34, 8), words, look="primary"):
            stage.act()

    def backdrop(self, stage: Stage) -> None:
        course = course_of(stage.now)
        draw_evening(stage, course.floor)
        _draw_wheel(stage, course)
        draw_runs(stage, course)

    def trails(self, stage: Stage) -> None:
        past = stage.frame.past(0.2, 12)
        for lane in LANES:
            points = stage.camera.to_screen(past.points(lane.name)) + lane_offset(stage, lane)
            (tail, head), light = map(tuple, points[[0, -1]].tolist()), lane.color.mix(theme.WHITE, 0.4)
            if tail != head:
                streak = draw.LinearGradient(tail, head, (light.faded(0), light))
                stage.canvas.polyline(points, draw.Stroke(streak, 8 * boldness_of(stage)))

    def draw(self, stage: Stage) -> None:
        course = course_of(stage.now)
        interval = _draw_strobes(stage)
        _draw_flag(stage, course)
        draw_podium(stage, course)
        if not stage.is_miniature:
            _draw_names(stage, course, interval)
            self._pick = draw_board(stage, self._pick)
            self._offer_flag(stage, course)
        for lane in LANES:
            _draw_marble(stage, lane)
        _draw_gate(stage)

    def offset(self, stage: Stage, body: str) -> tuple[float, float]:
        return lane_offset(stage, next(lane for lane in LANES if lane.name == body))

    def headline(self, stage: Stage) -> Sequence[Figure]:
        frame, clock = stage.frame, stage.frame.exact["clock"]
        if frame.challenge and frame.notes["outcome"]:
            clock = frame.at(frame.notes["settled_at"])["clock"]
        return [Figure("Clock", f"{clock:.3f}", "s")]

    def least_potential(self, frame: Frame) -> float:
        now = frame.exact
        return -len(LANES) * now["mass"] * now["gravity"] * now["drop"]

    def voices(self, frame: Frame) -> Iterable[Voice]:
        """Each marble has a note of its own, until it is home."""
        now = frame.exact
        home = finishers(now)
        for number, lane in enumerate(LANES):
            speed = now[f"{lane.name}_speed"] if _is_racing(now) and lane not in home else 0
            pan = 0.6 * math.tanh(2 * now[f"{lane.name}.x"] / now["width"] - 1)
            yield Voice("rolling", speed / 8, 1.2 + 0.3 * number, pan)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        order = [f"{lane.name}_finish" for lane in finishers(frame.exact)] if events else []
        for event in events:
            if self._pick and order[:1] == [event.kind] == [f"{self._pick.name}_finish"]:
                yield Cue("win", 0.5)
            if event.kind == "start":
                yield Cue("latch", 0.5, pan=-0.5)
            elif event.kind in order:
                yield Cue("bell", 0.4, (1.5, 1.25, 1)[order.index(event.kind)], 0.3)

    def pace(self, frame: Frame) -> float:
        """The race is over in a second: it is shown at half speed until the winner is home."""
        now = frame.exact
        return 0.5 if now["start.count"] and now["clock"] < 2 and not finishers(now) else 1

    def _offer_flag(self, stage: Stage, course: Course) -> None:
        was_dragging, self._is_dragging = self._is_dragging, False
        if _is_racing(stage.frame.exact) or not stage.can_tune("width"):
            return
        ui, (x, y) = stage.ui, stage.camera.to_screen(course.finish)
        response = ui.interact("finish", draw.Rect(x - 30, y - _POLE - 6, 104, _POLE + 36), "move", False)
        is_lit, pointer = response.hovered or response.held, ui.input.pointer
        ring = draw.Stroke(theme.TEXT.faded(0.8 if is_lit else 0.35), 1.4, (3, 5))
        stage.canvas.circle((x, y), 34, theme.TEXT.faded(0.08 * is_lit), ring)
        if is_lit:
            words = f"{stage.text(course.finish[0], 'm')} across, {stage.text(-course.finish[1], 'm')} down"
            stage.canvas.text(words, (x, y - _POLE - 14), theme.VALUE, "center")
        if not (response.held and pointer):
            return
        box = self._waiting[0] if self._waiting and was_dragging else self.framing(stage.frame)
        self._waiting, self._is_dragging = (box, stage.frame.t), True
        if response.pressed:
            self._grip = x - pointer[0], y - pointer[1]
        elif any(ui.drag):
            across, up = stage.camera.to_world((pointer[0] + self._grip[0], pointer[1] + self._grip[1]))
            stage.tune({"width": self._within("width", across), "drop": self._within("drop", -up)})

    def _within(self, name: str, value: float) -> float:
        """To a centimetre, and in the slider's range."""
        parameter = scene.parameters[name]
        low, high = parameter.slider or parameter.valid
        return min(max(round(value, 2), low), high)


def _is_racing(now: Values) -> bool:
    return bool(now["start.count"] and not now["finish.count"] and not now["time_up.count"])


def _place(stage: Stage, lane: Lane, values: Values) -> draw.Point:
    (x, y), (across, down) = stage.camera.to_screen(values.point(lane.name)), lane_offset(stage, lane)
    return x + across, y + down


def _draw_marble(stage: Stage, lane: Lane) -> None:
    canvas, now, at, boldness = stage.canvas, stage.now, _place(stage, lane, stage.now), boldness_of(stage)
    draw.glow(canvas, at, 40 * boldness, lane.color, 0.35)
    draw.ball(canvas, at, MARBLE * boldness**0.8, lane.color)
    if now[f"{lane.name}_finish.count"]:
        stage.flash(at, now[f"{lane.name}_finish.time"], 26 * boldness, lane.color)


def _draw_strobes(stage: Stage) -> float:
    """Where the marbles were at equal times, joined across the lanes. Returns the time between marks."""
    now, boldness = stage.frame.exact, boldness_of(stage)
    interval: float = _STROBE * 2 ** math.ceil(math.log2(max(now["clock"] / _STROBE / _MOST_STROBES, 1)))
    for number in range(1, int(now["clock"] / interval) + 1):
        then = stage.frame.at(now["start.time"] + number * interval)
        marks = [_place(stage, lane, then) for lane in LANES if not then[f"{lane.name}_finish.count"]]
        stage.canvas.polyline(marks, draw.Stroke(theme.TEXT.faded(0.2)))
        for at in marks:
            stage.canvas.circle(at, 3.2 * boldness, theme.TEXT)
    return interval


def _draw_names(stage: Stage, course: Course, interval: float) -> None:
    canvas, style = stage.canvas, draw.TextStyle(11.5, "bold", theme.INK)
    for lane, track in zip(LANES, course.tracks, strict=True):
        x, y = (
            stage.camera.to_screen(track[round(lane.tag_at * len(track))]) + lane_offset(stage, lane)
        ).tolist()
        words, side = lane.name.capitalize(), -1 if lane.depth < 0 else 1
        width = canvas.measure(words, style) + 16
        tag = draw.Rect.around((x + side * (width / 2 + 4), y - side * 24), width, 19)
        canvas.line((x, y - side * 6), (x + side * 9, tag.center[1]), draw.Stroke(lane.color, 2))
        canvas.rect(tag, lane.color, radius=6)
        canvas.text(words, (tag.center[0], style.baseline(tag.center[1])), style, "center")
    if stage.frame.exact["clock"] >= interval:
        x, y = stage.camera.to_screen((course.finish[0] / 2, course.floor))
        canvas.text(f"Dots mark every {interval:g} s", (x, y + 22), theme.NOTE, "center")


def _draw_wheel(stage: Stage, course: Course) -> None:
    """The wheel that draws the cycloid rolls under the level of the start, with the marble on its rim."""
    canvas, camera, now = stage.canvas, stage.camera, stage.now
    ends = camera.to_screen(np.array([(0, 0), (course.finish[0], 0)]))
    canvas.polyline(ends, draw.Stroke(theme.TEXT.faded(0.2), 1, (4, 6)))
    radius = wheel(now["width"], now["drop"])[0]
    if -2 * radius < course.floor or not now["start.count"]:
        return
    turn = 2 * math.acos(min(max(1 - now["cycloid_distance"] / (4 * radius), -1), 1))
    hub = camera.to_screen((radius * turn, -radius))
    with canvas.opacity(turn - 0.8):  # until then it is behind the tower, and off the stage
        canvas.circle(hub, radius * camera.scale, stroke=draw.Stroke(theme.HERO.faded(0.25)))
        canvas.line(hub, stage.at("cycloid"), draw.Stroke(theme.HERO.faded(0.25)))
        canvas.circle(hub, 2.5, theme.HERO.faded(0.5))


def _draw_gate(stage: Stage) -> None:
    """A striped bar under the marbles, which drops aside at the start."""
    canvas, now, boldness = stage.canvas, stage.now, boldness_of(stage)
    opened = min(max((stage.frame.t - now["start.time"]) / 0.06, 0), 1) if now["start.count"] else 0
    x, y = stage.camera.to_screen((0, 0))
    hinge = (x - 26 * boldness, y + 40 * boldness)
    with canvas.transform(hinge, -0.745 + opened * (0.745 + math.pi / 2), boldness):
        canvas.rect(draw.Rect(0, -4, 76, 8), theme.TEXT, draw.Stroke(theme.INK), 3)
        for start in range(12, 70, 16):
            canvas.polygon(
                [(start, 3.5), (start + 3, -3.5), (start + 11, -3.5), (start + 8, 3.5)], theme.ERROR
            )
        draw.pivot(canvas, (0, 0), 7)


def _draw_flag(stage: Stage, course: Course) -> None:
    canvas, (x, y) = stage.canvas, stage.camera.to_screen(course.finish)
    boldness, floor = boldness_of(stage), stage.camera.to_screen((0, course.floor))[1]
    breeze = 0 if stage.settings.reduced_motion else 4 * stage.frame.t
    with canvas.transform((x + 28 * boldness, y), scale=boldness):
        draw.rod(canvas, (0, -_POLE), (0, (floor - y) / boldness - 2), 4, theme.STEEL_LIGHT)
        edge = [(2 + 8 * step, 2 - _POLE + 0.9 * step * math.sin(breeze - 0.9 * step)) for step in range(6)]
        for column, (near, far) in enumerate(itertools.pairwise(edge)):
            for row in range(4):
                corners = [
                    (px, py + 7.5 * (row + down))
                    for (px, py), down in ((near, 0), (far, 0), (far, 1), (near, 1))
                ]
                canvas.polygon(corners, theme.INK if (row + column) % 2 else theme.TEXT)
        draw.ball(canvas, (0, -_POLE - 3), 4)
