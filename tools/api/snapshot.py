"""The stored survey of what is released, and the rule that a later one may only add to it."""

import json
from typing import Any

from tools.api.surface import ROOT

SNAPSHOT = ROOT / "tests" / "samples" / "api.json"


def read_snapshot() -> dict[str, Any]:
    pinned: dict[str, Any] = json.loads(SNAPSHOT.read_text(encoding="utf-8"))
    return pinned


def write_snapshot(pinned: dict[str, Any]) -> None:
    """An entry to a line, so that a change shows as one."""
    lines = (json.dumps({name: pinned[name]}, ensure_ascii=False)[1:-1] for name in sorted(pinned))
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def breaks(pinned: dict[str, Any], today: dict[str, Any]) -> list[str]:
    """A line for each promise that is no longer kept."""
    return [
        f"{name} was {promise}, and is {today[name]}" if name in today else f"{name} is gone"
        for name, promise in pinned.items()
        if name not in today or not _keeps(promise, today[name])
    ]


def _keeps(promise: Any, today: Any) -> bool:
    if isinstance(promise, list) and isinstance(today, list):
        return _takes_every_call(promise, today)
    return promise is None or bool(promise == today)


def _takes_every_call(old: list[str], new: list[str]) -> bool:
    """Whether each call that suited the old signature suits the new one, and means the same."""
    (old_order, old_defaults), (new_order, new_defaults) = _parts(old), _parts(new)
    added = new_defaults.keys() - old_defaults.keys()
    return (
        new_order[: len(old_order)] == old_order
        and all(
            name in new_defaults and was in ("", new_defaults[name]) for name, was in old_defaults.items()
        )
        and all(new_defaults[name] or name.startswith("*") for name in added)
    )


def _parts(signature: list[str]) -> tuple[list[str], dict[str, str]]:
    """The names that can be given by position, and the default of every name, empty if it has none."""
    names = [word.partition("=")[0] for word in signature]
    end = next((place for place, name in enumerate(names) if name.startswith("*")), len(names))
    return names[:end], dict(word.partition("=")[::2] for word in signature if word != "*")
