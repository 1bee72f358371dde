"""A formula that is typed beside a plot."""

import math

import pytest

from sandbox.app.instruments.comparison import formula_values
from sandbox.errors import InputError
from sandbox.play import timeline
from sandbox.play.frame import Frame
from sandbox.play.scene_request import SceneRequest


def pendulum_after(ticks):
    session = SceneRequest("pendulum", params={"length": 2, "gravity": 8}, start={"theta": 0.3}).session()
    for _ in range(ticks):
        session.step()
    return Frame(session)


def test_it_knows_the_time_the_parameters_and_the_start():
    value = formula_values("theta0 * cos(sqrt(gravity / length) * t)", pendulum_after(100), 0.5)
    assert value == pytest.approx(0.3 * math.cos(1))


def test_a_start_that_the_timeline_has_dropped_is_refused_and_the_rest_still_works(monkeypatch):
    monkeypatch.setattr(timeline, "KEPT_SECONDS", 1)
    frame = pendulum_after(800)
    with pytest.raises(InputError, match="theta0 is no longer known"):
        formula_values("theta0", frame, 0.0)
    assert formula_values("10 * length", frame, 0.0) == 20
