"""A builder's job on the command line: limits, the sheet, calibration, and feet and pounds."""

import math
import re
import shlex
import statistics

import numpy as np
import pytest
from laboratory import ROOT
from pytest import approx

import sandbox
from sandbox.cli import main
from sandbox.graphics.skia_canvas import SkiaCanvas

TEN_FOOT = ROOT / "tests" / "cases" / "ten_foot_trebuchet.toml"
INCH, FOOT = 0.0254, 0.3048


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "job.toml").write_bytes(TEN_FOOT.read_bytes())
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def written(monkeypatch):
    """Each line of text that is drawn, with its left, its baseline and its right."""
    lines, text = [], SkiaCanvas.text

    def noting(canvas, words, at, style, align="left"):
        width = text(canvas, words, at, style, align)
        left = at[0] - width * {"left": 0, "center": 0.5, "right": 1}[align]
        lines.append((words, left, at[1], left + width))
        return width

    monkeypatch.setattr(SkiaCanvas, "text", noting)
    return lines


def command(line):
    return main(shlex.split(line))


def test_the_best_design_keeps_to_both_kinds_of_limit_and_is_saved_in_round_inches(folder):
    varied = "--vary pivot_height=4ft:6ft --vary weight_length=1ft:4ft"
    limits = '--limit "overall_height<=10ft" --limit "weight_clearance>=4in"'
    assert command(f"optimize job.toml {varied} {limits} --maximize range --imperial --save best.toml") == 0
    results = sandbox.run("best.toml").results
    assert 4 * INCH <= results["weight_clearance"] < 4.3 * INCH
    assert 9.9 * FOOT < results["overall_height"] <= 10 * FOOT
    assert results["range"] > 428 * FOOT
    assert re.search(r'weight_length = "3\d\.\d\d? in"', (folder / "best.toml").read_text())


def test_the_best_design_never_scrapes_the_ground():
    best = sandbox.optimize(TEN_FOOT, {"pivot_height": ("4 ft", "6 ft")}, minimize="overall_height")
    assert 0 <= best.results["weight_clearance"] < 1e-3


def test_the_sheet_of_the_ten_foot_machine(folder, written):
    assert command("sheet job.toml --imperial -o sheet.pdf") == 0
    pdf = (folder / "sheet.pdf").read_bytes()
    assert pdf.count(b"/MediaBox [0 0 612 792]") == 1
    words = [line[0] for line in written]
    assert {"61 1/2 in", "18 1/2 in", "58 1/2 in", "120 in", "Bend it 21.2° toward the target"} <= set(words)
    assert {"2262 lbf", "4565 lbf", "2331 lbf", "645 ft·lbf", "854 ft·lbf"} <= set(words)
    assert "no certificate" in " ".join(words)
    pin = sandbox.run(TEN_FOOT).results["release_pin_angle"]
    heavier = sandbox.run(TEN_FOOT, params={"release_mode": "pin", "pin_angle": pin, "weight_mass": "165 lb"})
    assert words[words.index("Counterweight") + 3] == f"{heavier.results['range'] / FOOT / 428.42 - 1:+.1%}"
    behind = next(float(each.split()[0]) for each in words if each.endswith("ft behind"))
    early = sandbox.run(TEN_FOOT, params={"release_angle": "135 deg"}).results["range"]
    assert behind > -early / FOOT > 50


@pytest.mark.parametrize("design", ["--preset tabletop", "--set sling_length=0.6"])
def test_a_sheet_stays_on_its_page(written, design):
    assert command(f"sheet trebuchet {design} -o sheet.pdf") == 0
    assert [line for line in written if line[1] < 25 or line[3] > 595 - 25 or line[2] > 842 - 25] == []
    assert any(line[0].endswith(" mm") for line in written)


def test_calibration_follows_the_throws_and_adds_up(folder):
    lighter = sandbox.run(TEN_FOOT, params={"weight_mass": "120 lb"}).results["range"]
    model = sandbox.run(TEN_FOOT).results["range"]
    assert command('calibrate job.toml --throw 352ft --throw "281ft, weight_mass=120lb" --save a.toml') == 0
    assert command("calibrate a.toml --throw 110m --imperial --save b.toml") == 0
    run = sandbox.run("b.toml")
    ratios = [352 * FOOT / model, 281 * FOOT / lighter, 110 / model]
    assert run.results["range"] == approx(model)
    assert run.results["calibrated_range"] == approx(model * statistics.geometric_mean(ratios))
    assert run.params["calibration_scatter"] == approx(np.log(ratios).std(ddof=1))
    assert run.results["calibrated_range_low"] < model * min(ratios)
    assert run.results["calibrated_range_high"] > model * max(ratios)
    outdated = sandbox.run("b.toml", params={"typical_losses": True})
    assert outdated.results["calibrated_range"] is None and "calibration_outdated" in outdated.warnings


def test_calibrating_uses_the_solver_that_is_given_and_passes_on_warnings(capsys):
    assert command("calibrate trebuchet --throw 70m --solver euler --step 0.004 --set pivot_height=1.2") == 0
    rough = sandbox.run("trebuchet", params={"pivot_height": 1.2}, solver="euler", step=0.004)
    printed = capsys.readouterr().out
    assert f"{rough.results['range']:.4g} m" in printed and rough.warnings["weight_scrapes_ground"] in printed


def test_an_imperial_plot_has_feet_and_pounds(written):
    assert command("run job.toml --imperial --plot run.png") == 0
    words = " ".join(line[0] for line in written)
    assert "ft·lbf" in words and "mph" in words and "m/s" not in words


def test_a_sweep_has_no_columns_for_what_was_not_asked(folder):
    assert command("sweep job.toml --vary sling_length=1.5:2:2 --csv plain.csv") == 0
    header = (folder / "plain.csv").read_text().splitlines()[0]
    assert "weight_clearance" in header and "margin" not in header
    both = sandbox.run_batch(TEN_FOOT, {"check_strength": [False, True]})["axle_margin"]
    assert math.isnan(both[0]) and both[1] == approx(0.729, abs=1e-3)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sheet job.toml -o sheet.png", "ends in .pdf"),
        ("sheet pendulum -o sheet.pdf", "has no build sheet"),
        ("sheet trebuchet --preset by_hand -o sheet.pdf", "not by key"),
        ("sheet job.toml --set weight_mass=1 -o sheet.pdf", "cannot lift the arm"),
        ("calibrate job.toml --throw 352 --save out.toml", "check its unit"),
        ("calibrate job.toml --throw 3kg", "a length"),
        ("calibrate job.toml --throw 300ft,dry_fire=true", "lands nowhere"),
        ("calibrate pendulum --throw 3", "cannot be calibrated"),
        ("optimize job.toml --vary sling_length=1:2 --maximize range --limit weight_clearance", "in quotes"),
        ("optimize job.toml --vary sling_length=1:2 --maximize axle_margin", "unless check_strength is true"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(folder, capsys, line, words):
    assert command(line) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert words in message
    assert [path.name for path in folder.iterdir() if path.is_file()] == ["job.toml"]
