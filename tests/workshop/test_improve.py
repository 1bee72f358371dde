"""Improve this: the search, and the designs that it may try."""

import math
import time

import pytest

import sandbox
from sandbox import InputError, Machine
from sandbox.app.screens.workshop.foresight import outlooks
from sandbox.app.screens.workshop.requests import Order
from sandbox.machines.knobs import knobs_of, turned
from sandbox.machines.resolve import resolve
from sandbox.study.improve import value_of
from tools.building import Maker

LEVER = (
    Machine(floor=0, duration=3)
    .add("point", "pivot", at=(0, 1), ground=True)
    .add("point", "tip", at=(-1.6, 0.2))
    .add("point", "butt", at=(0.4, 1.2))
    .add("bar", "arm", ends=("tip", "butt"), holds=["pivot"])
    .add("weight", "heavy", at="butt", mass=80)
    .add("weight", "shot", at="tip", mass=2)
    .add("pin", "latch", a="arm", b="shot", anchor="tip", release={"heading": 1.2, "turning": "clockwise"})
    .add("result", "range", measure="range", of="shot")
)


def test_the_search_shows_its_best_as_it_goes_and_ends_as_one_undo_step():
    with Maker(LEVER) as maker:
        maker.press("g", "b")
        for address in ("heavy.mass", "butt", "shot.mass", "tip"):
            maker.click(("knob", address))
        maker.click(Order.SEARCH)
        shown, deadline = set(), time.monotonic() + 120
        while maker.workshop.improve.is_searching and len(shown) < 3:
            assert maker.machine is LEVER and time.monotonic() < deadline
            shown.add(maker.workshop.builder.shown.named["latch"])
            time.sleep(0.05)
            maker.frame(0)
        maker.press("escape")
        best = maker.machine
        heading = best.named["latch"].release.heading
        assert len(shown) > 1 and best == LEVER.set({"latch.release.heading": heading})
        before, after = (sandbox.run(each).results["range"] for each in (LEVER, best))
        assert after > before and f"{before:.2f} m → {after:.2f} m" in maker.notices
        maker.press("ctrl+z")
        assert maker.machine == LEVER


def test_a_pivot_stays_on_its_bar_and_nothing_starts_in_the_floor():
    knobs = knobs_of(resolve(LEVER), ["pivot", "tip"])
    assert turned(LEVER, knobs, [0, 0, 0], 1) == LEVER
    design = turned(LEVER, knobs, [-0.6, -0.5, 0.7], 0.5)
    tip, pivot, butt = (complex(*design.place(name)) for name in ("tip", "pivot", "butt"))
    assert tip == pytest.approx(-1.85 + 0.55j) and pivot != 1j
    assert ((pivot - tip) / (butt - tip)).imag == pytest.approx(0, abs=1e-9)
    with pytest.raises(InputError, match="floor"):
        turned(LEVER, knobs, [0, 0, -1], 0.5)


def test_a_design_that_breaks_has_no_value():
    assert value_of(LEVER, "range") == sandbox.run(LEVER).results["range"]
    assert math.isnan(value_of(LEVER.set({"arm.strength": 50}), "range"))


def test_a_motion_that_drifts_has_no_value_and_its_forecast_says_so():
    elastic = {"restitution": 1, "friction": 0}
    machine = (
        Machine(gravity=(0, 0), duration=0.6)
        .add("block", "wall", at=(-1, 0), size=(2, 4), fixed=True, **elastic)
        .add("weight", "light", at=(0.3, 0), radius=0.1, mass=1, **elastic)
        .add("weight", "heavy", at=(0.7, 0), radius=0.1, mass=1e8, velocity=(-1, 0), **elastic)
        .add("result", "far", measure="distance", of="heavy")
    )
    assert math.isnan(value_of(machine, "far"))
    assert "do not trust" in list(outlooks(machine))[-1].problem
