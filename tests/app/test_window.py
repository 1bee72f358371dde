"""pygame's events, on their way to the app."""

import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from sandbox.app.platform.display import open_window, remember_size
from sandbox.app.platform.pacing import Pacing
from sandbox.app.platform.window import Window
from sandbox.app.requests import Action
from sandbox.graphics.skia_library import RGB
from tools.driving import Game


@pytest.fixture
def window():
    with closing(Window(open_window((960, 540)))) as window:
        window.devices.read(1)
        yield window


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def test_a_held_key_acts_once(window):
    for _ in range(3):
        post(pygame.KEYDOWN, scancode=pygame.KSCAN_W, key=pygame.K_w, mod=0)
    inputs = window.devices.read(1)
    assert (inputs.presses, inputs.held) == (("w",), {"w"})
    post(pygame.WINDOWFOCUSLOST)
    assert not window.devices.read(1).held


@pytest.mark.parametrize(
    ("place", "printed", "modifiers", "presses", "held"),
    [
        pytest.param("Q", "a", pygame.KMOD_LCTRL, "ctrl+a", "", id="French Ctrl+A"),
        pytest.param("A", "q", pygame.KMOD_LGUI, "ctrl+q", "", id="French Cmd+Q"),
        pytest.param("SEMICOLON", "m", 0, "m", "", id="French M"),
        pytest.param("M", ",", 0, "", "m", id="French comma"),
        pytest.param("W", "z", 0, "z", "w", id="French Z pushes up"),
        pytest.param("6", "-", 0, "6", "6", id="French 6"),
        pytest.param("Y", "z", pygame.KMOD_LCTRL, "ctrl+z", "", id="German Ctrl+Z"),
        pytest.param("Q", "q", pygame.KMOD_LCTRL | pygame.KMOD_RALT, "q", "q", id="German @"),
        pytest.param("R", "к", 0, "r", "r", id="Russian R"),
        pytest.param("S", "r", 0, "r", "", id="Colemak R does not push"),
        pytest.param("RETURN", "\r", pygame.KMOD_LALT, "alt+enter", "", id="Alt+Enter does not fire"),
    ],
)
def test_commands_go_by_letter_and_movement_by_position(window, place, printed, modifiers, presses, held):
    key = {"scancode": getattr(pygame, f"KSCAN_{place}"), "key": ord(printed), "mod": modifiers}
    post(pygame.KEYDOWN, **key)
    inputs = window.devices.read(1)
    assert (inputs.presses, inputs.held) == (tuple(presses.split()), set(held))
    post(pygame.KEYUP, **key)
    window.devices.read(1)
    assert not window.devices.read(1).held


def test_text_is_taken_only_in_a_field_and_the_screen_may_sleep_only_when_still(window, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("stop"))
    with Game("pendulum") as game:
        window.show(game.app, game.now)
        assert (calls, pygame.display.get_allow_screensaver()) == ([], False)
        game.press("p", "h")
        game.click(("volume", "value"))
        window.show(game.app, game.now)
        assert (calls, pygame.display.get_allow_screensaver()) == (["start"], True)
        game.press("enter")
        window.show(game.app, game.now)
        assert calls == ["start", "stop"]


def test_the_window_opens_as_it_was_left_if_the_desktop_has_room(home, monkeypatch):
    def opened(desktop):
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
        with closing(Window(open_window())) as window:
            return window.window.size

    assert opened((1920, 1080)) == (1280, 720)
    width, height = opened((1280, 720))  # 1080p at 150%, where a task bar takes 48 and a title bar 31
    assert (720 - height) / 2 >= 48
    assert width / height == pytest.approx(16 / 9, abs=0.01)
    (home / "settings").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "window-v1.json", home / "settings" / "window.json")
    assert opened((1920, 1080)) == (900, 560)
    remember_size((3000, 1500))
    assert opened((3840, 2160)) == (3000, 1500)
    assert opened((1920, 1080))[0] < 1920


@pytest.mark.parametrize(
    ("costs", "scale", "is_late"), [((20, 18), 2.7, 1), ((9, 9, 80), 2.7, 0), ((20,), 1.5, 0)]
)
def test_only_a_dense_screen_that_is_steadily_slow_is_late(costs, scale, is_late):
    pacing = Pacing(60)
    for milliseconds in (*costs * 60, *[5] * 100):
        pacing.note(milliseconds / 1000, "jack", scale)
    assert pacing.is_late == is_late
    pacing.note(0.02, "bead", scale)
    assert not pacing.is_late


@pytest.mark.parametrize(
    ("display", "costs", "rates"),
    [
        (144, (4, 6, 8, 6, 15, 4), (144, 144, 72, 72, 60, 144)),
        (120, (5, 9), (120, 60)),
        (240, (2, 5, 8.5, 30), (240, 120, 80, 60)),
        (60, (1,), (60,)),
        (59, (1,), (60,)),
        (0, (1,), (60,)),
    ],
)
def test_a_faster_display_is_followed_as_far_as_the_frames_allow(display, costs, rates):
    pacing = Pacing(display)
    for milliseconds, rate in zip(costs, rates, strict=True):
        for number in range(45):
            pacing.note(0.2 if number == 7 else milliseconds / 1000, "jack", 1.5)
        assert 1 / pacing.period == pytest.approx(rate)


def test_a_late_scene_moves_at_half_the_resolution_and_is_sharp_when_paused(window, monkeypatch):
    monkeypatch.setattr(Pacing, "note", lambda pacing, *frame: setattr(pacing, "is_late", True))
    surface, real = pygame.Surface((2560, 1440)), window.window
    window.window = SimpleNamespace(
        size=(1280, 720), get_surface=lambda: surface, flip=lambda: None, title=""
    )
    with Game("pendulum") as game:
        for _ in range(2):
            window.show(game.app, game.now)
        doubled = window.canvas.pixels[..., RGB].repeat(2, axis=0).repeat(2, axis=1)
        assert np.array_equal(pygame.surfarray.array3d(surface).swapaxes(0, 1), doubled)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, button=1, pos=game.widgets[Action.PAUSE].center)
        for _ in range(4):
            window.show(game.app, game.now)
        assert game.screen.playback.is_paused
        assert window.canvas.pixels.shape[:2] == (1440, 2560)
    window.window = real


def test_a_press_lands_where_it_was_made_though_the_pointer_has_gone_on(window):
    post(pygame.MOUSEBUTTONDOWN, button=1, pos=(10, 20))
    post(pygame.MOUSEMOTION, pos=(900, 500), rel=(890, 480))
    first, second = window.devices.read(1).ui, window.devices.read(1).ui
    assert (first.pressed, first.pointer) == (True, (10, 20))
    assert (second.pressed, second.down, second.pointer) == (False, True, (900, 500))


def test_on_a_dense_screen_every_pixel_is_drawn_and_clicks_land(window):
    surface, real = pygame.Surface((1920, 1080)), window.window
    window.window = SimpleNamespace(size=(960, 540), get_surface=lambda: surface, flip=lambda: None, title="")
    with Game("pendulum") as game:
        window.show(game.app, 0)
        assert window.canvas.pixels.shape[:2] == (1080, 1920)
        assert np.array_equal(
            pygame.surfarray.array3d(surface).swapaxes(0, 1), window.canvas.pixels[..., RGB]
        )
        aim = tuple(np.multiply(game.widgets[Action.PAUSE].center, window.canvas.scale / 2))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, button=1, pos=aim)
        for _ in range(3):
            window.show(game.app, 0)
        assert game.screen.playback.is_paused
    window.window = real
