"""The limits in docs/commands.md, Ctrl+C and closed pipes, in a process whose memory and time are capped."""

import json
import os
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from sandbox.cli import main
from sandbox.cli.dispatch import COMMANDS
from sandbox.play.replay_container import write_sections

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")

HERE = Path(__file__).parent
SWEEP, OPTIMIZE = "sweep pendulum --vary length=1:2:2", "optimize pendulum --vary length=1:2"
SOUND = {
    "play": "play pendulum",
    "list": "list pendulum",
    "run": "run pendulum",
    "render": "render pendulum -o out.mp4",
    "sweep": SWEEP,
    "optimize": f"{OPTIMIZE} --maximize final_theta",
    "new": "new out.py",
    "equations": "equations pendulum",
    "modes": "modes pendulum",
    "section": "section pendulum",
    "fit": "fit pendulum swing.csv --vary length",
    "calibrate": "calibrate trebuchet --throw 50",
    "sheet": "sheet trebuchet -o out.pdf",
}

NOT_FINITE = ("nan", "inf", "-inf", "1e999")
NOT_POSITIVE = (*NOT_FINITE, "0", "-1")
# For each numeric option: how it is written, what it must refuse, and a word that the refusal must have.
NUMERIC = {
    "--set": ("--set mass={}", NOT_POSITIVE, "mass"),
    "--start": ("--start theta={}", NOT_FINITE, "theta"),
    "--step": ("--solver rk4 --step={}", (*NOT_POSITIVE, "9e-7", "1.1"), "step"),
    "--tolerance": ("--tolerance={}", (*NOT_POSITIVE, "9e-15", "0.011"), "tolerance"),
    "--until": ("--until={}", (*NOT_POSITIVE, "86401"), "until"),
    "--at": ("--at={}", (*NOT_FINITE, "-1", "86401"), "the time"),
    "--since": ("--since={}", (*NOT_FINITE, "-1", "86401"), "since"),
    "--on": ("--on={}", (*NOT_POSITIVE, "1e-9"), "period|number|event|too large"),
    "--throw": ("--throw={}", NOT_POSITIVE, "throw|range"),
    "--size": ("--size={}x720", (*NOT_POSITIVE, "15", "8193", "999999999"), "pixels"),
    "--fps": ("--fps={}", (*NOT_POSITIVE, "1/0", "0.9", "241"), "fps|frame rate"),
    "--speed": ("--speed={}", (*NOT_POSITIVE, "1/0", "0.0009", "101"), "speed"),
    "--limit": ("--limit final_theta={}", NOT_FINITE, "final_theta"),
    "--seed": ("--seed={}", (*NOT_FINITE, "-1"), "seed"),
    "--generations": ("--generations={}", (*NOT_POSITIVE, "10001"), "generations"),
}
NUMERIC_LINES = {
    "--target": [(f"{OPTIMIZE} --target final_theta={bad}", "final_theta") for bad in NOT_FINITE],
    "--vary": [
        (f"{SOUND[command]} --vary mass={form.format(bad)}", "mass")
        for command, forms in (("sweep", ("{}:2:3", "1:{}:3", "1:2:{}")), ("optimize", ("{}:2", "1:{}")))
        for form in forms
        for bad in NOT_POSITIVE
    ],
}
NOT_NUMERIC = {"--help", "--preset", "--solver", "--open", "--json", "--csv", "--plot", "--output", "--clean"}
NOT_NUMERIC |= {
    "--result",
    "--maximize",
    "--minimize",
    "--save",
    "--imperial",
    "--bare",
    "--slow",
    "--latex",
    "--stable",
}
NOT_NUMERIC |= {"--across", "--up", "--match"}

TOO_LARGE = [
    ("run huge.toml", "limit is 1 MB"),
    ("run long.toml", "limit is 20000 lines"),
    ("run arrays.toml", "at most 32 levels"),
    ("run tables.toml", "at most 32 levels"),
    ("run huge.replay", "limit is 400 MB"),
    ("run bomb.replay", "not the size that it states"),
    ("run deep.replay", "the limit is 32 levels"),
    ("run crowded.replay", "the limit is 8,000,000"),
    (f"run pendulum --set mass={'1' * 101}", "100 characters"),
    ("run pendulum --set 'mass=1 kg^9^9^9'", "mass"),
    ("run pendulum --until 7201 --plot out.png", "at most 7200"),
    ("render pendulum -o out.mp4 --until 3601", "at most 3600"),
    ("render pendulum -o out.mp4 --until 37 --speed 0.01", "limit is 3600"),
    (f"{SWEEP} --vary mass=1:2:500001", "1,000,000"),
    (f"{SWEEP} --vary mass=1:2:{10**30}", "1,000,000"),
]
STIFF = """
from sandbox import Scene
scene = Scene("Stiff")
x = scene.coordinate("x", "m", start=1e-6)
scene.body("block", scene.parameter("mass", 1, "kg"), (x, 0))
scene.potential(1e16 * x**2)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def capped(folder, cases):
    """The status and the stderr of each case."""
    report = folder.parent / "report.json"
    # Each core's thread would reserve address space of its own.
    frugal = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    done = subprocess.run(
        [sys.executable, HERE / "capped.py", report],
        input=json.dumps(cases),
        capture_output=True,
        text=True,
        cwd=folder,
        env=os.environ | frugal | {"PYTHONPATH": str(HERE.parents[1])},
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [tuple(each) for each in json.loads(report.read_text())]


def write_oversized_files(folder):
    for name, text in {
        "long": "\n" * 20_001,
        "arrays": "a = " + "[" * 100_000 + "]" * 100_000,
        "tables": "a." * 100_000 + "a = 1",
    }.items():
        (folder / f"{name}.toml").write_text(f'scene = "pendulum"\n{text}')
    with (folder / "huge.toml").open("wb") as file:
        file.truncate(4 * 10**9)  # a hole, which takes no room on the disk
    for name, description in {"deep": b"[" * 100_000, "crowded": b"[" + b"[]," * 5_000_000}.items():
        with (folder / f"{name}.replay").open("wb") as file:
            write_sections(file, 2, [description, b""])
    start = b"Least Action replay\n" + struct.pack("<II", 1, 2)
    (folder / "huge.replay").write_bytes(start + struct.pack("<II", 10, 4 * 10**9))
    # After a full flush a block stands alone, so this unpacks to 4 GB.
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    bomb = first + block * 4000
    (folder / "bomb.replay").write_bytes(start + (struct.pack("<II", len(bomb), 100) + bomb) * 2)


def bad_numbers(capsys):
    """For every numeric option in every command's help."""
    for command in COMMANDS:
        main([command, "--help"])
        options = re.findall(r"^  (?:-\w[^,]*, )?(--\w+)", capsys.readouterr().out, re.MULTILINE)
        assert options or command == "workshop"
        for option in sorted(set(options) - NOT_NUMERIC - NUMERIC_LINES.keys()):
            form, values, cause = NUMERIC[option]
            yield from ((f"{SOUND[command]} {form.format(value)}", cause) for value in values)
    for lines in NUMERIC_LINES.values():
        yield from lines


def test_what_is_past_a_limit_is_refused_in_one_line(folder, capsys):
    write_oversized_files(folder)
    (folder / "swing.csv").write_text("t,theta\n0,1\n1,0\n")
    cases = [*TOO_LARGE, *bad_numbers(capsys)]
    endings = capped(folder, [{"line": line} for line, _ in cases])
    wrong = [
        (line, status, said)
        for (line, cause), (status, said) in zip(cases, endings, strict=True)
        if not (status == 2 and said.count("\n") == 1 and re.search(cause, said))
    ]
    assert wrong == []
    assert not list(folder.glob("*out*"))


def test_a_system_too_stiff_to_follow_says_so(folder):
    (folder / "stiff.py").write_text(STIFF)
    lines = [
        "run stiff.py --until 86400",
        "render stiff.py --until 3600 -o out.png",
        "optimize stiff.py --until 86400 --vary mass=1:2 --maximize final_x --generations 1",
    ]
    for status, said in capped(folder, [{"line": line} for line in lines]):
        assert status == 1
        assert re.search("too.stiff", said)


def test_ctrl_c_and_a_closed_pipe_end_every_command_cleanly(folder):
    step, judge = "sandbox.play.session.Session.step", "sandbox.study.optimize.Optimizer._judge"
    interrupted = {
        "list pendulum": ("sandbox.cli.listing.print_table", 2),
        "run pendulum --until 3600 --csv old.csv --plot old.png": (step, 500),
        "render pendulum --until 3600 --size 64x64 -o old.mp4": (step, 40),
        f"{SWEEP} --csv old.csv --plot old.png": ("sandbox.study.worker_pool.WorkerPool.share", 1),
        f"{SOUND['optimize']} --save old.toml": (judge, 2),
        "new out.py": ("pathlib.Path.write_bytes", 1),
    }
    piped = [
        "list",
        "list pendulum --json",
        "run pendulum --until 0.1",
        "run pendulum --until 0.1 --json",
        "render pendulum --until 0.1 --size 64x64 -o piped.png",
        SWEEP,
        f"{SOUND['optimize']} --generations 1",
        "new piped.py",
    ]
    old = {f"old.{suffix}" for suffix in ("csv", "png", "mp4", "toml")}
    for name in old:
        (folder / name).write_text("mine")
    cases = [{"line": line, "interrupt": where} for line, where in interrupted.items()]
    endings = capped(folder, cases + [{"line": line, "pipe_is_closed": True} for line in piped])
    assert endings == [(1, "sandbox: interrupted\n")] * len(interrupted) + [(1, "")] * len(piped)
    assert {path.name for path in folder.iterdir()} - {"__pycache__"} == old | {"piped.png", "piped.py"}
    assert {(folder / name).read_text() for name in old} == {"mine"}
