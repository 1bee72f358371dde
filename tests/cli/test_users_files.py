"""Tables as spreadsheets and pipes get them, scenes as editors save them, and commands that are ended."""

import codecs
import csv
import io
import math
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from laboratory import ROOT

import sandbox
from sandbox.cli import main

COASTING = """
from sandbox import Scene
scene = Scene("Coasting at 20 °C, café")
speed = scene.parameter("speed", 2, "m/s")
x = scene.coordinate("x", "m", rate=speed)
block = scene.body("block", 1, (x, 0))
scene.force("drag", block, -block.velocity, dissipates=True)
scene.result("speed", scene.rate(x), "m/s")
print("chatter")
"""
SWEEP = "sweep my.py --vary speed=1:3:3 --until 1"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table_of(line, capsys, more=""):
    Path("my.py").write_text(COASTING + more, encoding="utf-8")
    assert main(shlex.split(f"{line} --csv -")) == 0
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert len(set(header)) == len(header)
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def test_columns_with_one_name_are_all_kept(capsys):
    more = 'scene.result("varied_speed", 7)\nscene.result("warnings", 8)\nscene.warn("far", x > 1, "Far")'
    table = table_of(SWEEP, capsys, more)
    assert table["varied_varied_speed"] == ("1.0", "2.0", "3.0")
    assert list(map(float, table["speed"])) == pytest.approx([start / math.e for start in (1, 2, 3)])
    assert (table["varied_speed"], table["result_warnings"]) == (("7.0",) * 3, ("8.0",) * 3)
    assert table["warnings"] == ("", "far", "far")


def test_names_reach_a_spreadsheet_as_text_and_numbers_as_numbers(capsys):
    table = table_of(SWEEP, capsys, 'scene.result("=1+1", -2)\nscene.warn("@SUM(A1)", x > 0, "Far")')
    assert table["'=1+1"] == ("-2.0",) * 3
    assert table["warnings"] == ("'@SUM(A1)",) * 3


@pytest.mark.parametrize("line", ["run my.py --until 0.1", SWEEP])
def test_standard_output_gets_just_what_a_file_would(line, capsys):
    Path("my.py").write_text(COASTING, encoding="utf-8")
    assert main(shlex.split(f"{line} --csv -")) == 0
    out, err = capsys.readouterr()
    assert "Coasting" in err
    assert [path.name for path in Path().iterdir()] == ["my.py"]
    assert main(shlex.split(f"{line} --csv a.csv")) == 0
    assert out == Path("a.csv").read_text(encoding="utf-8")


def test_json_and_csv_cannot_share_standard_output(capsys):
    assert main(shlex.split("run pendulum --json --csv -")) == 2
    assert "give --csv a file" in capsys.readouterr().err


SAVED = {
    "ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": lambda text: f"# coding: utf-8{text}".encode("utf-16"),
    "UTF-16 BE with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "declared": lambda text: f"# coding: mac-roman{text}".encode("mac-roman"),
}


@pytest.mark.parametrize("encoding", SAVED)
def test_a_scene_opens_however_it_was_saved_and_its_mistakes_have_lines(encoding):
    Path("my.py").write_bytes(SAVED[encoding](COASTING))
    assert sandbox.load_scene("my.py").title == "Coasting at 20 °C, café"
    for mistake in ("scene.gravty(1)", "scene.gravity(1"):
        Path("my.py").write_bytes(SAVED[encoding](COASTING + mistake))
        with pytest.raises(sandbox.InputError, match=r"my\.py, line 10: "):
            sandbox.load_scene("my.py")


def test_a_scene_that_is_no_text_is_called_so():
    Path("my.py").write_bytes(bytes(range(256)))
    with pytest.raises(sandbox.InputError, match=r"my\.py: this is not a text file"):
        sandbox.load_scene("my.py")


ENDED = """
import os
scene.event("half", falls=0.5 - x)
scene.listen("half", lambda event, values: os.kill(os.getpid(), {}))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a draft no name")
@pytest.mark.parametrize(
    ("line", "name", "status"),
    [
        ("run my.py --csv old.csv --plot new.png", "SIGTERM", 1),
        ("run my.py --csv old.csv --plot new.png", "SIGKILL", -9),
        ("render my.py -o new.gif --until 1 --size 64x36", "SIGKILL", -9),
    ],
)
def test_a_command_that_is_ended_leaves_nothing(line, name, status):
    Path("my.py").write_text(COASTING + ENDED.format(getattr(signal, name)), encoding="utf-8")
    Path("old.csv").write_text("old")
    ended = subprocess.run([sys.executable, ROOT / "main.py", *line.split()], capture_output=True)
    assert ended.returncode == status
    assert sorted(path.name for path in Path().iterdir()) == ["my.py", "old.csv"]
    assert Path("old.csv").read_text() == "old"
