"""Each built-in scene moves as it did when it was pinned."""

import json

import pytest

from tools.trajectories import PINNED, SCENES, trajectory


@pytest.mark.parametrize("name", SCENES)
def test_the_motion_is_as_pinned(name):
    pinned, today = json.loads(PINNED.read_text("utf-8"))[name], trajectory(name)
    assert {each: today[each] for each in pinned} == {
        each: pytest.approx(values, rel=1e-9, abs=1e-9) for each, values in pinned.items()
    }
