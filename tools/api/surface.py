"""A survey of the API, the commands and the scenes, made by the routes that a user has.

The survey maps a name to what is promised of it: a signature, a default, or null if only that it exists.
Types are left out, as their annotations name modules that are free to move.
"""

import contextlib
import inspect
import io
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import sandbox
from sandbox import draw
from sandbox.cli import main

ROOT = Path(__file__).parents[2]
PAGES = ("python", "writing-a-scene", "looks-and-challenges", "sweeps")
Entries = Iterator[tuple[str, Any]]

# Users are handed these and never make them, so their constructors are no part of the promise.
HANDED_OVER = {"Frame", "Run", "Series", "Stage", "Values", "draw.Canvas"}
OPERATORS = ("__add__", "__sub__", "__mul__", "__truediv__", "__getitem__", "__setitem__")
# Members that are the engine's own, though the docs use the same word for something else.
NAMESAKES = {
    "Scene": "about arrows coordinates gap_curvature grips name results tagline title warnings",
    "body": "depth name",
    "constraint": "closes gap name one_sided opens parting_speed when",
    "event": "at_once falls name then when",
    "settings": "text trails",
    "draw.Axis": "title",
    "draw.Canvas": "bounds held scale",
    "draw.Column": "held skips",
}
# The docs name these and leave their members to `help`.
WHOLE = {"draw.Color", "draw.Column", "draw.Rect", "draw.Stroke", "draw.TextStyle"}

specimens: dict[str, object] = {}  # an object of each kind that the API returns, filled in by probe.py


def survey() -> dict[str, Any]:
    """Everything that can be reached, whether or not the docs promise it."""
    return dict(sorted([*_library(), *_commands(), *_scenes()]))


def documented(surveyed: dict[str, Any]) -> dict[str, Any]:
    """The part of a survey that is promised: of an object's members, only those that the docs name."""
    manual = "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in PAGES)
    manual = re.sub(r"## What is promised.*?\n## ", "", manual, flags=re.DOTALL)  # it names what is not
    words = {*re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))), *OPERATORS}

    def is_promised(name: str) -> bool:
        owner, _, member = name.rpartition(".")
        if " " in name or owner in ("", "draw", "draw.theme"):
            return True
        return (member in words or owner in WHOLE) and member not in NAMESAKES.get(owner, "").split()

    return {name: promise for name, promise in surveyed.items() if is_promised(name)}


def _library() -> Entries:
    exported = {name: getattr(sandbox, name) for name in sandbox.__all__}  # type: ignore[attr-defined]
    exported |= {f"draw.{name}": getattr(draw, name) for name in draw.__all__}
    owners = {name: each for name, each in exported.items() if _is_our_class(each)} | _returned()
    for name, each in exported.items():
        is_made = inspect.isfunction(inspect.unwrap(each)) or (
            _is_our_class(each) and name not in HANDED_OVER
        )
        if inspect.isclass(each) and issubclass(each, Exception):
            yield name, None
            yield from ((f"{name} is a {base.__name__}", None) for base in _builtin_bases(each))
            del owners[name]
        else:
            yield name, _signature(each) if is_made else each if isinstance(each, float) else None
    yield from ((f"draw.theme.{name}", None) for name in vars(draw.theme) if name.isupper())
    for name, owner in owners.items():
        yield from _members(name, owner)
    yield from ((f"Run array {name}", None) for name in owners["Run"].arrays)
    yield from ((f"Run energy {name}", None) for name in owners["Run"].energy)
    for name in (
        "t",
        "x",
        "x_dot",
        "gravity",
        "kinetic",
        "ball.x",
        "ball.velocity.x",
        "low.count",
        "low.time",
    ):
        yield f"Values holds {name}", _holds(owners["Values"], name)


def _is_our_class(each: object) -> bool:
    return inspect.isclass(each) and each.__module__.startswith("sandbox")


def _builtin_bases(kind: type) -> list[type]:
    return [base for base in kind.__mro__[: kind.__mro__.index(Exception)] if base.__module__ == "builtins"]


def _holds(values: sandbox.Values, name: str) -> bool:
    try:
        return isinstance(values[name], float)
    except (KeyError, sandbox.InputError):
        return False


def _returned() -> dict[str, Any]:
    """Real objects, as attributes that are set at run time cannot be seen on a class."""
    with tempfile.TemporaryDirectory() as folder:
        picture = str(Path(folder) / "probe.png")
        _output("render", str(Path(__file__).with_name("probe.py")), "-o", picture, "--size", "320x180")
    scene: Any = specimens["Scene"]
    run = sandbox.run(scene, until=0.1)
    return specimens | {
        "Run": run,
        "Event": run.events[0],
        "batch": sandbox.run_batch(scene, {"gravity": [9, 10]}, until=0.1),
        "optimum": sandbox.optimize(scene, {"gravity": (9, 10)}, maximize="height", until=0.1, generations=1),
    }


def _members(name: str, owner: object) -> Entries:
    kind = owner if inspect.isclass(owner) else type(owner)
    fields = {field for base in kind.__mro__ for field in inspect.get_annotations(base)}
    inherited = dir(tuple) if issubclass(kind, tuple) and name != "Vector" else ()
    for member in {*dir(owner), *fields}.difference(inherited):
        if member.startswith("_") and member not in OPERATORS:
            continue
        found = inspect.getattr_static(kind, member, None)
        promise: Any = None
        if member not in (*fields, *OPERATORS) and callable(getattr(kind, member, None)):
            promise = _signature(getattr(kind, member))
        elif name in ("Challenge", "Look") and found is not None:
            promise = _default(found)
        yield f"{name}.{member}", promise


def _signature(function: Callable[..., object]) -> list[str]:
    """The parameters as Python writes them, with a lone star before those that are keywords only."""
    written: list[str] = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(word.startswith("*") for word in written):
            written.append("*")
        stars = "*" if each.kind is each.VAR_POSITIONAL else "**" if each.kind is each.VAR_KEYWORD else ""
        default = "" if each.default is each.empty else f"={_default(each.default)}"
        written.append(f"{stars}{each.name}{default}")
    return [word for word in written if word != "self"]


def _default(value: object) -> str:
    if isinstance(value, draw.Color | draw.TextStyle):  # the theme is free to change its shades
        return f"<{type(value).__name__}>"
    if callable(value):
        return "<function>"
    return f"{value:.12g}" if type(value) in (int, float) else repr(value)


def _output(*words: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        if status := main(words):
            raise RuntimeError(f"`sandbox {' '.join(words)}` ended with status {status}")
    return output.getvalue()


def _commands() -> Entries:
    """Each flag of each command, and whether it takes a value, as `--help` gives them."""
    commands = re.findall(r"^    ([a-z]+) ", _output("--help"), re.MULTILINE)
    for command in (["sandbox"], *(["sandbox", name] for name in commands)):
        for line in re.findall(r"^  (-\S+(?: \S+)*)", _output(*command[1:], "--help"), re.MULTILINE):
            for flag in re.findall(r"(?:^|, )(--?[\w-]+)", line):
                takes_value = " " in line.rpartition(", ")[2]
                yield " ".join([*command, flag]), "takes a value" if takes_value else "stands alone"


def _scenes() -> Entries:
    for name in (each["name"] for each in json.loads(_output("list", "--json"))["scenes"]):
        scene = json.loads(_output("list", name, "--json"))
        for group in ("params", "start"):
            for key, each in scene[group].items():
                yield (
                    f"scene {name} {group} {key}",
                    f"{_default(each['default'])} {each.get('unit', '')}".strip(),
                )
                yield from ((f"scene {name} {group} {key} {word}", None) for word in each.get("choices", ()))
        for key, each in scene["results"].items():
            yield f"scene {name} results {key}", each["unit"]
        for group in ("presets", "challenges"):
            yield from ((f"scene {name} {group} {key}", None) for key in scene[group])
