"""What `sandbox` exports is a promise: the docs teach all of it, and the scenes import nothing else."""

import ast
import inspect
import re

import pytest
from laboratory import ROOT

import sandbox
from sandbox.study.optimize import Optimum
from sandbox.study.outcomes import Batch

PAGES = (
    "python",
    "writing-a-scene",
    "looks-and-challenges",
    "sweeps",
    "classroom",
    "machines",
    "chaos",
    "comparing",
)
MANUAL = "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in PAGES)
CODE = re.findall(r"```.*?```|`[^`]+`", MANUAL, re.DOTALL)
WORDS = set(re.findall(r"\w+", " ".join(CODE)))
CALLS = {
    (call[1], tuple(re.findall(r"\w+", call[2])))
    for span in CODE
    if (call := re.fullmatch(r"`(?:\w+\.)?(\w+)\((.*)\)`", span))
}

# For each class, the members that the engine's layers share, and that are no part of the promise.
ENGINES_OWN = {
    sandbox.Machine: "air all formulas fresh_name items named numbers place",
    sandbox.Scene: "engine exposing model preset_in preset_setup schema starting_values",
    sandbox.Vector: "",
    sandbox.Run: "",
    sandbox.Event: "",
    sandbox.Values: "",
    sandbox.Series: "",
    Batch: "faults",
    Optimum: "figure setup",
    sandbox.Frame: "solved past_of shows",
    sandbox.Stage: "",
    sandbox.Sheet: "",
    sandbox.Look: "",
    sandbox.Figure: "",
    sandbox.Cue: "",
    sandbox.Challenge: "check_complete setup stars_for",
}


def members(kind):
    """Its public methods, properties and annotated fields."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("sandbox")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {name for name in names if not name.startswith("_")}


def is_taught(kind, name):
    member = getattr(kind, name, None)
    if name in inspect.get_annotations(kind) or not callable(member):
        return name in WORDS
    return (name, tuple(each for each in inspect.signature(member).parameters if each != "self")) in CALLS


def test_the_docs_name_all_that_is_exported():
    assert {*sandbox.__all__, *sandbox.draw.__all__} - WORDS == set()


@pytest.mark.parametrize(
    "function",
    [sandbox.run, sandbox.run_batch, sandbox.optimize, sandbox.action, sandbox.equations, sandbox.modes],
)
def test_the_docs_name_every_keyword(function):
    parameters = inspect.signature(function).parameters.values()
    assert {each.name for each in parameters if each.kind is each.KEYWORD_ONLY} - WORDS == set()


@pytest.mark.parametrize("kind", ENGINES_OWN)
def test_each_member_is_taught_with_its_arguments_or_is_the_engines_own(kind):
    own = set(ENGINES_OWN[kind].split())
    assert own <= members(kind)
    assert [name for name in sorted(members(kind) - own) if not is_taught(kind, name)] == []


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", ["scenes", "examples", "assets"])
def test_scenes_import_only_what_is_exported(folder):
    imported = {name for path in (ROOT / folder).rglob("*.py") for name in imports_in(path)}
    ours = {name for name in imported if name.split(".")[0] in ("sandbox", "scenes", "tools", "benchmarks")}
    assert "sandbox.Scene" in ours
    assert ours - {f"sandbox.{name}" for name in sandbox.__all__} == set()


ENGINE_INSIDES = re.compile(r"""["']@\w|\.session\b|scene\.(model|outputs|engine|schema)\b""")


@pytest.mark.parametrize("folder", ["scenes", "examples", "assets"])
def test_what_users_copy_keeps_out_of_the_engine(folder):
    paths = [path for path in (ROOT / folder).rglob("*.py") if "jack" not in path.parts]
    lines = [f"{path.name}: {line}" for path in paths for line in path.read_text("utf-8").splitlines()]
    assert lines
    assert [line for line in lines if ENGINE_INSIDES.search(line)] == []
