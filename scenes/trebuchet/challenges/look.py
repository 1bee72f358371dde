"""What the challenges add to the picture: the target, the shots that are left, and the designer's gauges."""

from collections.abc import Sequence
from typing import ClassVar, TypeAlias, TypeVar

import numpy as np

from sandbox import Figure, Frame, Stage, draw

from ..look import TrebuchetLook, aids, camera
from ..look.shots import COCKED, FLYING, THROWING, Throw, ground_of, is_over
from .rules import DesignTrial, TargetPractice, Volley

Rules = TypeVar("Rules", bound=Volley)
WorldBox: TypeAlias = draw.WorldBox  # inside a look, `draw` is a method
Column: TypeAlias = draw.Column

_theme = draw.theme
_CREAM, _RED, _DOT = map(draw.Color.from_hex, ("FBE9CF", "E85D62", "FFE2B0"))
_MARGIN = 28  # pixels from the right of the stage
_DOTS = 14  # in the start of an arc


def rules_of(frame: Frame, kind: type[Rules]) -> Rules:
    assert isinstance(frame.challenge, kind)
    return frame.challenge


class VolleyLook(TrebuchetLook):
    hints = (("Space", "Fire, then reload"), ("Wheel", "Zoom"))

    def draw(self, stage: Stage) -> None:
        self.draw_goal(stage)
        super().draw(stage)
        if not stage.is_miniature:
            _draw_pips(stage, self.has_come_to_rest(stage.frame))

    def has_come_to_rest(self, frame: Frame) -> bool:
        """Whether there is no more to see of the present shot."""
        return is_over(frame.exact)

    def draw_goal(self, stage: Stage) -> None:
        """It stands behind the shot."""

    def holding(self, frame: Frame, right: float, height: float) -> WorldBox:
        """The scene's own view, but never so close as to lose a place `right` of the axle."""
        box, ground = super().view(frame), ground_of(frame.now)
        home = camera.standing_on(ground, camera.close_view(frame.now)[0], right, ground + height)
        return camera.standing_on(ground, min(home[0], box[0]), max(home[2], box[2]), max(home[3], box[3]))


class BlindLook(VolleyLook):
    """Only the start of the flight is shown ahead of time."""

    foresight: ClassVar[float] = 0.3  # a share of the flight's time

    def draw_arc(self, stage: Stage) -> None:
        throw = self.prediction(stage.frame)
        if throw and len(throw.flight) and stage.now.phase in (COCKED, THROWING):
            shares, path = np.linspace(0, 1, len(throw.flight)), stage.camera.to_screen(throw.flight)
            for dot in range(1, _DOTS + 1):
                x, y = (float(np.interp(self.foresight * dot / _DOTS, shares, axis)) for axis in path.T)
                stage.canvas.circle((x, y), 2.2, _DOT.faded(1 - (dot / (_DOTS + 1)) ** 3))

    def draw_aids(self, stage: Stage) -> None:
        throw = None if stage.now["release.count"] else self.prediction(stage.frame)
        released = throw.end if throw else stage.now
        if released["release.count"] and released["release.x"] > stage.camera.visible[0]:
            aids.draw_release(stage, released)

    def warnings(self, frame: Frame) -> Sequence[str]:
        """The pin is a builder's concern, and here there is none to set."""
        of_pin = self.scene.warnings_in(frame.exact).get("no_pin_angle")
        return [each for each in super().warnings(frame) if each != of_pin]

    def draw_outlook(self, stage: Stage) -> None:
        """It would give the range away."""

    def measure_panel(self, stage: Stage, column: Column) -> None:
        """Only the shots that have been made."""
        self.draw_measures(stage, column, foresees=False)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        now = stage.frame.exact
        if now.phase == FLYING:
            return [Figure("Distance", *stage.parts(now["shot.x"], "m"))]
        return super().headline(stage) if is_over(now) else [Figure("Range", "–")]


def _draw_pips(stage: Stage, is_at_rest: bool) -> None:
    """A cross for each shot that is spent, a disc for the one in hand, and a ring for each to come."""
    canvas, view, now = stage.canvas, stage.camera.viewport, stage.frame.exact
    shots, fired = rules_of(stage.frame, Volley).shots, int(stage.frame.notes["fired"])
    present = fired + (now.phase == COCKED)
    y = view.y + (122 if now["wind_speed"] else 98)  # under the wind's arrow
    first = view.right - _MARGIN - 7 - 21 * (shots - 1)
    for number in range(1, shots + 1):
        x = first + 21 * (number - 1)
        if number == present:
            canvas.circle((x, y), 7, _theme.HERO)
        elif number > present:
            canvas.circle((x, y), 6.3, stroke=draw.Stroke(_theme.TEXT.faded(0.7), 1.4))
        else:
            for side in (-4, 4):
                canvas.line((x - 4, y - side), (x + 4, y + side), draw.Stroke(_theme.MUTED, 1.8))
    words = f"SHOT {present} OF {shots}" if present <= shots else "NO SHOTS LEFT"
    if is_at_rest and fired < shots and not stage.frame.notes["outcome"]:
        words = "SPACE RELOADS"
    style = _theme.HEADING.colored(_theme.SUBTITLE.color)
    canvas.text(words, (first - 18, style.baseline(y)), style, "right")


def _draw_zone(stage: Stage, near: float, far: float) -> None:
    """A stretch of ground on which to land."""
    (left, y), (right, _) = (stage.camera.to_screen((x, ground_of(stage.now))) for x in (near, far))
    light = draw.LinearGradient((0, y - 48), (0, y), (_theme.GOAL.faded(0), _theme.GOAL.faded(0.28)))
    stage.canvas.rect(draw.Rect(left, y - 48, right - left, 48), light)
    stage.canvas.line((left, y), (right, y), draw.Stroke(_theme.GOAL, 3))


def _draw_flag(canvas: draw.Canvas, x: float, foot: float, top: float) -> None:
    canvas.line((x, foot), (x, top), draw.Stroke(_CREAM, 1.6))
    cloth = [(0, 0), (9, 1), (17, 6), (28, 8), (18, 13), (9, 13), (0, 17)]
    canvas.polygon([(x + across, top + down) for across, down in cloth], _theme.GOAL)


class TargetLook(BlindLook):
    """The target must be found by trial."""

    def view(self, frame: Frame) -> WorldBox:
        return self.holding(frame, 1.12 * rules_of(frame, TargetPractice).target, 0)

    def draw_goal(self, stage: Stage) -> None:
        canvas, rules = stage.canvas, rules_of(stage.frame, TargetPractice)
        _draw_zone(stage, rules.target - rules.tolerance, rules.target + rules.tolerance)
        foot = stage.camera.to_screen((rules.target, ground_of(stage.now)))
        with canvas.transform(foot, scale=max(rules.tolerance * stage.camera.scale / 34, 0.5)):
            for side in (-1, 1):
                draw.beam(canvas, (6 * side, -34), (17 * side, -1), 5)
            _draw_flag(canvas, 0, -70, -106)
            canvas.circle((0, -50), 25, _theme.INK)
            for ring, radius in enumerate((24, 18.5, 12.5, 6.5)):
                canvas.circle((0, -50), radius, _RED if ring % 2 else _CREAM)

    def landmarks(self, stage: Stage) -> list[tuple[float, str, draw.Color]]:
        target = rules_of(stage.frame, TargetPractice).target
        return [(target, stage.text(target, "m"), _theme.GOAL), *super().landmarks(stage)]


class TrialLook(VolleyLook):
    def view(self, frame: Frame) -> WorldBox:
        """With room for the arrow of the release under the goal."""
        reach = frame.now["long_arm_length"] + frame.now["sling_length"]
        return self.holding(frame, 2 * reach, 1.3 * reach - ground_of(frame.now))

    def draw_goal(self, stage: Stage) -> None:
        target = rules_of(stage.frame, DesignTrial).target
        x, y = stage.camera.to_screen((target, ground_of(stage.now)))
        if x < stage.camera.viewport.right:
            _draw_zone(stage, target, stage.camera.visible[2])
            _draw_flag(stage.canvas, x, y, y - 64)

    def landmarks(self, stage: Stage) -> list[tuple[float, str, draw.Color]]:
        target = rules_of(stage.frame, DesignTrial).target
        return [(target, stage.text(target, "m"), _theme.GOAL), *super().landmarks(stage)]

    def draw_overview(self, stage: Stage, throw: Throw) -> bool:
        """Whether the machine will pass."""
        rules, card = rules_of(stage.frame, DesignTrial), aids.draw_card(stage)
        reach, load = throw.end["landing.x"], throw.end["result:peak_axle_load"]
        column = draw.Column(stage.ui, card.inset(14, 10))
        draw.heading(column, "The test", "predicted")
        _gauge(stage, column, "Range", reach, rules.target, "m", is_met=reach >= rules.target)
        _gauge(stage, column, "Load", load, rules.limit, "N", is_met=load <= rules.limit)
        return True


def _gauge(
    stage: Stage, column: draw.Column, title: str, value: float, mark: float, unit: str, *, is_met: bool
) -> None:
    """A bar with a mark at its middle."""
    bound = "at least" if (value >= mark) == is_met else "at most"
    draw.key_value(column, f"{title}, {bound} {stage.text(mark, unit)}", stage.text(value, unit))
    bar = column.row(6, 12)
    filled = bar._replace(width=bar.width * min(max(value / mark / 2, 0), 1))
    stage.canvas.rect(bar, _theme.LINE, radius=3)
    stage.canvas.rect(filled, _theme.GOAL if is_met else _theme.ERROR, radius=3)
    stage.canvas.rect(draw.Rect.around(bar.center, 2, 12), _theme.TEXT)
