"""The pygame window, and the loop that gives the app a frame sixty times a second or more."""

import sys
import time
from contextlib import closing

import pygame

from sandbox.app.app import App
from sandbox.app.platform.devices import DesktopClipboard, Devices
from sandbox.app.platform.display import TITLE, remember_size
from sandbox.app.platform.garbage import collect_if_due, full_collections_put_off
from sandbox.app.platform.pacing import FRAME, Pacing
from sandbox.app.requests import Build
from sandbox.app.screens.layout import canvas_for
from sandbox.background.spare_time import urgently
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import PIXEL_ORDER
from sandbox.media.speaker import Speaker
from sandbox.play.scene_request import SceneRequest

_IDLE_WAIT = 0.25  # s
_CURSORS = {
    "arrow": pygame.SYSTEM_CURSOR_ARROW,
    "hand": pygame.SYSTEM_CURSOR_HAND,
    "text": pygame.SYSTEM_CURSOR_IBEAM,
    "move": pygame.SYSTEM_CURSOR_SIZEALL,
    "draw": pygame.SYSTEM_CURSOR_CROSSHAIR,
}


def play(opened: pygame.Window, scene_request: SceneRequest | Build | None) -> None:
    """Run the game until it is closed. With nothing to open, it starts in the gallery."""
    with closing(Window(opened)) as window, closing(Speaker()) as speaker, App(scene_request, speaker) as app:
        app.context.clipboard = DesktopClipboard()
        try:
            window.run(app)
        finally:  # the app may yet have an export to finish, and a window that waited would seem to hang
            opened.hide()
            if window.chosen_size:
                remember_size(window.chosen_size)


class Window:
    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.devices = Devices()
        self.canvas = self._sharp = canvas_for(*self.window.get_surface().get_size())
        self._coarse: SkiaCanvas | None = None  # with half the pixels each way, for when frames are late
        self._cursor, self._is_fullscreen = "arrow", False
        self._interface_size = 1.0
        self._pacing = Pacing(pygame.display.get_desktop_refresh_rates()[0])
        self.period = FRAME  # s from the last frame to the next
        self._size = window.size
        self.chosen_size: tuple[int, int] | None = None  # if the player has resized it

    def run(self, app: App) -> None:
        """Show frames until the app stops, sleeping while nothing moves."""
        # Scenes are derived in another thread. With Python's usual 5 ms, it would starve the frames.
        sys.setswitchinterval(0.0002)
        due = time.perf_counter()
        with full_collections_put_off():
            while app.is_running:
                if not app.is_moving and not self.devices.wait(_IDLE_WAIT) and not app.has_news():
                    collect_if_due()
                    continue
                screen = app.navigator.screen
                self.show(app, time.perf_counter())
                if app.navigator.screen is not screen:  # the last one's timeline may be large
                    del screen
                    collect_if_due()
                due = max(due + self.period, time.perf_counter())
                time.sleep(max(due - time.perf_counter(), 0))

    def show(self, app: App, now: float) -> None:
        """Pass the input on, and put one frame on the screen."""
        started = time.perf_counter()
        pygame.event.pump()  # a resize takes effect here, before the surface is asked for
        width, height = self.window.get_surface().get_size()
        size = app.context.settings.interface_size
        if self._sharp.pixels.shape[:2] != (height, width) or size != self._interface_size:
            self._sharp, self._coarse, self._interface_size = canvas_for(width, height, size), None, size
        playing = app.navigator.playing
        moving = playing.session.scene.name if playing and playing.is_moving else None
        self.canvas = self._sharp
        if self._pacing.is_late and moving is not None:  # a still picture is always sharp
            self._coarse = self._coarse or SkiaCanvas(width // 2, height // 2, self._sharp.scale / 2)
            self.canvas = self._coarse
        with urgently():
            app.frame(self.canvas, self.devices.read(self.canvas.bounds.width / self.window.size[0]), now)
            self._present()
        if moving is not None:
            self._pacing.note(time.perf_counter() - started, moving, self._sharp.scale)
        self.period = FRAME if moving is None or app.capture.is_busy else self._pacing.period
        pygame.display.set_allow_screensaver(moving is None and not app.capture.is_busy)
        self.devices.take_text(app.wants_text)
        self._follow(app)

    def close(self) -> None:
        self.window.destroy()
        pygame.display.quit()

    def _present(self) -> None:
        pixels, surface = self.canvas.pixels, self.window.get_surface()
        picture = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), PIXEL_ORDER)
        picture.set_alpha(None)  # it is opaque, and copying is faster than blending
        if self.canvas is self._sharp:
            surface.blit(picture)
        else:
            pygame.transform.scale(picture.convert(surface), surface.get_size(), surface)
        self.window.flip()

    def _follow(self, app: App) -> None:
        playing = app.navigator.playing
        title = f"{playing.session.scene.title} - {TITLE}" if playing else TITLE
        title = f"Workshop - {TITLE}" if app.navigator.building else title
        if title != self.window.title:
            self.window.title = title
        if app.ui.cursor != self._cursor:
            self._cursor = app.ui.cursor
            if pygame.display.get_driver() not in ("dummy", "offscreen"):  # these have no cursors
                pygame.mouse.set_cursor(_CURSORS[self._cursor])
        if not self._is_fullscreen and self.window.size != self._size:
            self._size = self.chosen_size = self.window.size
        if app.is_fullscreen != self._is_fullscreen:
            self._is_fullscreen = app.is_fullscreen
            if app.is_fullscreen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
