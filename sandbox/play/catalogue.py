"""Finding and loading scenes. The bundled ones are loaded from their files, exactly as a user's is."""

import functools
import importlib.util
import itertools
import sys
import threading
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.errors import InputError, SandboxError, find_name
from sandbox.files import bundled

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.play.scene import Scene

_module_numbers = itertools.count()
_loading = threading.RLock()


def scene_names() -> list[str]:
    """The bundled scenes: those in order.txt, and then any others."""
    folder = bundled("scenes")
    first = (folder / "order.txt").read_text(encoding="utf-8").split()
    found = {path.stem for path in folder.glob("[a-z]*.py")} | {
        p.parent.name for p in folder.glob("*/__init__.py")
    }
    return [*first, *sorted(found.difference(first))]


def load_scene(name_or_path: str | Path) -> "Scene":
    """A bundled scene by its name, or a user's by the path of its .py file."""
    with _loading:
        if Path(name_or_path).suffix.lower() == ".py":
            return _load_file(Path(name_or_path), Path(name_or_path).stem)
        return _load_bundled(find_name("scene", str(name_or_path), scene_names()))


@functools.cache
def _load_bundled(name: str) -> "Scene":
    folder = bundled("scenes")
    return _load_file(
        folder / name / "__init__.py" if (folder / name).is_dir() else folder / f"{name}.py", name
    )


def _load_file(path: Path, name: str) -> "Scene":
    from sandbox.play.scene import Scene

    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    spec = importlib.util.spec_from_file_location(f"_sandbox_scene{next(_module_numbers)}", path)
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


def describe_mistake(error: BaseException, path: Path) -> str:
    """An error that a scene's code caused, as the file, the line and the cause."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
    ]
    cause = str(error) if isinstance(error, SandboxError) else f"{type(error).__name__}: {error}"
    return f"{path}{f', line {lines[-1]}' if lines else ''}: {' '.join(cause.split())}"
