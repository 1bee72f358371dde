"""The command line.

Each command is a module with SUMMARY, EXAMPLES, `add_arguments(parser)` and `execute(arguments)`, and has a
line in `dispatch.COMMANDS`. All are imported at every launch, so they import the engine only to execute.
"""

from sandbox.cli.dispatch import main

__all__ = ["main"]
