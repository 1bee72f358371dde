"""A bead of glowing glass on a polished wire, on a stand in a dark room."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

import numpy as np

from sandbox import Cue, Event, Figure, Frame, InputError, Look, Stage, Values, Voice, draw

from . import glass
from .apparatus import Apparatus, apparatus_of, draw_plinth, draw_room
from .drawn_wire import Floats, wire_from_stroke
from .sketch import Sketch, wants_out
from .transfer import same_energy_start

theme = draw.theme

_AFTERGLOW = 0.8  # s
_GAUGE_CELLS = 26

_BRISK = 8  # m/s


class WireLook(Look):
    """What free play and the challenges share."""

    def framing(self, frame: Frame) -> draw.WorldBox:
        """It is centred on the origin where it can be, so that a wire stays where it was drawn."""
        wire = apparatus_of(frame.now)
        least = min(2 * frame.now["radius"], 1)
        size = max(wire.size, 2 * least)
        across = max(-wire.left, wire.right) + 0.24 * size
        return (
            -across,
            min(wire.floor, -1.2 * least) - 0.09 * size,
            across,
            max(wire.top, least) + 0.12 * size,
        )

    def backdrop(self, stage: Stage) -> None:
        wire, boldness = apparatus_of(stage.now), _boldness(stage)
        draw_room(stage.canvas, stage.camera.viewport)
        wire.show(stage.canvas, stage.camera, boldness, has_stand=True)
        plinth = wire.plinth(stage.camera, boldness)
        draw_plinth(stage.canvas, plinth, stage.camera.viewport)
        _draw_reflection(stage, wire, plinth.bottom)
        if not stage.is_miniature:
            _draw_gauge(stage, plinth.inset(12, 6).moved(0, 1), *self.gauge(stage))

    def gauge(self, stage: Stage) -> tuple[str, float, draw.Color]:
        """What the lights in the plinth show: a name, how many of them are lit from 0 to 1, and a colour."""
        now, wire = stage.now, apparatus_of(stage.now)
        free_fall = math.sqrt(2 * now["gravity"] * (wire.top - wire.bottom))
        return "Speed", now["speed"] / max(1.2 * free_fall, now["result:peak_speed"], 1), theme.VELOCITY

    def trails(self, stage: Stage) -> None:
        """The wire stays lit where the bead has just been."""
        angles = stage.frame.past(_AFTERGLOW, 200)["angle"]
        angles = angles[np.flatnonzero(np.abs(angles - angles[-1]) < math.tau)[0] :]
        angles = np.interp(np.linspace(0, len(angles) - 1, 200), np.arange(len(angles)), angles)
        points, boldness = stage.camera.to_screen(apparatus_of(stage.now).points_at(angles)), _boldness(stage)
        draw.trail(stage.canvas, points, theme.HERO.mix(theme.WHITE, 0.15).faded(1.15), 8 * boldness)

    def draw(self, stage: Stage) -> None:
        wire = apparatus_of(stage.now)
        _draw_reach(stage, wire)
        draw_bead(stage)
        if wire.crossings:
            recent = stage.frame.past(_AFTERGLOW, 50)["angle"]
            for over, under in wire.crossings:
                if _last_near(recent, under) > _last_near(recent, over):
                    wire.show_bridge(stage.canvas, stage.camera, over, _boldness(stage))

    def headline(self, stage: Stage) -> Sequence[Figure]:
        now = stage.frame.exact
        speeds = {"Speed": now["speed"], "Fastest": now["result:peak_speed"]}
        return [Figure(title, *stage.fixed(speed, "m/s", 2)) for title, speed in speeds.items()]

    def least_potential(self, frame: Frame) -> float:
        now = frame.exact
        return now["mass"] * now["gravity"] * float(apparatus_of(now).bottom)

    def voices(self, frame: Frame) -> Iterable[Voice]:
        """The bead on the wire, which sings higher as it goes faster."""
        now = frame.exact
        haste, pan = now["speed"] / _BRISK, 0.5 * math.tanh(now["bead.x"])
        yield Voice("air", haste, pan=pan)
        yield Voice("scrape", 0.3 * haste, 1.5, pan)
        yield Voice("hum", 0.35 * haste, 1.5 + math.tanh(haste), pan)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        """A breath as a push begins, and a soft chime for going over a summit."""
        now, before = frame.exact, frame.previous
        if _is_pushed(now) and not _is_pushed(before):
            yield Cue("whoosh", 0.18, 1.6)
        is_cresting = before["bead.velocity.y"] > 0 >= now["bead.velocity.y"]
        if is_cresting and before["angle_dot"] * now["angle_dot"] > 0 and 0.2 < abs(now["angle_dot"]) < 12:
            yield Cue("bell", 0.12, 1.5)


class BeadLook(WireLook):
    hints: ClassVar = (("Arrows", "Push"), ("Drag", "Pull"), ("Space", "Kick"), ("N", "Draw a wire"))
    invitation = ("bead", "Drag me, or push with the arrows")
    showcase = "figure_eight"

    _sketch: Sketch | None = None  # while the player is drawing

    def press(self, key: str) -> None:
        if key == "n":
            self._toggle_drawing()

    def tune_panel(self, stage: Stage, column: draw.Column) -> None:
        words = "Cancel drawing" if self._sketch else "Draw a wire"
        if draw.button(
            stage.ui, "draw", column.row(34, 8), words, look="plain" if self._sketch else "primary"
        ):
            self._toggle_drawing()

    def draw(self, stage: Stage) -> None:
        super().draw(stage)
        if self._sketch:
            self._draw_sketch(stage, self._sketch)

    def _toggle_drawing(self) -> None:
        self._sketch = None if self._sketch else Sketch()

    def _draw_sketch(self, stage: Stage, sketch: Sketch) -> None:
        canvas, view = stage.canvas, stage.camera.viewport
        canvas.wash(theme.INK.faded(0.78))
        pad = draw.Rect(view.x + 20, view.y + 88, view.width - 40, view.height - 134)
        canvas.rect(pad, stroke=draw.Stroke(theme.STEEL_DARK, 1), radius=12)
        _draw_reach(stage, apparatus_of(stage.now))
        stroke = sketch.follow(stage, pad)
        sketch.show(stage, closed=True)
        if not sketch.points:
            x, y = pad.center
            canvas.text("Hold the button and draw a loop", (x, y), theme.TITLE.sized(20), "center")
            words = "It may cross itself. The bead keeps its energy. Esc cancels."
            canvas.text(words, (x, y + 26), theme.SUBTITLE, "center")
        if wants_out(stage):
            self._sketch = None
        elif stroke is not None:
            try:
                _thread(stage, wire_from_stroke(stroke, stage.frame.exact))
                self._sketch = None
            except InputError as refusal:
                stage.say(str(refusal))


def _thread(stage: Stage, wire: Mapping[str, float | str]) -> None:
    start, is_lifted = same_energy_start(stage.frame.exact, wire)
    stage.start(wire, start)
    if is_lifted:
        stage.say("The bead could not reach that wire, so it has been lifted to the lowest point")


def _boldness(stage: Stage) -> float:
    return 0.6 if stage.is_miniature else 1


def _draw_gauge(stage: Stage, window: draw.Rect, name: str, share: float, color: draw.Color) -> None:
    canvas = stage.canvas
    canvas.rect(window, theme.INK, radius=4)
    taken = 16 + canvas.text(
        name.upper(), (window.x + 8, theme.HEADING.baseline(window.center[1])), theme.HEADING
    )
    lights = draw.Rect(window.x + taken, window.y + 4, window.width - taken - 6, window.height - 8)
    for number, cell in enumerate(lights.columns(_GAUGE_CELLS, 2)):
        canvas.rect(cell, theme.RAISED.mix(color, share * _GAUGE_CELLS - number))


def _is_pushed(now: Values) -> bool:
    return bool(now["push"] and (now["push_x"] or now["push_y"]))


def _last_near(angles: Floats, angle: float) -> int:
    """The index of the latest of `angles` that is near `angle`, or -1."""
    return int(np.flatnonzero(np.cos(angles - angle) > math.cos(0.25)).max(initial=-1))


def draw_bead(stage: Stage) -> None:
    canvas, now, at, boldness = stage.canvas, stage.now, stage.at("bead"), _boldness(stage)
    across, up = apparatus_of(now).slope_at(now["angle"])
    draw.glow(canvas, at, 84 * boldness, theme.HERO, 0.3 + 0.25 * math.tanh(now["speed"] / 5))
    with canvas.transform(at, scale=boldness):
        if _is_pushed(now):
            flicker = 0 if stage.settings.reduced_motion else stage.frame.t
            glass.draw_flare(canvas, (now["push_x"], now["push_y"]), flicker)
        glass.draw_bead(canvas, math.atan2(-up, across))


def _draw_reflection(stage: Stage, wire: Apparatus, table: float) -> None:
    """The bead's light on the table, which is stronger the nearer it comes."""
    nearness = 1 - (stage.now["bead.y"] - wire.bottom) / wire.size
    for width, strength in ((300, 0.1), (130, 0.22)):
        pool = draw.Rect.around((stage.at("bead")[0], table), width * _boldness(stage), 2)
        tones = (theme.HERO.faded(0), theme.HERO.faded(3 * strength * nearness**2), theme.HERO.faded(0))
        stage.canvas.rect(pool.moved(0, 0.5), draw.LinearGradient((pool.x, 0), (pool.right, 0), tones))


def _draw_reach(stage: Stage, wire: Apparatus) -> None:
    """The level at which the bead would run out of speed. A steady side force tilts it."""
    canvas, now, camera = stage.canvas, stage.now, stage.camera
    against = np.array([-now["force_x"], now["mass"] * now["gravity"] - now["force_y"]])
    if not (weight := math.hypot(*against)):
        return
    up = against / weight
    level, heights = up @ now.point("bead") + now["kinetic"] / weight, wire.outline @ up
    along = np.array([up[1], -up[0]])
    extent = wire.outline @ along
    start, end = (
        camera.to_screen(tuple((level * up + side * along).tolist()))
        for side in (extent.min() - 0.08 * wire.size, extent.max() + 0.08 * wire.size)
    )
    color, words = (theme.GOAL, "clears the top") if level > heights.max() else (theme.POTENTIAL, "can reach")
    headroom = math.inf if stage.is_miniature else end[1] - camera.viewport.y - 96
    with canvas.opacity(headroom / 12):  # it fades before it meets the headline
        canvas.line(start, end, draw.Stroke(color.faded(0.75), 1.4, (6, 7), False))
        if not stage.is_miniature:
            canvas.text(words, (end[0] + 8, theme.NOTE.baseline(end[1])), theme.NOTE.colored(color))
