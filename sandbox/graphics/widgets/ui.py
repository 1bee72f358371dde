"""What the widgets remember between frames, and how input finds the one that it is meant for."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.text import wrap
from sandbox.graphics.widgets.editor import Editor

Cursor = Literal["arrow", "hand", "text", "move", "draw"]


@dataclass(frozen=True)
class Input:
    """What happened since the last frame.

    `keys` holds presses and repeats, of which these count: tab, enter, escape, left, right, up, down,
    home, end, backspace, delete.
    """

    pointer: Point | None = None  # logical pixels; None when it is outside the window
    pressed: bool = False
    released: bool = False
    down: bool = False  # the main button, at the end of the frame
    wheel: float = 0.0  # notches, positive away from the player
    text: str = ""
    keys: tuple[str, ...] = ()
    shift: bool = False


class Response(NamedTuple):
    hovered: bool = False
    pressed: bool = False  # the button went down on it in this frame
    held: bool = False  # from the press to the release, both included, wherever the pointer goes
    clicked: bool = False  # released over it, or Enter while it has the focus
    focused: bool = False
    keys: tuple[str, ...] = ()  # empty unless it has the focus

    @property
    def steps(self) -> int:
        """Presses of right and up, less those of left and down."""
        count = self.keys.count
        return count("right") + count("up") - count("left") - count("down")


class Widget(NamedTuple):
    key: Hashable
    rect: Rect
    is_focusable: bool


@dataclass(frozen=True, eq=False)
class Still:
    """What drawing some widgets did to the `Ui`, so that it can be done again without them."""

    version: Hashable
    area: Rect
    pointer: Point | None  # if it was over the area
    cursor: Cursor
    widgets: list[Widget]
    claimed: list[Rect]
    overlays: list[Callable[[], None]]


class Ui:
    """The state of one window's widgets. Each widget has a key that is its own and stays the same."""

    canvas: Canvas

    def __init__(self) -> None:
        self.input = Input()
        self.cursor: Cursor = "arrow"
        self.focus: Hashable | None = None
        self.editor: Editor | None = None
        self.popup: Hashable | None = None  # the widget whose list is open
        self.highlighted = 0  # the row of that list that Enter would choose
        self.scroll: dict[Hashable, float] = {}
        self.drag: Point = (0, 0)  # how far the pointer moved in this frame
        self.newly_focused: Rect | None = None
        self.digits_go_to: Hashable | None = None  # a widget that would begin a number, if it has the focus
        self.stills: dict[Hashable, Still] = {}
        self.widgets: list[Widget] = []  # of this frame
        self._active: Hashable | None = None
        self._focus_before: Hashable | None = None  # this frame
        self._focus_moved = False
        self._pointer_is_elsewhere = False
        self._inert = False
        self._view = Rect(0, 0, 0, 0)
        self._claimed: list[Rect] = []
        self._overlays: list[Callable[[], None]] = []

    @property
    def wants_keyboard(self) -> bool:
        """Whether arrows, Enter and Esc belong to a widget. Ask before the frame that gets them."""
        return self.focus is not None or self.popup is not None or self.typing

    @property
    def wants_digits(self) -> bool:
        """Whether a digit belongs to a widget."""
        return self.popup is not None or (self.focus is not None and self.focus == self.digits_go_to)

    @property
    def typing(self) -> bool:
        """Whether every key belongs to a widget."""
        return self.editor is not None

    def wants_pointer(self, point: Point | None) -> bool:
        """Whether a press or the wheel at `point` belongs to the widgets, as they were last drawn."""
        if self._active is not None or self.popup is not None:
            return True
        return point is not None and any(rect.contains(point) for rect in self._claimed)

    @contextmanager
    def frame(self, canvas: Canvas, events: Input | None = None) -> Iterator[None]:
        """Call the widgets inside this block. With no `events` they are only drawn."""
        self._begin(canvas, events or Input())
        yield
        for draw in self._overlays:
            draw()
        self._end()

    def let_go(self) -> None:
        """Drop the drag, the focus, any open list and any half-typed text."""
        self._active = self.focus = self.popup = self.editor = None

    def keep_focus(self) -> None:
        """For a widget that stands in for a key: a press on it leaves the focus where it was."""
        self.focus = self._focus_before

    def interact(
        self, key: Hashable, rect: Rect, cursor: Cursor = "hand", focusable: bool = True
    ) -> Response:
        """Make `rect` respond to the pointer and, if `focusable`, to the keyboard."""
        if self._inert:
            return Response()
        self.widgets.append(Widget(key, rect, focusable))
        self.claim(rect)
        hovered = self.is_over(rect) and (self._active is None or self._active == key)
        pressed = hovered and self.input.pressed
        if pressed:
            self._active = key
        held, focused = self._active == key, self.focus == key
        if hovered or held:
            self.cursor = cursor
        if focused and self._focus_moved:
            self.newly_focused = rect
        keys = self.input.keys if focused else ()
        clicked = (held and hovered and self.input.released) or "enter" in keys
        return Response(hovered, pressed, held, clicked, focused, keys)

    def claim(self, rect: Rect) -> None:
        """Keep the pointer from reaching the stage through `rect`."""
        self._claimed.append(rect.intersection(self._view))

    def is_over(self, rect: Rect) -> bool:
        """Whether the pointer is on the visible part of `rect`, and not busy with a list or the stage."""
        pointer = self.input.pointer
        if pointer is None or self._pointer_is_elsewhere or self._inert:
            return False
        return rect.contains(pointer) and self._view.contains(pointer)

    def is_visible(self, rect: Rect) -> bool:
        return rect.overlaps(self._view)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Within the block, widgets are drawn and can be pointed at only inside `rect`."""
        before, self._view = self._view, self._view.intersection(rect)
        with self.canvas.clip(rect):
            yield
        self._view = before

    @contextmanager
    def inert(self, inert: bool = True) -> Iterator[None]:
        """Within the block, widgets are drawn but take no input, as when a dialog covers them."""
        before, self._inert = self._inert, self._inert or inert
        yield
        self._inert = before

    def on_top(self, draw: Callable[[], None]) -> None:
        """Draw at the end of the frame, over everything else."""
        self._overlays.append(draw)

    def focus_ring(self, response: Response, rect: Rect, radius: float) -> None:
        if response.focused:
            self.canvas.rect(rect.inset(-2), stroke=Stroke(theme.HERO, 1.5), radius=radius + 2)

    def tooltip(self, rect: Rect, text: str) -> None:
        """Show `text` beside `rect` while the pointer rests on it."""
        if text and self.is_over(rect) and not self.input.down and not self.typing:
            self.on_top(lambda: _draw_tooltip(self.canvas, rect, text))

    def is_quiet(self, area: Rect) -> bool:
        """Whether the widgets in `area` get no input in this frame, other than a pointer that rests there."""
        events = self.input
        is_used = self.is_over(area) and (events.pressed or events.released or events.down or events.wheel)
        return not (is_used or self._inert or self.wants_keyboard or self._active is not None)

    def recorded(self, version: Hashable, draw: Callable[[], Rect]) -> Still:
        """Call `draw`, which returns the area that it covered."""
        widgets, claimed, overlays = len(self.widgets), len(self._claimed), len(self._overlays)
        area = draw()
        effects = self.widgets[widgets:], self._claimed[claimed:], self._overlays[overlays:]
        return Still(version, area, self._pointer_over(area), self.cursor, *effects)

    def would_repeat(self, still: Still) -> bool:
        """Whether this frame's input would make its widgets do as they did before."""
        return self.is_quiet(still.area) and self._pointer_over(still.area) == still.pointer

    def repeat(self, still: Still) -> None:
        self.widgets += still.widgets
        self._claimed += still.claimed
        self._overlays += still.overlays
        if still.pointer:
            self.cursor = still.cursor

    def _pointer_over(self, area: Rect) -> Point | None:
        return self.input.pointer if self.is_over(area) else None

    def _begin(self, canvas: Canvas, events: Input) -> None:
        now, before = events.pointer, self.input.pointer
        self.drag = (now[0] - before[0], now[1] - before[1]) if now and before else (0, 0)
        self.canvas, self.input, self.cursor = canvas, events, "arrow"
        self._view, self._inert, self.newly_focused = canvas.bounds, False, None
        self._focus_before = self.focus
        if events.pressed:
            self._active = self.focus = None
        dragging_the_stage = events.down and not events.pressed and self._active is None
        self._pointer_is_elsewhere = dragging_the_stage or self.popup is not None
        if "escape" in events.keys and self.popup is None and not self.typing:
            self.focus = None
        self._focus_moved = "tab" in events.keys
        for _ in range(events.keys.count("tab")):
            self._move_focus(-1 if events.shift else 1)
        self._claimed, self.widgets, self._overlays = [], [], []

    def _move_focus(self, step: int) -> None:
        order = [key for key, _, is_focusable in self.widgets if is_focusable]
        current = self.editor.key if self.editor else self.focus
        self.popup = None
        if current in order:
            self.focus = order[(order.index(current) + step) % len(order)]
        elif order:
            self.focus = order[0 if step > 0 else -1]

    def _end(self) -> None:
        """Forget whatever belonged to a widget that is no longer shown."""
        seen = {key for key, _, _ in self.widgets}
        if not self.input.down or self._active not in seen:
            self._active = None
        if self.focus not in seen:
            self.focus = None
        if self.popup not in seen:
            self.popup = None
        if self.editor and self.editor.key not in seen:
            self.editor = None


def _draw_tooltip(canvas: Canvas, target: Rect, text: str) -> None:
    style, line_height = theme.NOTE.colored(theme.TEXT), 17
    lines = wrap(canvas, text, style, 230)
    width = max(canvas.measure(line, style) for line in lines) + 20
    height = line_height * len(lines) + 12
    x = max(min(target.center[0] - width / 2, canvas.bounds.right - width - 6), 6)
    y = target.y - height - 6 if target.y > height + 12 else target.bottom + 6
    canvas.rect(Rect(x, y, width, height), theme.LINE, Stroke(theme.STEEL_DARK), radius=6)
    for index, line in enumerate(lines):
        canvas.text(line, (x + 10, style.baseline(y + 6 + (index + 0.5) * line_height)), style)
