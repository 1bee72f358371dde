"""The map of the campaign: a row of cards for each chapter."""

import functools

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Request, Solve
from sandbox.app.screens.campaign.standing import stars_of, tally, waiting
from sandbox.app.screens.cards import ARROWS, draw_tally, next_card
from sandbox.app.screens.toolbar import draw_toolbar
from sandbox.core.keyboard import CTRL
from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui
from sandbox.machines.answers import unanswered
from sandbox.machines.resolve import resolve
from sandbox.play.campaign import chapters, load_puzzle, puzzle_names
from sandbox.view.machine.drawing import MachineDrawing

_MARGIN, _GAP, _RADIUS = 40, 12, 10
_HEADER, _FOOTER, _CHAPTER, _CAPTION = 92, 58, 30, 46  # heights
_HINTS = (
    ("Click", "Play"),
    ("Arrows", "Choose"),
    ("Enter", "Open"),
    (f"{CTRL}+V", "Paste a friend's puzzle"),
)


@functools.cache
def drawing_of(name: str) -> MachineDrawing:
    """That of a puzzle without its answer."""
    return MachineDrawing(resolve(unanswered(load_puzzle(name))))


class CampaignMap:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._names = puzzle_names()
        self._loaded = 0  # one more in each frame, so that the screen comes at once

    @property
    def is_moving(self) -> bool:
        return self._loaded < len(self._names)

    def serve(self, request: Request) -> bool:
        return False

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        self._loaded += self.is_moving
        names, across = self._names, len(chapters()[0].puzzles)
        due = next(iter(waiting(self._context.progress)), names[0])
        for key in inputs.ui.keys:
            if key in ARROWS:
                ui.focus = next_card(names, across, ui.focus, key, due) or ui.focus
            elif key == "enter" and ui.focus is None:
                self._context.request(Solve(due))

    def draw(self, ui: Ui) -> None:
        canvas, bounds, progress = ui.canvas, ui.canvas.bounds, self._context.progress
        canvas.clear(theme.INK)
        canvas.text("Campaign", (_MARGIN, 54), theme.TITLE.sized(30))
        due = waiting(progress)
        line = "Build a machine that does the job. Each puzzle that you solve opens another"
        canvas.text(
            line if due else "Every puzzle is solved. Make your own in the workshop",
            (_MARGIN, 78),
            theme.SUBTITLE,
        )
        draw_tally(canvas, (bounds.right - _MARGIN, 56), *tally(progress), 20)
        height = (bounds.height - _HEADER - _FOOTER) / len(chapters())
        for number, chapter in enumerate(chapters()):
            row = Rect(_MARGIN, _HEADER + number * height, bounds.width - 2 * _MARGIN, height)
            canvas.text(f"{number + 1}   {chapter.title.upper()}", (row.x, row.y + 21), theme.HEADING)
            cards = row._replace(y=row.y + _CHAPTER, height=height - _CHAPTER)
            for name, card in zip(chapter.puzzles, cards.columns(len(chapter.puzzles), _GAP), strict=True):
                self._draw_card(ui, name, Rect(*map(round, card)), name in due)
        footer = Rect(_MARGIN, bounds.bottom - 45, bounds.width - 2 * _MARGIN + 8, 32)
        draw_toolbar(ui, self._context, footer, _HINTS, (Action.GALLERY, Action.MUTE, Action.HELP))

    def close(self) -> None:
        """It has no work in the background."""

    def _draw_card(self, ui: Ui, name: str, card: Rect, is_due: bool) -> None:
        stars, response = stars_of(self._context.progress, name), ui.interact(name, card)
        is_lit, is_open = response.hovered or response.focused, is_due or stars > 0
        if self._names.index(name) < self._loaded:
            version = (is_lit, is_due, stars)
            paint = functools.partial(_paint_card, ui.canvas, name, card, *version)
            ui.canvas.held(("puzzle", name), version, card.inset(-4), paint)
        if response.clicked and is_open:
            self._context.request(Solve(name))
        elif response.clicked:
            self._context.say("Solve any of the open puzzles, and the next one opens")


def _paint_card(canvas: Canvas, name: str, card: Rect, is_lit: bool, is_due: bool, stars: int) -> None:
    machine, is_open = load_puzzle(name), is_due or stars > 0
    picture = card._replace(height=card.height - _CAPTION)
    canvas.rect(card.inset(-4), theme.INK)
    with canvas.clip(card, _RADIUS):
        canvas.rect(card, theme.RAISED if is_lit and is_open else theme.PANEL)
        drawing_of(name).draw_thumbnail(canvas, picture)
        if not is_open:
            canvas.rect(picture, theme.INK.faded(0.72))
            draw_icon(canvas, "lock", picture.center, theme.MUTED, 20)
    words = Rect(card.x + 11, picture.bottom + 5, card.width - 22, 20)
    label(canvas, machine.title, words, theme.VALUE.colored(theme.TEXT if is_open else theme.MUTED))
    label(canvas, machine.tagline, words.moved(0, 17), theme.TICK)
    if is_open:
        canvas.rect(Rect(card.right - 66, card.y + 6, 60, 20), theme.INK.faded(0.75), radius=10)
        for number in range(3):
            shapes.star(canvas, (card.right - 52 + 16 * number, card.y + 16), 6.5, number < stars)
    edge = Stroke(theme.GOAL.faded(0.8), 1.5) if is_due else Stroke(theme.LINE)
    canvas.rect(card, stroke=Stroke(theme.HERO, 2) if is_lit else edge, radius=_RADIUS)
