"""A challenge as the player meets it: its score and progress, its outcome, and the stars that are kept."""

import math
from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import ChallengeMenu, draw_stars, open_challenge, stars_in
from sandbox.app.dialogs.chrome import is_confirmed
from sandbox.app.requests import Action
from sandbox.app.screens.play.hud import MARGIN
from sandbox.app.screens.play.playback import Playback
from sandbox.core.challenge import Challenge
from sandbox.core.events import Event
from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label, wrap
from sandbox.graphics.widgets import Column, button, paragraph, progress_bar
from sandbox.media.cues import Cue
from sandbox.play.demonstration import demonstrated, has_demonstration
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.look import Figure
from sandbox.view.stage import Stage

_CARD_WIDTH = 400
_CARD_DELAY = 0.6  # s: the winning moment is seen before the card covers it
_ENTRANCE = 0.25  # s
_VERDICT = theme.TITLE.sized(20)


def open_menu(session: Session, context: AppContext) -> None:
    if session.scene.challenges:
        context.dialog = (
            None if isinstance(context.dialog, ChallengeMenu) else ChallengeMenu(session.scene, context)
        )
    else:
        context.notices.say("This scene has no challenges")


def follow(playback: Playback, events: Sequence[Event], context: AppContext, seconds_ago: float) -> None:
    """Sound an outcome, and keep the score of a win that is the player's own."""
    session = playback.session
    if not session.referee:
        return
    for event in events:
        if event.kind in ("victory", "defeat"):
            context.play_sound(Cue("win" if event.kind == "victory" else "lose", 0.8), seconds_ago)
        if event.kind == "victory" and playback.is_own_run:
            score = session.referee.notes(session.state)["score"]
            context.progress.record_win(session.scene.name, session.referee.challenge.name, score)


def is_over(frame: Frame) -> bool:
    """Whether a challenge's outcome is on show."""
    return bool(frame.challenge and frame.notes["outcome"]) and _card_age(frame) > 0


def score_figure(stage: Stage) -> Figure:
    rules = _rules(stage)
    return Figure(rules.score_label, *rules.score_parts(stage.frame.notes["score"], stage.settings.imperial))


def draw_menu_button(stage: Stage, context: AppContext, room: Rect) -> None:
    scene = stage.frame.scene
    if not scene.challenges:
        return
    count = "{} of {}".format(*stars_in(scene, context))
    words = f"Challenges · {count}" if room.width > 190 else count
    pill = room._replace(width=stage.canvas.measure(words, theme.BUTTON) + 44)
    response = stage.ui.interact("challenges", pill)
    _draw_pill(stage.canvas, pill, words, response.hovered)
    stage.ui.focus_ring(response, pill, 13)
    if response.clicked:
        context.request(Action.CHALLENGES)


@stamped
def _draw_pill(canvas: Canvas, pill: Rect, words: str, lit: bool) -> None:
    canvas.rect(pill, theme.INK.faded(0.35), radius=13)
    canvas.rect(pill, theme.HERO.faded(0.3 if lit else 0.1), Stroke(theme.HERO.faded(0.5)), 13)
    shapes.star(canvas, (pill.x + 17, pill.center[1]), 6.5)
    label(canvas, words, pill._replace(x=pill.x + 30, width=pill.width - 30), theme.BUTTON)


def draw_standing(stage: Stage, context: AppContext, *, is_own_run: bool, has_buttons: bool) -> None:
    """The progress along the top of the stage and, once there is an outcome, its card."""
    rules, notes, view = _rules(stage), stage.frame.notes, stage.camera.viewport
    bar = Rect(view.x + MARGIN, view.y + 12, view.width - 2 * MARGIN, 4)
    progress_bar(stage.canvas, bar, notes["progress"], theme.GOAL)
    if not notes["outcome"] and math.isfinite(rules.time_limit):
        left = f"{math.ceil(rules.time_limit - stage.frame.t)} s left"
        stage.canvas.text(left, (bar.right + 4, view.y + 96), theme.NOTE, "right")
    if is_over(stage.frame):
        arrived = 1 if stage.settings.reduced_motion else min(_card_age(stage.frame) / _ENTRANCE, 1)
        with stage.canvas.opacity(arrived):
            _draw_card(stage, context, 16 * (1 - arrived) ** 2, is_own_run, has_buttons)


def _card_age(frame: Frame) -> float:
    return frame.t - frame.notes["settled_at"] - _CARD_DELAY


def _draw_card(stage: Stage, context: AppContext, drop: float, is_own_run: bool, has_buttons: bool) -> None:
    canvas, rules, notes, view = stage.canvas, _rules(stage), stage.frame.notes, stage.camera.viewport
    is_won = notes["outcome"] > 0
    lines = len(wrap(canvas, rules.lesson, theme.BODY, _CARD_WIDTH - 48))
    height = (130 if is_won else 70) + 19 * lines + (52 if has_buttons else 8)
    card = Rect(view.center[0] - _CARD_WIDTH / 2, view.y + 104 + drop, _CARD_WIDTH, height)
    stage.ui.claim(card)
    canvas.rect(card, theme.PANEL.faded(0.96), Stroke(theme.LINE), 14)
    column = Column(stage.ui, card.inset(24, 18))
    if is_won:
        _draw_win(stage, column, is_unearned=has_buttons and not is_own_run)
    else:
        words = "Time is up" if notes["settled_at"] >= rules.time_limit else rules.defeat
        label(canvas, words, column.row(32, 8), _VERDICT, "center")
    paragraph(column, rules.lesson, theme.BODY)
    if has_buttons:
        _draw_choices(stage, context, column.row(38).inset(0, 2).moved(0, 4), is_won, is_own_run)


def _draw_win(stage: Stage, column: Column, *, is_unearned: bool) -> None:
    canvas, rules, score = stage.canvas, _rules(stage), stage.frame.notes["score"]
    stars, imperial = rules.stars_for(score), stage.settings.imperial
    draw_stars(canvas, column.row(40, 4).center, stars, 17)
    label(canvas, rules.score_text(score, imperial), column.row(28), _VERDICT, "center")
    if is_unearned:
        words = "A replay earns no stars: play from the start to keep them"
    elif stars == 3:
        words = "All three stars"
    else:
        words = f"The next star is at {rules.score_text(rules.stars[stars - 1], imperial)}"
    label(canvas, words, column.row(20, 8), theme.NOTE, "center")


def _draw_choices(stage: Stage, context: AppContext, row: Rect, is_won: bool, is_own_run: bool) -> None:
    """Enter takes the bright one: onward after a win of one's own, and otherwise another try."""
    ui, scene, name = stage.ui, stage.frame.scene, _rules(stage).name
    later = list(scene.challenges)[list(scene.challenges).index(name) + 1 :]
    first, second, third = row.columns(3, 8)
    is_done, is_entered = is_won and is_own_run, is_confirmed(ui) and not context.dialog
    again, onward = "Retry (R)" if is_own_run else "Your turn (R)", "Next" if later else "Free play"
    if button(ui, "retry", first, again, look="plain" if is_done else "primary") or (
        is_entered and not is_done
    ):
        context.request(Action.RESTART)
    if button(ui, "show me", second, "Show me", enabled=has_demonstration(scene, name)):
        context.open(lambda: demonstrated(scene, name))
    if button(ui, "next", third, onward, look="primary" if is_done else "plain") or (is_entered and is_done):
        open_challenge(scene, later[0] if later else None, context)


def _rules(stage: Stage) -> Challenge:
    assert stage.frame.challenge
    return stage.frame.challenge
