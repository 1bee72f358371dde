"""Writing a file whole or not at all, and never at the cost of another."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sandbox.errors import InputError, SandboxError
from sandbox.files.drafts import Draft

_destinations: dict[Path, Path] = {}  # of the drafts that are being written


class _KeptElsewhereError(SandboxError):
    """A finished file could not take its place, and has another name."""


def destination(path: Path) -> Path:
    """The file that a draft is going to be. Any other path is its own."""
    return _destinations.get(path, path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a refusal by the operating system as a failure to write `path`, or the file it is a draft of."""
    try:
        yield
    except BrokenPipeError:  # no file has one: it is the reader of our output that has gone
        raise
    except OSError as error:
        raise SandboxError(f"cannot write {destination(path)}: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path, *, keep_if_refused: bool = True) -> Iterator[Path]:
    """Yield a draft, which takes the place and the permissions of `path` only if the block succeeds.

    If by then `path` cannot be replaced, as when another program has it open, the work is kept under
    another name, which the error gives. Given a draft it yields that draft, so writers can be nested.
    """
    if path in _destinations:
        with writing(path):
            yield path
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    with writing(path):
        _check_replaceable(target)
    troubles = []
    with _drafting(path, target.parent) as draft:
        _copy_permissions(target, draft.path)
        try:
            yield draft.path
        except _KeptElsewhereError as error:  # of a file inside this block, whose work is all done
            troubles.append(str(error))
        try:
            _check_replaceable(target)
            draft.publish_over(target)
        except OSError as error:
            if not keep_if_refused:
                raise
            kept = draft.publish_as_new(target)
            troubles.append(f"cannot replace {path}: {error.strerror}. The new file is kept as {kept}")
    if troubles:
        raise _KeptElsewhereError("; ".join(troubles))


def create(wanted: Path, write: Callable[[Path], object]) -> Path:
    """Make a new file with `write`, and return its path: `wanted`, or a numbered one if that is taken."""
    with _drafting(wanted, wanted.parent) as draft:
        write(draft.path)
        return draft.publish_as_new(wanted)


def refuse_existing(path: Path) -> None:
    """Check a name that the user has chosen for a new file."""
    with writing(path):
        try:
            path.lstat()
        except FileNotFoundError:
            path.parent.stat()
        else:
            raise InputError(f"{path.name} already exists, and is left as it is: choose another name")


@contextmanager
def _drafting(path: Path, folder: Path) -> Iterator[Draft]:
    with writing(path), Draft(folder) as draft:
        key = draft.path
        _destinations[key] = path
        try:
            yield draft
        finally:
            del _destinations[key]


def _check_replaceable(target: Path) -> None:
    """Renaming asks only the folder's leave, so the file's own is asked here."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return
    if not stat.S_ISREG(mode):
        raise OSError(None, "it is not an ordinary file")
    if not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise OSError(None, "it is read-only")


def _copy_permissions(target: Path, draft: Path) -> None:
    """As far as the disk has them, and we may give them."""
    with suppress(OSError):
        status = target.stat()
        if sys.platform != "win32":
            for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
                with suppress(OSError):
                    os.chown(draft, owner, group)
        draft.chmod(stat.S_IMODE(status.st_mode))
