"""The options that go wherever SCENE does."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.console import complain
from sandbox.errors import InputError
from sandbox.play.catalogue import scene_names
from sandbox.play.scene_request import SceneRequest

if TYPE_CHECKING:
    from sandbox.core.parameters import Setup
    from sandbox.core.playable import Playable


def add_scene_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument(
        "scene",
        metavar="SCENE",
        nargs="?" if optional else None,
        help=f"{', '.join(scene_names())}, another that `sandbox list` names, or a file: "
        "a .machine, a set-up (.toml), a .replay or your own scene (.py)",
    )
    add = parser.add_argument_group("set-up (a bare number is SI; units work: 45deg, '98 lb')").add_argument
    add("--preset", metavar="NAME", help="one of the scene's presets")
    add("--set", metavar="NAME=VALUE", action="append", default=[], help="a parameter; may be repeated")
    add("--start", metavar="NAME=VALUE", action="append", default=[], help="a starting coordinate or rate")
    add("--solver", metavar="METHOD", help="dopri5 (the default), rk4 or euler")
    add("--step", metavar="S", help="the step of rk4 and euler")
    add("--tolerance", metavar="X", help="the tolerance of dopri5")
    add("--open", metavar="FILE", type=Path, help="a set-up or a replay that was made with SCENE")


def add_until(parser: ArgumentParser) -> None:
    parser.add_argument("--until", metavar="S", help="when a run stops (default: its end, or else 10 s)")


def add_imperial(parser: ArgumentParser, meaning: str = "feet and pounds, in all but CSV and JSON") -> None:
    parser.add_argument("--imperial", action="store_true", help=meaning)


def note_settings(scene: "Playable", setup: "Setup", arguments: Namespace) -> None:
    """Say so if a value that was typed will make no difference, or if the start is not quite as asked."""
    from sandbox.core.settings import find_setting, read_requests

    idle = scene.schema.idle_in(read_requests(scene.schema, setup))
    for typed in assignments("--set", arguments.set):
        if reason := idle.get(find_setting(scene.schema, "params", typed).name):
            complain(reason)
    if arguments.step is not None and setup.solver.is_adaptive:
        complain(f"--step has no effect, as {setup.solver.method} chooses its own")
    if arguments.tolerance is not None and not setup.solver.is_adaptive:
        complain(f"--tolerance has no effect, as {setup.solver.method} keeps to its step")
    for notice in scene.engine.start_notices(setup):
        complain(notice)


def scene_request_from(arguments: Namespace) -> SceneRequest:
    return SceneRequest(
        arguments.scene or "",
        preset=arguments.preset,
        params=assignments("--set", arguments.set),
        start=assignments("--start", arguments.start),
        solver=arguments.solver,
        step=arguments.step,
        tolerance=arguments.tolerance,
        open_file=arguments.open,
    )


def optional_scene_request_from(arguments: Namespace) -> SceneRequest | None:
    """None if no scene was named. A file to open names its own."""
    scene_request = scene_request_from(arguments)
    if scene_request.target or scene_request.open_file:
        return scene_request
    if scene_request.has_changes:
        raise InputError(f"these options need a scene: name one of {', '.join(scene_names())}")
    return None


def assignments(option: str, given: Iterable[str]) -> dict[str, str]:
    """The NAME=VALUE arguments of an option. Of two with one name, the later counts."""
    values: dict[str, str] = {}
    for each in given:
        name, equals, value = (part.strip() for part in each.partition("="))
        if not (name and equals and value):
            raise InputError(f"{option} takes NAME=VALUE, not {each[:80]!r}")
        values.pop(name, None)
        values[name] = value
    return values
