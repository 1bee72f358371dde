"""Measured data: reading it however it was saved, and fitting to it."""

import json
import math
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

import sandbox
from sandbox import InputError
from sandbox.app.classroom import data_section
from sandbox.app.input import FrameInput
from sandbox.cli import main
from sandbox.study import fitting
from sandbox.study.data_file import parse_data, read_data
from sandbox.study.measured import matched
from tools.driving import Game

LENGTH, DAMPING, NOISE = 0.613, 0.021, 0.005
T = np.round(np.arange(180) / 29.97, 5)


def swing(t, state):
    return [state[1], -9.8 / LENGTH * math.sin(state[0]) - DAMPING / LENGTH**2 * state[1]]


TRUE = solve_ivp(swing, (0, T[-1]), [0.5, -0.3], "DOP853", T, rtol=1e-11, atol=1e-11).y[0]
THETA = np.round(TRUE + np.random.default_rng(3).normal(0, NOISE, len(T)), 6)


def table(header="t,theta", row="{t},{theta}", values=THETA):
    return (
        "\n".join([header, *(row.format(t=t, theta=theta) for t, theta in zip(T, values, strict=True))])
        + "\n"
    )


def measured(text):
    return matched(sandbox.load_scene("pendulum").schema, parse_data(text), {})


def test_length_and_damping_are_recovered_within_error_bars_of_the_right_size(tmp_path, capsys):
    (tmp_path / "swing.csv").write_text(table())
    words = [
        "fit",
        "pendulum",
        str(tmp_path / "swing.csv"),
        "--vary",
        "length",
        "--vary",
        "damping",
        "--json",
    ]
    assert not main([*words, "--plot", str(tmp_path / "fit.png")])
    found = json.loads(capsys.readouterr().out)
    for name, true in {"length": LENGTH, "damping": DAMPING, "theta": 0.5, "theta_dot": -0.3}.items():
        assert abs(found["values"][name] - true) < 3 * found["errors"][name]
    # The Cramér-Rao bound on a sinusoid's frequency, with the mean amplitude
    spread = math.sqrt(24 / len(T)) * NOISE / (0.43 * T[-1])
    assert found["errors"]["length"] == pytest.approx(2 * LENGTH * spread / math.sqrt(9.8 / LENGTH), rel=0.3)
    assert found["rms"]["theta"] == pytest.approx(NOISE, rel=0.15) and not found["warnings"]


def test_trackers_places_on_a_late_clock_give_the_same_length():
    data = {"t": T + 41.3, "x": LENGTH * np.sin(THETA), "y": -LENGTH * np.cos(THETA)}
    found = sandbox.fit("pendulum", data, ["length", "damping"])
    assert abs(found.values["length"] - LENGTH) < 3 * found.errors["length"] < 1e-3


def test_values_that_undo_each_other_and_a_model_that_lacks_something_are_warned_of():
    data = {"t": T[:90], "theta": THETA[:90]}
    found = sandbox.fit("pendulum", data, ["mass", "damping", "length"])
    assert [math.isinf(found.errors[name]) for name in ("mass", "damping", "length")] == [True, True, False]
    assert "do not determine mass" in found.warnings[0]
    assert "follow a pattern" in sandbox.fit("pendulum", data, "length", params={"damping": 0}).warnings[0]


def test_a_machine_is_fitted_by_the_address_of_a_number():
    spring = (
        sandbox.Machine(gravity=(0, 0))
        .add("weight", "bob", at=(1.2, 0), mass=1)
        .add(
            "spring", "coil", a="ground", b="bob", anchor_a=(0, 0), anchor_b=(1.2, 0), length=1, stiffness=12
        )
    )
    found = sandbox.fit(spring, {"t": T[:40], "bob_x": 1 + 0.2 * np.cos(4 * T[:40])}, "coil.stiffness")
    assert found.values == pytest.approx({"coil.stiffness": 16}, rel=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        table("t;theta", "{t};{theta}").replace(".", ","),
        table("t\ttheta", "{t}\t{theta}").replace(".", ","),
        table('"t","theta"', '"{t}","{theta}"').replace(".", ","),
        table("# t theta", "  {t}   {theta}"),
        table("Pendulum, 12 May 2024\n\nt,theta", "{t},{theta}\n,\n"),
        table("mass_A\t\nt\tθ_{r}", "{t:.5E}\t{theta:.6E}\t"),
        table('"Time (s)","Angle (rad)"'),
        table("t,theta\ns,rad"),
        table("frame,t,theta,note", "7,{t},{theta},fine"),
        table("sep=;\nt [s];theta [°]", "{t};{theta}", np.degrees(THETA)),
        table("").replace("-", "−"),
        table("t,theta,frame", "{t} s,{theta},7"),
        table("t（s）,theta（deg）", values=np.degrees(THETA)),
        table("t,theta (deg)\ns,-", values=np.degrees(THETA)),
    ],
    ids=range(14),
)
def test_the_same_data_are_read_however_they_are_saved(text):
    found = measured(text)
    assert found.t == pytest.approx(T) and found.values["theta"] == pytest.approx(THETA)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_endings(tmp_path, encoding):
    (tmp_path / "a.csv").write_bytes(table("t,Auslenkung (°)").replace("\n", "\r\n").encode(encoding))
    _, column = read_data(tmp_path / "a.csv")
    assert (column.name, column.unit, column.values.tolist()) == ("Auslenkung", "°", THETA.tolist())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table().replace(".", ","), "decimal commas"),
        (table(values=np.degrees(THETA)), "may be in degrees"),
        (table("t,theta (kg)"), "the column theta"),
        (table() + "6.1,oops\n", "line 182: 'oops'"),
        (table() + "0.1,0.2\n", "go back"),
        (table("t;theta", "{t};{theta}") + "7,5;0\n", "one decimal mark"),
        (table("t,p,q", "{t},{theta},1"), "match one"),
        ("words\nonly\n", "no row has two numbers"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_for_sure_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        measured(text)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*',;\t \n\n"#()/.-e', "t", "theta", "s", "1", "0.5", "2,5", "1e999", "nan"]),
        max_size=40,
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        found = measured("".join(pieces))
    except InputError:
        return
    assert np.isfinite(found.t).all() and all(len(each) == len(found.t) for each in found.values.values())


def test_a_file_that_is_dropped_on_the_window_is_plotted_and_fitted(tmp_path, monkeypatch):
    def words_shown():
        game.frame(0)
        lines = []
        monkeypatch.setattr(data_section, "paragraph", lambda column, words, style: lines.append(words))
        game.frame(0)
        return lines

    (tmp_path / "swing.csv").write_text(table())
    with Game("pendulum", size=(1280, 720), params={"damping": DAMPING}) as game:
        game.frame(0, FrameInput(dropped=tmp_path / "swing.csv"))
        game.frame(0)
        game.click("fitted")
        game.press("enter")
        game.frame(0)
        game.click("fit")
        while game.screen.sheet.page(game.screen.view_state).is_moving:
            time.sleep(0.05)
            game.frame(0)
        game.play(1)
        assert game.session.read()["length"] == pytest.approx(LENGTH, abs=1e-3)
        assert game.session.read()["theta"] == pytest.approx(TRUE[30], abs=0.01)
        shown_before = words_shown()
        (tmp_path / "other.csv").write_text(table(values=THETA / 2))  # the same times, and no fit yet
        game.frame(0, FrameInput(dropped=tmp_path / "other.csv"))
        assert any("±" in line for line in shown_before) and not any("±" in line for line in words_shown())


def test_a_hopeless_fit_is_given_up_early_and_called_poor(monkeypatch):
    runs, sampled = [], fitting.sampled
    monkeypatch.setattr(fitting, "sampled", lambda *given: runs.append(1) or sampled(*given))
    noise = np.random.default_rng(0).normal(0, 0.3, 60)
    found = sandbox.fit("pendulum", {"t": T[:60], "theta": noise}, ["length", "damping"])
    assert "The fit is poor" in found.warnings[0]
    assert len(runs) < 40  # four stages, which could each have taken sixty


def test_a_fit_passes_on_the_scenes_own_warnings():
    scene = sandbox.Scene("Spring")
    stiffness, x = scene.parameter("stiffness", 6, "N/m"), scene.coordinate("x", "m", start=1)
    scene.body("block", 1, (x, 0))
    scene.potential(stiffness * x**2 / 2)
    scene.warn("stiff", stiffness > 8, "It is stiff.")
    assert sandbox.fit(scene, {"t": T[:20], "x": np.cos(3 * T[:20])}, "stiffness").warnings == [
        "It is stiff."
    ]


def test_a_small_swing_is_fitted_from_its_x_and_y_though_y_is_all_noise():
    t = T[:45]
    theta = solve_ivp(swing, (0, t[-1]), [0.04, 0], "DOP853", t, rtol=1e-10, atol=1e-12).y[0]
    x, y = LENGTH * np.array([np.sin(theta), -np.cos(theta)]) + np.random.default_rng(1).normal(
        0, 3e-4, (2, 45)
    )
    found = sandbox.fit("pendulum", {"t": t, "bob.x": x, "bob.y": y}, ["length"], params={"damping": DAMPING})
    assert found.values["length"] == pytest.approx(LENGTH, abs=3e-4)
    assert not found.warnings


def test_a_count_of_frames_is_not_taken_for_seconds():
    with pytest.raises(InputError, match="frame counts rows"):
        measured("frame,theta\n0,0.1\n1,0.2\n2,0.3\n")
