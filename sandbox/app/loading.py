"""Slow work off the frame loop, and noticing that a user's scene has been saved."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike a pool's, this thread does not hold up the program's exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class FileWatch:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamp()

    @property
    def has_changed(self) -> bool:
        """A file that is missing has not: some editors remove one for a moment as they save it."""
        return self._stamp() not in (self._seen, None)

    def catch_up(self) -> None:
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
