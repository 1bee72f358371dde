"""A challenge as the player meets it: its score and progress, and the stars that are kept."""

import math
from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import ChallengeMenu
from sandbox.app.screens.play.hud import MARGIN
from sandbox.app.screens.play.playback import Playback
from sandbox.core.challenge import Challenge
from sandbox.core.events import Event
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import progress_bar
from sandbox.media.cues import Cue
from sandbox.play.session import Session
from sandbox.view.look import Figure
from sandbox.view.stage import Stage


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


def score_figure(stage: Stage) -> Figure:
    rules = _rules(stage)
    return Figure(rules.score_label, *rules.score_parts(stage.frame.notes["score"], stage.settings.imperial))


def draw_standing(stage: Stage, *, is_waiting: bool) -> None:
    """The progress along the top of the stage, the time left, and before the start what is at stake."""
    rules, notes, view = _rules(stage), stage.frame.notes, stage.camera.viewport
    bar = Rect(view.x + MARGIN, view.y + 12, view.width - 2 * MARGIN, 4)
    progress_bar(stage.canvas, bar, notes["progress"], theme.GOAL)
    if notes["outcome"] or not math.isfinite(rules.time_limit):
        return
    lines = [f"{math.ceil(rules.time_limit - stage.frame.t)} s left"]
    if is_waiting:
        second, third = (rules.score_text(each, stage.settings.imperial) for each in rules.stars)
        lines = ["The clock starts with your first move", f"Two stars at {second}, three at {third}"]
    for number, words in enumerate(lines):
        style = theme.BUTTON.colored(theme.GOAL) if is_waiting and not number else theme.NOTE
        stage.canvas.text(words, (bar.right + 4, view.y + 96 + 18 * number), style, "right")


def _rules(stage: Stage) -> Challenge:
    assert stage.frame.challenge
    return stage.frame.challenge
