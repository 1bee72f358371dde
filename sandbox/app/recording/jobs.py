"""Files that are written in the background, and how each one ended."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sandbox.background.thread import WorkerThread
from sandbox.errors import SandboxError
from sandbox.files import create
from sandbox.graphics.widgets import Status

_MOST_WAITING = 8  # each holds a picture or a timeline


class JobResult(NamedTuple):
    text: str
    status: Status
    file: Path | None = None  # that was saved


Job: TypeAlias = Callable[[], JobResult]


def saved(path: Path) -> JobResult:
    return JobResult(f"Saved {path}", "good", path)


def failed(error: BaseException) -> JobResult:
    return JobResult(
        str(error) if isinstance(error, SandboxError) else f"nothing was saved: {error!r}", "error"
    )


def save_new(wanted: Path, write: Callable[[Path], object]) -> JobResult:
    """Write a new file, under a numbered name if `wanted` is taken."""
    return saved(create(wanted, write))


class Jobs:
    """Files that wait to be written, one at a time and in their order."""

    def __init__(self) -> None:
        self._thread = WorkerThread("saving")
        self._unreported: list[Future[JobResult]] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._unreported)

    def check_room(self) -> None:
        if len(self._unreported) >= _MOST_WAITING:
            raise SandboxError("too many files are waiting to be written: try again when one is done")

    def add(self, job: Job) -> None:
        self.check_room()
        self._unreported.append(self._thread.submit(job))

    def results(self, *, wait: bool = False) -> Iterator[JobResult]:
        while self._unreported and (wait or self._unreported[0].done()):
            error = self._unreported[0].exception()
            job = self._unreported.pop(0)
            yield failed(error) if error else job.result()
