"""Small JSON files that the game keeps for the player. No state of theirs stops it, and it destroys none."""

import dataclasses
import json
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from sandbox.errors import SandboxError
from sandbox.files import decode_text, patiently, replacing, taking_turns, user_folder, writing

FORMAT = 1
_LARGEST = 1_000_000  # bytes
_MOST_SPARES = 20


class Mergeable(Protocol):
    """A dataclass whose changes can be joined with those that another copy of the game has stored."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def merged_into(self, stored: Self, before: Self) -> Self:
        """What to store, given what is `stored` now, and what this was `before` its unsaved changes."""


Content = TypeVar("Content", bound=Mergeable)


class StoredFile(Generic[Content]):
    """A dataclass that is kept in name.json, which other open copies of the game may be changing too.

    A file that is damaged, or from a newer release, is left as it is: name-2.json takes its place.
    """

    def __init__(
        self, name: str, parse: Callable[[dict[str, Any]], Content], warn: Callable[[str], None]
    ) -> None:
        """`parse` raises ValueError or TypeError for what it cannot use, and gives the defaults for {}."""
        self._name, self._parse, self._warn = name, parse, warn
        self._folder = user_folder("settings")
        self._warnings: set[str] = set()
        self.content = parse(self._find()[1])
        self._saved = self._last_tried = deepcopy(self.content)

    def save_changes(self, *, retry: bool = False) -> None:
        """Merge the changes into the file as it now is. Entries that this release does not know stay.

        Changes that could not be saved wait for the next change, or for `retry`.
        """
        if self.content == (self._saved if retry else self._last_tried):
            return
        self._last_tried = deepcopy(self.content)
        try:
            with writing(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
                with taking_turns(self._folder):
                    self._merge()
        except SandboxError as error:
            self._warn_once(f"{error}. Changes will last only until you quit.")
        else:
            self._saved = self._last_tried

    def _merge(self) -> None:
        path, data = self._find()
        if path:
            merged = dataclasses.asdict(self.content.merged_into(self._parse(data), self._saved))
            with replacing(path, keep_if_refused=False) as draft:
                draft.write_text(json.dumps(data | {"format": FORMAT} | merged, indent=2), "utf-8")

    def _find(self) -> tuple[Path | None, dict[str, Any]]:
        """The first file that is sound or is yet to be made, and what it holds."""
        problem = ""
        for spare in ("", *(f"-{number}" for number in range(2, _MOST_SPARES))):
            path = self._folder / f"{self._name}{spare}.json"
            try:
                data = _read(path)
                self._parse(data)
            except (FileNotFoundError, NotADirectoryError):
                if problem:
                    self._warn_once(f"{problem}. It is left as it is, and {path.name} takes its place.")
                return path, {}
            except (OSError, ValueError, TypeError, OverflowError, RecursionError) as error:
                problem = f"{path} cannot be read ({error})"
            else:
                return path, data
        self._warn_once(f"{problem}. Changes will not be kept.")
        return None, {}

    def _warn_once(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.add(text)
            self._warn(text)


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _LARGEST or not path.is_file():
        raise ValueError("it is not a small, ordinary file")
    data = json.loads(decode_text(patiently(path.read_bytes)))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f"it is not in format {FORMAT}")
    return data
