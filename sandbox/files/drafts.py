"""Drafts: files that are being written, and that are gone if their writer is.

On Linux a draft has no name until it is published (O_TMPFILE), so not even `kill -9` leaves one behind.
Elsewhere it is a hidden file, and the next draft in that folder removes any that nobody claims. A claim is
the lock on a second, empty file, as Windows cannot rename the draft while it is held open.
"""

import itertools
import os
import secrets
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from sandbox.files.locks import try_lock
from sandbox.files.patience import patiently

_HIDDEN = ".least-action-{}.draft"


class Draft:
    """An empty file in `folder`, to be written by its `path`. Unless it is published, closing removes it."""

    def __init__(self, folder: Path) -> None:
        remove_abandoned_drafts(folder)
        self._hidden = folder / _HIDDEN.format(secrets.token_hex(8))
        self._clearing = ExitStack()
        if nameless := _open_nameless(folder):
            self._descriptor, self.path = nameless
            self._clearing.callback(os.close, self._descriptor)
            return
        self.path = self._hidden
        try:
            self._claim()
            self._hidden.touch(exist_ok=False)
        except OSError:
            self._clearing.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._clearing.close()

    def publish_over(self, target: Path) -> None:
        """Take the place of `target` in one step."""
        if self.path != self._hidden:
            self._claim()
            self._link(self._hidden)
        self._rename(target)

    def publish_as_new(self, wanted: Path) -> Path:
        """Take the name `wanted`, or else the first of name-2, name-3, ... that is free, and return it."""
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
        return next(path for path in itertools.chain([wanted], numbered) if self._take(path))

    def _take(self, path: Path) -> bool:
        try:
            self._link(path)
        except FileExistsError:
            return False
        except OSError:
            if self.path != self._hidden:
                raise
            if os.path.lexists(path):  # FAT and some network disks have no links, so look and then rename
                return False
            self._rename(path)
        return True

    def _link(self, path: Path) -> None:
        if self.path == self._hidden:
            os.link(self.path, path)
        else:  # a descriptor, unused as the path is absolute, makes Python call linkat, which follows /proc
            os.link(self.path, path, src_dir_fd=self._descriptor)

    def _rename(self, path: Path) -> None:
        self.path = patiently(lambda: self._hidden.replace(path))

    def _claim(self) -> None:
        """Call it before the hidden name is taken, so that the draft is never seen unclaimed."""
        claim = _claim_of(self._hidden)
        self._clearing.callback(_discard, claim)
        try_lock(self._clearing.enter_context(claim.open("xb")).fileno())
        self._clearing.callback(_discard, self._hidden)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the hidden drafts whose writers were killed, or could not remove them."""
    with suppress(OSError):
        for path in filter(Path.is_file, folder.glob(_HIDDEN.format("[0-9a-f]" * 16))):
            with suppress(OSError):
                if not _is_claimed(path):
                    path.unlink()
                    _claim_of(path).unlink()


def _claim_of(draft: Path) -> Path:
    return draft.with_suffix(".claim")


def _is_claimed(draft: Path) -> bool:
    with suppress(FileNotFoundError), _claim_of(draft).open("rb") as claim:
        return not try_lock(claim.fileno())
    return False


def _discard(path: Path) -> None:
    """Windows refuses while the file is open by any name, even the published one. That spoils nothing."""
    with suppress(OSError):
        patiently(path.unlink)


def _open_nameless(folder: Path) -> tuple[int, Path] | None:
    """A file with no name in `folder`, and a path by which we and our children can open it."""
    if sys.platform != "linux":
        return None
    try:
        descriptors = Path("/proc/self/fd").resolve(strict=True)
        descriptor = os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    except OSError:
        return None
    return descriptor, descriptors / str(descriptor)
