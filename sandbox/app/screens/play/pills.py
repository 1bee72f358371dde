"""The buttons beside a scene's title, which lead on to its challenges, the cloud and the workshop."""

import math

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import stars_in
from sandbox.app.instruments.cloud_picture import SPECTRUM
from sandbox.app.requests import Action
from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label
from sandbox.view.stage import Stage

_ICON, _GAP = 44, 8  # a pill's width without its words, and the gap between two
_COLORS = {Action.CHALLENGES: theme.HERO, Action.CLOUD: theme.POTENTIAL, Action.WORKSHOP: theme.GOAL}
_TIPS = {
    Action.WORKSHOP: "Take it apart and build on it, with its present set-up (O)",
    Action.CHALLENGES: "Challenges, and the stars that you have won (L)",
    Action.CLOUD: "Thousands of copies that start a little apart. Watch them part (C)",
}


def draw_pills(
    stage: Stage,
    context: AppContext,
    room: Rect,
    *,
    is_cloud_on: bool,
    offers_workshop: bool,
    offers_challenges: bool,
) -> None:
    """Each has a shorter wording, for where there is little `room`."""
    scene, wordings = stage.frame.scene, {}
    if offers_challenges:
        stars = "{} of {} stars".format(*stars_in(scene, context))
        wordings[Action.CHALLENGES] = (f"Challenges · {stars}", "Challenges")
    if not scene.schema.abilities.no_cloud and not stage.frame.challenge:
        wordings[Action.CLOUD] = ("Chaos cloud", "Cloud")
    if offers_workshop:
        wordings[Action.WORKSHOP] = ("Open in the workshop", "Workshop")
    whole = sum(stage.canvas.measure(each[0], theme.BUTTON) + _ICON + _GAP for each in wordings.values())
    x = room.x
    for action, (long, short) in wordings.items():
        words = long if whole <= room.width + 24 else short
        pill = room._replace(x=x, width=round(stage.canvas.measure(words, theme.BUTTON)) + _ICON)
        if x > room.x and pill.right > room.right + 24:
            return
        response = stage.ui.interact("challenges" if action is Action.CHALLENGES else action, pill)
        is_lit = response.hovered or (action is Action.CLOUD and is_cloud_on)
        _draw_pill(stage.canvas, pill, words, action, is_lit)
        stage.ui.focus_ring(response, pill, 13)
        stage.ui.tooltip(pill, _TIPS[action])
        if response.clicked:
            context.request(action)
        x = pill.right + _GAP


@stamped
def _draw_pill(canvas: Canvas, pill: Rect, words: str, action: Action, is_lit: bool) -> None:
    color, (x, y) = (_COLORS[action], (pill.x + 17, pill.center[1]))
    canvas.rect(pill, theme.INK.faded(0.35), radius=13)
    canvas.rect(pill, color.faded(0.3 if is_lit else 0.1), Stroke(color.faded(0.5)), 13)
    if action is Action.CHALLENGES:
        shapes.star(canvas, (x, y), 6.5)
    elif action is Action.WORKSHOP:
        draw_icon(canvas, "bar", (x, y), color, 13)
    else:
        for number, speck in enumerate(SPECTRUM):
            turn = math.tau * number / len(SPECTRUM)
            canvas.circle((x + 5 * math.cos(turn), y + 5 * math.sin(turn)), 2, speck)
    label(canvas, words, pill._replace(x=pill.x + 30, width=pill.width - 30), theme.BUTTON)
