"""Showing a folder in the desktop's file manager."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from sandbox.errors import SandboxError


def show_folder(folder: Path) -> None:
    """It returns at once, and the file manager outlives the game."""
    if not folder.is_dir():
        raise SandboxError(f"cannot open {folder}: it is no longer there")
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            command = ["open" if sys.platform == "darwin" else "xdg-open", str(folder.absolute())]
            quiet = subprocess.DEVNULL
            opener = subprocess.Popen(
                command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
            threading.Thread(target=opener.wait, daemon=True).start()
    except OSError:
        raise SandboxError(f"cannot open {folder}: this desktop has no program to show a folder") from None
