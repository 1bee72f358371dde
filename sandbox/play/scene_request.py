"""What to open, as the user described it. Describing is instant, and only loading brings in SymPy."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sandbox.errors import InputError, find_name
from sandbox.play.catalogue import MACHINE_SUFFIX, load_scene, machine_scene

if TYPE_CHECKING:
    from sandbox.core.parameters import Given, Setup, Solver
    from sandbox.core.playable import Playable
    from sandbox.machines.machine import Machine
    from sandbox.play.session import Session

SETUP_SUFFIX, REPLAY_SUFFIX = ".toml", ".replay"
DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".dat")  # of measurements, which go with a scene that is open
OPENABLE = "a .machine, a set-up (.toml), a .replay or a scene (.py)"

Target: TypeAlias = "str | Path | Playable | Machine"  # a scene or a machine, its name, or a file's path


@dataclass(frozen=True)
class SceneRequest:
    """A scene, and what is laid over its defaults: a file's set-up, then a preset, then single values."""

    target: Target
    preset: str | None = None
    params: "Mapping[str, Given]" = field(default_factory=dict)
    start: "Mapping[str, Given]" = field(default_factory=dict)
    solver: str | None = None
    step: float | str | None = None
    tolerance: float | str | None = None
    open_file: Path | None = None  # a set-up or a replay that was made with the target

    @property
    def has_changes(self) -> bool:
        choices = (self.preset, self.solver, self.step, self.tolerance)
        return bool(self.params or self.start) or any(each is not None for each in choices)

    @property
    def file(self) -> Path | None:
        """The set-up or the replay, however it was given."""
        is_data = _suffix(self.target) in (SETUP_SUFFIX, REPLAY_SUFFIX)
        return self.open_file or (Path(str(self.target)) if is_data else None)

    @property
    def plays_recording(self) -> bool:
        """A replay that is given changes lends only its set-up, as its motion no longer follows from it."""
        return _suffix(self.file) == REPLAY_SUFFIX and not self.has_changes

    def session(self) -> "Session":
        """Load, derive and compile. A replay stands at its first tick, with its recording ahead."""
        from sandbox.play.replay_file import load_replay
        from sandbox.play.session import Session

        if self.file and self.plays_recording:
            return load_replay(self.file, self._named_scene())
        scene, setup = self.load()
        try:
            return Session(scene, setup)
        except InputError as error:  # values that are sound alone can still clash
            if self.file and not self.has_changes:
                raise InputError(f"{self.file}: {error}") from None
            raise

    def load(self, varied: Iterable[str] = ()) -> "tuple[Playable, Setup]":
        """The scene and its set-up, with every name as it is declared. `varied` are the names of a sweep."""
        from sandbox.core.parameters import Setup
        from sandbox.core.settings import find_setting

        scene, setup = self._base()
        scene = scene.exposing({**dict.fromkeys(varied), **self.params, **self.start})
        preset = Setup() if self.preset is None else scene.preset_setup(self.preset)
        params, start = (
            {
                find_setting(scene.schema, table, typed).name: value
                for layer in layers
                for typed, value in layer.items()
            }
            for table, layers in (
                ("params", (setup.params, preset.params, self.params)),
                ("start", (setup.start, preset.start, self.start)),
            )
        )
        return scene, Setup(params, start, self._solver(setup.solver))

    def _base(self) -> "tuple[Playable, Setup]":
        from sandbox.core.parameters import Setup
        from sandbox.play.replay_file import load_replay
        from sandbox.play.setup_file import load_setup

        scene = self._named_scene()
        if self.file is None:
            assert scene
            return scene, Setup()
        if _suffix(self.file) == REPLAY_SUFFIX:
            session = load_replay(self.file, scene)
            return session.scene, session.setup
        return load_setup(self.file, scene)

    def _named_scene(self) -> "Playable | None":
        """The scene that the user named, or None if it is left to the file."""
        from sandbox.core.playable import Playable

        target = self.target
        if not isinstance(target, str | Path):
            return target if isinstance(target, Playable) else machine_scene(target)
        if _suffix(target) in (SETUP_SUFFIX, REPLAY_SUFFIX):
            if self.open_file:
                raise InputError(f"--open goes with a scene, not with {target}: give only one of the files")
            return None
        if _suffix(target) not in ("", ".py", MACHINE_SUFFIX):
            raise InputError(f"cannot open {target}: give {OPENABLE}")
        return None if self.open_file and not target else load_scene(target)

    def _solver(self, solver: "Solver") -> "Solver":
        from sandbox.core.parameters import METHOD, STEP, TOLERANCE

        if self.solver is not None:
            solver = dataclasses.replace(solver, method=find_name("solver", self.solver, METHOD.choices))
        if self.step is not None:
            solver = dataclasses.replace(solver, step=STEP.read(self.step))
            if self.solver is None and solver.is_adaptive:
                raise InputError(f"{solver.method} chooses its own step: give the solver as rk4 or euler")
        if self.tolerance is not None:
            solver = dataclasses.replace(solver, tolerance=TOLERANCE.read(self.tolerance))
        return solver


def target_of(scene: "Playable") -> str:
    """What another process loads a scene by: its name, or its path if it is a user's.

    For a machine it is empty, since a replay carries its machine.
    """
    from sandbox.machines.playable import MachinePlayable
    from sandbox.play.file_header import scene_label

    if isinstance(scene, MachinePlayable):
        return ""
    return scene.name if scene_label(scene) == scene.name else str(scene.path)


def _suffix(target: object) -> str:
    return Path(target).suffix.lower() if isinstance(target, str | Path) else ""
