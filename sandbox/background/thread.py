"""The one way to do work on another thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_LINGER = 0.25  # s that an idle thread waits, so that a job in every frame does not start one in every frame


class WorkerThread:
    """A queue of jobs that are done one at a time, in their order.

    Its thread lives only while there is work, so it needs no closing. Unlike an executor's it is a daemon:
    Ctrl+C does not wait for a kernel to return. So wait for any job that must finish before the program ends.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Future[Any], Callable[[], object]]] = deque()
        self._begun: list[Future[Any]] = []  # the job in hand, if there is one
        self._is_alive = False

    def submit(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """Queue a job. Its future gives what it returns, or raises what it raised."""
        future: Future[Result] = Future()
        with self._changed:
            self._waiting.append((future, partial(job, *args, **kwargs)))
            self._changed.notify()
            if not self._is_alive:
                threading.Thread(target=self._serve, name=self._name, daemon=True).start()
                self._is_alive = True
        return future

    def cancel(self, *, wait: bool = False) -> None:
        """Drop the jobs that have not begun, and perhaps wait for the one that has."""
        with self._changed:
            while self._waiting:
                self._waiting.pop()[0].cancel()
            begun = self._begun
        if wait:
            futures.wait(begun)

    def _serve(self) -> None:
        while self._do_next():
            self._begun = []

    def _do_next(self) -> bool:
        """Returns False once no job has come for a while."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, _LINGER):
                self._is_alive = False
                return False
            future, job = self._waiting.popleft()
            if not future.set_running_or_notify_cancel():
                return True
            self._begun = [future]
        try:
            future.set_result(job())
        except BaseException as error:  # raised again in the thread that asks for the result
            future.set_exception(error)
        return True


def in_background(
    job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Future[Result]:
    """Do one job on a thread of its own."""
    return WorkerThread(getattr(job, "__name__", "job")).submit(job, *args, **kwargs)
