"""Put energy into the stick, steer it, and take the energy out again."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

from sandbox import TICK, Challenge, Cue, Event, Figure, Frame, Stage, Values, draw

from .look import StickLook, radius_of, size_of, spare_energy
from .physics import scene

theme = draw.theme

HANGING, BELL = -2.98, -3.8  # m: the height of the lower end at rest, and where it rings the bell
RING, RING_RADIUS = (0.0, -2.0), 0.6  # m: where the upper end must be for a lantern to light
LANTERNS = ((1.05, -2.65), (-1.05, -2.65), (1.2, -1.85), (-1.2, -1.85), (0.0, -0.9))
LANTERN_REACH = 0.3  # m
CALM, STAY = 0.1, 2  # the share of the energy that may remain, and for how many seconds


class PushedLook(StickLook):
    """Shows the push of the keys beside the way that the lower end is going."""

    wanted = 1  # the sign of the work that helps

    def draw(self, stage: Stage) -> None:
        super().draw(stage)
        canvas, now, (x, y) = stage.canvas, stage.now, stage.at("lower")
        (across, up), clear = now.point("lower.velocity"), radius_of(stage, "lower") + 6
        if (speed := math.hypot(across, up)) > 0.03:
            with draw.along(canvas, (x, y), (x + across, y - up)):
                draw.arrow(canvas, (clear, 0), (clear + 70 * math.tanh(speed / 1.5), 0))
        if now["push_x"] or now["push_y"]:
            power = now["push_x"] * across + now["push_y"] * up
            color = theme.GOAL if power * self.wanted >= 0 else theme.ERROR
            with draw.along(canvas, (x, y), (x + now["push_x"], y - now["push_y"])):
                for back in (clear + 4, clear + 13, clear + 22):
                    canvas.polyline([(-back - 7, -11), (-back, 0), (-back - 7, 11)], draw.Stroke(color, 2.6))
            words = "adding energy" if power >= 0 else "taking energy"
            canvas.text(words, (x + clear + 34, y - clear - 8), theme.BUTTON.colored(color))


class BellLook(PushedLook):
    hints = (("↑ ↓", "Push the way it is going"),)

    def framing(self, frame: Frame) -> draw.WorldBox:
        return -2.2, BELL - 0.5, 2.2, 0.6

    def draw(self, stage: Stage) -> None:
        canvas, frame, size = stage.canvas, stage.frame, size_of(stage)
        x, y = stage.camera.to_screen((0, BELL))
        y += radius_of(stage, "lower")
        deepest = stage.camera.to_screen((0, HANGING - frame.notes["reach"]))[1] + radius_of(stage, "lower")
        canvas.line((x - 90, y), (x + 90, y), draw.Stroke(theme.GOAL.faded(0.7), 1.3, (4, 6)))
        canvas.text("ring the bell", (x - 100, y + 4), theme.BUTTON.colored(theme.GOAL), "right")
        canvas.line((x - 50, deepest), (x + 50, deepest), draw.Stroke(theme.HERO.faded(0.6), 1.3))
        canvas.text("deepest yet", (x + 100, deepest + 4), theme.NOTE)
        with canvas.transform((x, y), scale=size):
            draw.glow(canvas, (0, 26), 80, theme.GOAL, 0.2)
            draw.rod(canvas, (0, 3), (0, 14), 5, theme.STEEL_LIGHT)
            with canvas.clip(draw.Rect(-32, 0, 64, 38)):
                draw.ball(canvas, (0, 38), 28, theme.GOAL)
            draw.steel_block(canvas, (0, 41), 70, 8)
        super().draw(stage)
        for event in frame.events(1, "victory"):
            stage.flash((x, y), event.t, color=theme.GOAL)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return (Figure("Bounce", *stage.fixed(stage.frame.notes["reach"], "m", 2)),)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        if frame.exact["lower.y"] <= BELL < frame.previous["lower.y"]:
            yield Cue("bell", 0.5)


@scene.challenge
class Resonance(Challenge):
    name = "resonance"
    title = "Resonance"
    goal = "Bounce it down to the bell, with a feeble push"
    lesson = (
        "Held down, this push stretches the spring by 6 cm. Given in time with the bounce, always the way "
        "that the weight is going, it adds 12 cm at every stroke. That is resonance."
    )
    params: ClassVar = {"push": 1.2, "damping": 0.04}
    start: ClassVar = {"r": 1.98, "theta": 0, "phi": 0}
    keys = ("push_y",)
    time_limit = 45
    stars = (14, 10)
    notes = ("reach",)
    look = BellLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["reach"] = max(notes["reach"], HANGING - now["lower.y"])
        notes["score"], notes["progress"] = now["t"], notes["reach"] / (HANGING - BELL)


def _is_in_ring(now: Values) -> bool:
    return math.dist(now.point("upper"), RING) <= RING_RADIUS


class LanternLook(StickLook):
    hints = (("Drag", "Swing it by the upper end"),)

    def framing(self, frame: Frame) -> draw.WorldBox:
        return self.widened((-2.2, -3.4, 2.2, 0.6), frame, ["lower"])

    def draw(self, stage: Stage) -> None:
        canvas, camera, frame = stage.canvas, stage.camera, stage.frame
        (x, y), radius = camera.to_screen(RING), RING_RADIUS * camera.scale
        color = theme.VELOCITY if _is_in_ring(stage.now) else theme.ERROR
        canvas.circle((x, y), radius, color.faded(0.05), draw.Stroke(color.faded(0.6), 1.4, (2, 6)))
        if not _is_in_ring(stage.now):
            canvas.text("back into the ring", (x, y + 4), theme.BUTTON.colored(color), "center")
        for number, place in enumerate(LANTERNS):
            if number == frame.notes["lit"]:
                draw.target(canvas, camera.to_screen(place), LANTERN_REACH * camera.scale)
            with canvas.transform(camera.to_screen(place), scale=size_of(stage)):
                _draw_lantern(canvas, number + 1, is_lit=number < frame.notes["lit"])
        super().draw(stage)
        for event in frame.events(1, "lantern")[-1:]:
            stage.flash(camera.to_screen(LANTERNS[round(frame.notes["lit"]) - 1]), event.t, 36)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return (Figure("Lit", f"{stage.frame.notes['lit']:.0f}", f"of {len(LANTERNS)}"),)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        yield from super().sounds(frame, events)
        if any(event.kind == "lantern" for event in events):
            pentatonic = (1, 9 / 8, 5 / 4, 3 / 2, 5 / 3)
            yield Cue("bell", 0.4, pentatonic[round(frame.notes["lit"]) - 1])


def _draw_lantern(canvas: draw.Canvas, number: int, *, is_lit: bool) -> None:
    paper = theme.SKY[4] if is_lit else theme.LINE
    if is_lit:
        draw.glow(canvas, (0, 0), 70, paper, 0.45)
    shade = draw.RadialGradient((0, 0), 22, (paper.mix(theme.WHITE, 0.7 if is_lit else 0.08), paper))
    rib = draw.Stroke(theme.TIMBER_DARK.faded(0.5) if is_lit else theme.STEEL)
    canvas.line((0, 20), (0, 29), draw.Stroke(paper, 2))
    canvas.ellipse(draw.Rect.around((0, 0), 34, 38), shade, rib)
    canvas.ellipse(draw.Rect.around((0, 0), 21, 38), stroke=rib)
    for y in (-19, 19):
        canvas.rect(draw.Rect.around((0, y), 16, 5), theme.STEEL_DARK, radius=1.5)
    style = draw.TextStyle(15, "bold", theme.TIMBER_DARK if is_lit else theme.TEXT)
    canvas.text(str(number), (0, style.baseline(0)), style, "center")


@scene.challenge
class Lanterns(Challenge):
    name = "lanterns"
    title = "Lanterns"
    goal = "Touch them in order, keeping the upper end in its ring"
    lesson = (
        "A weightless stick can push or pull only along its own length, so you cannot lever the far end up. "
        "You have to give it speed, and let the speed buy the height."
    )
    params: ClassVar = {"gravity": 5, "stiffness": 10, "damping": 0.15}
    start: ClassVar = {"r": 2, "theta": 0, "phi": 0}
    grips = ("upper",)
    time_limit = 60
    stars = (18, 10)
    notes = ("lit",)
    look = LanternLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        for place in LANTERNS[round(notes["lit"]) :][:1]:
            if _is_in_ring(now) and math.dist(now.point("lower"), place) <= LANTERN_REACH:
                notes["lit"] += 1
                events.append(Event(now["t"], "lantern"))
        notes["score"], notes["progress"] = now["t"], notes["lit"] / len(LANTERNS)


class CalmLook(PushedLook):
    hints = (("Arrows", "Push against the blue arrow"),)
    wanted = -1

    def draw(self, stage: Stage) -> None:
        if kept := stage.frame.notes["kept"]:
            draw.target(stage.canvas, stage.at("lower"), radius_of(stage, "lower") + 16, kept / STAY)
        super().draw(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        share = spare_energy(stage.frame.exact) / stage.frame.notes["energy"]
        return (Figure("Energy left", f"{100 * share:.0f}", "%"),)


@scene.challenge
class Calm(Challenge):
    name = "calm"
    title = "Still the night"
    goal = "Take away nine tenths of its energy, with no friction to help"
    lesson = (
        "You need not predict chaos to tame it. Power is force times velocity, so any push against the "
        "motion takes energy out, whatever the stick does next. That is all that friction knows."
    )
    params: ClassVar = {"gravity": 2.5, "stiffness": 5, "stick_length": 1.2, "push": 0.4}
    start: ClassVar = {"r": 2.6, "theta": 1.1, "phi": 2.6}
    keys = ("push_x", "push_y")
    time_limit = 90
    stars = (35, 22)
    notes = ("energy", "kept")
    look = CalmLook

    def prepare(self, now: Values, notes: Values) -> None:
        notes["energy"] = spare_energy(now)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        share = spare_energy(now) / notes["energy"]
        notes["kept"] = notes["kept"] + TICK if share <= CALM else 0
        drained = min(max((1 - share) / (1 - CALM), 0), 1)
        notes["score"], notes["progress"] = now["t"], 0.9 * drained + 0.1 * notes["kept"] / STAY
