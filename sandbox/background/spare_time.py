"""Background work that runs only between frames.

Threads share the interpreter's lock evenly, so one that is busy in Python makes each frame two to four times
as long. Work in spare time waits instead, at its next call of a function. Being watched for calls halves the
speed of its Python, so this is for answers that nothing else waits for.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 0.1  # s, in case the frame needs a lock that the waiting thread holds

_is_spare = threading.Event()
_is_spare.set()
_is_urgent = False  # the opposite, and quicker to ask


@contextmanager
def urgently() -> Iterator[None]:
    """For the frame's thread. Within the block, work in spare time stands still."""
    global _is_urgent
    _is_spare.clear()
    _is_urgent = True
    try:
        yield
    finally:
        _is_urgent = False
        _is_spare.set()


@contextmanager
def in_spare_time() -> Iterator[None]:
    """For any other thread."""
    tracer = sys.gettrace()
    sys.settrace(_give_way)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _give_way(*call: object) -> None:
    global _is_urgent
    if _is_urgent and not _is_spare.wait(_LONGEST_WAIT):
        _is_urgent = False
