"""The action: a stretch of the motion with its ends pinned, and a path between them to drag."""

import math
from functools import partial

import numpy as np

from sandbox.app.classroom import action_charts
from sandbox.app.classroom.action_charts import BENT, TRUE
from sandbox.app.classroom.bend import Bend
from sandbox.app.classroom.page import Page, Working
from sandbox.app.screens.play.playback import Playback
from sandbox.app.view_state import ViewState
from sandbox.core.analysis import PinnedStretch
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.errors import InputError
from sandbox.graphics import annotations, theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.plots.axes import PlotArea
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Status, button, dropdown, slider, status_pill, toggle
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.study.classroom import LONGEST_STRETCH
from sandbox.units import display_unit, format_number, parse_value
from sandbox.view.stage import Stage

_STATUS: dict[str, Status] = {
    "minimum": "good",
    "saddle": "warning",
    "borderline": "info",
    "outside": "warning",
}
_USUAL_TICKS = 180
_LENGTHS = (0.1, 10.0)  # s, on the slider
_CONTROLS = 86  # pixels, at the foot
_HOLD = 136  # the width of the switch there
_KEY, _TIME_LABELS = 24, 32  # heights, above the energies and under the last chart
_ROOM_FOR_TWO = 170  # pixels: with less, the energies give up theirs to the path that is dragged
_STROBES = 13  # dots along each path in the scene, at even times
_MOST_TRACED = 4  # bodies


class ActionPage(Page):
    def prepare(self) -> None:
        self._working: Working[PinnedStretch] = Working()
        self._bend: Bend | None = None
        self._run: object = None  # what the stretch was chosen in
        self._snapshot: Session | None = None  # of the session, when it was chosen
        self._first, self._ticks = 0, _USUAL_TICKS
        self._plotted = ""
        self._is_held = False

    @property
    def is_busy(self) -> bool:
        return self._working.is_busy

    @property
    def is_moving(self) -> bool:
        return bool(self._bend and self._bend.size and not self._is_held)

    def update(self, playback: Playback, seconds: float) -> None:
        if self._bend and not self._is_held:
            self._bend.relax(seconds)

    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        self._keep_up(stage.frame)
        above = room._replace(height=room.height - _CONTROLS)
        if self._bend:
            self._draw_bend(stage, above, self._bend)
        else:
            self._working.explain(stage.ui, above)
        self._draw_controls(stage, room._replace(y=above.bottom + 6, height=_CONTROLS))

    def draw_on_scene(self, stage: Stage) -> None:
        """Where the bodies go on the true path and on the bent one, with dots at even times."""
        if not (bend := self._bend):
            return
        scene, canvas = stage.frame.scene, stage.canvas
        ticks = np.linspace(0, len(bend.stretch.t) - 1, 10 * _STROBES - 9).round().astype(int)
        for path, color in ((bend.stretch.path, TRUE), (bend.path, BENT))[: 2 if bend.size else 1]:
            seen = scene.engine.observe(path.states[:, ticks])
            for body in scene.schema.shapes.bodies[-_MOST_TRACED:]:
                points = stage.camera.to_screen(seen.points(body.name))
                canvas.polyline(points, Stroke(color.faded(0.6), 1.6))
                for x, y in points[::10].tolist():
                    canvas.circle((x, y), 3, color)
                for x, y in points[[0, -1]].tolist():
                    canvas.circle((x, y), 5, theme.TEXT, Stroke(theme.INK, 2))

    def _keep_up(self, frame: Frame) -> None:
        """The stretch starts from now again whenever the run is changed."""
        now, session = frame.exact, frame.session
        run = (session, now.round, bool(now["@phase"]), [now[name] for name in frame.scene.schema.parameters])
        if run != self._run:
            self._run = run
            self._choose(session, session.tick + bool(session.tick), self._ticks)
        assert self._snapshot
        chosen = self._snapshot, self._first, self._ticks
        stretch = self._working.ask(chosen, partial(_stretch_of, *chosen))
        if stretch is not (self._bend and self._bend.stretch):
            self._bend = Bend(stretch) if stretch else None

    def _choose(self, session: Session, first: int, ticks: int) -> None:
        self._snapshot, self._first, self._ticks = session.copy(), first, ticks

    def _draw_bend(self, stage: Stage, room: Rect, bend: Bend) -> None:
        canvas, column, stretch = stage.canvas, Column(stage.ui, room), bend.stretch
        top, change = column.row(60, 2), bend.path.action - stretch.path.action
        unit = display_unit("J", stage.settings.imperial)  # times seconds, as is the area between T and V
        figures = [
            ("Action S", format_number(bend.path.action / unit.factor, 6), BENT if bend.size else TRUE)
        ]
        if bend.size:
            figures.append(
                ("Change", f"{'+' * (change > 0)}{format_number(change / unit.factor, 3)}", theme.TEXT)
            )
        for number, (title, value, color) in enumerate(figures):
            annotations.caption(
                canvas,
                (top.x + 190 * number, top.y + 4),
                title,
                value,
                f"{unit.symbol}·s",
                size=30,
                value_color=color,
            )
        action_charts.draw_valley(canvas, top._replace(x=top.right - 116, width=116), bend)
        status_pill(column, _STATUS[stretch.verdict], stretch.explanation)
        heading = column.row(28, 6).moved(0, 2)
        height = room.bottom - column.y - _TIME_LABELS
        if height < _ROOM_FOR_TWO:
            frame = self._draw_course(stage, heading, column.row(height), bend)
        else:
            height -= _KEY
            self._draw_course(stage, heading, column.row(0.6 * height), bend)
            action_charts.draw_energy_key(canvas, column.row(_KEY), unit.symbol)
            frame = action_charts.draw_energies(canvas, column.row(0.4 * height), bend, unit.factor)
        action_charts.draw_times(canvas, frame)

    def _draw_course(self, stage: Stage, heading: Rect, rect: Rect, bend: Bend) -> PlotArea:
        ui, stretch, quantities = stage.ui, bend.stretch, stage.frame.scene.schema.quantities
        name = self._plotted if self._plotted in stretch.free else stretch.free[0]
        units = [display_unit(quantities[each].unit, stage.settings.imperial) for each in stretch.free]
        titles = [
            f"{quantities[q].label}, {u.symbol}".rstrip(", ")
            for q, u in zip(stretch.free, units, strict=True)
        ]
        at = stretch.free.index(name)
        menu, beside = heading.columns(2, 8)
        menu = menu._replace(width=min(menu.width, 190))
        if (chosen := dropdown(ui, "varied", menu, titles, at)) is not None:
            self._plotted = stretch.free[chosen]
        advice = "Drag the path" if beside.width < 190 else "Drag the path between its pins"
        label(ui.canvas, advice, beside, theme.NOTE, "right")
        factor = units[at].factor
        course = stretch.path.coordinates[name]
        reach = _reach(stage, stretch, name)
        limits = ((course.min() - reach) / factor, (course.max() + reach) / factor)
        frame = action_charts.chart_frame(ui.canvas, rect, stretch.t, limits)
        area, pointer = frame.area, ui.input.pointer
        response = ui.interact("path", area, "move", focusable=False)
        if response.pressed and pointer:
            bend.grab(name, float(np.interp(pointer[0], (area.x, area.right), (frame.left, frame.right))))
        if not response.held:
            bend.let_go()
        elif pointer and (response.pressed or ui.drag[1]):
            bend.drag(factor * float(np.interp(pointer[1], (area.y, area.bottom), (frame.top, frame.bottom))))
        action_charts.draw_course(ui.canvas, frame, bend, name, factor)
        return frame

    def _draw_controls(self, stage: Stage, room: Rect) -> None:
        ui, session, bend = stage.ui, stage.frame.session, self._bend
        left, right = (Column(ui, each) for each in room.columns(2, 28))
        since, lasts, timeline = self._first * TICK, self._ticks * TICK, session.timeline
        low, high = timeline.first * TICK, max((timeline.last + 1) * TICK, since)
        moved = slider(left, "stretch from", "From", since, low, high, unit="s", text=f"{since:.2f}")
        sized = slider(right, "stretch lasts", "Lasting", lasts, *_LENGTHS, unit="s", logarithmic=True)
        with self.context.reporting():
            if isinstance(moved, str | float):
                self._choose(session, _ticks_in("the start", moved, low, high + LONGEST_STRETCH), self._ticks)
            if isinstance(sized, str | float):
                self._choose(session, self._first, _ticks_in("the length", sized, 0.05, LONGEST_STRETCH))
        foot = Rect(room.x, left.y, room.width, 30)
        hold = foot._replace(x=foot.right - _HOLD, width=_HOLD)
        present, softest = foot._replace(width=min(foot.width - _HOLD - 16, 260)).columns(2, 8)
        if button(ui, "stretch from now", present, "From now"):
            self._choose(session, session.tick + 1, self._ticks)
        words = "Way down" if bend and bend.stretch.ways_down else "Softest bend"
        tip = "The bend that raises the action least, or lowers it most"
        if button(ui, "softest", softest, words, tip=tip, enabled=bool(bend)) and bend:
            offsets = bend.stretch.softest
            size = 0.6 / max(
                np.abs(each).max() / _reach(stage, bend.stretch, q) for q, each in offsets.items()
            )
            for halvings in range(8):  # until the system can take the path
                if bend.set({q: size / 2**halvings * each for q, each in offsets.items()}, rests_for=2):
                    break
        self._is_held = toggle(Column(ui, hold), "hold the bend", "Hold the bend", self._is_held)


def _stretch_of(snapshot: Session, first: int, ticks: int) -> PinnedStretch:
    """Whatever has not happened yet is played on, as if the player changed nothing."""
    session = snapshot.copy()
    session.seek(first)
    while session.tick < first:
        session.step()
    states, events = [session.state], []
    for _ in range(ticks):
        events += session.step()
        states.append(session.state)
    return session.scene.engine.stretch(np.array(states).T, events)


def _reach(stage: Stage, stretch: PinnedStretch, name: str) -> float:
    """How far beyond its true range a coordinate can be dragged: in proportion to those of its unit."""
    quantities, courses = stage.frame.scene.schema.quantities, stretch.path.coordinates
    alike = [np.ptp(courses[each]) for each in stretch.free if quantities[each].unit == quantities[name].unit]
    is_still = max(alike) <= 1e-9 * np.abs(courses[name]).max()
    return 0.3 if is_still else 0.5 * float(max(alike))


def _ticks_in(name: str, given: float | str, low: float, high: float) -> int:
    seconds = parse_value(given, "s")
    if not (low <= seconds <= high or math.isclose(seconds, low)):
        raise InputError(f"{name} of the stretch must be from {low:g} to {high:g} s, not {seconds:g}")
    return round(seconds * TICKS_PER_SECOND)
