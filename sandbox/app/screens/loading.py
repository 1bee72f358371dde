"""Slow starts that are kept off the frame loop, and noticing that a user's scene has been saved."""

import gc
import importlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from sandbox.background.thread import in_background
from sandbox.graphics.canvas import Canvas
from sandbox.graphics.widgets import Ui
from sandbox.units import parse_value

# All that a key or a drawing may ask for in the middle of a frame. NumPy imports its own on first use.
_ENGINE = (
    "sandbox.app.screens.play.screen",
    "sandbox.app.screens.gallery.thumbnail",
    "sandbox.app.screens.gallery.workshop_card",
    "sandbox.app.screens.workshop.free",
    "sandbox.app.dialogs.export",
    "sandbox.app.dialogs.save",
    "sandbox.app.recording.measurements",
    "sandbox.media.recorder",
    "sandbox.media.still",
    "numpy.ma",
    "numpy.random",
)


@cache
def import_engine() -> None:
    """Call it in the background, before the first scene is made.

    A full garbage collection stops every thread, for several frames if it has to look through SymPy.
    So what is imported here is put out of the collector's sight, while there is no session to go with it.
    """
    gc.disable()
    try:
        for module in _ENGINE:
            importlib.import_module(module)
        gc.freeze()
    finally:
        gc.enable()


@cache
def prepare_units() -> None:
    """Start Pint, which takes many frames, while the player is still typing."""
    in_background(lambda: parse_value("1 ft", "m"))


def rehearse(draw: Callable[[Ui], None], canvas: Canvas) -> None:
    """Draw once where nobody sees it. A first picture is slow, as it paints layers and glyphs to keep."""
    ui = Ui()
    with ui.frame(canvas):
        draw(ui)


class FileWatch:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamp()

    @property
    def has_changed(self) -> bool:
        """A file that is missing has not: some editors remove one for a moment as they save it."""
        return self._stamp() not in (self._seen, None)

    def catch_up(self) -> None:
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
