"""Keeping the garbage collector's full passes out of play. One stops every thread for several frames."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_DUE, _OVERDUE = 10, 2000  # lesser passes since the last full one. Python's own rule is the first.


@contextmanager
def full_collections_put_off() -> Iterator[None]:
    """Within the block, call `collect_if_due` at moments when a pause would not be seen."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _OVERDUE)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def collect_if_due() -> None:
    if gc.get_count()[2] >= _DUE:
        gc.collect()
