"""What set-ups and replays both begin with: the name of their scene."""

import os
import re
from pathlib import Path, PureWindowsPath

from sandbox.core.playable import Playable
from sandbox.errors import InputError, find_name, plain_name
from sandbox.files import bundled
from sandbox.machines.playable import MachinePlayable
from sandbox.machines.reading import parse_machine
from sandbox.play.catalogue import MACHINE_SUFFIX, bundled_names, load_scene, machine_scene, shelf_names


def scene_label(scene: Playable) -> str:
    """How a file names a scene: a bundled one by its name, and a user's by its file, with no folder."""
    if _is_bundled(scene):
        return scene.name
    return scene.name + (MACHINE_SUFFIX if isinstance(scene, MachinePlayable) else ".py")


def scene_for(label: object, given: Playable | None, path: Path) -> Playable:
    """The scene for the file at `path`. Only the user can bring in code: a label never does.

    A user's scene may open any file, since it can be renamed, or be a copy of a bundled one.
    """
    if given and (label is None or not _is_bundled(given)):
        return given
    if not isinstance(label, str):
        raise InputError('the file names no scene: it needs a line such as scene = "trebuchet" at the top')
    if plain_name(label).endswith(".py"):
        raise InputError(
            f"the file was made with the scene {label[:80]}, and files never run code: "
            f"if you trust that scene, open it as `sandbox {label[:80]} --open {path}`"
        )
    if plain_name(label).endswith(MACHINE_SUFFIX) and not given:
        beside = path.with_name(PureWindowsPath(label).name)  # a machine is data, so it is safe to open
        if not os.path.isfile(beside):  # noqa: PTH113, as pathlib raises on a name that is too long
            raise InputError(
                f"the file is for {beside.name[:80]}, which is not in its folder: "
                f"put it there, or open it as `sandbox {beside.name[:80]} --open {path}`"
            )
        return load_scene(beside)
    name = find_name("scene", label, bundled_names())
    if given and given.name != name:
        raise InputError(f"the file is for the scene {name}, not {given.name}: open it on its own")
    return load_scene(name)


def carried_scene(label: str, text: str, given: Playable | None) -> Playable:
    """The machine whose text a replay carries. One that is given or bundled serves if it is the same."""
    if given and not isinstance(given, MachinePlayable):
        raise InputError(f"the file is for a machine, not for {given.name}: open it on its own")
    machine = parse_machine(text, "its machine")
    known = given or (load_scene(label) if label in shelf_names() else None)
    if isinstance(known, MachinePlayable) and known.machine == machine:
        return known
    return machine_scene(
        machine, re.sub(r"[^\w -]", "_", label.removesuffix(MACHINE_SUFFIX))[:80] or "machine"
    )


def _is_bundled(scene: Playable) -> bool:
    return scene.name in bundled_names() and scene.path.is_relative_to(bundled("scenes"))
