"""Build the bundle with PyInstaller, for the system that this runs on."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from tools.bundle.elf import loaded_part
from tools.bundle.icu import for_layout_only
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
    _trim(folder / "_internal")
    write_licences(folder / "licences")
    shutil.copy(Path(__file__).with_name("README.txt"), folder)
    try_commands(folder / ("sandbox.exe" if sys.platform == "win32" else "sandbox"))
    return folder


def _trim(folder: Path) -> None:
    for path in _files(folder):
        if ".so" in path.suffixes:
            path.write_bytes(loaded_part(path.read_bytes()))
        elif path.name == "icudtl.dat":
            path.write_bytes(for_layout_only(path.read_bytes()))


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=Path("dist"), help="default: dist")
    made = build(parser.parse_args().output.absolute())
    print(f"{made}: {sum(path.stat().st_size for path in _files(made)) / 1e6:.0f} MB")
