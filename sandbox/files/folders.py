"""Showing a folder in the desktop's file manager."""

import os
import sys
from pathlib import Path

from sandbox.background.process import launch
from sandbox.errors import SandboxError


def show_folder(folder: Path) -> None:
    """It returns at once, and the file manager outlives the game."""
    if not folder.is_dir():
        raise SandboxError(f"cannot open {folder}: it is no longer there")
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            launch(["open" if sys.platform == "darwin" else "xdg-open", str(folder.absolute())])
    except OSError:
        raise SandboxError(f"cannot open {folder}: this desktop has no program to show a folder") from None
