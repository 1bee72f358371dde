import pytest

from benchmarks.monkey import let_loose

PLACES = ("pendulum", "bead", "trebuchet", "workshop", "driven_pendulum", "car", "campaign")


@pytest.mark.parametrize(("seed", "place"), list(enumerate(dict.fromkeys(PLACES))))
def test_a_monkey_breaks_nothing(seed, place):
    assert let_loose(seed, 300, place).sent >= 300
