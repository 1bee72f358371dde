"""`sandbox new`: a working scene to edit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sandbox.errors import InputError
from sandbox.files import bundled, create, refuse_existing

SUMMARY = "write a working scene to edit"
EXAMPLES = ("sandbox new my.py",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", type=Path, help="a file that does not exist yet")


def execute(arguments: Namespace) -> None:
    path: Path = arguments.file
    if path.suffix.lower() != ".py":
        raise InputError(f"a scene is a Python file: give a name that ends in .py, not {path}")
    template = (bundled("assets") / "new_scene.py").read_bytes()
    refuse_existing(path)
    path = create(path, lambda draft: draft.write_bytes(template))
    typed = f'"{path}"' if " " in str(path) else path
    print(f"Wrote {path}. Play it with `sandbox {typed}`; the window reloads it each time you save.")
