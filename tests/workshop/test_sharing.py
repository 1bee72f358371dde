"""Machines that travel as text and as pictures, scenes that become machines, and pasting into fields."""

import base64
import math
import zlib
from pathlib import Path

import pytest
import skia

import sandbox
from sandbox import InputError, Machine
from sandbox.app.requests import Action
from sandbox.app.screens.workshop.requests import Order
from sandbox.machines.parts import Bar
from sandbox.machines.sharing import open_machine, parse_shared, shared_line
from sandbox.play.catalogue import machine_path, shelf_names
from tools.building import Maker
from tools.driving import Game

SAMPLES = Path(__file__).parents[1] / "samples"
CATAPULT = Machine.load(SAMPLES / "catapult-1.machine")
LINE = shared_line(CATAPULT)


def packed(content):
    return "machine1:" + base64.b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize("name", shelf_names())
def test_a_line_gives_back_the_machine(name):
    machine = Machine.load(machine_path(name))
    assert parse_shared(shared_line(machine), "it") == (machine, True)


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "catapult-1.txt").read_text(),
        f"Try this: `{LINE}`, it throws!",
        f"{LINE} and tell me",
        "\r\n> ".join(LINE[at : at + 60] for at in range(0, len(LINE), 60)),
        (SAMPLES / "catapult-1.machine").read_text(),
    ],
    ids=["as first released", "in a chat", "with words after it", "quoted in a mail", "as its file"],
)
def test_a_machine_is_found_however_it_was_sent(text):
    assert parse_shared(text, "it").machine == CATAPULT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no machine"),
        ("import os", "holds no machine"),
        (LINE[:-9], "cut short"),
        (LINE[:60] + LINE[61:], "damaged"),
        (LINE.replace("machine1", "machine2"), "newer version"),
        (packed(b" " * 20_000_000), "limit"),
        (packed(b"[points]\na = [\"__import__('os')\", 0]"), "line 2"),
        ("x" * 3_000_000, "too long"),
    ],
    ids=range(8),
)
def test_bad_text_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_shared(text, "it")


def test_a_whole_design_opens_anywhere_and_a_selection_is_added():
    with Maker(CATAPULT) as maker:
        maker.press("g", "ctrl+c")
        maker.click((Action.GALLERY, "home"))
        maker.press("ctrl+v")
        assert maker.machine == CATAPULT
        maker.press("g", "ctrl+a", "ctrl+c", "ctrl+v")
        assert len(maker.machine.all(Bar)) == 2 * len(CATAPULT.all(Bar))
        maker.press("ctrl+z")
        assert maker.machine == CATAPULT


def test_a_shared_picture_and_a_screenshot_both_open_when_dropped(home):
    with Maker(CATAPULT) as maker:
        maker.press("g", "f12")
        maker.click((Order.SHARE, "share"))
        maker.click(Action.CONFIRM)
    pictures = sorted((home / "pictures").iterdir())
    assert sorted(skia.Image.open(str(path)).width() for path in pictures) == [960, 1280]
    with Maker() as maker:
        for path in pictures:
            maker.press("ctrl+n")
            maker.drop(path)
            assert maker.machine.items == CATAPULT.items


def test_a_picture_without_a_machine_says_so(tmp_path):
    skia.Surface(4, 4).makeImageSnapshot().save(str(plain := tmp_path / "plain.png"), skia.kPNG)
    (short := tmp_path / "short.png").write_bytes(plain.read_bytes()[:20])
    (other := tmp_path / "other.PNG").write_text("GIF89a")
    for path, cause in ((plain, "carries no machine"), (short, "carries no"), (other, "not a PNG")):
        with pytest.raises(InputError, match=cause):
            open_machine(path)


def test_a_text_field_takes_paste_and_select_all():
    with Maker(CATAPULT) as maker:
        maker.press("g", "w")
        maker.app.context.clipboard.put("Big\n  Bertha\n")
        maker.click(("field", "title"))
        maker.frame(0, text="mistake")
        maker.press("ctrl+a", "ctrl+v", "ctrl+v", "ctrl+a", "enter")
        assert maker.machine.title == "Big BerthaBig Bertha"
        assert maker.machine.items == CATAPULT.items and not maker.workshop.history.selection


@pytest.mark.parametrize(("typed", "metres"), [("3-1/2", 1.0668), ("1+2", 0), ("sqrt(4)", 2)])
def test_figures_typed_beside_feet_are_never_taken_for_metres(typed, metres):
    with Maker(Machine(floor=0).add("weight", "ball", at=(0, 3)), size=(1600, 1400)) as maker:
        maker.app.context.settings.imperial = True
        maker.press("g", "w")
        maker.click(Order.MORE)
        maker.frame(0)
        maker.click(("field", "floor"))
        maker.press("ctrl+a")
        maker.frame(0, text=typed)
        maker.press("enter")
        assert maker.machine.floor == pytest.approx(metres)


def in_the_workshop(name, **setup):
    with Game(name, **setup) as game:
        game.click(Action.WORKSHOP)
        return game.app.navigator.building.history.machine


def test_the_pendulum_and_the_stick_move_in_the_workshop_as_they_did():
    setup = {"params": {"length": 1.7, "mass": 3, "damping": 0.4}, "start": {"theta": 2, "theta_dot": -1}}
    swing = sandbox.run(in_the_workshop("pendulum", **setup), until=2)["rod_angle"][-1] + math.pi / 2
    assert swing == pytest.approx(sandbox.run("pendulum", until=2, **setup)["theta"][-1], abs=1e-5)
    fall = sandbox.run(in_the_workshop("stick", preset="baton"), until=1)["upper_x"][-1]
    assert fall == pytest.approx(sandbox.run("stick", preset="baton", until=1)["x"][-1], abs=1e-6)


@pytest.mark.parametrize(
    "params",
    [
        {"release_mode": "pin", "arm_cg": 0.3, "arm_inertia": 2, "axle_friction": 0.2, "wheels": True},
        {"fixed_weight": True, "weight_mass": 80, "pivot_height": 2.8},
        {"prop_angle": 0.6, "arm_from_timber": True, "pouch_mass": 0.02},
    ],
)
def test_the_trebuchet_throws_as_far_in_the_workshop(params):
    params |= {"drag_model": "none"}
    thrown = sandbox.run(in_the_workshop("trebuchet", params=params), until=12).results["range"]
    assert thrown == pytest.approx(sandbox.run("trebuchet", params=params).results["range"], rel=1e-5)


def test_a_shelf_machine_opens_with_its_sliders_as_they_are():
    machine = in_the_workshop("hinged_trebuchet", params={"weight_mass": 150})
    assert machine == Machine.load(machine_path("hinged_trebuchet")).set({"weight_mass": 150})
