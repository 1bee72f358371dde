"""Build the bundle with PyInstaller, for the system that this runs on."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from tools.bundle.licences import write_licences
from tools.bundle.trial import try_commands

_RECIPE = Path(__file__).with_name("least_action.spec")


def build(output: Path) -> Path:
    folder = output / "LeastAction"
    places = ["--distpath", str(output), "--workpath", str(output / "work")]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([*command, str(_RECIPE)], check=True)
    shutil.rmtree(output / "work")
    if sys.platform != "win32":
        (folder / "sandbox").symlink_to("LeastAction")
    if sys.platform == "linux":
        _strip_symbols(folder / "_internal")
    write_licences(folder / "licences")
    shutil.copy(Path(__file__).with_name("README.txt"), folder)
    try_commands(folder / ("sandbox.exe" if sys.platform == "win32" else "sandbox"))
    return folder


def _strip_symbols(folder: Path) -> None:
    """Not from the libraries in *.libs: they have been patched, and `strip` would break them."""
    for path in _files(folder):
        if ".so" in path.suffixes and path.parent.suffix != ".libs":
            subprocess.run(["strip", "--strip-unneeded", path], check=True)


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=Path("dist"), help="default: dist")
    made = build(parser.parse_args().output.absolute())
    print(f"{made}: {sum(path.stat().st_size for path in _files(made)) / 1e6:.0f} MB")
