"""The command line.

Each command is a module with SUMMARY, EXAMPLES, `add_arguments(parser)` and `execute(arguments)`, and has a
line in `dispatch.COMMANDS`. All are imported at every launch, so they import the engine only to execute.
"""

import sys
from collections.abc import Sequence


def main(words: Sequence[str] | None = None) -> int:
    """Carry out a command line, and return its exit status."""
    try:
        from sandbox.cli.dispatch import dispatch  # imported here, as Ctrl+C may come while it loads

        return dispatch(sys.argv[1:] if words is None else words)
    except KeyboardInterrupt:
        print("sandbox: interrupted", file=sys.stderr)
        return 1
