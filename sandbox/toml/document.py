"""Read a TOML file as people really save it, and remember the line of every key for error messages."""

import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sandbox.errors import InputError, distinct_name
from sandbox.files import decode_text, reading
from sandbox.toml.statements import MAX_DEPTH, TOO_DEEP, TOO_LARGE, Statement, read_statement, syntax_cause

MAX_BYTES = 1_000_000
MAX_LINES = 20_000


@dataclass
class _Key:
    """A key as it was first typed, and the keys under it by distinct name."""

    typed: str = ""
    line: int = 0
    has_header: bool = False
    children: dict[str, "_Key"] = field(default_factory=dict)
    entries: list["_Key"] = field(default_factory=list)  # of an array of [[tables]]


@dataclass(frozen=True)
class Document:
    """The contents of a file. Keys are as typed, and a value that TOML would reject is a string."""

    path: Path | str  # or what to call text that came from no file
    data: dict[str, Any]
    _keys: _Key = field(repr=False)

    def near(self, *steps: str | int) -> str:
        """`FILE, line N` for the innermost of some keys and positions in arrays that has a known line."""
        found = self._keys
        for step in steps:
            if isinstance(step, int):
                inner = found.entries[step] if step < len(found.entries) else None
            else:
                inner = found.children.get(distinct_name(step))
            if inner is None:
                break
            found = inner
        return _place(self.path, found.line)

    @contextmanager
    def at(self, *steps: str | int) -> Iterator[None]:
        """Within the block, an InputError gets the file and the line of a key."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.near(*steps)}: {error}") from None


def read_document(path: Path) -> Document:
    """Read the file at `path`, or raise an InputError that names the file, the line and the cause."""
    try:
        with reading(path) as file:
            source = _decode(file.read(MAX_BYTES + 1))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return _parse(source, path)


def parse_document(text: str, label: str) -> Document:
    """`read_document` for text that came from no file, with the same limits. Errors call it `label`."""
    try:
        source = _decode(text[: MAX_BYTES + 1].encode(errors="replace"))
    except InputError as error:
        raise InputError(f"{label}: {error}") from None
    return _parse(source, label)


def _parse(source: str, path: Path | str) -> Document:
    root = table = _Key()
    repaired: list[str] = []
    start, line = 0, 1
    while start < len(source):
        try:
            statement = read_statement(source, start)
            _check_limits(statement.data)
            if statement.is_header:
                table = _note_header(root, statement, line)
            else:
                _note_keys(table, statement.data, line)
        except InputError as error:
            raise InputError(f"{_place(path, line)}: {error}") from None
        repaired.append(statement.text)
        line += source.count("\n", start, statement.end) + 1
        start = statement.end + 1
    try:
        return Document(path, tomllib.loads("\n".join(repaired) + "\n"), root)
    except tomllib.TOMLDecodeError as error:  # statements that are sound alone can still clash
        position = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        raise InputError(
            f"{_place(path, int(position[1]) if position else 0)}: {syntax_cause(error)}"
        ) from None


def _place(path: Path | str, line: int) -> str:
    return f"{path}, line {line}" if line else str(path)


def _decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
    text = decode_text(content)
    if text.count("\n") > MAX_LINES:
        raise InputError(f"the file is too long: the limit is {MAX_LINES} lines")
    return text


def _check_limits(value: object, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise InputError(TOO_DEEP)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_limits(item, depth + 1)
    elif isinstance(value, int) and abs(value) > sys.float_info.max:
        raise InputError(TOO_LARGE)


def _note_header(root: _Key, header: Statement, line: int) -> _Key:
    """Record the table that `header` opens, and return it."""
    table = root
    inner: Any = header.data
    while inner and isinstance(inner, dict):
        [(typed, inner)] = inner.items()
        table = _note_key(table, typed, line, may_repeat=True)
    if isinstance(inner, list):
        table.children = {}  # each [[table]] of an array starts afresh
        table.entries.append(_Key(table.typed, line, children=table.children))
    elif table.has_header:
        raise _given_twice(table.typed, table)
    table.has_header = True
    return table


def _note_keys(table: _Key, data: dict[str, Any], line: int) -> None:
    for typed, value in data.items():
        key = _note_key(table, typed, line, may_repeat=isinstance(value, dict))
        if isinstance(value, dict):
            _note_keys(key, value, line)


def _note_key(table: _Key, typed: str, line: int, may_repeat: bool) -> _Key:
    """Record a key. A table's name may come again, as in `a.x` and `a.y`, but only in the same spelling."""
    earlier = table.children.get(distinct_name(typed))
    if earlier and not (may_repeat and earlier.typed == typed):
        raise _given_twice(typed, earlier)
    return table.children.setdefault(distinct_name(typed), _Key(typed, line))


def _given_twice(typed: str, earlier: _Key) -> InputError:
    spelling = "" if earlier.typed == typed else f" as {earlier.typed[:80]!r}"
    return InputError(f"{typed[:80]!r} is given twice, first{spelling} on line {earlier.line}: keep only one")
