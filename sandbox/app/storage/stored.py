"""Small JSON files that the game keeps for the player. No state of theirs stops it, and it destroys none."""

import dataclasses
import json
import stat
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sandbox.errors import SandboxError
from sandbox.files import replacing, user_folder, writing

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT = 1
_LARGEST = 1_000_000  # bytes
_MOST_SPARES = 20

Content = TypeVar("Content", bound="DataclassInstance")


class StoredFile(Generic[Content]):
    """A file that is damaged, or from a newer release, is left as it is: name-2.json takes its place."""

    def __init__(
        self, name: str, parse: Callable[[dict[str, Any]], Content], warn: Callable[[str], None]
    ) -> None:
        """`parse` raises ValueError or TypeError for what it cannot use, and gives the defaults for {}."""
        self._warn = warn
        self._has_warned = False
        self._path: Path | None = None
        self._data: dict[str, Any] = {}
        self.content = parse({})
        folder, problem = user_folder("settings"), ""
        for path in (folder / f"{name}.json", *(folder / f"{name}-{n}.json" for n in range(2, _MOST_SPARES))):
            try:
                data = _read(path)
                self.content, self._path, self._data = parse(data), path, data
                break
            except (FileNotFoundError, NotADirectoryError):
                self._path = path
                if problem:
                    warn(f"{problem}. It is left as it is, and {path.name} takes its place.")
                break
            except (OSError, ValueError, TypeError, OverflowError, RecursionError) as error:
                problem = f"{path} cannot be read ({error})"
        else:
            warn(f"{problem}. Changes will not be kept.")
        self._saved = deepcopy(self.content)

    def save_changes(self) -> None:
        """Any entries of the file's that this release does not know are kept too."""
        if self.content == self._saved or not self._path:
            return
        self._saved, data = deepcopy(self.content), dataclasses.asdict(self.content)
        try:
            with writing(self._path):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                if self._path.exists() and not self._path.stat().st_mode & stat.S_IWUSR:
                    raise SandboxError(f"{self._path} is read-only")
            with replacing(self._path) as draft:
                draft.write_text(json.dumps(self._data | {"format": FORMAT} | data, indent=2), "utf-8")
        except SandboxError as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(f"{error}. Changes will last only until you quit.")


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _LARGEST or not path.is_file():
        raise ValueError("it is not a small, ordinary file")
    data = json.loads(path.read_bytes())
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f"it is not in format {FORMAT}")
    return data
