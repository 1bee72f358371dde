"""Choosing a set-up, a replay or a scene from the disk."""

import itertools
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.core.keyboard import CTRL
from sandbox.files import typed_path, user_folder
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, paragraph, scrolling, text_field
from sandbox.play.catalogue import MACHINE_SUFFIX, PICTURE_SUFFIX
from sandbox.play.scene_request import REPLAY_SUFFIX, SETUP_SUFFIX

_KINDS = {
    REPLAY_SUFFIX: "Replay",
    SETUP_SUFFIX: "Set-up",
    MACHINE_SUFFIX: "Machine",
    PICTURE_SUFFIX: "Picture",
    ".py": "Scene: runs code",
}
_MOST_ENTRIES = 5000  # looked at in one folder
_ROW = 32


class _Entry(NamedTuple):
    path: Path
    is_folder: bool
    changed: datetime
    kind: str


class OpenDialog(Dialog):
    def __init__(
        self, context: AppContext, open_file: Callable[[Path], None], kinds: Mapping[str, str] = _KINDS
    ) -> None:
        """`kinds` are the words for the files that it lists, by their suffixes."""
        self._context, self._open_file, self._kinds = context, open_file, kinds
        self._go_to(user_folder("saves").absolute())

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Open", 720, 490)
        chosen = self._draw_places(ui, room._replace(height=32))
        view = Rect(room.x - 20, room.y + 42, room.width + 40, room.height - 42 - 50)
        with scrolling(ui, ("files", self._folder), view, 20, 2) as column:
            for entry in self._entries:
                if _draw_entry(ui, column.row(_ROW), entry):
                    chosen = entry.path
            if self._note:
                paragraph(Column(ui, column.row(60).inset(10, 8)), self._note)
        field = Rect(room.x, room.bottom - 38, room.width, 34)
        typed = text_field(ui, "path", field, "", placeholder="Type a path, or drop a file on the window")
        if typed and "enter" in ui.input.keys:
            chosen = typed_path(typed, self._folder)
        if chosen:
            self._choose(chosen)

    def _draw_places(self, ui: Ui, row: Rect) -> Path | None:
        chosen = None
        up, has_parent = row._replace(width=32), self._folder != self._folder.parent
        if button(ui, "up", up, icon="up", tip="The folder above", enabled=has_parent):
            chosen = self._folder.parent
        places = Rect(row.right - 216, row.y, 216, row.height)
        where = Rect(up.right + 10, row.y, places.x - up.right - 20, row.height)
        label(ui.canvas, _shortened(ui, self._folder, where.width), where, theme.LABEL)
        shortcuts = [
            ("saves", "Saves", user_folder("saves")),
            ("home", "Home", Path("~")),
            ("current", "Current", Path()),
        ]
        for (name, words, folder), cell in zip(shortcuts, places.columns(len(shortcuts), 4), strict=True):
            if button(ui, ("place", name), cell, words):
                self._go_to(typed_path(str(folder), Path()).absolute())
        return chosen

    def _choose(self, path: Path) -> None:
        try:
            is_folder = path == self._folder.parent or stat.S_ISDIR(path.stat().st_mode)
        except OSError as error:
            self._context.say(f"cannot open {path}: {error.strerror}", "error")
            return
        if is_folder:
            self._go_to(path.resolve())
        else:
            with self._context.reporting():
                self._open_file(path)

    def _go_to(self, folder: Path) -> None:
        """Its files come first, the newest at the top, and then its folders by name."""
        self._folder, self._note = folder, ""
        try:
            paths = list(itertools.islice(folder.iterdir(), _MOST_ENTRIES))
        except FileNotFoundError:
            paths = []
        except OSError as error:
            paths, self._note = [], f"This folder cannot be read: {error.strerror}."
        entries = [entry for path in paths if (entry := _entry_for(path, self._kinds))]
        files = sorted((it for it in entries if not it.is_folder), key=lambda it: it.changed, reverse=True)
        folders = sorted((it for it in entries if it.is_folder), key=lambda it: it.path.name.lower())
        self._entries = files + folders
        if len(paths) == _MOST_ENTRIES:
            self._note = "This folder holds too much to list it all: type the name of the file."
        elif not (entries or self._note):
            self._note = "There is nothing to open here."
            self._note += f" In a scene, {CTRL}+S saves a replay or a set-up." * (self._kinds is _KINDS)


def _entry_for(path: Path, kinds: Mapping[str, str]) -> _Entry | None:
    with suppress(OSError, ValueError, OverflowError):
        is_folder, kind = path.is_dir(), kinds.get(path.suffix.lower(), "")
        if (is_folder or kind) and not path.name.startswith((".", "__")):
            return _Entry(path, is_folder, datetime.fromtimestamp(path.stat().st_mtime), kind)
    return None


def _draw_entry(ui: Ui, row: Rect, entry: _Entry) -> bool:
    """Returns whether it was chosen."""
    is_chosen = button(ui, entry.path, row, look="quiet")
    if ui.is_visible(row):
        canvas, is_folder = ui.canvas, entry.is_folder
        icon_color = theme.MUTED if is_folder else theme.HERO
        draw_icon(canvas, "right" if is_folder else "play", (row.x + 16, row.center[1]), icon_color, 12)
        label(
            canvas, _legible(entry.path.name), row._replace(x=row.x + 34, width=row.width - 290), theme.LABEL
        )
        kind = "Folder" if is_folder else entry.kind
        label(canvas, kind, row._replace(x=row.right - 246, width=110), theme.NOTE)
        label(canvas, f"{entry.changed:%Y-%m-%d %H:%M}", row.inset(10, 0), theme.NOTE, "right")
    return is_chosen


def _shortened(ui: Ui, folder: Path, width: float) -> str:
    """The end of a path says the most."""
    text, parts = _legible(str(folder)), folder.parts
    while len(parts) > 1 and ui.canvas.measure(text, theme.LABEL) > width:
        parts = parts[1:]
        text = _legible(str(Path("…", *parts)))
    return text


def _legible(name: str) -> str:
    """A file's name need not be valid text."""
    return "".join(each if each.isprintable() else "?" for each in name)
