import json
import math
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import sandbox
from sandbox.cli import main, progress, report
from sandbox.cli.dispatch import COMMANDS
from sandbox.play.catalogue import bundled_names, scene_names
from sandbox.play.session import Session

ROOT = Path(__file__).parents[2]
DROP = """
from sympy import sqrt
from sandbox import Scene
scene = Scene("Drop")
print("chatter")
y = scene.coordinate("y", "m", start=1)
scene.body("ball", 1, (0, y))
scene.gravity(2)
scene.event("floor", falls=y)
scene.readout("root", sqrt(y))
scene.result("root", sqrt(y))
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Carry out a command line in an empty folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def carry_out(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        if status:
            assert not out
        return err if status else out

    return carry_out


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, text=True, timeout=120, **options)


def test_run_prints_the_promised_object(command, monkeypatch):
    monkeypatch.setattr(report, "_HELD_IN_MEMORY", 100)
    found = strict_json(command("run jack --until 2 --set 'Jack Mass=2 lb' --json"))
    assert list(found) == [
        "scene",
        "t",
        "params",
        "state",
        "energy",
        "action",
        "events",
        "results",
        "warnings",
    ]
    assert (found["scene"], found["t"], found["params"]["jack_mass"]) == ("jack", 2, 2 * 0.45359237)
    assert {"box_x", "box_x_dot"} <= found["state"].keys()
    initial, kinetic, potential, work, dissipated, drift = found["energy"].values()
    assert drift == pytest.approx(kinetic + potential - initial - work + dissipated, abs=1e-12)
    assert {"t", "kind", "wall", "prong", "impulse", "velocities_after"} <= found["events"][0].keys()
    assert repr(found["results"]["impacts"]) == str(len(found["events"]))


def test_a_shot_that_never_leaves_has_no_range_and_a_warning(command):
    line = "run trebuchet --set weight_mass=1 --set wheels=on"
    found = strict_json(command(f"{line} --json"))
    assert (found["results"]["range"], found["params"]["wheels"]) == (None, True)
    assert found["warnings"][0]["kind"] == "cannot_lift_arm"
    assert found["warnings"][0]["message"] in command(line)


def test_a_users_scene_as_json_and_csv(command):
    Path("drop.py").write_text(DROP)
    found = strict_json(command("run drop.py --until 2 --json --csv drop.csv"))
    assert found["events"] == [{"t": pytest.approx(1), "kind": "floor"}]
    assert found["results"] == {"root": None}
    header, *_, last = Path("drop.csv").read_text().splitlines()
    assert header == "t,y,y_dot,root,kinetic,potential,work,dissipated,drift"
    assert last.split(",")[3] == ""
    table = np.genfromtxt("drop.csv", delimiter=",", names=True)
    assert table["y"] == pytest.approx(1 - (np.arange(481) / 240) ** 2, abs=1e-12)


def test_a_plot_shows_the_run(command):
    for angle in (1, 2):
        command(f"run pendulum --until 1 --start theta={angle} --plot {angle}.png")
    one, two = Path("1.png").read_bytes(), Path("2.png").read_bytes()
    assert one.startswith(b"\x89PNG")
    assert one != two


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pendlum", "did you mean pendulum"),
        ("rnu jack", "did you mean run"),
        ("run", "required: SCENE"),
        ("run jack --fast", "--help"),
        ("run notes.txt", "give a .machine, a set-up"),
        ("run gone.toml", "no such file"),
        ("run gone.replay", "no such file"),
        ("run a.toml --open b.toml", "only one"),
        ("--set mass=1", "need a scene"),
        ("run pendulum --set mass", "NAME=VALUE"),
        ("run pendulum --set lenght=1", "did you mean length"),
        ("run pendulum --set mass=0", "must be from"),
        ("run pendulum --start theta=45", "degrees"),
        ("run pendulum --preset nothing", "unknown preset"),
        ("run pendulum --solver rk5", "did you mean rk4"),
        ("run pendulum --step 0.01", "rk4 or euler"),
        ("run pendulum --solver rk4 --step 0", "step must be from"),
        ("run pendulum --tolerance nan", "finite"),
        *((f"run pendulum --until={bad}", "until") for bad in ("nan", "inf", "0", "-1", "1e9", "3kg", "")),
        ("run pendulum --until 9000 --plot a.png", "at most 7200"),
        ("run pendulum --plot a.jpg", ".png"),
        ("run a.toml --csv a.toml", ".csv"),
        ("run 'a\x1b[2J\n.toml'", r"a\x1b[2J"),
        ("new notes.txt", ".py"),
    ],
)
def test_bad_input_gets_one_line(command, line, message):
    [said] = command(line, status=2).splitlines()
    assert message in said


def test_a_motion_that_cannot_be_followed_fails_and_keeps_the_old_files(command):
    Path("drop.py").write_text(DROP + "scene.potential(-1 / y)")
    for name in ("old.csv", "old.png"):
        Path(name).write_text("old")
    assert "at t = " in command("run drop.py --json --csv old.csv --plot old.png", status=1)
    assert [path.read_text() for path in Path().glob("*old*")] == ["old", "old"]


def test_a_folder_that_is_not_there_is_reported_before_the_run(command, monkeypatch):
    monkeypatch.delattr(Session, "step")
    assert "cannot write" in command("run pendulum --plot nowhere/a.png", status=1)


@pytest.mark.parametrize(("error", "said"), [(KeyboardInterrupt, "interrupted"), (KeyError, "unexpected")])
def test_an_interruption_leaves_one_line_and_no_file(command, monkeypatch, error, said):
    def step(session):
        raise error

    monkeypatch.setattr(Session, "step", step)
    [line] = command("run pendulum --csv a.csv", status=1).splitlines()
    assert said in line
    assert not list(Path().iterdir())


def test_new_writes_a_scene_that_runs_and_never_overwrites(command):
    command("new my.py")
    assert strict_json(command("run my.py --until 0.1 --json"))["scene"] == "my"
    Path("my.py").write_text("mine")
    assert "already exists" in command("new my.py", status=2)
    assert Path("my.py").read_text() == "mine"


def test_list_describes_every_scene(command):
    assert [each["name"] for each in strict_json(command("list --json"))["scenes"]] == bundled_names()
    for name in scene_names():
        found, text = strict_json(command(f"list {name} --json")), command(f"list {name}")
        assert name in command("list")
        assert all(
            each in text for key in ("params", "presets", "results", "challenges") for each in found[key]
        )


def test_list_works_out_formulas(command):
    found = strict_json(command("list jack --set box_mass=3 --json"))["params"]["box_inertia"]
    assert (found["default"], found["value"]) == pytest.approx((8 * 4 / 3, 4))
    assert strict_json(command("list trebuchet --json"))["params"]["release_angle"]["default"] == math.pi / 4


def test_version_and_help(command):
    assert sandbox.__version__ in command("--version")
    for name in COMMANDS:
        assert name in command("--help")
        assert "examples:\n  sandbox " in command(f"{name} --help")


def test_the_progress_bar_shows_on_a_terminal_only(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        with progress.progress_bar("Running [/x]") as done:
            done(1, 2)
        out, err = capsys.readouterr()
        assert (out, "Running [/x]" in err) == ("", is_terminal)


def test_the_window_is_reached_before_any_slow_import():
    code = """if True:
        import sys, types
        window = sys.modules["sandbox.app.platform.window"] = types.ModuleType("window")
        window.play = lambda opened, opening: print(opening and opening.params)
        from sandbox.cli import main
        main([]), main(["jack", "--set", "gravity=1 ft/s^2"]), main(["play", "my.py"])
        print([name for name in ("numpy", "skia", "sympy", "pint", "scipy", "rich") if name in sys.modules])
    """
    assert python(code, capture_output=True).stdout.splitlines() == [
        "None",
        "{'gravity': '1 ft/s^2'}",
        "{}",
        "[]",
    ]


def test_list_and_run_load_no_graphics_and_suit_an_ascii_console():
    code = """if True:
        import sys
        from sandbox.cli import main
        assert [main(words.split()) for words in ("list", "list pendulum", "run jack --until 0.5")] == [0] * 3
        assert not {"skia", "pygame"} & sys.modules.keys()
    """
    done = python(code, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "9.8 m/s^2" in done.stdout


def test_ctrl_c_during_the_imports_ends_quietly():
    code = """if True:
        import runpy, sys
        def interrupt(event, details):
            if event == "import" and details[0] == "argparse":
                raise KeyboardInterrupt
        sys.addaudithook(interrupt)
        runpy.run_module("sandbox", run_name="__main__")
    """
    done = python(code, capture_output=True)
    assert (done.returncode, done.stderr) == (1, "sandbox: interrupted\n")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("orbit", "did you mean orbit.py?"),
        ("run orbit", "did you mean orbit.py?"),
        ("run pendulum --set theta=1", "after --start"),
        ("run pendulum --start length=1", "after --set"),
    ],
)
def test_a_near_miss_is_pointed_the_right_way(line, hint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orbit.py").touch()
    assert main(line.split()) == 2
    assert hint in capsys.readouterr().err


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    code = "from sandbox.cli import main; raise SystemExit(main(['--help']))"
    done = python(code, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == ""
