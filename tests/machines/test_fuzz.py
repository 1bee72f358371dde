"""Spoilt machines, shared lines, pictures and replays are refused in one line, or else they run."""

import io
import json
import math
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from laboratory import ROOT

import sandbox
from sandbox import InputError, Machine, SimulationError
from sandbox.machines.reading import parse_machine
from sandbox.machines.sharing import open_machine, parse_shared, picture_carrying, shared_line
from sandbox.play.replay_container import read_sections, write_sections
from sandbox.play.replay_file import load_replay

SAMPLES = ROOT / "tests" / "samples"
SHELF = ("car", "block_and_tackle", "clock", "whipper", "floating_arm")
TEXTS = [(ROOT / "scenes/machines" / f"{name}.machine").read_text("utf-8") for name in SHELF]
TEXTS += [(SAMPLES / "specimens.machine").read_text("utf-8")]
CATAPULT = Machine.load(SAMPLES / "catapult-1.machine")
REPLAY = (SAMPLES / "machine-2.replay").read_bytes()

VALUE = re.compile(r'"[^"\n]*"|-?\d[\d.]*|true|false|\[[^\[\]\n]*\]')
ODD = [
    *[
        "0",
        "-1",
        "1e-300",
        "1e300",
        "1e9",
        "1e-9",
        "nan",
        "inf",
        "1" * 400,
        "true",
        "[]",
        "[0, 0]",
        "{}",
        "[[0, 0]]",
    ],
    *[
        '""',
        '"ground"',
        '"1/0"',
        '"9^9^9"',
        '"{x}"',
        '"2,5 m"',
        '"tip.x"',
        '"sqrt(-1)"',
        '"é中"',
        "1979-05-27",
    ],
]


def refused_or(read):
    """What is read, or None after a refusal that has one line."""
    try:
        return read()
    except InputError as error:
        message = str(error)
    assert "\n" not in message and len(message) < 1000
    return None


def runs(machine):
    with suppress(SimulationError):
        run = machine and refused_or(lambda: sandbox.run(machine, until=2 / 240))
        assert not run or all(map(math.isfinite, run.state.values()))


@settings(max_examples=300)
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_a_machine_with_any_values_changed(text, chance):
    for _ in range(chance.randint(1, 2)):
        values = list(VALUE.finditer(text))
        value, other = (
            chance.choice(values),
            chance.choice([*ODD, *(each[0] for each in chance.sample(values, 20))]),
        )
        text = text[: value.start()] + other + text[value.end() :]
    runs(refused_or(lambda: parse_machine(text)))


@settings(max_examples=100)
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_a_machine_with_a_line_lost_doubled_or_cut(text, chance):
    lines = text.splitlines()
    line = lines.pop(place := chance.randrange(len(lines)))
    lines[place:place] = chance.choice(([], [line, line], [line[: chance.randint(0, len(line))]]))
    runs(refused_or(lambda: parse_machine("\n".join(lines))))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("[bars]", "[Bars]").replace(" mass =", " Mass =").encode("cp1252"),
        lambda text: text.replace('"0.6 m"', '"0,6 m"').encode(),
    ],
)
def test_a_machine_as_an_editor_saves_it_is_the_same(tmp_path, save):
    original = ROOT / "scenes/machines/floating_arm.machine"
    (tmp_path / "A.MACHINE").write_bytes(content := save(original.read_text("utf-8")))
    assert content != original.read_bytes() and Machine.load(tmp_path / "A.MACHINE") == Machine.load(original)


@settings(max_examples=100)
@given(st.integers(0, 2000), st.integers(0, 3), st.text(max_size=3))
def test_a_shared_line_that_is_spoilt_is_never_another_machine(place, lost, added):
    line = shared_line(CATAPULT)
    place %= len(line)
    shared = refused_or(lambda: parse_shared(line[:place] + added + line[place + lost :], "the line"))
    assert not shared or shared.machine == CATAPULT


@settings(max_examples=100)
@given(st.integers(0, 2000), st.integers(0, 2000), st.binary(max_size=4))
def test_a_picture_that_is_spoilt_is_never_another_machine(tmp_path, place, lost, added):
    png = picture_carrying((ROOT / "docs/media/bead.png").read_bytes(), CATAPULT)
    (tmp_path / "a.png").write_bytes(png[:place] + added + png[place + lost % 5 if lost % 7 else len(png) :])
    assert refused_or(lambda: open_machine(tmp_path / "a.png")) in (None, CATAPULT)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_a_machines_replay_with_any_value_changed(tmp_path, chance):
    description, *states = read_sections(io.BytesIO(REPLAY))
    holder, key = [json.loads(description)], 0
    whole = holder
    while holder[key] and isinstance(holder[key], dict | list) and (holder is whole or chance.random() < 0.8):
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = chance.choice([None, True, 0, -1, 1, 10**400, 1e300, math.nan, "", "x", [], {}, [0], [[0]]])
    with (tmp_path / "a.replay").open("wb") as file:
        write_sections(file, 1 + len(states), [json.dumps(whole[0]).encode(), *states])
    if session := refused_or(lambda: load_replay(tmp_path / "a.replay")):
        session.seek(100)
        with suppress(SimulationError):
            session.take_over()
            session.step()
        assert session.read()["t"] >= 0
