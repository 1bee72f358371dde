"""The first screen: a card for each scene, alive with its own simulation, and tabs for the shelves."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Build, Request
from sandbox.app.screens.campaign.standing import tally, waiting
from sandbox.app.screens.cards import ARROWS, draw_tally, next_card
from sandbox.app.screens.gallery.rota import Rota
from sandbox.app.screens.loading import import_engine
from sandbox.app.screens.resuming import open_scene
from sandbox.app.screens.toolbar import draw_toolbar
from sandbox.background.thread import in_background
from sandbox.core.keyboard import CTRL
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui, key_hints, segmented_choice
from sandbox.play.campaign import puzzle_names
from sandbox.play.catalogue import scene_names, shelf_names, textbook_names
from sandbox.play.scene_request import SceneRequest

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.app.screens.gallery.siege_card import SiegeCard
    from sandbox.app.screens.gallery.thumbnail import Thumbnail

_MARGIN, _GAP, _RADIUS = 40, 20, 12
_HEADER, _FOOTER, _CAPTION = 112, 62, 62  # heights
_BRIEF_CAPTION = 40  # with no tagline, on a card that is too low for one
_TABS, _CAMPAIGN, _WORKSHOP, _SIEGE = "gallery tabs", "campaign", "workshop", "siege"
_TITLE_SIZES = (16, 15, 14, 13)  # a card's title takes the largest that fits
_TALLY = 64  # pixels that a star and "0 of 9" take
_LEADERS = {
    _CAMPAIGN: ("Campaign", "Puzzles to solve by building"),
    _WORKSHOP: ("Workshop", "Build anything, and press Space"),
    _SIEGE: ("Siege", "Bring the castles down"),
}
_LEAD = 0.2  # of the room for cards, that those take
_HINTS = (
    ("Click", "Play"),
    ("Arrows", "Choose"),
    ("Enter", "Open"),
    (f"{CTRL}+O", "Open a file"),
    ("H", "Help"),
)


class _Tab(NamedTuple):
    label: str
    invitation: str
    names: tuple[str, ...]
    wide: int  # how many cards go across a window that is wider than it is high


class Gallery:
    """All the toys play at once. On a shelf only the lit card does, as ten would be restless and slow."""

    def __init__(self, context: AppContext, just_left: str = "") -> None:
        """It opens at the tab that has the scene which was `just_left`."""
        self._context = context
        toys, machines = tuple(scene_names()), tuple(shelf_names())
        self._toys = _Tab(
            "Toys", "Pick a toy, and take hold of it", toys, math.ceil(math.sqrt(1.5 * len(toys)))
        )
        self._tabs = (
            self._toys,
            _Tab("Machines", "Pick a machine, and see how it works", machines, 5),
            _Tab(
                "Textbook", "Pick a problem. Its answer is in the Equations tab", tuple(textbook_names()), 4
            ),
        )
        self._tab = next((tab for tab in self._tabs if just_left in tab.names), self._toys)
        self._thumbnails: dict[str, Thumbnail] = {}
        self._loading: tuple[str, Future[Thumbnail]] | None = None
        self._siege: SiegeCard | None = None
        self._loading_siege: Future[SiegeCard] | None = None
        self._wants_siege = False  # its card was clicked, and its menu waits for the trebuchet to load
        self._lit: set[str] = set()  # the cards that are pointed at or chosen
        self._columns = 3
        self._rota = Rota()
        self._seconds = 0.0

    @property
    def is_moving(self) -> bool:
        is_playing = self._tab is self._toys or bool(self._lit)
        return (
            (is_playing and not self._context.settings.reduced_motion)
            or bool(self._missing)
            or self._awaits_siege
        )

    @property
    def _awaits_siege(self) -> bool:
        return self._tab is self._toys and (self._wants_siege or not self._siege)

    @property
    def _missing(self) -> list[str]:
        """The cards of this tab that are still to be loaded."""
        return [name for name in self._tab.names if name not in self._thumbnails]

    def serve(self, request: Request) -> bool:
        return False

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        self._load_next()
        self._update_siege()
        self._rota.begin_frame((*self._toys.names, _WORKSHOP) if self._tab is self._toys else (), self._lit)
        self._move_focus(ui, inputs.ui.keys)
        if not self._context.settings.reduced_motion and not self._context.dialog:
            self._seconds += seconds
            for name in self._thumbnails.keys() & (self._tab.names if self._tab is self._toys else self._lit):
                self._thumbnails[name].advance(seconds)
            if self._siege and _SIEGE in self._lit:
                self._siege.advance(seconds)

    def draw(self, ui: Ui) -> None:
        canvas, bounds = ui.canvas, ui.canvas.bounds
        canvas.clear(theme.INK)
        canvas.text("Least Action", (_MARGIN, 62), theme.TITLE.sized(34))
        self._draw_header(ui)
        names, self._lit = self._tab.names, set()
        self._columns = 2 if bounds.height > bounds.width else self._tab.wide
        rows = math.ceil(len(names) / self._columns)
        room = Rect(_MARGIN, _HEADER, bounds.width - 2 * _MARGIN, bounds.height - _HEADER - _FOOTER)
        if self._tab is self._toys:
            room = self._draw_leaders(ui, room)
        height = (room.height - _GAP * (rows - 1)) / rows
        for number in range(len(names)):
            row, column = divmod(number, self._columns)
            strip = room._replace(y=room.y + row * (height + _GAP), height=height)
            self._draw_card(ui, number, Rect(*map(round, strip.columns(self._columns, _GAP)[column])))
        footer = Rect(_MARGIN, bounds.bottom - 47, bounds.width - 2 * _MARGIN + 8, 32)
        draw_toolbar(ui, self._context, footer, _HINTS, (Action.MUTE, Action.HELP))

    def close(self) -> None:
        """The scene that is loading is kept for later, and no other is begun."""

    def _load_next(self) -> None:
        if self._loading and self._loading[1].done():
            self._thumbnails[self._loading[0]] = self._loading[1].result()
            self._loading = None
        if self._rota.frame and not self._loading and self._missing:
            name = self._missing[0]
            self._loading = name, in_background(lambda: self._make(name))

    def _update_siege(self) -> None:
        """Its card comes last, as it needs the engine of machines too."""
        if not self._awaits_siege or "trebuchet" in self._missing:
            return
        from sandbox.app.screens.gallery.siege_card import SiegeCard, siege_menu

        if self._wants_siege:
            self._context.dialog, self._wants_siege = siege_menu(self._context), False
        if self._missing:
            return
        self._loading_siege = self._loading_siege or in_background(lambda: SiegeCard(self._context))
        if self._loading_siege.done():
            self._siege = self._loading_siege.result()

    def _make(self, name: str) -> "Thumbnail":
        import_engine()
        from sandbox.app.screens.gallery.thumbnail import Thumbnail

        return Thumbnail(name, self._context)

    def _move_focus(self, ui: Ui, keys: tuple[str, ...]) -> None:
        """Up from the top row leads to the tabs."""
        names = self._tab.names
        for key in (key for key in keys if key in ARROWS):
            if ui.focus == _TABS and key != "down":
                continue
            leader = self._leader_towards(ui.focus, key) if self._tab is self._toys else None
            if card := leader or next_card(names, self._columns, ui.focus, key, names[0]):
                ui.focus = card
            elif key == "up":
                ui.focus = _TABS

    def _leader_towards(self, focus: object, key: str) -> str | None:
        """The leading card that an arrow key goes to, if it goes to one."""
        (first, *lower), leaders = self._toys.names[:: self._columns], list(_LEADERS)
        if focus in leaders:
            number = leaders.index(str(focus)) + {"up": -1, "down": 1}.get(key, 0)
            return None if key == "right" or number < 0 else leaders[min(number, len(leaders) - 1)]
        if key == "left":
            return _CAMPAIGN if focus == first else _SIEGE if focus in lower else None
        return None

    def _draw_header(self, ui: Ui) -> None:
        canvas, bounds = ui.canvas, ui.canvas.bounds
        labels = {tab: tab.label for tab in self._tabs}
        tabs = Rect(bounds.right - _MARGIN - 320, 52, 320, 36)
        canvas.rect(tabs.inset(-1), stroke=Stroke(theme.LINE), radius=9)
        self._tab = segmented_choice(ui, _TABS, tabs, labels, self._tab)
        canvas.text(self._tab.invitation, (_MARGIN, 88), theme.SUBTITLE)
        if not self._missing:
            stars = [self._thumbnails[name].stars for name in self._tab.names]
            if self._tab is self._toys:  # the siege's are among the trebuchet's
                stars.append(tally(self._context.progress))
            earned, possible = map(sum, zip(*stars, strict=True))
            draw_tally(canvas, (tabs.x - 28, 70), earned, possible, 20)

    def _draw_leaders(self, ui: Ui, room: Rect) -> Rect:
        """The cards that are not of toys. Returns the room that they leave."""
        count = len(_LEADERS)
        if room.height > room.width:
            strip = room._replace(height=round(_LEAD * room.height))
            rest = room._replace(y=strip.bottom + _GAP, height=room.height - strip.height - _GAP)
            cards = list(strip.columns(count, _GAP))
        else:
            first = room._replace(width=round(_LEAD * room.width), height=(room.height + _GAP) / count - _GAP)
            rest = room._replace(x=first.right + _GAP, width=room.width - first.width - _GAP)
            cards = [first.moved(0, number * (first.height + _GAP)) for number in range(count)]
        for name, card in zip(_LEADERS, cards, strict=True):
            self._draw_leader(ui, name, Rect(*map(round, card)))
        return rest

    def _draw_leader(self, ui: Ui, name: str, card: Rect) -> None:
        response = ui.interact(name, card)
        is_lit = response.hovered or response.focused
        if is_lit:
            self._lit.add(name)
        is_ready = bool(self._siege if name == _SIEGE else self._thumbnails)
        paint = partial(self._paint_leader, ui, name, card, is_lit, is_ready)
        self._show(ui.canvas, name, card, (is_lit, is_ready), paint)
        if response.clicked and name == _SIEGE:
            self._wants_siege = True
        elif response.clicked:
            self._context.request(Action.CAMPAIGN if name == _CAMPAIGN else Build())

    def _paint_leader(self, ui: Ui, name: str, card: Rect, is_lit: bool, is_ready: bool) -> None:
        """Once it `is_ready`, what its picture needs has been imported in the background."""
        canvas, progress, (title, tagline) = ui.canvas, self._context.progress, _LEADERS[name]
        is_low = card.height < 2.2 * _CAPTION
        picture = card._replace(height=card.height - (_BRIEF_CAPTION if is_low else _CAPTION))
        caption = Rect(card.x, picture.bottom, card.width, card.height - picture.height)
        stars = {
            _CAMPAIGN: tally(progress),
            _WORKSHOP: (0, 0),
            _SIEGE: self._siege.stars if self._siege else None,
        }
        _draw_caption(canvas, caption, "", is_lit, title, "" if is_low else tagline, stars[name])
        if not is_ready:
            canvas.rect(picture, theme.RAISED if is_lit else theme.PANEL)
        elif name == _CAMPAIGN:
            from sandbox.app.screens.campaign.screen import drawing_of

            drawing_of((waiting(progress) or puzzle_names())[0]).draw_thumbnail(canvas, picture)
        elif name == _WORKSHOP:
            from sandbox.app.screens.gallery.workshop_card import FINISHED, draw_building

            draw_building(canvas, picture, FINISHED + self._seconds)
        elif self._siege:
            self._siege.draw(ui, picture)
        _draw_outline(canvas, card, is_lit)

    def _draw_card(self, ui: Ui, number: int, card: Rect) -> None:
        name = self._tab.names[number]
        response = ui.interact(name, card)
        is_lit = response.hovered or response.focused
        paint = partial(self._paint_card, ui, number, card, is_lit)
        self._show(ui.canvas, name, card, (is_lit, name in self._thumbnails), paint)
        if is_lit:
            self._lit.add(name)
        if response.clicked:
            open_scene(self._context, SceneRequest(name))

    def _show(self, canvas: Canvas, name: str, card: Rect, state: object, paint: Callable[[], None]) -> None:
        """A card's last picture, unless its turn has come or its state is new."""
        version = (id(self), self._rota.turn_of(name), state)
        canvas.held(name, version, card.inset(-6), partial(self._rota.paint, name, paint))

    def _paint_card(self, ui: Ui, number: int, card: Rect, is_lit: bool) -> None:
        canvas, picture = ui.canvas, card._replace(height=card.height - _CAPTION)
        caption = Rect(card.x, picture.bottom, card.width, _CAPTION)
        name, key = self._tab.names[number], str(number + 1) if self._tab is self._toys else ""
        if thumbnail := self._thumbnails.get(name):
            scene = thumbnail.scene
            _draw_caption(canvas, caption, key, is_lit, scene.title, scene.tagline, thumbnail.stars)
            thumbnail.draw(ui, picture)
        else:
            canvas.rect(picture, theme.RAISED if is_lit else theme.PANEL)
            _draw_caption(canvas, caption, key, is_lit, in_words(name))
        _draw_outline(canvas, card, is_lit)


def _draw_outline(canvas: Canvas, card: Rect, is_lit: bool) -> None:
    """A thick line in the colour of the page rounds the corners, for less than a rounded clip costs."""
    canvas.rect(card.inset(-3), stroke=Stroke(theme.INK, 6), radius=_RADIUS + 3)
    canvas.rect(card, stroke=Stroke(theme.HERO, 2) if is_lit else Stroke(theme.LINE), radius=_RADIUS)


@stamped
def _draw_caption(
    canvas: Canvas,
    rect: Rect,
    key: str,
    is_lit: bool,
    title: str,
    tagline: str = "",
    stars: tuple[int, int] | None = None,
) -> None:
    """Until its scene has loaded, a card has only a dim title."""
    indent = 48 if key else 14
    words = Rect(rect.x + indent, rect.y + 10, rect.width - indent - 14, 22)
    canvas.rect(rect.inset(0, -1), theme.RAISED if is_lit else theme.PANEL)
    if key:
        key_hints(canvas, Rect(rect.x + 16, words.y, 40, words.height), [(key, "")])
    style = theme.VALUE.colored(theme.TEXT if stars else theme.MUTED)
    is_brief = canvas.measure(title, style.sized(_TITLE_SIZES[-1])) > words.width - _TALLY
    taken = draw_tally(canvas, (words.right, words.center[1]), *stars, 13, is_brief=is_brief) if stars else 0
    room = words._replace(width=words.width - taken)
    sizes = (size for size in _TITLE_SIZES if canvas.measure(title, style.sized(size)) <= room.width)
    label(canvas, title, room, style.sized(next(sizes, _TITLE_SIZES[-1])))
    left = rect.x + min(indent, 16)  # under the key too
    label(canvas, tagline, Rect(left, words.y + 22, rect.right - 10 - left, words.height), theme.NOTE)
