"""From what was typed to a command, and from how it ended to an exit status."""

import argparse
import functools
import importlib
import os
import signal
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from sandbox import __version__
from sandbox.cli.console import complain, discard_output, is_closed_pipe, prepare_streams
from sandbox.core.diagnostics import describe_mistake
from sandbox.errors import InputError, SandboxError
from sandbox.play.catalogue import bundled_names, find_scene

# Each command, and its module in this package.
COMMANDS = {
    "play": "play",
    "workshop": "workshop",
    "list": "listing",
    "run": "run",
    "render": "render",
    "sweep": "sweep",
    "optimize": "optimize",
    "equations": "equations",
    "modes": "modes",
    "section": "section",
    "fit": "fit",
    "calibrate": "calibrate",
    "sheet": "sheet",
    "new": "new",
}

DONE, FAILED, BAD_INPUT = 0, 1, 2

_ABOUT = "Least Action: a real-time 2D physics sandbox. With no command, it plays."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        command = self.prog.removeprefix("sandbox").strip()
        raise InputError(f"{message}: see `sandbox {command or 'COMMAND'} --help`")


def dispatch(words: Sequence[str]) -> int:
    prepare_streams()
    try:
        _execute(words)
        print(end="", flush=True)
    except OSError as error:  # most likely from stdout, as files report their own failures
        discard_output()
        if not is_closed_pipe(error):
            complain(str(_explained(error, words)))
        return FAILED
    except Exception as error:
        if os.environ.get("SANDBOX_DEBUG"):
            raise
        known = _explained(error, words)
        complain(str(known))
        return BAD_INPUT if isinstance(known, InputError) else FAILED
    return DONE


def _execute(words: Sequence[str]) -> None:
    words = _with_command(words)
    try:
        arguments = _parser().parse_args(words)
    except SystemExit:  # it has printed the help or the version
        return
    # The window takes SIGTERM as a request to close, and finishes its files.
    with _interrupted_by("SIGHUP", *(() if words[0] in ("play", "workshop") else ("SIGTERM",))):
        arguments.execute(arguments)


@contextmanager
def _interrupted_by(*names: str) -> Iterator[None]:
    """Within the block these signals act as Ctrl+C does, so that drafts and workers are cleared away."""
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _with_command(words: Sequence[str]) -> list[str]:
    """`play` goes without saying."""
    first = words[0] if words else "play"
    if first in ("-h", "--help", "--version"):
        return [first]
    if first == "help":
        return [*words[1:2], "--help"]
    if not (first.startswith("-") or Path(first).suffix):
        name = find_scene(first, [*COMMANDS, *bundled_names()], "command or scene")
        if name in COMMANDS:
            return [name, *words[1:]]
    return ["play", *words]


def _parser() -> argparse.ArgumentParser:
    modules = {name: importlib.import_module(f"sandbox.cli.{module}") for name, module in COMMANDS.items()}
    layout = functools.partial(argparse.RawDescriptionHelpFormatter, max_help_position=28)
    parser = _Parser(
        prog="sandbox",
        description=_ABOUT,
        epilog=_examples([module.EXAMPLES[0] for module in modules.values()]),
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"Least Action {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in modules.items():
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=module.SUMMARY,
            epilog=_examples(module.EXAMPLES),
            formatter_class=layout,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(execute=module.execute)
    return parser


def _examples(lines: Sequence[str]) -> str:
    return "\n  ".join(["examples:", *lines]).replace("%", "%%")


def _explained(error: Exception, words: Sequence[str]) -> SandboxError:
    """Any error, as one that is fit to show. One that passed through the user's scene is the scene's."""
    if isinstance(error, SandboxError):
        return error
    files = {frame.filename for frame in traceback.extract_tb(error.__traceback__)}
    for path in map(Path, words):
        if str(path) in files:
            return InputError(describe_mistake(error, path))
    if isinstance(error, OSError):
        return SandboxError(f"the system refused: {error}")
    return SandboxError(
        f"unexpected {type(error).__name__}: {error}. Set SANDBOX_DEBUG=1 to see where, and please report it"
    )
