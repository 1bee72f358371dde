"""A fingerprint of the source that a module depends on, which is far quicker to take than a translation."""

import functools
import hashlib
import re
from pathlib import Path

_ROOT = Path(__file__).parents[2]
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
    """Nothing, for a package or for a name that is not a module."""
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""
