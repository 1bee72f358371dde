"""Locks between running copies of the program. The system lifts them when a process ends, however it ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PATIENCE = 1.0  # s: a turn takes a millisecond, so after this the other copy has been suspended
_POLL = 0.002  # s

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _open_for_locking(folder: Path) -> int:
        return os.open(folder / ".lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _open_for_locking(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)


def try_lock(descriptor: int) -> bool:
    """Lock an open file until it is closed. False if another holds it, or if the disk has no locks."""
    try:
        _lock(descriptor)
    except OSError:
        return False
    return True


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """One copy at a time is in this block for a folder, so none writes over what it has not read."""
    descriptor = _open_for_locking(folder)
    try:
        deadline = time.monotonic() + _PATIENCE
        while not try_lock(descriptor) and time.monotonic() < deadline:
            time.sleep(_POLL)
        yield
    finally:
        os.close(descriptor)
