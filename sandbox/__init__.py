"""Least Action: a real-time 2D physics sandbox.

What is named here, as far as the docs describe it, is the whole public API. Each name is imported when it
is first used, so that the window can draw its first frame before SymPy has loaded.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sandbox import draw as draw
    from sandbox.core.challenge import Challenge as Challenge
    from sandbox.core.events import Event as Event
    from sandbox.core.parameters import TICK as TICK
    from sandbox.core.values import Series as Series
    from sandbox.core.values import Values as Values
    from sandbox.engines.lagrangian.declaration.symbols import Expr as Expr
    from sandbox.engines.lagrangian.declaration.symbols import Vector as Vector
    from sandbox.engines.lagrangian.declaration.symbols import when as when
    from sandbox.engines.lagrangian.scene import Scene as Scene
    from sandbox.errors import InputError as InputError
    from sandbox.errors import NoDesignError as NoDesignError
    from sandbox.errors import SimulationError as SimulationError
    from sandbox.machines.machine import Machine as Machine
    from sandbox.machines.obstacle import Obstacle as Obstacle
    from sandbox.media.cues import Cue as Cue
    from sandbox.media.voices import Voice as Voice
    from sandbox.play.catalogue import load_scene as load_scene
    from sandbox.play.frame import Frame as Frame
    from sandbox.study.batch import run_batch as run_batch
    from sandbox.study.classroom import action as action
    from sandbox.study.classroom import equations as equations
    from sandbox.study.classroom import modes as modes
    from sandbox.study.fitting import fit as fit
    from sandbox.study.lyapunov import lyapunov as lyapunov
    from sandbox.study.optimize import optimize as optimize
    from sandbox.study.run import Run as Run
    from sandbox.study.run import run as run
    from sandbox.study.sections import section as section
    from sandbox.view.look import Figure as Figure
    from sandbox.view.look import Look as Look
    from sandbox.view.sheet import Sheet as Sheet
    from sandbox.view.stage import Stage as Stage

__version__ = "0.2.0"

_HOMES = {
    "Challenge": "core.challenge",
    "Cue": "media.cues",
    "Event": "core.events",
    "Expr": "engines.lagrangian.declaration.symbols",
    "Figure": "view.look",
    "Frame": "play.frame",
    "InputError": "errors",
    "Look": "view.look",
    "Machine": "machines.machine",
    "NoDesignError": "errors",
    "Obstacle": "machines.obstacle",
    "Run": "study.run",
    "Scene": "engines.lagrangian.scene",
    "Series": "core.values",
    "Sheet": "view.sheet",
    "SimulationError": "errors",
    "Stage": "view.stage",
    "TICK": "core.parameters",
    "Values": "core.values",
    "Vector": "engines.lagrangian.declaration.symbols",
    "Voice": "media.voices",
    "action": "study.classroom",
    "equations": "study.classroom",
    "fit": "study.fitting",
    "load_scene": "play.catalogue",
    "lyapunov": "study.lyapunov",
    "modes": "study.classroom",
    "optimize": "study.optimize",
    "run": "study.run",
    "run_batch": "study.batch",
    "section": "study.sections",
    "when": "engines.lagrangian.declaration.symbols",
}

if not TYPE_CHECKING:
    __all__ = ["draw", *_HOMES]

    def __getattr__(name: str) -> object:
        if name == "draw":
            return importlib.import_module("sandbox.draw")
        if name not in _HOMES:
            raise AttributeError(f"module 'sandbox' has no attribute {name!r}")
        return getattr(importlib.import_module(f"sandbox.{_HOMES[name]}"), name)
