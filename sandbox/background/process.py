"""The one way to do work in another process, for Python code that would take turns with ours on a thread.

It is a plain subprocess: multiprocessing would run the user's own script again in each one.
"""

import importlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any

from sandbox.background.thread import in_background

_NICENESS = 10  # of a process that gives way to the game

_IS_BUNDLED = getattr(sys, "frozen", False)
WORKER_FLAG = "--worker"  # asks a bundle's program, which is no Python, to call `serve_parent`

# The path is the parent's, so that both import the same code.
_PROGRAM = """
import sys
sys.path[:] = sys.argv[3:]
from sandbox.background.process import serve_parent
serve_parent(*sys.argv[1:3])
"""


class Channel:
    """Pickled messages to and from another process of ours. Once that has gone, both ways raise EOFError."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        try:
            self._outgoing.write(data)
            self._outgoing.flush()
        except (OSError, ValueError) as error:
            raise EOFError from error

    def receive(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, pickle.UnpicklingError) as error:
            raise EOFError from error


class WorkerProcess(Channel):
    """A second process, which calls `serve` with its end of the channel. That is a function of a module."""

    def __init__(self, serve: Callable[[Channel], None], *, is_low_priority: bool = False) -> None:
        self._process = process = subprocess.Popen(
            _command(serve.__module__, serve.__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if is_low_priority else 0,
        )
        assert process.stdin and process.stdout
        super().__init__(process.stdout, process.stdin)
        if is_low_priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)

    def kill(self) -> None:
        """End it at once. Any thread may call this, and one that is waiting for a message gets EOFError."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._incoming, self._outgoing):
            with suppress(OSError):
                pipe.close()


def launch(command: Sequence[str]) -> None:
    """Start another program, which outlives ours."""
    quiet, environment = subprocess.DEVNULL, dict(os.environ)
    if _IS_BUNDLED:  # which puts its own libraries first
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    program = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True
    )
    in_background(program.wait)


def serve_parent(module: str, function: str) -> None:
    """What the child does. Ctrl+C is for the parent to deal with, and what a scene prints goes nowhere."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outgoing = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    getattr(importlib.import_module(module), function)(Channel(sys.stdin.buffer, outgoing))


def _command(module: str, function: str) -> list[str]:
    if _IS_BUNDLED:
        return [sys.executable, WORKER_FLAG, module, function]
    return [sys.executable, "-P", "-c", _PROGRAM, module, function, *sys.path]
