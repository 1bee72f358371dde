"""The licences of all that the bundle carries."""

import re
import shutil
import sys
import sysconfig
import tomllib
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_ROOT = Path(__file__).parents[2]
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors|l?gpl)(?!.*\.pyc?$)", re.IGNORECASE)


def write_licences(folder: Path) -> None:
    """A folder for each library, with whatever licences its wheel holds, and a list of them all."""
    folder.mkdir()
    shutil.copy(_ROOT / "LICENSE", folder / "Least Action.txt")
    shutil.copy(_ROOT / "assets" / "fonts" / "OFL.txt", folder / "Inter.txt")
    shutil.copy(Path(__file__).with_name("GPL-3.0.txt"), folder)
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copy(next(path for home in homes for path in home.glob("LICENSE*.txt")), folder / "Python.txt")
    lines = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    for name, library in sorted(_libraries().items()):
        about = library.metadata.json
        stated = about.get("license_expression") or about.get("license") or "see its folder"
        lines.append(f"{name} {library.version}: {str(stated).splitlines()[0]}")
        (folder / name).mkdir()
        texts = [file for file in library.files or () if _LICENCE_FILE.match(file.name)]
        for file in texts:
            shutil.copy(str(file.locate()), folder / name / "-".join(file.parts[1:]))
        if not texts:
            (folder / name / "METADATA.txt").write_text(library.read_text("METADATA") or "", "utf-8")
    (folder / "Libraries.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _libraries() -> dict[str, Distribution]:
    """Our dependencies and theirs, and PyInstaller, whose loader starts the program."""
    waiting = tomllib.loads((_ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    found = {"pyinstaller": distribution("pyinstaller")}
    while waiting:
        wanted = Requirement(waiting.pop())
        name = wanted.name.lower().replace("_", "-")
        if name not in found and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
            found[name] = distribution(name)
            waiting += found[name].requires or []
    return found
