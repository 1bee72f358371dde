"""Using each thing for the first time, which is when anything that is imported or compiled would show."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.watching import WatchedWindow, watched
from sandbox.app.dialogs.challenge_menu import open_challenge
from sandbox.app.requests import Action
from sandbox.app.view_state import Tab
from sandbox.play.catalogue import scene_names
from sandbox.play.scene_request import SceneRequest


def first_uses(window: WatchedWindow, name: str) -> Iterator[list[float]]:
    """The frames that follow the first use of each thing in a scene."""
    context = window.app.context
    window.enter(SceneRequest(name).session)
    for tab in reversed(Tab):
        window.screen.view_state = replace(window.screen.view_state, tab=tab)
        yield window.watch(0.4)
    for key in ("space", "g", "c", "c"):  # a shot or a shake, the ghost, and the cloud on and off
        window.tap(key)
        yield window.watch(0.8)
    if name == "bead":
        window.tap("n")
        yield window.watch(0.1)
        window.drag([(500 + 200 * math.cos(step / 5), 330 + 120 * math.sin(step / 5)) for step in range(30)])
        yield window.watch(0.5)
    for dialog in (
        Action.HELP,
        Action.CHALLENGES,
        Action.EXPORT,
        Action.SAVE,
        Action.OPEN,
        Action.MAP_AND_OPTIMISE,
    ):
        context.request(dialog)
        yield window.watch(0.3)
        context.dialog = None
    scene = window.screen.session.scene
    for challenge in scene.challenges:
        open_challenge(scene, challenge, context)
        yield window.watch_loading()


def trial() -> None:
    """Print the longest frame of each scene's first uses."""
    with watched((1280, 720)) as window:
        print([max(itertools.chain(*first_uses(window, name))) for name in scene_names()])
