"""Waiting for a file that Windows refuses for a moment.

It will not replace or remove a file that is open, as virus scanners and indexers have it, nor open one
that is just being replaced.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")

_PAUSES = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()  # s, before each further try


def patiently(action: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
