"""An answer that comes bit by bit from another thread, and is begun again whenever the question changes."""

import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from typing import Generic, TypeVar

from sandbox.background.thread import WorkerThread
from sandbox.errors import SandboxError
from sandbox.study.worker_pool import Cancelled

Part = TypeVar("Part")


class Filling(Generic[Part]):
    def __init__(self) -> None:
        self._thread = WorkerThread("filling")
        self._question: Hashable = object()
        self._parts: list[Part] = []
        self._job: Future[None] | None = None
        self._is_stopped = threading.Event()

    @property
    def is_busy(self) -> bool:
        return bool(self._job and not self._job.done())

    @property
    def refusal(self) -> str:
        """Why the answer stopped short, if it did."""
        error = self._job.exception() if self._job and self._job.done() else None
        return refusal_in_words(error) if error else ""

    def ask(self, question: Hashable, work: Callable[[Cancelled], Iterable[Part]]) -> list[Part]:
        """The parts so far. `work` is told how to see that it is no longer wanted."""
        if question != self._question:
            self.stop()
            self._question, self._parts, self._is_stopped = question, [], threading.Event()
            self._job = self._thread.submit(_fill, self._parts, work, self._is_stopped.is_set)
        return self._parts

    def stop(self) -> None:
        self._is_stopped.set()
        self._thread.cancel()
        self._question, self._job = object(), None


def refusal_in_words(error: BaseException) -> str:
    # SymPy can refuse a user's formula that the kernel takes, and that must not end the game.
    words = str(error) if isinstance(error, SandboxError) else f"it could not be worked out: {error!r}"
    return f"{words[:1].upper()}{words[1:]}."


def _fill(parts: list[Part], work: Callable[[Cancelled], Iterable[Part]], is_stopped: Cancelled) -> None:
    for part in work(is_stopped):
        if is_stopped():
            return
        parts.append(part)
