"""Opening the window. This needs only pygame, so the title is up while NumPy and Skia are still loading."""

import os
import textwrap
from contextlib import suppress

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
# The input method shows its own list of choices, and the word that is being composed.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
os.environ.setdefault("SDL_IME_INTERNAL_EDITING", "1")

import pygame

from sandbox.app.storage.stored import StoredFile
from sandbox.app.storage.window_size import WindowSize
from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.graphics.theme import INK, TEXT

TITLE = "Least Action"
_TITLE_SIZE = 40  # as the app goes on to draw it
_LEAST_SIZE = (640, 360)
# Of the desktop, across and down: a centred window then clears a title bar and a task bar.
_MARGINS = (32, 128)


def open_window(size: tuple[int, int] | None = None) -> pygame.Window:
    """By default it has the size that it was left at, or as much of that as the desktop has room for."""
    _open_display()
    left = _size_file().content
    wanted = size or (left.width, left.height)
    window = pygame.Window(TITLE, size or _LEAST_SIZE, resizable=True, allow_high_dpi=True, hidden=True)
    window.minimum_size = _LEAST_SIZE
    window.size = size or fitted(wanted, _desktop_size(window))
    window.position = pygame.WINDOWPOS_CENTERED
    with suppress(OSError, pygame.error):
        window.set_icon(pygame.image.load(bundled("assets") / "icon.png"))
    window.show()
    _show_title(window)
    return window


def remember_size(size: tuple[int, int]) -> None:
    file = _size_file()
    file.content = WindowSize(*size)
    file.save_changes()


def fitted(size: tuple[int, int], desktop: tuple[float, float]) -> tuple[int, int]:
    """The same shape, made smaller if its frame would be off the desktop."""
    scale = min(
        1, *((room - margin) / side for room, margin, side in zip(desktop, _MARGINS, size, strict=True))
    )
    return max(round(size[0] * scale), _LEAST_SIZE[0]), max(round(size[1] * scale), _LEAST_SIZE[1])


def show_error(message: str) -> None:
    """In a dialog, for a program with no console."""
    with suppress(pygame.error):
        pygame.display.message_box(TITLE, textwrap.fill(message, 80, break_long_words=False), "error")


def _size_file() -> StoredFile[WindowSize]:
    return StoredFile("window", WindowSize.parse, lambda warning: None)  # a lost size is not worth a notice


def _desktop_size(window: pygame.Window) -> tuple[float, float]:
    """In the units of `window.size`. On Windows alone, SDL gives it in pixels."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() != "windows":
        return width, height
    density = window.get_surface().get_width() / window.size[0]
    return width / density, height / density


def _show_title(window: pygame.Window) -> None:
    surface = window.get_surface()
    surface.fill(INK[:3])
    if (path := bundled("assets") / "fonts" / "Inter-Bold.ttf").is_file():  # if not, the app says so
        pygame.font.init()
        font = pygame.font.Font(path, round(_TITLE_SIZE * surface.get_width() / window.size[0]))
        words, (x, y) = font.render(TITLE, True, TEXT[:3]), surface.get_rect().center
        surface.blit(words, (x - words.get_width() // 2, y - font.get_ascent()))
    window.flip()


def _open_display() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise SandboxError(
            "this needs pygame-ce, which pygame has replaced: "
            "run `pip uninstall pygame pygame-ce`, and then `pip install pygame-ce`"
        )
    no_display = "there is no display to play on: use `sandbox render SCENE -o FILE` to make a video"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise SandboxError(f"{no_display} ({error})") from None
    # With no display, SDL falls back on a driver that shows nothing, and does not say so.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise SandboxError(no_display)
    # X can take the pixels as they are. SDL would send them through OpenGL, which is slow with no GPU.
    if pygame.display.get_driver() == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
