"""The errors that reach a user as a line of text, without a traceback."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable


class SandboxError(Exception):
    """Something failed for a reason that the message names, along with the way out."""


class InputError(SandboxError, ValueError):
    """A name, a value or a file that the user gave cannot be used."""


class SimulationError(SandboxError):
    """The motion cannot be followed any further. The last good state is kept."""


class NoDesignError(SandboxError):
    """The optimiser found no design that does what was asked."""


def plain_name(name: str) -> str:
    """A name as it is declared, whatever letter case, spaces or hyphens it was typed with."""
    return "_".join(unicodedata.normalize("NFKC", name).lower().replace("-", " ").split())


def distinct_name(name: str) -> str:
    """`plain_name`, but a lone first letter keeps its case: as in a textbook, M and m are two masses."""
    typed = unicodedata.normalize("NFKC", name).strip()
    return typed[0] + plain_name(name)[1:] if starts_with_symbol(typed) else plain_name(name)


def starts_with_symbol(name: str) -> bool:
    """Whether its first word is one letter, as in m, M2 and x_dot."""
    return bool(re.match(r"[^\W\d_](?![^\W\d_])", name))


def find_name(kind: str, typed: str, known: Iterable[str]) -> str:
    """The known name that `typed` means, or an error that lists the nearest ones."""
    names = list(known)
    if typed in names:
        return typed
    for simplified in (distinct_name, plain_name):
        for name in names:
            if simplified(name) == simplified(typed):
                return name
    by_plain_name = {plain_name(name): name for name in names}
    nearest = difflib.get_close_matches(plain_name(typed), by_plain_name, n=3)
    if nearest:
        hint = f"did you mean {' or '.join(by_plain_name[name] for name in nearest)}?"
    else:
        hint = f"choose from {', '.join(names)}" if names else "there are none"
    raise InputError(f"unknown {kind} {typed[:80]!r}: {hint}")


def in_words(name: str) -> str:
    """A label for a name. Symbols, such as k and GM, keep their letter case."""
    words = name.replace("_", " ")
    return words if starts_with_symbol(name) else words[:1].upper() + words[1:]


def refuse_repeat(kind: str, name: str, earlier: Container[str]) -> None:
    """The second of two things with one name would take the place of the first."""
    if name in earlier:
        raise InputError(f"there is already {kind} called {name}: choose another name")
