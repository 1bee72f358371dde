"""Sharing out arrays of work among threads, in such a way that the caller can leave at any moment."""

import itertools
import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from sandbox.background.thread import in_background
from sandbox.core.values import Floats

Work: TypeAlias = Callable[[Floats], Floats]
Cancelled: TypeAlias = Callable[[], bool]

_PATIENCE = 0.05  # s between looks at whether the work has been cancelled
_JOBS_IN_HAND = 2  # for each thread, so that it has the next while the caller takes in the last


def never() -> bool:
    return False


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """Threads that take jobs from one queue, each with its own means of doing them."""

    def __init__(self) -> None:
        self.dismissed = threading.Event()
        self._size = 0
        self._jobs: queue.SimpleQueue[tuple[int, Floats] | None] = queue.SimpleQueue()
        self._done: queue.SimpleQueue[tuple[int, Floats] | BaseException] = queue.SimpleQueue()

    def add_worker(self, prepare: Callable[[], Work | None]) -> None:
        """Add a thread. It takes no job until `prepare` has given it the means, and none if it gives None."""
        self._size += 1
        in_background(self._serve, prepare)

    def share(self, jobs: Iterable[Floats], cancelled: Cancelled) -> Iterator[tuple[int, Floats]]:
        """The number and the outcome of each job, as they finish. Once cancelled, the pool is dismissed.

        Jobs are drawn only a little before they are needed, so each may depend on how earlier ones went.
        """
        numbered, waiting = enumerate(jobs), 0
        while True:
            for job in itertools.islice(numbered, _JOBS_IN_HAND * self._size - waiting):
                self._jobs.put(job)
                waiting += 1
            if not waiting:
                return
            if self.dismissed.is_set() or cancelled():
                self.dismiss()
                return
            try:
                outcome = self._done.get(timeout=_PATIENCE)
            except queue.Empty:
                continue
            if isinstance(outcome, BaseException):
                raise outcome
            waiting -= 1
            yield outcome

    def dismiss(self) -> None:
        self.dismissed.set()
        for _ in range(self._size):
            self._jobs.put(None)

    def _serve(self, prepare: Callable[[], Work | None]) -> None:
        try:
            work = prepare()
            while work and (job := self._jobs.get()) and not self.dismissed.is_set():
                self._done.put((job[0], work(job[1])))
        except BaseException as error:  # raised again in the caller's thread
            self._done.put(error)
