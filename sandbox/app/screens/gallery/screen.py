"""The first screen: a card for each scene, alive with its own simulation."""

import math
from concurrent.futures import Future
from typing import TYPE_CHECKING

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Request
from sandbox.app.screens.loading import import_engine
from sandbox.app.screens.toolbar import draw_toolbar
from sandbox.background.thread import in_background
from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui, key_hints
from sandbox.play.catalogue import scene_names
from sandbox.play.scene_request import SceneRequest

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.app.screens.gallery.thumbnail import Thumbnail

_MARGIN, _GAP, _RADIUS = 40, 20, 12
_HEADER, _FOOTER, _CAPTION = 112, 62, 62  # heights
_TURNS = 2  # frames from one picture of a card to the next
_HINTS = (
    ("Click", "Play"),
    ("Arrows", "Choose"),
    ("Enter", "Open"),
    ("Ctrl+O", "Open a file"),
    ("H", "Help"),
)


class Gallery:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._names = scene_names()
        self._thumbnails: list[Thumbnail] = []  # of the first scenes: they are loaded in order
        self._loading: Future[Thumbnail] | None = None
        self._columns = 3
        self._frames = 0  # that have been begun

    @property
    def is_moving(self) -> bool:
        return not self._context.settings.reduced_motion or len(self._thumbnails) < len(self._names)

    def serve(self, request: Request) -> bool:
        return False

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        self._load_next()
        self._frames += 1
        self._move_focus(ui, inputs.ui.keys)
        if not self._context.settings.reduced_motion and not self._context.dialog:
            for thumbnail in self._thumbnails:
                thumbnail.advance(seconds)

    def draw(self, ui: Ui) -> None:
        canvas, bounds = ui.canvas, ui.canvas.bounds
        canvas.clear(theme.INK)
        canvas.text("Least Action", (_MARGIN, 62), theme.TITLE.sized(34))
        canvas.text("Pick a toy, and take hold of it", (_MARGIN, 88), theme.SUBTITLE)
        if len(self._thumbnails) == len(self._names):
            earned, possible = map(sum, zip(*(each.stars for each in self._thumbnails), strict=True))
            _draw_tally(canvas, (bounds.right - _MARGIN, 70), earned, possible, 20)
        self._columns = 2 if bounds.height > bounds.width else math.ceil(math.sqrt(1.5 * len(self._names)))
        rows = math.ceil(len(self._names) / self._columns)
        height = (bounds.height - _HEADER - _FOOTER - _GAP * (rows - 1)) / rows
        for number in range(len(self._names)):
            row, column = divmod(number, self._columns)
            strip = Rect(_MARGIN, _HEADER + row * (height + _GAP), bounds.width - 2 * _MARGIN, height)
            self._draw_card(ui, number, Rect(*map(round, strip.columns(self._columns, _GAP)[column])))
        footer = Rect(_MARGIN, bounds.bottom - 47, bounds.width - 2 * _MARGIN + 8, 32)
        draw_toolbar(ui, self._context, footer, _HINTS, (Action.MUTE, Action.HELP))

    def close(self) -> None:
        """The scene that is loading is kept for later, and no other is begun."""

    def _load_next(self) -> None:
        if self._loading and self._loading.done():
            self._thumbnails.append(self._loading.result())
            self._loading = None
        if self._frames and not self._loading and len(self._thumbnails) < len(self._names):
            self._loading = in_background(self._make_next)

    def _make_next(self) -> "Thumbnail":
        import_engine()
        from sandbox.app.screens.gallery.thumbnail import Thumbnail

        return Thumbnail(self._names[len(self._thumbnails)], self._context)

    def _move_focus(self, ui: Ui, keys: tuple[str, ...]) -> None:
        steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        for step in (steps[key] for key in keys if key in steps):
            number = self._names.index(str(ui.focus)) + step if ui.focus in self._names else 0
            if 0 <= number < len(self._names):
                ui.focus = self._names[number]

    def _draw_card(self, ui: Ui, number: int, card: Rect) -> None:
        name = self._names[number]
        response = ui.interact(name, card)
        is_lit = response.hovered or response.focused
        # Every scene at once is more than a frame has time for. So they take turns, but for the lit one.
        turn = self._frames if is_lit else (self._frames + number) // _TURNS
        version = (id(self), turn, is_lit, number < len(self._thumbnails))
        ui.canvas.held(name, version, card.inset(-6), lambda: self._paint_card(ui, number, card, is_lit))
        if response.clicked:
            self._context.open(SceneRequest(name).session)

    def _paint_card(self, ui: Ui, number: int, card: Rect, is_lit: bool) -> None:
        canvas, picture = ui.canvas, card._replace(height=card.height - _CAPTION)
        caption = Rect(card.x, picture.bottom, card.width, _CAPTION)
        if number < len(self._thumbnails):
            thumbnail = self._thumbnails[number]
            _draw_caption(
                canvas,
                caption,
                number,
                is_lit,
                thumbnail.scene.title,
                thumbnail.scene.tagline,
                thumbnail.stars,
            )
            thumbnail.draw(ui, picture)
        else:
            canvas.rect(picture, theme.RAISED if is_lit else theme.PANEL)
            _draw_caption(canvas, caption, number, is_lit, self._names[number].capitalize())
        # A thick outline in the colour of the page rounds the corners, for less than a rounded clip costs.
        canvas.rect(card.inset(-3), stroke=Stroke(theme.INK, 6), radius=_RADIUS + 3)
        canvas.rect(card, stroke=Stroke(theme.HERO, 2) if is_lit else Stroke(theme.LINE), radius=_RADIUS)


@stamped
def _draw_caption(
    canvas: Canvas,
    rect: Rect,
    number: int,
    is_lit: bool,
    title: str,
    tagline: str = "",
    stars: tuple[int, int] | None = None,
) -> None:
    """Until its scene has loaded, a card has only a dim title."""
    words = Rect(rect.x + 48, rect.y + 10, rect.width - 64, 22)
    canvas.rect(rect.inset(0, -1), theme.RAISED if is_lit else theme.PANEL)
    key_hints(canvas, Rect(rect.x + 16, words.y, 40, words.height), [(str(number + 1), "")])
    taken = _draw_tally(canvas, (words.right, words.center[1]), *stars, 13) if stars else 0
    style = theme.VALUE.sized(16).colored(theme.TEXT if stars else theme.MUTED)
    label(canvas, title, words._replace(width=words.width - taken), style)
    label(canvas, tagline, words.moved(0, 21), theme.NOTE)


def _draw_tally(canvas: Canvas, right: Point, earned: int, possible: int, size: float) -> float:
    """A star and a count, ending at `right`. Returns their width."""
    if not possible:
        return 0
    style = theme.TextStyle(size, "semibold", theme.TEXT if earned else theme.MUTED)
    width = canvas.text(f"{earned} of {possible}", (right[0], style.baseline(right[1])), style, "right")
    shapes.star(canvas, (right[0] - width - 0.95 * size, right[1]), 0.56 * size, earned > 0)
    return width + 2 * size
