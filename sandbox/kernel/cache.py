"""Machine code kept on disk. Whatever goes wrong here, the only cost is compiling again."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.files import replacing, user_folder

_KEPT = 1024  # files, mostly of some tens of kilobytes: each version of a scene needs a handful
_SEAL_SIZE = hashlib.sha256().digest_size


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave the last time for this key, which must hold all that the result depends on.

    A file starts with a hash of its name and its code, so one that is damaged is never run. It appears whole
    or not at all, so processes may race to write it.
    """
    name = hashlib.sha256(key.encode()).hexdigest()
    path = user_folder("cache") / f"{name}.kernel"
    with suppress(OSError):
        content = path.read_bytes()
        if content[:_SEAL_SIZE] == _seal(name, content[_SEAL_SIZE:]):
            with suppress(OSError):
                path.touch()
            return content[_SEAL_SIZE:]
    code = make()
    with suppress(OSError, SandboxError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, keep_if_refused=False) as draft:
            draft.write_bytes(_seal(name, code) + code)
        _drop_least_recently_used(path.parent)
    return code


def _seal(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()


def _drop_least_recently_used(folder: Path) -> None:
    for path in sorted(folder.glob("*.kernel"), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
        path.unlink(missing_ok=True)
