"""The wheel, installed in an environment of its own and run from another folder."""

import ctypes
import json
import os
import re
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from decoding import decode

import sandbox
from sandbox.play.catalogue import scene_names

ROOT = Path(__file__).parents[1]
IS_WINE = sys.platform == "win32" and hasattr(ctypes.cdll.ntdll, "wine_get_version")


def succeed(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(IS_WINE, reason="Wine 8 lacks CopyFile2, which building a wheel calls")
def test_a_wheel_runs_every_command_from_another_folder(tmp_path):
    offline = ("--no-deps", "--no-index", "--disable-pip-version-check")
    succeed(sys.executable, "-m", "pip", "wheel", *offline, "--no-build-isolation", "-w", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"sandbox"}
    assert "sandbox/py.typed" in names

    # The new environment borrows this one's libraries, but knows nothing of the checkout.
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    python = Path(paths["scripts"], Path(sys.executable).name)
    succeed(python, "-m", "pip", "install", *offline, "--ignore-installed", wheel)

    def command(line):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return succeed(Path(paths["scripts"], "sandbox"), *line.split(), cwd=tmp_path, env=environment)

    assert sandbox.__version__ in command("--version")
    assert set(scene_names()) <= set(command("list").split())
    puzzles = (
        "from sandbox.play.campaign import *; print(*(load_puzzle(n).title for n in puzzle_names()), sep='|')"
    )
    titles = succeed(python, "-I", "-c", puzzles, cwd=tmp_path).strip().split("|")
    assert len(set(titles)) == len(list((ROOT / "scenes" / "campaign").glob("*.machine"))) >= 18
    command("new my.py")
    assert json.loads(command("run my.py --until 1 --json"))["t"] == 1
    command("sweep race --vary drop=1:2:3 --plot sweep.png")
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
    best = json.loads(command("optimize race --vary gravity=5:10 --minimize line_time --json"))
    assert best["params"]["gravity"] == pytest.approx(10, abs=0.1)
    command("render jack -o jack.mp4 --until 1 --size 320x180 --fps 10")
    assert abs(decode(tmp_path / "jack.mp4").sound).max() > 0.01


def test_the_wheel_asks_for_what_the_checkout_does():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for_playing, _ = re.split(r"\n\n# Tests\n", (ROOT / "requirements.txt").read_text("utf-8"))
    assert for_playing.split() == declared
