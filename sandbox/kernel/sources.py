"""A fingerprint of the source that a module depends on, which is far quicker to take than a translation."""

import functools
import hashlib
import re
import time
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_IMPORTED_AT = time.time()
_PACKAGE = __name__.partition(".")[0]
_IMPORT = re.compile(rf"^\s*(?:from|import) ({_PACKAGE}[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


def is_ours(module: str) -> bool:
    return module.partition(".")[0] == _PACKAGE


def fingerprint_of(*modules: str) -> str:
    """A hash of some of this package's modules, and of all that they import from it, however indirectly."""
    digest, seen, waiting = hashlib.sha256(), set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in seen:
            seen.add(module)
            source = _source(module)
            digest.update(f"{module}\n{source}".encode())
            for imported, names in _IMPORT.findall(source):
                waiting += [imported, *(f"{imported}.{name}" for name in re.findall(r"\b[a-z]\w*", names))]
    return digest.hexdigest()


@functools.cache
def _source(module: str) -> str:
    """Nothing, for a package or for a name that is not a module.

    A file that has changed while the program runs, as in an upgrade, may not be the code that was imported.
    It is marked with this run's time, so that no later run takes the old machine code for the new source's.
    """
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    if not path.is_file():
        return ""
    source = path.read_text(encoding="utf-8")
    return f"{source}# {_IMPORTED_AT}" if _IMPORTED_AT < path.stat().st_mtime <= time.time() else source
