"""What is released may only be added to: the API, the commands' flags, and the scenes' names and defaults."""

import pytest

from tools.api.snapshot import breaks, read_snapshot
from tools.api.surface import survey


def test_every_promise_is_kept():
    assert breaks(read_snapshot(), survey()) == []


OLD = ["body", "at=0", "*", "wall", "restitution=1"]


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        (["body", "at=0", "size=1", "*", "wall", "restitution=1", "spin=0"], True),
        (["body=None", "at=0", "wall=0", "restitution=1"], True),
        (["body", "at=0", "*", "wall", "restitution=0.5"], False),
        (["body", "at=0", "*", "wall", "restitution"], False),
        (["body", "at=0", "*", "wall", "bounce=1"], False),
        (["body", "at=0", "*", "wall", "restitution=1", "spin"], False),
        (["body", "size=1", "at=0", "*", "wall", "restitution=1"], False),
        (["body", "*", "at=0", "wall", "restitution=1"], False),
        (None, False),
    ],
)
def test_a_signature_may_only_grow(new, is_kept):
    assert (breaks({"contact": OLD}, {"contact": new}) == []) == is_kept


def test_a_name_may_not_go_nor_a_default_change():
    pinned = {"ellipse": None, "length": "1 m", "mass": "2 kg"}
    today = {"oval": None, "length": "2 m", "mass": "2 kg"}
    assert breaks(pinned, today) == ["ellipse is gone", "length was 1 m, and is 2 m"]
