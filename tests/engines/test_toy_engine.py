"""An engine that writes four methods gets the whole game."""

import math

import numpy as np
import pytest
from decoding import decode
from filming import finish_files
from toy_engine import Puck

import sandbox
from sandbox.core.parameters import Setup
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from tools.driving import Game


def slid(t, drag=1):
    return 2 * (1 - np.exp(-drag * t)) / drag


def test_it_runs_and_sweeps():
    run = sandbox.run(Puck("Puck"), until=1)
    assert run["x"] == pytest.approx(slid(run["t"]))
    assert [event.t for event in run.events] == pytest.approx([math.log(2)], abs=sandbox.TICK)
    drags = np.array([0.5, 2, 4])
    assert sandbox.run_batch(Puck("Puck"), {"drag": drags}, until=1)["distance"] == pytest.approx(
        slid(1, drags)
    )


def test_it_forecasts():
    frame = Frame(Session(Puck("Puck"), Setup()))
    ahead = frame.forecast(frame.exact)
    assert ahead["t"][-1] >= 59
    assert ahead["x"] == pytest.approx(slid(ahead["t"]))


def test_it_plays_is_drawn_plots_and_rewinds():
    with Game(Puck("Puck")) as game:
        game.press("f")
        game.play(1)
        assert game.session.read()["x"] == pytest.approx(slid(1), abs=0.01)
        assert not game.screen.look_host.mistake
        x, y = np.multiply(game.at("puck"), game.canvas.scale).astype(int)
        assert game.canvas.pixels[y, x, :3].max() > 120
        past = Frame(game.session).past_of(("t", "x"), 10, 100)
        assert past["x"] == pytest.approx(slid(past["t"]))
        game.session.seek(120)
        game.frame(0)
        assert game.session.read()["x"] == pytest.approx(slid(0.5))


def test_it_records(home):
    with Game(Puck("Puck")) as game:
        game.press("v")
        game.play(0.5, rate=30)
        game.press("v")
        finish_files(game)
    (path,) = home.rglob("*.mp4")
    assert decode(path).length == pytest.approx(0.5, abs=0.1)
