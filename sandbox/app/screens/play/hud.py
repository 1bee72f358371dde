"""The words round the edge of the stage: the title, the headline figures, warnings and key hints."""

import math
from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.requests import Action
from sandbox.app.screens.toolbar import draw_toolbar
from sandbox.core.playable import Playable
from sandbox.graphics import annotations, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import ellipsize, label, wrap
from sandbox.graphics.widgets import Column, button, status_pill
from sandbox.view.look import Figure
from sandbox.view.stage import Stage

MARGIN = 32
_MOST_WARNINGS = 2


def clear_part(viewport: Rect) -> Rect:
    """What the words leave for the scene."""
    return Rect(viewport.x + MARGIN, viewport.y + 84, viewport.width - 2 * MARGIN, viewport.height - 84 - 52)


def draw_heading(stage: Stage, title: str, line: str, figures: Sequence[Figure]) -> Rect:
    """Returns the room that is left beside the title."""
    canvas, view = stage.canvas, stage.camera.viewport
    right = view.right - MARGIN + 4
    for number, figure in enumerate(reversed(figures)):
        if number:
            canvas.rect(Rect(right + 18, view.y + 27, 1, 48), theme.TEXT.faded(0.14))
        color = theme.HERO if number == len(figures) - 1 else theme.TEXT
        right -= 36 + annotations.caption(
            canvas,
            (right, view.y + 28),
            *figure,
            align="right",
            size=34,
            title_color=theme.SUBTITLE.color,
            value_color=color,
        )
    row = Rect(view.x + MARGIN, view.y + 27, right - view.x - MARGIN, 32)
    title = ellipsize(canvas, title, theme.TITLE, row.width)
    lines = wrap(canvas, line, theme.SUBTITLE, max(row.width, 80))[:3]
    taken = canvas.measure(title, theme.TITLE) + 14
    width = max(taken, *(canvas.measure(words, theme.SUBTITLE) for words in lines))
    _draw_title(canvas, Rect(row.x, row.y, width, 34 + 19 * len(lines)), title, lines)
    return Rect(row.x + taken, row.y + 3, row.width - taken, 26)


@stamped
def _draw_title(canvas: Canvas, rect: Rect, title: str, lines: tuple[str, ...]) -> None:
    canvas.text(title, (rect.x, theme.TITLE.baseline(rect.y + 16)), theme.TITLE)
    for number, words in enumerate(lines):
        canvas.text(words, (rect.x, rect.y + 48 + 19 * number), theme.SUBTITLE)


def draw_warnings(stage: Stage, mistakes: Sequence[str], warnings: Sequence[str]) -> float:
    """What is wrong with the scene's file, and then what the scene itself warns of. Returns their foot."""
    view = stage.camera.viewport
    column = Column(stage.ui, Rect(view.x + MARGIN, view.y + 106, min(420, view.width - 2 * MARGIN), 0))
    for mistake in filter(None, mistakes):
        status_pill(column, "error", mistake)
    for message in warnings[:_MOST_WARNINGS]:
        status_pill(column, "warning", message)
    return column.y


def draw_footer(stage: Stage, context: AppContext, hints: Sequence[tuple[str, str]]) -> None:
    view = stage.camera.viewport
    draw_toolbar(
        stage.ui, context, Rect(view.x + MARGIN, view.bottom - 42, view.width - MARGIN - 16, 32), hints
    )


def draw_panel_handle(stage: Stage, context: AppContext, *, is_shown: bool) -> None:
    """A small chevron on the edge of the stage."""
    view, tip = stage.camera.viewport, "Hide the panel (F)" if is_shown else "Show the panel (F)"
    handle = Rect(view.right - 20, view.center[1] - 24, 20, 48)
    if button(stage.ui, Action.PANEL, handle, icon="right" if is_shown else "left", look="quiet", tip=tip):
        context.request(Action.PANEL)


def plain_hints(scene: Playable) -> list[tuple[str, str]]:
    """The controls that a scene's declaration makes use of."""
    caps = {"push": "Arrows", "twist": "Q E", "action": "Space"}
    return [("Drag", "Pull"), *((caps[key], words) for key, words in scene.schema.keys.items())]


def draw_invitation(stage: Stage, point: str, words: str) -> None:
    """On a first visit, a pulsing ring round what to take hold of."""
    canvas, (x, y) = stage.canvas, stage.at(point)
    if stage.ui.wants_pointer((x, y)):  # something lies over it, so it cannot be taken hold of
        return
    pulse = 0.3 if stage.settings.reduced_motion else math.fmod(stage.frame.t / 1.4, 1)
    canvas.circle((x, y), 30, stroke=Stroke(theme.TEXT.faded(0.85), 1.6))
    canvas.circle((x, y), 30 + 20 * pulse, stroke=Stroke(theme.TEXT.faded(0.6 * (1 - pulse)), 1.6))
    width, view = canvas.measure(words, theme.BUTTON) + 24, stage.camera.viewport
    tag = Rect(x + 44 if x + 52 + width < view.right else x - 44 - width, y - 14, width, 28)
    canvas.rect(tag, theme.TEXT, radius=14)
    label(canvas, words, tag, theme.BUTTON.colored(theme.INK), "center")
