import csv
import json
import math
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sandbox import load_scene
from sandbox.cli import main
from sandbox.core.parameters import Setup
from sandbox.study.sweep import Sweep
from sandbox.view.reports.sweep_chart import sweep_chart

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/sweeps.md").read_text(encoding="utf-8")

# After 1 s, it has gone speed + push / 2.
CART = """
from sandbox import Scene

print("a scene may talk")
scene = Scene("Cart")
push = scene.parameter("push", 2, "m/s²", valid=(-10, 10))
speed = scene.parameter("speed", 1, "m/s", valid=(0, 10))
x = scene.coordinate("x", "m", rate=speed)
scene.body("cart", 1, (x, 0))
scene.potential(-push * x)
scene.require("reversing", push >= 0, "the cart cannot reverse")
scene.warn("hard", push > 5, "Too hard.")
scene.warn("fast", speed > 5, "Too fast.")
scene.result("distance", x, "m")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "cart.py").write_text(CART, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


def command(line):
    return main(shlex.split(line))


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_sweep_writes_a_row_for_each_design(capsys):
    assert (
        command("sweep cart.py --until 1 --vary push=-2:6:3 --vary speed=10ft/s:20ft/s:2 --csv out.csv") == 0
    )
    header, *rows = csv.reader(Path("out.csv").read_text().splitlines())
    assert header == ["push", "speed", "distance", "warnings", "failure"]
    assert [row[2:] for row in rows[:2]] == [["", "", "impossible_start"]] * 2
    expected = [[push, speed, speed + push / 2] for push in (2, 6) for speed in (3.048, 6.096)]
    assert np.array([row[:3] for row in rows[2:]], float) == pytest.approx(np.array(expected))
    assert [row[3] for row in rows[2:]] == ["", "fast", "hard", "hard fast"]
    summary = capsys.readouterr().out
    assert "6 designs, of which 3 have a warning and 2 failed" in summary
    assert "Highest distance without a warning: 4.048 m" in summary
    assert "the cart cannot reverse" in summary


def test_charts_put_each_design_in_its_place():
    scene = load_scene("cart.py")
    distance = scene.results["distance"]
    grid = Sweep(scene, Setup(), {"push": (-2, 6, 3), "speed": (0, 3, 2)}, until=1)
    assert not sweep_chart(grid, distance).failed.any()
    grid.fill()
    chart = sweep_chart(grid, distance, imperial=True)
    assert (chart.x_axis.title, chart.y_axis.title) == ("Push, ft/s²", "Speed, mph")
    assert chart.failed.tolist() == [[True, False, True]] * 2
    assert chart.values[:, 1] == pytest.approx([1 / 0.3048, 4 / 0.3048])

    line = Sweep(scene, Setup(), {"push": (-2, 6, 5)}, until=1)
    line.fill()
    assert [span[:2] for span in sweep_chart(line, distance).spans] == [(-2, -1), (5, 6)]


def test_json_is_that_of_running_the_saved_design(capsys):
    assert (
        command("optimize cart.py --until 1 --vary push=0:9 --target distance=10ft --json --save a.toml") == 0
    )
    best = json.loads(capsys.readouterr().out)
    assert math.isclose(best["params"]["push"], 2 * (3.048 - 1), rel_tol=1e-5)
    assert command("run cart.py --open a.toml --until 1 --json") == 0
    assert json.loads(capsys.readouterr().out) == best


def test_a_fruitless_search_leaves_the_old_file(capsys):
    Path("a.toml").write_text("mine")
    assert command("optimize cart.py --until 1 --vary push=0:9 --target distance=10 --save a.toml") == 1
    assert "distance = 3.5 m" in capsys.readouterr().err
    assert (Path("a.toml").read_text(), files()) == ("mine", ["a.toml", "cart.py"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sweep trebuchet", "--vary"),
        ("sweep trebuchet --vary gravity=1:2", "LO:HI:N"),
        ("sweep trebuchet --vary gravity=1::3", "LO:HI:N"),
        ("sweep trebuchet --vary gravity=1:2:2.5", "whole number"),
        ("sweep trebuchet --vary gravity=1:2:0", "at least 2"),
        ("sweep trebuchet --vary gravity=1:2:-4", "at least 2"),
        ("sweep trebuchet --vary gravity=1:2:99999999999999999999999", "1,000,000"),
        ("sweep trebuchet --vary gravity=1:2:1001 --vary arm_mass=1:2:1000", "1,000,000"),
        ("sweep trebuchet --vary gravity=nan:2:3", "gravity"),
        ("sweep trebuchet --vary gravity=1:inf:3", "gravity"),
        ("sweep trebuchet --vary gravity=2:1:3", "low to high"),
        ("sweep trebuchet --vary gravity=2:2:3", "low to high"),
        ("sweep trebuchet --vary arm_mass=0:2:3", "must be from"),
        ("sweep trebuchet --vary arm_mass=1m:2m:3", "arm_mass"),
        ("sweep trebuchet --vary release_angle=20:60:3", "degrees"),
        ("sweep trebuchet --vary drag_model=0:2:3", "choice"),
        ("sweep trebuchet --vary gravity=1:2:3 --vary gravity=3:4:3", "twice"),
        ("sweep trebuchet --vary arm_mass=1:2:3 --vary Arm-Mass=3:4:3", "twice"),
        ("sweep trebuchet --vary gravity=1:2:3 --set arm_mass=-1", "must be from"),
        ("sweep trebuchet --vary gravity=1:2:3 --result rnage", "did you mean range"),
        ("sweep trebuchet --vary gravity=1:2:3 --until 0", "until"),
        ("sweep trebuchet --vary a=1:2:3 --vary b=1:2:3 --vary c=1:2:3 --plot a.png", "one or two"),
        ("sweep jack --vary gravity=1:2:3 --solver euler", "dopri5"),
        ("optimize trebuchet --vary gravity=1:2", "--maximize"),
        ("optimize trebuchet --vary gravity=1:2:3 --maximize range", "LO:HI"),
        ("optimize trebuchet --vary gravity=2:1 --maximize range", "low to high"),
        ("optimize trebuchet --vary gravity=1:2 --maximize range --maximize apex", "one goal"),
        ("optimize trebuchet --vary gravity=1:2 --target range", "NAME=VALUE"),
        ("optimize trebuchet --vary gravity=1:2 --maximize range --limit apex=1 --limit apex=2", "twice"),
        ("optimize trebuchet --vary gravity=1:2 --maximize range --save cart.py", ".toml"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, line, cause):
    assert command(line) == 2
    [complaint] = capsys.readouterr().err.splitlines()
    assert cause in complaint


@pytest.mark.parametrize(
    "line",
    [
        "sweep trebuchet --vary gravity=1:2:3 --csv nowhere/a.csv",
        "sweep trebuchet --vary gravity=1:2:3 --csv a.csv --plot nowhere/a.png",
        "optimize trebuchet --vary gravity=1:2 --maximize range --save nowhere/a.toml",
    ],
)
def test_an_unwritable_file_is_found_before_the_work(capsys, monkeypatch, line):
    monkeypatch.setattr("sandbox.study.batch.Runner.__enter__", lambda _: pytest.fail("it began"))
    assert command(line) == 1
    assert "cannot write nowhere" in capsys.readouterr().err
    assert files() == ["cart.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_ends_hours_of_work_cleanly_with_no_graphics_loaded(tmp_path):
    program = """if True:
        import sys
        from sandbox.cli import main
        from sandbox.study.worker_pool import WorkerPool

        share = WorkerPool.share
        WorkerPool.share = lambda *given: print("working", flush=True) or share(*given)
        status = main(sys.argv[1:])
        print(*(name for name in sys.modules if name.startswith(("skia", "pygame", "sandbox.graphics.skia"))))
        sys.exit(status)
    """
    words = [
        *shlex.split("sweep pendulum --vary theta=1:3:100000 --until 86400"),
        "--csv",
        tmp_path / "a.csv",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, *words], cwd=ROOT, **pipes) as process:
        try:
            assert process.stdout.readline() == "working\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30) == ("\n", "sandbox: interrupted\n")
        finally:
            process.kill()
    assert (process.returncode, files()) == (1, ["cart.py"])


@pytest.mark.parametrize("line", re.findall(r"^sandbox ((?:sweep|optimize) .*)", MANUAL, re.MULTILINE))
def test_the_commands_in_the_manual(line):
    assert command(line) == 0
    for name in re.findall(r"--plot (\S+)", line):
        assert Path(name).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "code", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=["batch", "optimize", "long_steps"]
)
def test_the_python_in_the_manual(code):
    exec(code, {})


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("run trebuchet --set pin_angle=30deg", 0, "pin_angle has no effect unless release_mode is pin"),
        ("run pendulum --until 0.1 --solver rk4 --tolerance 1e-5", 0, "--tolerance has no effect"),
        ("run pendulum --until 0.1 --solver dopri5 --step 0.1", 0, "--step has no effect"),
        ("sweep trebuchet --vary axle_span=0.1:0.5:3", 2, "unless check_strength is true"),
        (
            "optimize trebuchet --set drag_model=golf --vary drag_coefficient=0:1 --maximize range",
            2,
            "constant",
        ),
    ],
)
def test_a_parameter_that_has_no_effect_is_pointed_out(capsys, line, status, words):
    assert command(line) == status
    assert words in capsys.readouterr().err


def test_a_parameter_that_has_an_effect_draws_no_remark(capsys):
    assert command("run trebuchet --set pin_angle=30deg --set release_mode=pin") == 0
    assert "no effect" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run cart.py --set speed=20ft/s", "distance  20 ft"),
        ("sweep cart.py --vary speed=5ft/s:10ft/s:2 --plot cart.png", "warning: 10 ft"),
        ("optimize cart.py --vary speed=5ft/s:10ft/s --target distance=30ft", "distance = 30 ft was not"),
        ("optimize cart.py --vary speed=5ft/s:10ft/s --maximize distance", " mph"),
    ],
)
def test_summaries_in_feet_and_pounds(capsys, line, words):
    assert command(f"{line} --set push=0 --until 1 --imperial") == int("was not" in words)
    assert words in "".join(capsys.readouterr())
