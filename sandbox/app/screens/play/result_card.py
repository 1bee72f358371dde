"""The card that gives a challenge's outcome. It rises at the foot of the stage, and the camera makes room."""

from collections.abc import Callable
from typing import NamedTuple

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import draw_stars, open_challenge
from sandbox.app.dialogs.chrome import is_confirmed
from sandbox.app.requests import Action
from sandbox.core.challenge import Challenge
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.text import label, wrap
from sandbox.graphics.widgets import Column, button, paragraph
from sandbox.play.demonstration import demonstrated, has_demonstration
from sandbox.play.frame import Frame
from sandbox.view.stage import Stage

_DELAY, _ENTRANCE = 0.6, 0.35  # s: the winning moment is seen before anything else moves
_WIDEST, _ONE_ROW_FROM = 860, 770  # in a card narrower than the second, the choices have a row of their own
_PADDING, _ROW, _CHOICE = 20, 44, 100
_VERDICT = theme.TITLE.sized(19)


class Choice(NamedTuple):
    key: str
    words: str
    take: Callable[[], None]
    is_enabled: bool = True
    is_bright: bool = False  # Enter takes it


def is_shown(frame: Frame) -> bool:
    return bool(frame.challenge and frame.notes["outcome"]) and _age(frame) > 0


def room_left(canvas: Canvas, frame: Frame, clear: Rect, *, has_buttons: bool, is_calm: bool) -> Rect:
    """What the card leaves of the `clear` part of the stage, for the camera."""
    if not is_shown(frame):
        return clear
    taken = (place(canvas, frame, clear, has_buttons).height + 10) * _arrival(frame, is_calm)
    return clear._replace(height=max(clear.height - taken, clear.height / 3))


def place(canvas: Canvas, frame: Frame, clear: Rect, has_buttons: bool) -> Rect:
    width = min(clear.width + 8, _WIDEST)
    lines = len(wrap(canvas, lesson, theme.BODY, width - 2 * _PADDING)) if (lesson := _lesson(frame)) else 0
    height = 26 + _ROW * (2 if has_buttons and width < _ONE_ROW_FROM else 1) + 19 * lines
    return Rect(clear.center[0] - width / 2, clear.bottom + 4 - height, width, height)


def draw(stage: Stage, context: AppContext, clear: Rect, choices: list[Choice], *, is_own_run: bool) -> None:
    canvas, frame, has_buttons = stage.canvas, stage.frame, bool(choices)
    if not is_shown(frame):
        return
    arrival = _arrival(frame, stage.settings.reduced_motion)
    card = place(canvas, frame, clear, has_buttons).moved(0, 24 * (1 - arrival))
    stage.ui.claim(card)
    with canvas.opacity(arrival):
        canvas.rect(card, theme.PANEL.faded(0.96), Stroke(theme.LINE), 14)
        column = Column(stage.ui, card.inset(_PADDING, 10))
        top = column.row(_ROW, 2)
        width = _CHOICE * len(choices) if card.width >= _ONE_ROW_FROM else 0
        _draw_verdict(stage, top._replace(width=top.width - width), has_buttons and not is_own_run)
        paragraph(column, _lesson(frame), theme.BODY)
        if choices:
            row = top._replace(x=top.right - width, width=width) if width else column.row(_ROW - 4)
            _draw_choices(stage, context, Rect.around(row.center, row.width, 32), choices)


def next_star(rules: Challenge, score: float, imperial: bool) -> str:
    """What a win lacks. A near miss is given by its margin, as the two scores would read alike."""
    if (stars := rules.stars_for(score)) == 3:
        return "All three stars"
    needed = rules.score_text(rules.stars[stars - 1], imperial)
    if needed != rules.score_text(score, imperial):
        return f"The next star is at {needed}"
    margin = rules.score_text(score - rules.stars[stars - 1], imperial)
    return f"{margin if set(margin.split()[0]) & set('123456789') else 'A hair'} off the next star"


def _lesson(frame: Frame) -> str:
    """A defeat that has a remark of its own goes without, which keeps a puzzle's answer back."""
    rules = _rules(frame)
    return "" if frame.notes["outcome"] < 0 and rules.remark(frame.notes) else rules.lesson


def _draw_verdict(stage: Stage, row: Rect, is_unearned: bool) -> None:
    canvas, rules, notes = stage.canvas, _rules(stage.frame), stage.frame.notes
    if notes["outcome"] < 0:
        usual = "Time is up" if notes["settled_at"] >= rules.time_limit else rules.defeat
        label(canvas, rules.remark(notes) or usual, row, _VERDICT)
        return
    score, imperial = notes["score"], stage.settings.imperial
    draw_stars(canvas, (row.x + 49, row.center[1]), rules.stars_for(score), 14)
    words = Rect(row.x + 112, row.y + 1, row.width - 116, 24)
    label(canvas, rules.score_text(score, imperial), words, _VERDICT)
    note = (
        "A replay earns no stars" if is_unearned else rules.remark(notes) or next_star(rules, score, imperial)
    )
    label(canvas, note, words.moved(0, 20), theme.NOTE)


def usual_choices(frame: Frame, context: AppContext, is_own_run: bool) -> list[Choice]:
    """Enter leads onward after a win of one's own, and otherwise to another try."""
    is_onward = frame.notes["outcome"] > 0 and is_own_run
    scene, name = frame.scene, _rules(frame).name
    later = list(scene.challenges)[list(scene.challenges).index(name) + 1 :]
    return [
        Choice(
            "retry",
            "Retry (R)" if is_own_run else "Your turn",
            lambda: context.request(Action.RESTART),
            is_bright=not is_onward,
        ),
        Choice(
            "show me",
            "Show me",
            lambda: context.open(lambda: demonstrated(scene, name)),
            has_demonstration(scene, name),
        ),
        Choice("save clip", "Save clip", lambda: context.request(Action.CLIP)),
        Choice(
            "next",
            "Next" if later else "Free play",
            lambda: open_challenge(scene, later[0] if later else None, context),
            is_bright=is_onward,
        ),
    ]


def _draw_choices(stage: Stage, context: AppContext, row: Rect, choices: list[Choice]) -> None:
    is_entered = is_confirmed(stage.ui) and not context.dialog
    for (key, words, take, is_enabled, is_bright), cell in zip(
        choices, row.columns(len(choices), 8), strict=True
    ):
        is_clicked = button(
            stage.ui, key, cell, words, look="primary" if is_bright else "plain", enabled=is_enabled
        )
        if is_clicked or (is_entered and is_bright):
            take()


def _arrival(frame: Frame, is_calm: bool) -> float:
    """From 0 to 1, easing out."""
    return 1 if is_calm else 1 - (1 - min(_age(frame) / _ENTRANCE, 1)) ** 3


def _age(frame: Frame) -> float:
    return frame.t - frame.notes["settled_at"] - _DELAY


def _rules(frame: Frame) -> Challenge:
    assert frame.challenge
    return frame.challenge
