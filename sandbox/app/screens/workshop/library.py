"""The dialog My machines: the player's own, those on the shelf, and those that were deleted."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.requests import Action, Build, Request
from sandbox.app.screens.workshop.chrome import Button, draw_buttons
from sandbox.app.screens.workshop.requests import Insert, Order
from sandbox.app.storage import my_machines
from sandbox.app.storage.my_machines import Autosave, deleted_folder, files_in, my_folder, name_of
from sandbox.background.thread import WorkerThread
from sandbox.core.keyboard import CTRL
from sandbox.errors import SandboxError
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, paragraph, scrolling, segmented_choice, text_field
from sandbox.machines.machine import Machine
from sandbox.machines.reading import read_machine
from sandbox.machines.resolve import resolve
from sandbox.play.catalogue import machine_path, shelf_names
from sandbox.view.machine.drawing import MachineDrawing

Chore: TypeAlias = Literal["open", "insert", "duplicate", "rename", "delete", "restore"]

_NARROWEST, _PICTURE, _CAPTION, _GAP = 200, 124, 70, 14  # pixels


class _Tab(Enum):
    MINE = "Mine"
    SHELF = "Shelf"
    DELETED = "Deleted"


_WHEN_EMPTY = {
    _Tab.MINE: "Whatever you build is saved here, as you build it.",
    _Tab.DELETED: "A machine that you delete waits here, until you restore it.",
}


@dataclass(frozen=True)
class Errand(Request):
    """Do something with one of the files."""

    path: Path
    chore: Chore
    title: str = ""


class _Preview(NamedTuple):
    drawing: MachineDrawing | None
    note: str  # when it last changed, or why it cannot be read


class Library(Dialog):
    def __init__(self, context: AppContext, autosave: Autosave, retitle: Callable[[str], None]) -> None:
        """`autosave` is that of the machine on the bench, and `retitle` renames it."""
        self._context, self._autosave, self._retitle = context, autosave, retitle
        self._tab = _Tab.MINE
        self._reader = WorkerThread("previews")
        self._previews: dict[Path, Future[_Preview]] = {}
        self._deleted: list[Path] = []  # in this dialog, for Undo
        self._is_waiting = False
        self._paths = self._listed()

    @property
    def is_moving(self) -> bool:
        return self._is_waiting

    def serve(self, request: Request) -> bool:
        match request:
            case Errand(path, "open"):
                self._context.request(Build(read_machine(path), path, is_for_editing=True))
            case Errand(path, "insert"):
                self._context.request(Insert(read_machine(path)))
                self._context.dialog = None
            case Errand():
                self._change(request)
            case Action.UNDO:
                if self._deleted:
                    self._change(Errand(self._deleted[-1], "restore"))
            case Action.REDO:
                pass  # it is not for the design behind the dialog
            case _:
                return False
        return True

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "My machines", 940, 620)
        tabs = Rect(room.x + 160, room.y - 44, 250, 32)
        self._tab = segmented_choice(ui, "library", tabs, {tab: tab.value for tab in _Tab}, self._tab)
        buttons = [Button(Order.NEW, "plus", f"An empty workshop ({CTRL}+N)", "New")]
        if self._deleted:
            buttons.insert(0, Button(Action.UNDO, "undo", f"Bring back what was deleted ({CTRL}+Z)", "Undo"))
        draw_buttons(ui, self._context, Rect(room.x, tabs.y, room.width - 40, 32), buttons)
        paths = self._paths[self._tab]
        across = max(int((room.width + _GAP) // (_NARROWEST + _GAP)), 1)
        self._is_waiting = False
        view = room._replace(height=room.height - 26).inset(-20, 0)
        with scrolling(ui, self._tab, view, 20, 6) as column:
            for first in range(0, len(paths), across):
                row = column.row(_PICTURE + _CAPTION, _GAP)
                for path, cell in zip(paths[first:], row.columns(across, _GAP), strict=False):
                    if ui.is_visible(cell.inset(0, -cell.height)):
                        self._draw_card(ui, path, Rect(*map(round, cell)))
            if not paths:
                paragraph(column, _WHEN_EMPTY[self._tab])
        folder = deleted_folder() if self._tab is _Tab.DELETED else my_folder()
        words = "Your changes go to a copy" if self._tab is _Tab.SHELF else f"In {folder}"
        label(ui.canvas, words, Rect(room.x, room.bottom - 18, room.width, 20), theme.NOTE)

    def _listed(self) -> dict[_Tab, list[Path]]:
        return {
            _Tab.MINE: files_in(my_folder()),
            _Tab.SHELF: [machine_path(name) for name in shelf_names()],
            _Tab.DELETED: files_in(deleted_folder()),
        }

    def _change(self, request: Errand) -> None:
        path = request.path
        try:
            match request.chore:
                case "duplicate":
                    my_machines.duplicate(path)
                    self._tab = _Tab.MINE
                case "rename" if path == self._autosave.path:
                    self._retitle(request.title)
                case "rename":
                    my_machines.rename(path, request.title)
                case "delete":
                    self._deleted.append(my_machines.move(path, deleted_folder()))
                case "restore":
                    self._deleted = [each for each in self._deleted if each != path]
                    my_machines.move(path, my_folder())
        finally:
            if request.chore != "duplicate":
                self._previews.pop(path, None)
            self._paths = self._listed()

    def _draw_card(self, ui: Ui, path: Path, card: Rect) -> None:
        canvas, ask = ui.canvas, self._context.request
        if path not in self._previews:
            self._previews[path] = self._reader.submit(_preview_of, path)
        is_ready = self._previews[path].done()
        self._is_waiting |= not is_ready
        drawing, note = self._previews[path].result() if is_ready else _Preview(None, "")
        machine = drawing.resolved.machine if drawing else None
        picture = card._replace(height=_PICTURE)
        response = ui.interact((path, "open"), picture)
        canvas.rect(card, theme.RAISED, radius=10)
        if drawing:
            with canvas.clip(card, 10), canvas.transform(picture[:2]):
                home = picture._replace(x=0, y=0)
                canvas.cached(drawing, home, partial(drawing.draw_thumbnail, rect=home), opaque=True)
        else:
            with ui.clipped(picture):
                paragraph(Column(ui, picture.inset(12)), note, theme.NOTE.colored(theme.ERROR))
        is_lit, is_open = response.hovered or response.focused, path == self._autosave.path
        canvas.rect(card, stroke=Stroke(theme.HERO, 2) if is_lit else Stroke(theme.LINE), radius=10)
        if response.clicked:
            ask(Errand(path, "restore" if self._tab is _Tab.DELETED else "open"))
        self._draw_name(ui, path, machine, Rect(card.x + 8, picture.bottom + 7, card.width - 16, 26))
        foot = Rect(card.x + 16, card.bottom - 33, card.width - 22, 28)
        if self._tab is _Tab.DELETED:
            right = foot.right - 84
            if button(ui, (path, "restore"), foot._replace(x=right, width=84), "Restore", look="quiet"):
                ask(Errand(path, "restore"))
        else:
            right = draw_buttons(ui, self._context, foot, self._buttons(path, is_readable=bool(drawing)))
        if drawing and self._tab is not _Tab.SHELF:
            style = theme.NOTE.colored(theme.HERO) if is_open else theme.NOTE
            label(canvas, "Open now" if is_open else note, foot._replace(width=right - foot.x), style)

    def _draw_name(self, ui: Ui, path: Path, machine: Machine | None, row: Rect) -> None:
        name = "".join(each if each.isprintable() else "?" for each in name_of(machine, path))
        if not (machine and self._tab is _Tab.MINE):
            label(ui.canvas, name, row.inset(8, 0), theme.BUTTON)
        elif title := (text_field(ui, (path, "name"), row, name) or "").strip():
            self._context.request(Errand(path, "rename", title))

    def _buttons(self, path: Path, *, is_readable: bool) -> list[Button]:
        buttons = [
            Button(Errand(path, "insert"), "plus", "Add it to the machine on the bench"),
            Button(Errand(path, "duplicate"), "copy", "Make a copy"),
        ]
        if self._tab is _Tab.MINE:
            buttons.append(Button(Errand(path, "delete"), "delete", "Delete. It can be restored"))
        return [each._replace(enabled=is_readable or each.icon == "delete") for each in buttons]


def _preview_of(path: Path) -> _Preview:
    try:
        drawing = MachineDrawing(resolve(read_machine(path)))
    except SandboxError as error:
        return _Preview(None, str(error).replace(str(path), "It cannot be opened"))
    with suppress(OSError, ValueError, OverflowError):
        changed = datetime.fromtimestamp(path.stat().st_mtime)
        is_today = changed.date() == datetime.now().date()
        return _Preview(drawing, f"Today {changed:%H:%M}" if is_today else f"{changed:%Y-%m-%d}")
    return _Preview(drawing, "")
