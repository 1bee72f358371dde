"""Cut hand-written TOML into statements, and put quotes where people leave them out.

tomllib judges each statement first, and only what it refuses is repaired, so valid TOML keeps its meaning.
"""

import json
import re
import tomllib
from typing import Any, NamedTuple

from sandbox.errors import InputError

MAX_DEPTH = 32  # levels of tables and arrays
TOO_DEEP = f"nested too deeply: use at most {MAX_DEPTH} levels of tables and arrays"
TOO_LARGE = "the number is too large: it must stay below 1e308"

_ODD_SPACE = re.compile(r"[^\S\n\t ]|[\u200b\ufeff]")
_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_KEY = rf"""(?:{_QUOTED}|[^=#\[\]"'\n])+"""
_KEY_PART = re.compile(rf"""(?:{_QUOTED}|[^."'])+""")
_HEADER = re.compile(rf"\s*(?P<open>\[\[?)(?P<key>{_KEY})(?P<close>\]\]?)\s*(?:#.*)?")
_ASSIGNMENT = re.compile(rf"(?P<key>{_KEY})=[^\S\n]*(?P<value>(?s:.*))")
_QUOTES = "\"'“”„‘’«»"
_LOOSELY_QUOTED = re.compile(rf"[{_QUOTES}](?P<text>.*?)[{_QUOTES}]\s*(?:#.*)?")
_MULTILINE_OPENERS = ("[", "{", '"""', "'''")

# What stands between brackets and commas. After an =, a comma between digits can only be a decimal mark.
_WORDS = rf"[^\[\]{{}},=#\n{_QUOTES}]"
_BRACKETED = re.compile(
    rf"""(?:{_QUOTED})|#.*|[“„‘«](?P<curled>[^“”‘’»\n]*)[“”‘’»]"""
    rf"|(?P<key>(?! ){_WORDS}++)=|(?P<bare>(?<==) *[-+]?\d++,\d{_WORDS}*+(?!=)|(?! ){_WORDS}++)"
)

# Closing quotes are optional, so that an unclosed string is scanned once and left for tomllib to report.
_TOKEN = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*"{0,5}'
    r"|'''(?:[^']|'(?!''))*'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*"?'
    r"|'[^'\n]*'?"
    r"|#.*|[\[\]{}.,=\n]"
)


class Statement(NamedTuple):
    """A table header, an assignment or a blank line."""

    text: str  # valid TOML, with as many lines as were typed
    data: dict[str, Any]  # what it means on its own
    end: int  # where its last line ends in the source

    @property
    def is_header(self) -> bool:
        return self.text.lstrip().startswith("[")


def read_statement(source: str, start: int) -> Statement:
    """The statement on the line that begins at `start`."""
    end = _statement_end(source, start)
    text = source[start:end]
    try:
        return Statement(text, _parse(text), end)
    except tomllib.TOMLDecodeError:
        text = _repair(_ODD_SPACE.sub(" ", text))
    try:
        return Statement(text, _parse(text), end)
    except tomllib.TOMLDecodeError as error:
        raise InputError(syntax_cause(error)) from None


def syntax_cause(error: tomllib.TOMLDecodeError) -> str:
    """tomllib's complaint without its position, which counts from the start of whatever it was handed."""
    cause = str(error).rpartition(" (at ")[0]
    return f"not valid TOML: {cause[:1].lower()}{cause[1:120]}"


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:  # Python refuses to read an integer of thousands of digits
        raise InputError(TOO_LARGE) from None


def _statement_end(source: str, start: int) -> int:
    """Where the statement ends. Deep nesting is refused here, before it can slow or overflow tomllib."""
    end = source.find("\n", start)
    end = len(source) if end < 0 else end
    line = source[start:end]
    key = re.match(rf"\s*\[*({_KEY})?", line)
    if key and key[1] and len(_KEY_PART.findall(key[1])) > MAX_DEPTH:
        raise InputError(TOO_DEEP)
    assignment = _ASSIGNMENT.match(line)
    if not assignment or not assignment["value"].lstrip("\u200b\ufeff ").startswith(_MULTILINE_OPENERS):
        return end
    brackets = dots = 0
    for token in _TOKEN.finditer(source, start + assignment.start("value")):
        mark = token[0]
        if mark == "\n" and brackets <= 0:
            return token.start()
        brackets += (mark in ("[", "{")) - (mark in ("]", "}"))
        dots = 0 if mark in (",", "=", "\n") else dots + (mark == ".")
        if max(brackets, dots) > MAX_DEPTH:
            raise InputError(TOO_DEEP)
    if brackets > 0:
        raise InputError("a bracket opens here and is never closed")
    return len(source)


def _repair(text: str) -> str:
    if not text.partition("#")[0].strip():
        return ""
    if header := _HEADER.fullmatch(text):
        return header["open"] + _quote_key(header["key"]) + header["close"]
    if assignment := _ASSIGNMENT.fullmatch(text):
        return f"{_quote_key(assignment['key'])} = {_quote_value(assignment['value'])}"
    raise InputError(f"expected name = value or [table], not {text.strip()[:40]!r}")


def _quote_key(key: str) -> str:
    parts = [part.strip() for part in _KEY_PART.findall(key)]
    if not all(parts) or len(parts) != re.sub(_QUOTED, "", key).count(".") + 1:
        raise InputError("a name is missing")
    return ".".join(part if part[0] in "\"'" else _quote(part.strip(_QUOTES)) for part in parts)


def _quote_value(value: str) -> str:
    if value.startswith(("[", "{")):
        return _BRACKETED.sub(_quote_bracketed, value)
    if value.startswith(_MULTILINE_OPENERS) or _is_valid_value(value):
        return value
    if quoted := _LOOSELY_QUOTED.fullmatch(value):
        return _quote(quoted["text"])
    bare = value.partition("#")[0].strip()
    if not bare:
        raise InputError("the value is missing: give one after the =, or delete the line")
    if bare[0] in _QUOTES:
        raise InputError("the quotes must go round the whole value")
    if "=" in bare:
        raise InputError("more than one = on the line: give each name a line of its own")
    return _quote(bare)


def _quote_bracketed(piece: re.Match[str]) -> str:
    if piece["key"]:
        return f"{_quote_key(piece['key'])} ="
    if piece["curled"] is not None:
        return _quote(piece["curled"])
    bare = (piece["bare"] or "").strip()
    return _quote(bare) if bare and not _is_valid_value(bare) else piece[0]


def _is_valid_value(value: str) -> bool:
    try:
        _parse(f"value = {value}")
    except tomllib.TOMLDecodeError:
        return False
    return True


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # JSON's escapes are all valid in TOML
