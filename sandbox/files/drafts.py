"""Drafts: files that are being written, and that are gone if their writer is.

On Linux a draft has no name until it is published (O_TMPFILE), so not even `kill -9` leaves one behind.
Elsewhere it is a hidden file that its writer holds open, and the next draft in that folder removes any
that nobody holds.
"""

import itertools
import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from sandbox.files.locks import try_lock

_HIDDEN = ".least-action-{}.draft"
# Windows will not replace a file that is open, as virus scanners and indexers have it for a moment.
_PAUSES = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()  # s, before each further try


class Draft:
    """An empty file in `folder`, to be written by its `path`. Unless it is published, closing removes it."""

    def __init__(self, folder: Path) -> None:
        remove_abandoned_drafts(folder)
        self._hidden = folder / _HIDDEN.format(secrets.token_hex(8))
        self._descriptor: int | None
        if nameless := _open_nameless(folder):
            self._descriptor, self.path = nameless
        else:
            self._descriptor = os.open(self._hidden, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o666)
            self.path = self._hidden
        if sys.platform != "win32":  # where an open file cannot be removed, and a lock would bar writing
            try_lock(self._descriptor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._close()
        self._hidden.unlink(missing_ok=True)

    def publish_over(self, target: Path) -> None:
        """Take the place of `target` in one step."""
        if self.path != self._hidden:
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
        if sys.platform == "win32":  # it cannot rename an open file
            self._close()
        _replace_patiently(self._hidden, path)
        self.path = path

    def _close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the hidden drafts whose writers were killed."""
    with suppress(OSError):
        for path in filter(Path.is_file, folder.glob(_HIDDEN.format("[0-9a-f]" * 16))):
            with suppress(OSError):
                with path.open("rb") as file:
                    is_abandoned = try_lock(file.fileno())
                if is_abandoned:
                    path.unlink()


def _replace_patiently(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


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
