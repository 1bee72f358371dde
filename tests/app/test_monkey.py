import pytest

from benchmarks.monkey import let_loose
from sandbox.play.catalogue import scene_names


@pytest.mark.parametrize(("seed", "scene"), list(enumerate(scene_names())))
def test_a_monkey_breaks_nothing(seed, scene):
    assert let_loose(seed, 400, scene).sent >= 400
