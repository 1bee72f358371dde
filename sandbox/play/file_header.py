"""What set-ups and replays both begin with: the name of their scene."""

from pathlib import Path

from sandbox.core.playable import Playable
from sandbox.errors import InputError, find_name, plain_name
from sandbox.files import bundled
from sandbox.play.catalogue import load_scene, scene_names


def scene_label(scene: Playable) -> str:
    """How a file names a scene: a bundled one by its name, and a user's as NAME.py, with no folder."""
    return scene.name if _is_bundled(scene) else f"{scene.name}.py"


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
    name = find_name("scene", label, scene_names())
    if given and given.name != name:
        raise InputError(f"the file is for the scene {name}, not {given.name}: open it on its own")
    return load_scene(name)


def _is_bundled(scene: Playable) -> bool:
    return scene.name in scene_names() and scene.path.is_relative_to(bundled("scenes"))
