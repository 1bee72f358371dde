"""Starting a second process on a scene.

It is a plain subprocess: multiprocessing would run the user's own script again in each one.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from typing import BinaryIO

from sandbox.play.file_header import scene_label
from sandbox.play.scene import Scene

# Ctrl+C is for the parent to deal with. The path is the parent's, so that both import the same code.
_PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from {module} import {function}
{function}(sys.argv[1])
"""


def start_child(
    serve: Callable[[str], None], scene: Scene, windows_flags: int = 0
) -> subprocess.Popen[bytes]:
    """The child calls `serve` with the scene's name, or with its path if it is a user's."""
    program = _PROGRAM.format(module=serve.__module__, function=serve.__name__)
    source = scene.name if scene_label(scene) == scene.name else str(scene.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program, source, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=windows_flags,
    )


def pipe_to_parent() -> BinaryIO:
    """For the child's answers. Whatever the scene prints from now on stays out of them."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return answers
