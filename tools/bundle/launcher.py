"""What both of the bundle's programs run: `sandbox` for a console, and `LeastAction` for a double click."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress
from pathlib import Path

from sandbox.background.process import WORKER_FLAG, serve_parent
from sandbox.cli import main


def launch(program: str, words: Sequence[str]) -> int:
    if words and words[0] == WORKER_FLAG:
        serve_parent(*words[1:])
        return 0
    if program == "sandbox":
        return main(words)
    with redirect_stderr(io.StringIO()) as unseen:
        status = main(words)
    with suppress(OSError):
        print(unseen.getvalue(), end="", file=sys.stderr)
    if status:
        last_line = unseen.getvalue().strip().rpartition("\n")[2].removeprefix("sandbox: ")
        _show_error(last_line[:1].upper() + last_line[1:])
    return status


def _show_error(message: str) -> None:
    from sandbox.app.platform.display import show_error

    show_error(message)


if __name__ == "__main__":
    sys.exit(launch(Path(sys.argv[0]).stem.lower(), sys.argv[1:]))
