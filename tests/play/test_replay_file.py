import io
import json
import math
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ellipj, ellipk

from sandbox import InputError, load_scene
from sandbox.core.commands import Act, Control, Place, Tune, UseSolver
from sandbox.core.parameters import Setup
from sandbox.errors import SandboxError
from sandbox.play import replay_file
from sandbox.play import timeline as timeline_module
from sandbox.play.catalogue import scene_names
from sandbox.play.replay_container import pack_stretch, read_sections, unpack_stretch, write_sections
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from sandbox.play.stretch import Stretch
from sandbox.play.timeline import View

SAMPLE = Path(__file__).parents[1] / "samples" / "pendulum-1.replay"
CONTENT = SAMPLE.read_bytes()
FORMAT_AT = len(b"Least Action replay\n")

SLIDER = """
from sandbox import Challenge, Scene
scene = Scene("Slider")
{more}
pull = scene.choice("pull", {choices})
x = scene.coordinate("x", "m", rate=2)
scene.body("block", scene.parameter("mass", 1, "kg"), (x, 0))

@scene.challenge
class Far(Challenge):
    name, title, goal, lesson, stars = "far", "Far", "Go 1 m", "", (2, 1)
    def judge(self, now, notes, events):
        notes["progress"] = now["x"]
"""


def slider(folder, more="", choices=("none", "some")):
    (folder / "slider.py").write_text(SLIDER.format(more=more, choices=choices))
    return load_scene(folder / "slider.py")


def stepped(session, ticks):
    for _ in range(ticks):
        session.step()
    return session


def all_states(session):
    return np.hstack(list(session.timeline.seconds()))


def through_a_file(session, folder, scene=None):
    save_replay(session, folder / "saved.replay")
    return load_replay(folder / "saved.replay", scene)


def altered(folder, slots=(), **changes):
    """The sample with sound checksums, but other contents."""
    text, first, last = read_sections(io.BytesIO(CONTENT))
    description = json.loads(text)
    states = unpack_stretch(first, len(description["slots"]), 240).unpack()
    for name, value in dict(slots).items():
        states[7, description["slots"].index(name)] = value
    first = pack_stretch(Stretch.pack(states))
    with (folder / "altered.replay").open("wb") as file:
        write_sections(file, 3, [json.dumps(description | changes).encode(), first, last])
    return folder / "altered.replay"


def test_the_first_format_still_opens():
    session = load_replay(SAMPLE)
    assert (session.tick, session.timeline.last, session.view) == (0, 260, View())
    m = math.sin(math.radians(15)) ** 2
    sine = ellipj(ellipk(m) - math.sqrt(9.8 / 1.5), m)[0]
    assert stepped(session, 240).read()["theta"] == pytest.approx(2 * math.asin(m**0.5 * sine), abs=1e-9)
    now = stepped(session, 1).read()
    assert (now["gravity"], now["push_x"], session.view) == (1.62, 1, View(0.5, 0, 2))
    assert session.timeline.commands.entries == [
        (240, Tune({"gravity": 1.62})),
        (240, Control({"push_x": 1})),
    ]


@pytest.mark.parametrize("name", ["trebuchet", "jack"])
def test_a_replay_is_the_run_and_goes_on_as_it_would_have(tmp_path, name):
    live = SceneRequest(name).session()
    for command in (Tune({"gravity": "30 ft/s^2"}), Place(), UseSolver("dopri5", 0.01, None), Act()):
        live.apply(command)
        stepped(live, 60)
    live.apply(Control({"hand_x": np.float64(0.5), "action": True}))
    live.view = View(1, 2, 3)
    replay = through_a_file(stepped(live, 60), tmp_path)
    assert live.timeline.events.entries
    assert replay.timeline.commands.entries == live.timeline.commands.entries
    assert replay.timeline.views.entries == live.timeline.views.entries
    assert replay.timeline.events.entries == live.timeline.events.entries
    assert all_states(stepped(replay, 400)).tobytes() == all_states(stepped(live, 100)).tobytes()


@pytest.mark.parametrize("name", scene_names())
def test_no_bundled_preset_or_challenge_is_taken_for_damage(tmp_path, name):
    scene = load_scene(name)
    sessions = [Session(scene, preset.setup) for preset in scene.presets.values()]
    sessions += [Session(scene, each.setup(), each.name) for each in scene.challenges.values()]
    for live in sessions:
        if not live.challenge:
            live.apply(Act())
        replay = through_a_file(stepped(live, 30), tmp_path)
        assert all_states(replay).tobytes() == all_states(live).tobytes()


def test_a_timeline_that_has_lost_its_beginning(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline_module, "KEPT_SECONDS", 1)
    live = SceneRequest("pendulum").session()
    live.view = View(0, 0, 4)
    replay = through_a_file(stepped(live, 800), tmp_path)
    assert (replay.tick, replay.read()["t"], replay.view) == (480, 2, View(0, 0, 4))
    assert (all_states(replay) == all_states(live)).all()


def test_a_snapshot_is_untouched_by_later_play(tmp_path):
    live = stepped(SceneRequest("pendulum").session(), 300)
    before, snapshot = all_states(live), live.copy()
    live.seek(250)
    live.apply(Control({"push_x": 1}))
    stepped(live, 300)
    replay = through_a_file(snapshot, tmp_path)
    assert (all_states(replay) == before).all()
    assert not replay.timeline.commands.entries


def test_a_challenge_keeps_its_notes(tmp_path):
    scene = slider(tmp_path)
    replay = through_a_file(stepped(Session(scene, Setup(), "far"), 130), tmp_path, scene)
    assert replay.challenge == "far"
    assert stepped(replay, 130).state[replay.engine.schema.rows["note:outcome"]] == 1


def test_a_later_release_may_add_drop_and_reorder(tmp_path):
    earlier = slider(tmp_path, 'scene.parameter("dropped", 1)')
    live = stepped(Session(earlier, Setup({"pull": "some", "mass": 3, "dropped": 2})), 120)
    later = slider(tmp_path, 'scene.parameter("added", 7); scene.switch("too")', ("some", "much", "none"))
    now = stepped(through_a_file(live, tmp_path, later), 240).read()
    assert [now[name] for name in ("x", "mass", "added", "pull")] == pytest.approx([2, 3, 7, 0])


def test_code_that_a_replay_names_is_never_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("open('ran', 'w').close()")
    with pytest.raises(InputError, match=r"sandbox mine\.py --open"):
        load_replay(altered(tmp_path, scene="mine.py"))
    assert not Path("ran").exists()


def test_a_replay_of_another_system_is_refused(tmp_path):
    with pytest.raises(InputError, match="another scene"):
        load_replay(SAMPLE, slider(tmp_path))


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(states):
        raise OSError(28, "No space left on device")

    (tmp_path / "old.replay").write_bytes(CONTENT)
    monkeypatch.setattr(replay_file, "pack_stretch", fill_the_disk)
    with pytest.raises(SandboxError, match="No space left"):
        save_replay(SceneRequest("pendulum").session(), tmp_path / "old.replay")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CONTENT]


def patched(position, number):
    return CONTENT[:position] + struct.pack("<I", number) + CONTENT[position + 4 :]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"PK\x03\x04" + bytes(99), "not a Least Action replay"),
        *((CONTENT[:end], "truncated") for end in (5, FORMAT_AT + 2, FORMAT_AT + 10, 3000, -1)),
        (CONTENT + b"x", "follows its end"),
        (patched(FORMAT_AT, 3), "format 3.*update"),
        (patched(FORMAT_AT + 4, 10**9), "claims 1000000000 parts"),
        (patched(FORMAT_AT + 12, 2**32 - 1), "too large"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_before_anything_is_unpacked(tmp_path, monkeypatch, content, reason):
    monkeypatch.delattr(zlib, "decompressobj")
    (tmp_path / "bad.replay").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.replay: .*{reason}"):
        load_replay(tmp_path / "bad.replay")


def test_no_more_is_unpacked_than_was_stated(tmp_path):
    (tmp_path / "bad.replay").write_bytes(patched(FORMAT_AT + 12, 10))
    with pytest.raises(InputError, match="not the size that it states"):
        load_replay(tmp_path / "bad.replay")


@pytest.mark.parametrize(
    "damage",
    [
        *({"slots": {name: value}} for name, value in (("theta", math.nan), ("work", math.inf), ("t", -1))),
        *({"slots": {name: 99}} for name in ("@method", "@phase", "@grip", "@fault", "set:mass")),
        *({"slots": {name: 0}} for name in ("mass", "dial:length", "@fixed_step")),
        {"slots": {"@method": 0.5}},
        {"last_tick": 300},
        {"first_tick": -1},
        {"views": [[1, [0, 0, 0]]]},
        {"views": [[9, [0, 0, 1]], [1, [0, 0, 1]]]},
        {"events": [[1, {"t": 0, "kind": "impact", "data": {"impulse": math.nan}}]]},
        {"commands": [[1, "eval", {}]]},
    ],
    ids=str,
)
def test_contents_that_cannot_be_played_are_refused(tmp_path, damage):
    assert load_replay(altered(tmp_path)).timeline.last == 260
    with pytest.raises(InputError, match="damaged"):
        load_replay(altered(tmp_path, **damage))


@settings(max_examples=150)
@given(st.integers(0, len(CONTENT) - 1), st.binary(min_size=1, max_size=4))
def test_changed_bytes_are_refused_or_harmless(tmp_path, position, noise):
    (tmp_path / "fuzz.replay").write_bytes(CONTENT[:position] + noise + CONTENT[position + len(noise) :])
    try:
        session = load_replay(tmp_path / "fuzz.replay")
    except InputError:
        return
    assert (all_states(session) == all_states(load_replay(SAMPLE))).all()


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)
DESCRIPTION = json.loads(next(read_sections(io.BytesIO(CONTENT))))


@settings(max_examples=250)
@given(st.data())
def test_any_description_is_refused_or_plays(tmp_path, data):
    def spoil(value, depth=0):
        if not (value and isinstance(value, dict | list)) or data.draw(st.integers(0, 5)) < depth:
            return data.draw(ANYTHING)
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        spoilt = value.copy()
        spoilt[key] = spoil(value[key], depth + 1)
        return spoilt

    _, *states = read_sections(io.BytesIO(CONTENT))
    with (tmp_path / "fuzz.replay").open("wb") as file:
        write_sections(file, 3, [json.dumps(spoil(DESCRIPTION)).encode(), *states])
    try:
        session = load_replay(tmp_path / "fuzz.replay")
    except InputError:
        return
    assert math.isfinite(stepped(session, 262).read()["drift"])
