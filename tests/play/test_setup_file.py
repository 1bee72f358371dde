import math
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import InputError, load_scene
from sandbox.core.parameters import Setup, Solver
from sandbox.files import bundled
from sandbox.play.scene_request import SceneRequest
from sandbox.play.setup_file import load_setup, save_setup

SAMPLE = Path(__file__).parents[1] / "samples" / "trebuchet-1.toml"
CLEAN = SAMPLE.read_text(encoding="utf-8")
MEANT = {
    "sling_length": 82 * 0.0254,
    "release_angle": math.radians(40),
    "weight_mass": 52.5,
    "drag_model": 1,
    "wheels": 1,
}


def in_si(path):
    scene, setup = load_setup(path)
    return {name: scene.parameters[name].read(value) for name, value in setup.params.items()}


def test_the_first_format_still_opens():
    session = SceneRequest(SAMPLE).session()
    now = session.read()
    assert {name: now[name] for name in MEANT} == pytest.approx(MEANT, rel=1e-15)
    assert (now["frame_x"], now["@tolerance"], now["gravity"]) == (0.25, 1e-11, 9.81)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.upper().encode(),
        CLEAN.replace("_", " ").encode(),
        CLEAN.replace("_", "-").encode(),
        CLEAN.replace("52.5", '"52.5"').replace("format = 1", 'format = "1"').encode(),
        CLEAN.replace("52.5", "52,5").encode(),
        CLEAN.replace('"40 deg"', "40°").encode("cp1252"),
        CLEAN.replace('"6 ft 10 in"', "6' 10\"").encode(),
        CLEAN.replace("[params]", "[Parameters]").replace("true", "yes").encode(),
        CLEAN.replace("format = 1\n", "").encode(),
        CLEAN.replace("trebuchet", "ｔｒｅｂｕｃｈｅｔ").encode(),
    ],
    ids=range(13),
)
def test_files_as_people_save_them_mean_the_same(tmp_path, content):
    (tmp_path / "saved.toml").write_bytes(content)
    assert in_si(tmp_path / "saved.toml") == pytest.approx(MEANT, rel=1e-15)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"40 deg"', "45", "line 7: .*did you mean degrees"),
        ('"6 ft 10 in"', '"98 lbs"', "line 6: .*expected a length"),
        ("weight_mass", "wieght_mass", "line 8: .*did you mean weight_mass"),
        ("52.5", "-1", "line 8: weight_mass must be from"),
        ("52.5", "1,250", "line 8: .*ambiguous"),
        ("52.5", "nan", "line 8: .*finite"),
        ("52.5", "[1, 2]", "line 8: .*expected a number"),
        ('"none"', '"nome"', "line 9: .*did you mean none"),
        ("frame_x", "gravity", r"line 13: gravity belongs under \[params\]"),
        ("frame_x", "solver", "line 13: solver belongs above"),
        ("tolerance", "gravity", r"line 3: .*goes under \[params\]"),
        ("1e-11", "0", "line 3: tolerance must be from"),
        ("format = 1", "colour = 3\nformat = 2", "line 2: .*format 2.*update"),
        ("format = 1", "format = 0.5", "line 1: .*whole number"),
        ('"trebuchet"', '"trebushet"', "line 2: .*did you mean trebuchet"),
        ('scene = "trebuchet"', "", "names no scene"),
        ("[start]", "[parameters]", "line 12: .*twice"),
        ("[start]", "[solver]", "line 12: solver takes one value"),
        ('"trebuchet"', '"mine.py"', "line 2: .*sandbox mine.py --open"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    path = tmp_path / "wrong.toml"
    path.write_text(CLEAN.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=rf"wrong\.toml.*{message}"):
        load_setup(path)


def test_a_saved_setup_starts_with_the_same_bits(tmp_path):
    scene = load_scene("pendulum")
    setup = Setup({"Length": 1 / 3, "mass": "98 lb"}, {"theta": "7 rad"}, Solver("rk4", 0.002, 1e-7))
    state = scene.model.start(setup)
    for each in (setup, scene.engine.setup_of(state)):
        save_setup(scene, each, tmp_path / "saved.toml")
        assert (SceneRequest(tmp_path / "saved.toml").session().state == state).all()


def test_a_file_is_overlaid_by_a_preset_and_then_by_single_values(tmp_path):
    scene = load_scene("trebuchet")
    preset = scene.preset_setup("tabletop").params
    _, setup = SceneRequest(SAMPLE, preset="tabletop", params={"Sling Length": 0.3}).load()
    assert setup.params["wheels"] is True
    assert setup.params["weight_mass"] == preset["weight_mass"]
    assert setup.params["sling_length"] == 0.3
    (tmp_path / "a.toml").write_text('scene = "trebuchet"\npreset = "tabletop"\n[params]\nweight_mass = 2')
    assert load_setup(tmp_path / "a.toml")[1].params == {**preset, "weight_mass": 2}


def test_a_users_scene_is_never_taken_for_the_bundled_one_of_its_name(tmp_path):
    mine, saved = tmp_path / "pendulum.py", tmp_path / "saved.toml"
    shutil.copy(bundled("assets") / "new_scene.py", mine)
    save_setup(load_scene(mine), Setup({"mass1": 3}), saved)
    assert SceneRequest(mine, open_file=saved).session().read()["mass1"] == 3
    for opening in (SceneRequest(saved), SceneRequest("pendulum", open_file=saved)):
        with pytest.raises(InputError, match="--open"):
            opening.load()


def test_values_that_clash_name_the_file_unless_they_may_be_the_callers(tmp_path):
    path = tmp_path / "clash.toml"
    path.write_text('scene = "jack"\n[params]\nprong_length = 1')
    with pytest.raises(InputError, match=r"clash\.toml: the jack is too big"):
        SceneRequest(path).session()
    with pytest.raises(InputError, match=r"^box_side must be"):
        SceneRequest(path, params={"box_side": 0}).session()


def test_a_file_for_another_scene_is_refused():
    with pytest.raises(InputError, match="for the scene trebuchet, not pendulum"):
        SceneRequest("pendulum", open_file=SAMPLE).load()


KEYS = st.sampled_from(["format", "scene", "preset", "solver", "step", "params", "start", "length", "theta"])
VALUES = st.sampled_from(["1", "true", "[]", "{}", "{a=1}", "1979-05-27", "inf", '""', "rk4"]) | st.text(
    max_size=9
)
LINES = (
    st.builds("{} = {}".format, KEYS, VALUES)
    | st.builds("[{}]".format, KEYS)
    | st.builds("[[{}]]".format, KEYS)
)


@settings(max_examples=300)
@given(st.lists(LINES, max_size=4))
def test_any_file_gives_a_setup_or_a_line_that_names_it(tmp_path, lines):
    path = tmp_path / "fuzz.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        scene, setup = load_setup(path, load_scene("pendulum"))
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        save_setup(scene, setup, path)
        assert load_setup(path)[1] == setup
