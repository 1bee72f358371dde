"""Saving what is being played, and opening a file in its place."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app.recording.jobs import JobResult, save_new
from sandbox.core.playable import Playable
from sandbox.errors import InputError
from sandbox.files import dated_file, refuse_existing, typed_path, user_folder, writing
from sandbox.machines.playable import MachinePlayable
from sandbox.play.file_header import scene_label
from sandbox.play.replay_file import save_replay, scene_of_replay
from sandbox.play.scene_request import OPENABLE, REPLAY_SUFFIX, SETUP_SUFFIX, SceneRequest
from sandbox.play.session import Session
from sandbox.play.setup_file import save_setup
from sandbox.toml.document import read_document


def saving(session: Session, typed: str, suffix: str, imperial: bool = False) -> Callable[[], JobResult]:
    """Refuse at once a name that a file has. Returns the writing, which any thread may do."""
    folder = user_folder("saves")
    if not typed.strip(" ./\\\"'"):
        raise InputError("the file needs a name: type one")
    if (
        suffix == SETUP_SUFFIX
        and isinstance(session.scene, MachinePlayable)
        and not session.scene.path.suffix
    ):
        raise InputError("a set-up needs its machine's file: save the whole run, which carries the machine")
    path = typed_path(typed, folder)
    if path.suffix.lower() in (SETUP_SUFFIX, REPLAY_SUFFIX):
        path = path.with_suffix("")
    path = Path(f"{path}{suffix}")
    with writing(path):
        if path.parent == folder:
            folder.mkdir(parents=True, exist_ok=True)
    refuse_existing(path)
    return partial(save_new, path, partial(_save, session.copy(), suffix, imperial))


def rescue(session: Session) -> JobResult:
    """Save the run under a name of its own."""
    path = dated_file(user_folder("saves"), f"{session.scene.name}-rescued", REPLAY_SUFFIX)
    return save_new(path, partial(save_replay, session))


def open_file(path: Path, present: Playable | None) -> Session:
    """A file never brings in code, but one that was made with the `present` scene opens with it."""
    if not path.suffix:  # it would be taken for the name of a scene
        raise InputError(f"cannot open {path}: give {OPENABLE}")
    if present and _scene_named_by(path, present) == scene_label(present):
        return SceneRequest(present, open_file=path).session()
    return SceneRequest(path).session()


def _save(session: Session, suffix: str, imperial: bool, path: Path) -> None:
    if suffix == REPLAY_SUFFIX:
        save_replay(session, path)
    else:
        save_setup(session.scene, session.engine.setup_of(session.state), path, imperial=imperial)


def _scene_named_by(path: Path, present: Playable) -> object:
    """A set-up that names none is for the present scene. Whatever is wrong with a file, opening it tells."""
    try:
        if path.suffix.lower() == SETUP_SUFFIX:
            entries = {key.lower(): value for key, value in read_document(path).data.items()}
            return entries.get("scene", scene_label(present))
        return scene_of_replay(path) if path.suffix.lower() == REPLAY_SUFFIX else None
    except InputError:
        return None
