"""What does not compile is refused with its file and line, and the cache on disk can do no harm."""

import runpy

import pytest

from sandbox.kernel import backend, cache
from sandbox.kernel.compiled import compiled
from sandbox.kernel.translate.module import CompileError

HEADER = """
import math
from sandbox.kernel.memory import Array, Record
class Box(Record):
    rows: Array[Array[float]]
def bare(x): return x
def f(x: float, box: Box) -> float:
    count = 0
"""


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    monkeypatch.delenv("SANDBOX_CACHE")


def function_ending_in(statements, folder):
    path = folder / "source.py"
    path.write_text(f"{HEADER}    {statements}\n")
    return runpy.run_path(str(path))["f"]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("count += x", "start it as 0.0"),
        ("return math.sin(x)", "use sandbox.kernel.scalar"),
        ("return x**2", "power()"),
        ("return [x][0]", "outside the subset"),
        ("del x", "outside the subset"),
        ("return bare(x)", "needs an annotation for x"),
        ("return f(x)", "missing a required argument"),
        ("return missing", "missing is not defined"),
        ("return box.columns", "Box has no field or property columns"),
        ("return box.rows[0, 1]", "grid[i][j]"),
        ("return box.rows[x][0]", "found float where int"),
        ("box.rows = box.rows", "only Python can"),
        ("box.rows[0] = box.rows[1]", "a row cannot be replaced"),
        ("return sum(box.rows[0])", "use total()"),
        ("return later; later = 1.0", "later may have no value"),
        ("return box is box", "`is` compares"),
        ("return 'text'", "not a 64-bit number"),
    ],
)
def test_what_is_outside_the_subset_is_refused_at_its_line(statement, cause, tmp_path):
    with pytest.raises(CompileError) as caught:
        compiled(function_ending_in(statement, tmp_path))
    assert str(caught.value).startswith(f"{tmp_path / 'source.py'}:9, in f: ")
    assert cause in str(caught.value)


def test_a_variable_that_one_path_leaves_unset_is_refused(tmp_path):
    with pytest.raises(CompileError, match=":10, in f: y may have no value"):
        compiled(function_ending_in("if x > 0: y = x\n    return y", tmp_path))


def test_code_is_compiled_again_only_if_its_meaning_or_the_processor_changes(monkeypatch):
    compilations = []
    real = backend.object_code
    monkeypatch.setattr(backend, "object_code", lambda *a, **k: compilations.append(a) or real(*a, **k))

    def times(factor):
        return compiled(scaling_by(factor))(3.0)

    def scaling_by(factor):
        def scaled(x: float) -> float:
            return x * factor

        return scaled

    assert [times(2.0), times(2.0), len(compilations)] == [6.0, 6.0, 1]
    assert [times(5.0), len(compilations)] == [15.0, 2]
    monkeypatch.setattr(backend, "host", lambda: ("generic", ""))
    assert [times(5.0), len(compilations)] == [15.0, 3]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?"])
def test_a_damaged_file_is_replaced(damage, home):
    cache.cached("key", lambda: b"first")
    (path,) = (home / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.cached("key", lambda: b"second") == b"second"
    assert cache.cached("key", lambda: b"third") == b"second"


def test_a_cache_that_cannot_be_written_is_done_without(home):
    home.write_text("a file, where the folder should be")
    assert [cache.cached("key", lambda code=code: code) for code in (b"a", b"b")] == [b"a", b"b"]


def test_the_cache_does_not_grow_for_ever(home, monkeypatch):
    monkeypatch.setattr(cache, "_KEPT", 16)
    for number in range(20):
        cache.cached(str(number), lambda: b"code")
    assert len(list((home / "cache").iterdir())) == 16
