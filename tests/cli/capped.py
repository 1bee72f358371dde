"""A program that carries out many command lines under a cap on memory and processor time.

It reads a JSON list of cases from stdin, and writes the status and the stderr of each to a named file.
"""

import contextlib
import io
import json
import os
import pkgutil
import resource
import shlex
import signal
import sys
from pathlib import Path
from unittest import mock

MEMORY = 3 * 10**9  # bytes of address space, most of which libraries and threads only reserve
SECONDS = 90  # of processor time, for all the cases together


def interrupting(name, call):
    """Ctrl+C comes as this function is called for the so-manyth time."""
    function, calls = pkgutil.resolve_name(name), []

    def interrupted(*arguments, **options):
        calls.append(None)
        if len(calls) == call:
            signal.raise_signal(signal.SIGINT)
        return function(*arguments, **options)

    return mock.patch(name, interrupted)


def point_stdout_at(descriptor):
    os.dup2(descriptor, sys.stdout.fileno())
    os.close(descriptor)


def carry_out(line, interrupt=None, pipe_is_closed=False):
    from sandbox.cli import main

    if pipe_is_closed:
        reader, writer = os.pipe()
        os.close(reader)
        point_stdout_at(writer)
    with (
        interrupting(*interrupt) if interrupt else contextlib.nullcontext(),
        contextlib.redirect_stderr(io.StringIO()) as said,
    ):
        status = main(shlex.split(line))
    sys.stdout.flush()  # as Python does when it exits
    point_stdout_at(os.open(os.devnull, os.O_WRONLY))
    return status, said.getvalue()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background is born ignoring it
    Path(sys.argv[1]).write_text(json.dumps([carry_out(**case) for case in json.load(sys.stdin)]))
