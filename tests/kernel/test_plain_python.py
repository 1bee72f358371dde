"""The switch that docs/architecture.md gives for debugging."""

import sandbox
from sandbox.kernel import backend


def falling():
    scene = sandbox.Scene("Falling")
    y = scene.coordinate("y", "m", start=0.01)
    ball = scene.body("ball", 1, (0, y))
    scene.potential(9.81 * y + 50 * y**4)
    scene.event("halfway", falls=ball.position.y - 0.005)
    return sandbox.run(scene, until=0.05)


def test_a_scene_runs_the_same_with_nothing_compiled(monkeypatch):
    compiled = falling()
    monkeypatch.setenv("SANDBOX_PLAIN_PYTHON", "1")
    monkeypatch.delattr(backend, "object_code")
    plain = falling()
    assert [event.kind for event in plain.events] == ["halfway"]
    assert plain.events == compiled.events
    assert plain["y"].tobytes() == compiled["y"].tobytes()
