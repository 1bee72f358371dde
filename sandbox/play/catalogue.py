"""Finding and loading scenes. The bundled ones are loaded from their files, exactly as a user's is."""

import functools
import importlib.machinery
import importlib.util
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.core.diagnostics import call_scene, describe_mistake
from sandbox.errors import InputError, find_name
from sandbox.files import bundled, decode_text

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.core.engine import Engine
    from sandbox.core.playable import Playable
    from sandbox.core.values import State
    from sandbox.engines.lagrangian.scene import Scene
    from sandbox.machines.machine import Machine

MACHINE_SUFFIX = ".machine"
PICTURE_SUFFIX = ".png"  # a picture may carry a machine

_module_names: dict[Path, str] = {}  # of users' files: a reload takes the place of the last version
_loading = threading.RLock()


def scene_names() -> list[str]:
    """The bundled scenes: those in order.txt, and then any others."""
    folder = bundled("scenes")
    first = (folder / "order.txt").read_text(encoding="utf-8").split()
    found = {path.stem for path in folder.glob("[a-z]*.py")} | {
        p.parent.name for p in folder.glob("*/__init__.py")
    }
    return [*first, *sorted(found.difference(first))]


def shelf_names() -> list[str]:
    """The bundled machines."""
    return (_shelf() / "order.txt").read_text(encoding="utf-8").split()


def textbook_names() -> list[str]:
    """The bundled problems."""
    return (_textbook() / "order.txt").read_text(encoding="utf-8").split()


def bundled_names() -> list[str]:
    return [*scene_names(), *shelf_names(), *textbook_names()]


def load_scene(name_or_path: str | Path) -> "Playable":
    """A bundled scene or machine by its name, or a user's by the path of its .py or .machine file.

    A user's is read afresh, and is also compiled and started, so that every mistake in it shows here.
    """
    with _loading:
        if Path(name_or_path).suffix.lower() == ".py":
            return _load_users(Path(name_or_path))
        if Path(name_or_path).suffix.lower() == MACHINE_SUFFIX:
            return _load_machine(Path(name_or_path))
        return _load_bundled(find_scene(str(name_or_path), bundled_names()))


def machine_path(name_or_path: str) -> Path:
    """The file of a machine on the shelf, or of a user's."""
    if not Path(name_or_path).suffix:
        return _shelf() / f"{find_scene(name_or_path, shelf_names(), 'machine')}{MACHINE_SUFFIX}"
    if Path(name_or_path).suffix.lower() not in (MACHINE_SUFFIX, PICTURE_SUFFIX):
        raise InputError(f"cannot open {name_or_path} in the workshop: give a .machine, or a .png of one")
    return Path(name_or_path)


def machine_scene(machine: "Machine", name: str = "machine", path: Path = Path()) -> "Playable":
    """A machine, ready to play. `path` is the file that it came from, if any."""
    from sandbox.engines.rigid.adapter.scene import MachineScene

    return MachineScene(machine, name, path)


def engine_for(scene: "Playable", state: "State", present: "Engine") -> "tuple[Engine, State]":
    """The engine that plays on from a state of the `present` one, and that state in its fields.

    It is another only if the scene's obstacle has come, gone or changed its parts.
    """
    from sandbox.machines.obstacle import Obstacle

    if not isinstance(scene.obstacle, Obstacle):
        return present, state
    bare = state[: len(scene.schema.fields)]
    machine = call_scene(scene.obstacle.machine, scene.engine.read(bare), failing_as=InputError)
    if machine is None:
        return scene.engine, bare
    from sandbox.engines.rigid.adapter.obstacle import ObstacleEngine

    if isinstance(present, ObstacleEngine) and present.fits(machine):
        return present, state
    engine = ObstacleEngine(scene.engine, scene.obstacle, machine)
    return engine, engine.extended(bare)


def find_scene(typed: str, known: list[str], kind: str = "scene") -> str:
    """`find_name`, with a word for whoever has left the suffix off their own file."""
    try:
        return find_name(kind, typed, known)
    except InputError:
        for file in (f"{typed}.py", f"{typed}{MACHINE_SUFFIX}"):
            if os.path.isfile(file):  # noqa: PTH113, as pathlib raises on a name that is too long
                raise InputError(f"unknown {kind} {typed!r}: did you mean {file}?") from None
        raise


@functools.cache
def _load_bundled(name: str) -> "Playable":
    if name in shelf_names():
        return _load_machine(_shelf() / f"{name}{MACHINE_SUFFIX}")
    folder = _textbook() if name in textbook_names() else bundled("scenes")
    path = folder / name / "__init__.py" if (folder / name).is_dir() else folder / f"{name}.py"
    return _load_file(path, name, f"_sandbox_scene_{name}")


def _textbook() -> Path:
    return bundled("scenes") / "textbook"


def _shelf() -> Path:
    return bundled("scenes") / "machines"


def _load_machine(path: Path) -> "Playable":
    from sandbox.machines.reading import read_machine

    return machine_scene(read_machine(path), path.stem, path)


def _load_users(path: Path) -> "Scene":
    from sandbox.core.parameters import Setup

    module_name = _module_names.setdefault(path.absolute(), f"_sandbox_scene{len(_module_names)}")
    for loaded in list(sys.modules):
        if loaded.partition(".")[0] == module_name:
            del sys.modules[loaded]
    scene = _load_file(path, path.stem, module_name)
    try:
        scene.engine.start(Setup())
    except Exception as error:
        raise InputError(describe_mistake(error, path)) from error
    return scene


def _read_source(path: Path) -> str:
    """A scene's text: by Python's own rules if it keeps them, and else as an editor may have saved it."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if 0 not in content:
        with suppress(SyntaxError, UnicodeError, LookupError):
            return importlib.util.decode_source(content)
    try:
        return decode_text(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _load_file(path: Path, name: str, module_name: str) -> "Scene":
    from sandbox.engines.lagrangian.scene import Scene

    source = _read_source(path)
    loader = importlib.machinery.SourceFileLoader(module_name, str(path))  # whatever the suffix's letter case
    spec = importlib.util.spec_from_file_location(module_name, path, loader=loader)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        # Compiled from the text each time: cached byte code misses an edit within the same second.
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(describe_mistake(error, path)) from error
    scene = getattr(module, "scene", None)
    if not isinstance(scene, Scene):
        raise InputError(f'{path} declares no scene: it needs a line such as scene = Scene("My title")')
    scene.name, scene.path = name, path
    return scene
