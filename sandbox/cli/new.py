"""`sandbox new`: a working scene to edit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sandbox.errors import InputError
from sandbox.files import bundled, writing

SUMMARY = "write a working scene to edit"
EXAMPLES = ("sandbox new my.py",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", type=Path, help="a file that does not exist yet")


def execute(arguments: Namespace) -> None:
    path: Path = arguments.file
    if path.suffix.lower() != ".py":
        raise InputError(f"a scene is a Python file: give a name that ends in .py, not {path}")
    template = (bundled("assets") / "new_scene.py").read_bytes()
    with writing(path):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise InputError(f"{path} already exists, and is left as it is: choose another name") from None
        try:
            path.write_bytes(template)
        except BaseException:  # Ctrl+C too, or the empty file would stand in the way of another try
            path.unlink()
            raise
    typed = f'"{path}"' if " " in str(path) else path
    print(f"Wrote {path}. Play it with `sandbox {typed}`; the window reloads it each time you save.")
