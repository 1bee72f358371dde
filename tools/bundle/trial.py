"""Trying a finished bundle, as a module that was left out shows only when something imports it."""

import os
import subprocess
import tempfile
from pathlib import Path

_MORE_OF_A_SCENE = """
import pymunk, scipy.integrate, scipy.interpolate, scipy.linalg, scipy.optimize, scipy.special
import rich.console, rich.progress, sympy.abc, sympy.physics.mechanics
from sandbox.graphics import skia_canvas, theme
assert skia_canvas.SkiaCanvas(9, 9).measure("שם กม 射程", theme.BODY) > 0
"""
_COMMANDS = (
    "run my.py --until 0.1",
    "sweep my.py --vary gravity=5:10:4 --until 0.1 --csv sweep.csv",
    "modes pendulum",
    "equations pendulum",
    "optimize trebuchet --vary sling_length=1:3 --maximize range",
    "sheet trebuchet -o sheet.pdf",
    "render car --until 0.1 -o car.mp4",
    "render jack --until 0.1 -o jack.gif",
)


def try_commands(program: Path) -> None:
    """Raises CalledProcessError at the first that fails, which has said why."""
    with tempfile.TemporaryDirectory() as folder:

        def run(command: str) -> None:
            home = os.environ | {"SANDBOX_HOME": folder}
            words = [str(program), *command.split()]
            subprocess.run(words, cwd=folder, env=home, stdout=subprocess.DEVNULL, check=True)

        run("new my.py")
        with (Path(folder) / "my.py").open("a", encoding="utf-8") as scene:
            scene.write(_MORE_OF_A_SCENE)
        for command in _COMMANDS:
            run(command)
