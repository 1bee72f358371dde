"""A scene's machine code is kept on disk, and an edited scene never gets the old code."""

import math

import pytest
import sympy

from sandbox import Scene, run, run_batch
from sandbox.engines.lagrangian.motion import compiling
from sandbox.kernel import backend

NEXT_AFTER_ONE = math.nextafter(1, 2)


@pytest.fixture
def compilations(monkeypatch):
    monkeypatch.delenv("SANDBOX_CACHE")
    texts, real = [], backend.object_code
    monkeypatch.setattr(backend, "object_code", lambda text, **how: texts.append(text) or real(text, **how))
    return texts


def pushed(force=2.0, *, mass=1.0, shown=1.0, line=1.0, dissipates=False, bound=sympy.Max, start=0):
    scene = Scene("Pushed")
    x = scene.coordinate("x", "m", start=start)
    puck = scene.body("puck", mass, (x, 0))
    scene.force("push", puck, (bound(force, scene.parameter("least", 1)), 0), dissipates=dissipates)
    scene.readout("shown", shown + 0 * x)
    crossing = scene.event("crossing", falls=line - x)
    scene.result("arrival", crossing.time, "s", exists=crossing.happened)
    return scene


def test_the_same_declaration_is_compiled_once(compilations):
    first, count = run(pushed(), until=2), len(compilations)
    assert count and run(pushed(), until=2)["x"].tobytes() == first["x"].tobytes()
    assert len(compilations) == count


@pytest.mark.parametrize(
    ("edit", "name", "expected"),
    [
        ({"force": 3.0}, "x", 6),
        ({"mass": 4.0}, "x", 1),
        ({"bound": sympy.Min}, "x", 2),
        ({"dissipates": True}, "dissipated", -8),
    ],
)
def test_an_edit_is_seen(edit, name, expected, compilations):
    assert run(pushed(), until=2)["x"][-1] == pytest.approx(4)
    assert run(pushed(**edit), until=2)[name][-1] == pytest.approx(expected)


def test_an_edit_of_the_last_bit_is_seen(compilations):
    shown = [run(pushed(shown=each), until=0.01)["shown"][-1] for each in (1.0, NEXT_AFTER_ONE)]
    assert shown == [1.0, NEXT_AFTER_ONE]


def test_a_batch_sees_an_edit_of_an_event_or_of_a_start(compilations):
    edits = ({}, {"line": 4.0}, {"start": -3})
    arrivals = [run_batch(pushed(**each), {"least": [1, 2]}, until=3)["arrival"][0] for each in edits]
    assert arrivals == pytest.approx([1, 2, 2])


def test_a_change_to_the_engine_compiles_again(compilations, monkeypatch):
    run(pushed(), until=0.01)
    count = len(compilations)
    monkeypatch.setattr(compiling, "fingerprint_of", lambda *_: "a later version")
    run(pushed(), until=0.01)
    assert len(compilations) == 2 * count


def test_a_scene_runs_from_a_damaged_cache(compilations, home):
    run(pushed(), until=0.01)
    for path in (home / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert run(pushed(), until=2)["x"][-1] == pytest.approx(4)
