"""Opening the window. This needs only pygame, so the title is up while NumPy and Skia are still loading."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")

import pygame

from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.graphics.theme import INK, TEXT

TITLE = "Least Action"
_TITLE_SIZE = 40  # as the app goes on to draw it
_SIZE, _LEAST_SIZE = (1280, 720), (640, 360)


def open_window(size: tuple[int, int] = _SIZE) -> pygame.Window:
    _open_display()
    window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
    window.minimum_size = _LEAST_SIZE
    _show_title(window)
    return window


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
