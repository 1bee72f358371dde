"""Reading, writing and changing a machine, without running it."""

import math
import re

import pytest
from laboratory import ROOT

from sandbox import InputError, Machine
from sandbox.machines.edits import remove, rename, with_world
from sandbox.machines.reading import parse_machine
from sandbox.machines.resolve import resolve
from sandbox.machines.writing import machine_text

SAMPLE = ROOT / "tests" / "samples" / "catapult-1.machine"
MANUAL = (ROOT / "docs" / "machines.md").read_text(encoding="utf-8")
CRANK = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
BAR = """format = 1
[[body]]
name = "bar"
mass = 1
inertia = 0.1
position = [0.5, 0]
[[joint]]
type = "pin"
a = "ground"
b = "bar"
anchor = [0, 0]
"""


def bodies(machine):
    return {body.name: body for body in resolve(machine).mechanism.bodies}


def test_the_first_format_still_opens():
    machine = Machine.load(SAMPLE)
    reach, slope = 5 * 0.3048, math.radians(20)
    assert machine.place("cup") == pytest.approx((-reach * math.cos(slope), 0.9 - reach * math.sin(slope)))
    made = bodies(machine)
    assert made["counterweight"].mass == pytest.approx(45.359237)
    assert made["drum"].mass == pytest.approx(7850 * math.pi * 0.1**2 * 0.05)
    assert made["gate"].mass == pytest.approx(600 * (1.2 * 1.2 - 0.8 * 1) * 0.05)
    assert made["arm:1"].mass + made["arm:2"].mass == pytest.approx(600 * (reach + 0.4) * 0.06 * 0.05)


@pytest.mark.parametrize(
    "path", [SAMPLE, *sorted((ROOT / "scenes" / "machines").glob("*.machine"))], ids=lambda path: path.stem
)
def test_what_is_written_is_read_back_exactly(path):
    machine = Machine.load(path)
    assert parse_machine(machine_text(machine)) == machine
    assert not resolve(machine).idle


def test_the_manuals_fragments_make_one_machine():
    fragments = re.findall(r"```toml\n(\[.*?)```", MANUAL, re.DOTALL)
    resolved = resolve(parse_machine("\n".join(fragments)))
    assert {"coil", "tether", "fastest"} <= resolved.machine.named.keys() and not resolved.idle


def test_a_file_as_windows_saves_it(tmp_path):
    text = CRANK.replace("\n", "\r\n").replace("[bars]", "[Bars]")
    (tmp_path / "crank.machine").write_bytes(text.encode("utf-16"))
    assert Machine.load(tmp_path / "crank.machine") == parse_machine(CRANK)


def test_a_number_that_is_set_moves_what_follows_it_and_drops_its_own_formula():
    machine = parse_machine(CRANK)
    assert machine.set({"throw": "1 ft", "hub.y": 0.6}).place("elbow") == pytest.approx((0.3048, 0.6))
    assert machine.set({"elbow.x": 0.1}).set({"throw": 0.3}).place("elbow") == (0.1, 0.5)
    assert machine.place("elbow") == (0.2, 0.5)


@pytest.mark.parametrize(
    ("text", "old", "new", "complaint"),
    [
        (CRANK, '"elbow", "knee"', '"elbow", "kne"', "line 16: .*did you mean knee"),
        (CRANK, "format = 1", "format = 2", "line 1: .*update"),
        (CRANK, '"steel"', '"gold"', "line 17: rocker.material: .*choose from timber"),
        (CRANK, '["throw",', '["1 / (hub.x)",', "line 11: elbow.x: .*no value"),
        (CRANK, '["throw",', '["elbow.x",', "line 11: .*depends on itself"),
        (CRANK, '["throw",', '["__import__(1)",', "line 11: .*unknown function"),
        (CRANK, "[0.9, 1.2]", "[0,9, 1,2]", "line 12: .*decimals with a point"),
        (CRANK, "[0.9, 1.2]", "[nan, 1]", "line 12: .*finite"),
        (CRANK, '"3 cm"', '"3 kg"', "line 17: .*expected a length"),
        (BAR, "mass = 1", "mass = 0", "line 4: bar.mass must be"),
        (BAR, "mass = 1\n", "", "line 2: bar needs mass"),
        (BAR, "[[body]]", "[body]", "line 2: .*double brackets"),
        (BAR, '"pin"', '"hinge"', "line 8: .*choose from pin"),
        (BAR, 'b = "bar"', 'b = "ground"', "line 10: .*to itself"),
        (BAR, "[[joint]]", "[[body]]\n" * 1000 + "[[joint]]", "1001 bodies: the limit is 1000"),
    ],
    ids=range(15),
)
def test_a_mistake_gets_one_line_with_its_place_and_cause(text, old, new, complaint):
    with pytest.raises(InputError, match=rf"^mine\.machine.*{complaint}") as refusal:
        parse_machine(text.replace(old, new), "mine.machine")
    assert "\n" not in str(refusal.value)


TIED = (
    Machine(floor=0, shaking={"amplitude": (0.1, 0), "frequency": 2})
    .add("point", "hub", at=(1, 2))
    .add("point", "max", at=(0, 1))
    .add("terrain", "floor", points=[(5, 0), (6, 0), (6, 1)])
    .add("weight", "bob", at=("Hub.X + 1", "max(floor, 3)"), mass="shaking.frequency * 2")
    .set({"floor": "hub.y - 2", "shaking.amplitude_x": "hub.x / 10"})
)


@pytest.mark.parametrize(
    "edit",
    [
        lambda machine: remove(machine, "hub"),
        lambda machine: rename(machine, {"hub": "axle", "max": "top", "floor": "hill"}),
        lambda machine: with_world(machine, floor=None, shaking=None),
    ],
    ids=["remove", "rename", "world"],
)
def test_no_edit_leaves_a_formula_that_would_keep_the_saved_file_from_opening(edit):
    edited = edit(TIED)
    assert parse_machine(machine_text(edited)) == edited
    assert (edited.named["bob"].at, edited.named["bob"].mass) == ((2, 3), 4)


def test_formulas_follow_a_new_name_and_a_new_world():
    assert rename(TIED, {"hub": "axle"}).set({"axle.x": 4}).named["bob"].at == (5, 3)
    lifted = with_world(TIED, floor=7.0)
    assert (lifted.floor, lifted.named["bob"].at) == (7, (2, 7))


def test_a_machine_that_would_not_open_is_not_saved_over_one_that_does(tmp_path):
    TIED.save(path := tmp_path / "a.machine")
    with pytest.raises(InputError, match=r"would not open.*follow: unknown"):
        Machine(follow="nobody").add("weight", at=(0, 0)).save(path)
    assert Machine.load(path) == TIED
