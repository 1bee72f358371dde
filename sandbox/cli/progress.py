"""A progress bar for long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

Report: TypeAlias = Callable[[float, float | None], None]  # how much is done, and of how much if it is known

_PATIENCE = 0.4  # s: work that is over sooner shows no bar


@contextmanager
def progress_bar(description: str) -> Iterator[Report]:
    """The bar shows on a terminal only, on stderr, and leaves nothing behind."""
    due = time.monotonic() + _PATIENCE
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    show: Report | None = None

    def report(done: float, total: float | None) -> None:
        nonlocal show
        if is_terminal and time.monotonic() >= due:
            show = show or stack.enter_context(_shown(description))
            show(done, total)

    with ExitStack() as stack:
        yield report


@contextmanager
def _shown(description: str) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    words = TextColumn("{task.description}", markup=False)
    columns = (words, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
