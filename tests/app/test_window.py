"""pygame's events, on their way to the app."""

from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from sandbox.app.platform.display import open_window
from sandbox.app.platform.window import Window
from sandbox.app.requests import Action
from tools.driving import Game


@pytest.fixture
def window():
    with closing(Window(open_window((960, 540)))) as window:
        window.devices.read(1)
        yield window


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def test_keys_go_by_position_and_a_held_one_acts_once(window):
    for _ in range(3):  # on a French keyboard, the key in W's place is Z
        post(pygame.KEYDOWN, scancode=pygame.KSCAN_W, key=pygame.K_z, mod=0)
    inputs = window.devices.read(1)
    assert (inputs.presses, inputs.held) == (("w",), {"w"})
    post(pygame.WINDOWFOCUSLOST)
    assert not window.devices.read(1).held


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
            pygame.surfarray.array3d(surface).swapaxes(0, 1), window.canvas.pixels[..., 2::-1]
        )
        aim = tuple(np.multiply(game.widgets[Action.PAUSE].center, window.canvas.scale / 2))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, button=1, pos=aim)
        for _ in range(3):
            window.show(game.app, 0)
        assert game.screen.playback.is_paused
    window.window = real
