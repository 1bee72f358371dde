"""`sandbox workshop`: the window, at the editor."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sandbox.play.catalogue import machine_path

SUMMARY = "build a machine with the mouse, and run it"
EXAMPLES = ("sandbox workshop", "sandbox workshop crane.machine")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a .machine, a .png of one, or a name on the shelf"
    )


def execute(arguments: Namespace) -> None:
    from sandbox.app.platform.display import open_window
    from sandbox.app.requests import Build
    from sandbox.machines.sharing import open_machine

    path: Path | None = machine_path(arguments.file) if arguments.file else None
    request = Build(open_machine(path), path) if path else Build()
    window = open_window()
    from sandbox.app.platform.window import play

    play(window, request)
