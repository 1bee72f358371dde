"""The marks and gauges of the challenges."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from sandbox import Cue, Event, Figure, Frame, Stage, draw

from .framing import view_of
from .impacts import outward
from .look import JackLook
from .rules import CALM, FLIGHT, GROUND, PENALTY, TUNE, is_grounded
from .toy import box_size, from_box, light_wall, on_screen

theme = draw.theme
_PITCHES = {1: 1, 2: 5 / 4, 3: 3 / 2, 4: 2}  # a major chord
_RING = 0.8  # s


class _ChallengeLook(JackLook):
    hints: ClassVar[Sequence[tuple[str, str]]] = (("Drag", "Hold the box"), ("Arrows", "Push"))

    def framing(self, frame: Frame) -> draw.WorldBox:
        return view_of(frame, room=1.4)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return ()


class BellsLook(_ChallengeLook):
    def draw(self, stage: Stage) -> None:
        super().draw(stage)
        rung, (half, wall) = round(stage.frame.notes["rung"]), box_size(stage)
        away = (half + wall + 22) / stage.camera.scale
        badges = {n: on_screen(stage, from_box(stage.now, outward(n) * away)) for n in _PITCHES}
        for number, at in badges.items():
            if is_next := number in TUNE[rung : rung + 1]:
                light_wall(stage, number, theme.GOAL.faded(0.75))
            _badge(stage, at, 15, number, is_next)
        for event in stage.frame.events(_RING):
            if event.kind in ("bell", "wrong_wall") and (struck := _wall_of(event)):
                _draw_ring(stage, event, struck, badges[struck])
        _draw_tune(stage, rung)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        yield from super().sounds(frame, events)
        for event in events:
            if event.kind == "bell" and (wall := _wall_of(event)):
                yield Cue("bell", 0.9, _PITCHES[wall], 0.6 * outward(wall).real)
            elif event.kind == "wrong_wall":
                yield Cue("thud", 0.7)


class CatchLook(_ChallengeLook):
    def draw(self, stage: Stage) -> None:
        super().draw(stage)
        share = stage.frame.notes["liveliness"]
        _gauge(stage, "Energy", f"{share:.0%}", share, share < CALM, [(CALM, "at rest")])
        now = stage.now
        gap = now["jack_y"] - now["box_y"] + now["box_side"] / 2
        if share >= CALM and now["jack_y_dot"] < 0 and gap < 0.45 * now["box_side"]:
            (x, y), (half, wall) = stage.at("box"), box_size(stage)
            light_wall(stage, 3, theme.GOAL.faded(0.7))
            draw.arrow(
                stage.canvas, (x, y + half + wall + 6), (x, y + half + wall + 40), theme.GOAL, "give way"
            )


class FloatLook(_ChallengeLook):
    def framing(self, frame: Frame) -> draw.WorldBox:
        """From the ground up, with room for a toss. It rises only for a box that would leave it."""
        x, y = frame.now.point("box")
        x, y = x - min(max(x, -3), 3), y - min(max(y, GROUND), 4.2)
        return x - 3, y + GROUND - 0.1, x + 3, y + 3.8

    def draw(self, stage: Stage) -> None:
        notes = stage.frame.notes
        _draw_ground(stage, is_too_low=is_grounded(stage.now) and not notes["outcome"])
        if notes["flown"] and stage.now["jack_y_dot"] > 0.2:
            _draw_apex(stage)
        super().draw(stage)
        flown = FLIGHT if notes["outcome"] else notes["flown"]
        best = [(notes["longest"] / FLIGHT, "longest")] if flown < notes["longest"] < FLIGHT else []
        _gauge(stage, "Afloat", f"{flown:.1f} s", flown / FLIGHT, True, best)


def _draw_ground(stage: Stage, *, is_too_low: bool) -> None:
    view, y = stage.camera.viewport, stage.camera.to_screen((0, GROUND))[1]
    color = theme.ERROR if is_too_low else theme.MUTED
    stage.canvas.line((view.x + 32, y), (view.right - 32, y), draw.Stroke(color.faded(0.7), 1.5, (7, 7)))
    words = "Too low to count" if is_too_low else "Stay above this line"
    stage.canvas.text(words, (view.x + 32, y - 8), theme.NOTE.colored(color))


def _draw_apex(stage: Stage) -> None:
    """How high the jack will go, if nothing stops it."""
    now, (half, wall) = stage.now, box_size(stage)
    x, y = stage.camera.to_screen(
        (now["box_x"], now["jack_y"] + now["jack_y_dot"] ** 2 / (2 * now["gravity"]))
    )
    reach = half + wall + 16
    stage.canvas.line((x - reach, y), (x + reach, y), draw.Stroke(theme.HERO.faded(0.6), 1.5, (4, 6)))
    stage.canvas.text("top of its flight", (x - reach - 8, theme.NOTE.baseline(y)), theme.NOTE, "right")


def _draw_ring(stage: Stage, event: Event, wall: int, at: draw.Point) -> None:
    life = min(max(1 - (stage.frame.t - event.t) / _RING, 0), 1)
    if event.kind == "wrong_wall":
        light_wall(stage, wall, theme.ERROR.faded(0.8 * life))
        way = -1 if wall == 4 else 1
        style = theme.VALUE.sized(16).colored(theme.ERROR.faded(min(2 * life, 1)))
        stage.canvas.text(f"+{PENALTY} s", (at[0] + 42 * way, style.baseline(at[1])), style, "center")
    else:
        spread = 0.3 if stage.settings.reduced_motion else 1 - life**2
        for reach in (16, 34):
            stage.canvas.circle(at, 15 + reach * spread, stroke=draw.Stroke(theme.GOAL.faded(life), 2))


def _draw_tune(stage: Stage, rung: int) -> None:
    """The walls to ring, from the top down. Those that have rung are struck through."""
    view = stage.camera.viewport
    for place, number in enumerate(TUNE):
        x, y = view.x + 46, view.center[1] + 16 + 32 * (place - len(TUNE) // 2)
        with stage.canvas.opacity(0.4 if place < rung else 1):
            _badge(stage, (x, y), 13, number, place == rung)
        if place < rung:
            stage.canvas.polyline([(x + 20, y), (x + 24, y + 4), (x + 31, y - 4)], draw.Stroke(theme.GOAL, 2))


def _wall_of(event: Event) -> int:
    """0 if a replay's event names none."""
    return next((wall for wall in _PITCHES if wall == event.data.get("wall")), 0)


def _badge(stage: Stage, at: draw.Point, radius: float, number: int, is_next: bool) -> None:
    """The wall to ring next is solid, and the others are hollow."""
    stage.canvas.circle(
        at,
        radius,
        theme.GOAL if is_next else theme.PANEL,
        draw.Stroke(theme.GOAL if is_next else theme.STEEL, 1.5),
    )
    style = draw.TextStyle(radius + 1, "bold", theme.INK if is_next else theme.TEXT)
    stage.canvas.text(str(number), (at[0], style.baseline(at[1])), style, "center")


def _gauge(
    stage: Stage, title: str, value: str, share: float, is_good: bool, marks: Sequence[tuple[float, str]]
) -> None:
    """An upright bar at the left of the stage, with named marks at shares of its height."""
    canvas, view, color = stage.canvas, stage.camera.viewport, theme.GOAL if is_good else theme.HERO
    bar = draw.Rect(view.x + 32, view.center[1] - 0.1 * view.height, 14, 0.36 * view.height)
    draw.caption(canvas, (bar.x, bar.y - 54), title, value, title_color=theme.MUTED, value_color=color)
    canvas.rect(bar, theme.LINE, radius=4)
    filled = bar.height * min(max(share, 0), 1)
    canvas.rect(draw.Rect(bar.x, bar.bottom - filled, bar.width, filled), color, radius=4)
    for mark, words in marks:
        y = bar.bottom - mark * bar.height
        canvas.line((bar.x - 3, y), (bar.right + 5, y), draw.Stroke(theme.TEXT, 1.5))
        canvas.text(words, (bar.right + 11, theme.NOTE.baseline(y)), theme.NOTE)
