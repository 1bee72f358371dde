"""My machines: a folder of ordinary .machine files, and the saving that keeps one of them up to date."""

import re
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sandbox.background.thread import WorkerThread
from sandbox.errors import InputError, in_words
from sandbox.files import create, patiently, reading, replacing, taking_turns, user_folder, writing
from sandbox.machines.machine import Machine
from sandbox.machines.reading import read_machine
from sandbox.machines.writing import machine_text
from sandbox.play.catalogue import MACHINE_SUFFIX
from sandbox.toml.document import MAX_BYTES

_LULL = 0.4  # s from an edit to its saving, so that the many edits of one slider are written as few
_RETRY = 5.0  # s between tries, while the disk refuses
_LONGEST_STEM = 48  # characters: even at four bytes each, every file system takes that
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # names that Windows keeps for itself


def my_folder() -> Path:
    return user_folder("saves") / "My machines"


def deleted_folder() -> Path:
    return my_folder() / "Deleted"


def is_mine(path: Path) -> bool:
    return path.suffix.lower() == MACHINE_SUFFIX and path.resolve().parent == my_folder().resolve()


def files_in(folder: Path) -> list[Path]:
    """The last to have changed comes first."""
    changed = {}
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.suffix.lower() == MACHINE_SUFFIX and not path.name.startswith("."):
                    changed[path] = path.stat().st_mtime_ns
    return sorted(changed, key=lambda path: (-changed[path], path.name))


def name_of(machine: Machine | None, path: Path) -> str:
    return (machine and machine.title) or in_words(path.stem.replace("-", " "))


def stem_for(title: str) -> str:
    """A file's name for a title, whatever is in that."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_STEM] or "machine"
    return f"{stem}-machine" if _DEVICES.fullmatch(stem) else stem


def add(machine: Machine) -> Path:
    """Save a machine under a name that no file has."""
    return _create(my_folder(), stem_for(machine.title), _content_of(machine))


def duplicate(path: Path) -> Path:
    machine = read_machine(path)
    return add(replace(machine, title=f"{name_of(machine, path)[:70]} copy"))


def rename(path: Path, title: str) -> None:
    machine = read_machine(path)
    autosave = Autosave(machine, path)
    autosave.hear(replace(machine, title=title))
    autosave.finish()


def move(path: Path, folder: Path) -> Path:
    """To a free name in another folder, which is how a machine is deleted and how it is restored."""
    with writing(path):
        moved = _create(folder, path.stem, path.read_bytes())
        patiently(path.unlink)
    return moved


class Autosave:
    """Keeps one design on disk as it is edited, on another thread.

    It writes only over what it has itself read or written in My machines. A machine from anywhere else, a
    file with comments, and one that another program has since changed all go on in a new file.
    """

    def __init__(self, machine: Machine, source: Path | None) -> None:
        self.path: Path | None = None  # None until there is a file that is its own
        self.saved = self._wanted = machine
        self._content: bytes | None = None  # of that file, as it was left
        self._thread = WorkerThread("autosave")
        self._job: Future[None] | None = None
        self._has_failed = False
        self._hurry = threading.Event()
        content = _read(source) if source and is_mine(source) else None
        if source and content and (b"#" not in content or content == _content_of(machine)):
            self.path, self._content = my_folder() / source.name, content

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def hear(self, machine: Machine) -> None:
        self._wanted = machine
        if not self._job:
            self._job = self._thread.submit(self._save_after, _LULL)

    def keep_up(self) -> None:
        """Call it in every frame. It raises the first of a row of failures, and goes on trying."""
        if not (self._job and self._job.done()):
            return
        error, self._job = self._job.exception(), None
        is_news, self._has_failed = not self._has_failed, error is not None
        if self._wanted is not self.saved:
            self._job = self._thread.submit(self._save_after, _RETRY if error else _LULL)
        if error and is_news:
            raise error

    def finish(self) -> None:
        """Save now what is unsaved, or raise the reason why not."""
        self._hurry.set()
        self._thread.cancel(wait=True)
        self._hurry.clear()
        self._job = None
        self._save_after(0)

    def _save_after(self, seconds: float) -> None:
        self._hurry.wait(seconds)
        while (machine := self._wanted) is not self.saved:
            self._write(machine)
            self.saved = machine
            self._hurry.wait(seconds)

    def _write(self, machine: Machine) -> None:
        """A new title gives the file a new name."""
        folder, content, old = _made(my_folder()), _content_of(machine), self.path
        with writing(folder), taking_turns(folder):
            is_own = old is not None and _read(old) == self._content
            if old and is_own and stem_for(machine.title) == stem_for(self.saved.title):
                with replacing(old, keep_if_refused=False) as draft:
                    draft.write_bytes(content)
            else:
                self.path = _create(folder, stem_for(machine.title), content)
                if old and is_own:
                    with suppress(OSError):
                        patiently(old.unlink)
        self._content = content


def _content_of(machine: Machine) -> bytes:
    return machine_text(machine).encode(errors="replace")


def _read(path: Path) -> bytes | None:
    with suppress(InputError), reading(path) as file:
        return file.read(MAX_BYTES + 1)
    return None


def _made(folder: Path) -> Path:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _create(folder: Path, stem: str, content: bytes) -> Path:
    return create(_made(folder) / f"{stem}{MACHINE_SUFFIX}", lambda draft: draft.write_bytes(content))
