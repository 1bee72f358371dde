"""A workshop that a puzzle has narrowed."""

import pytest

from sandbox import Machine
from sandbox.app.screens.workshop.rules import Price, Rules
from sandbox.app.screens.workshop.screen import Workshop
from sandbox.machines.parts import Bar, Weight
from tools.building import Maker

COW = Machine(floor=0).add("point", "back", at=(1, 1)).add("weight", "cow", at="back", mass=100)
RULES = Rules(
    tools=("bar", "weight"),
    locked=("back", "cow"),
    anchors=((-1, 0, 0, 0),),
    counts={"weight": 1},
    prices={"bar": Price(each=1, per_metre=10), "weight": Price(per_kilogram=0.5)},
    budget=40,
)


def test_tools_anchors_counts_and_the_budget_are_kept_to():
    with Maker() as maker:
        maker.app.navigator.show_workshop(Workshop(maker.app.context, COW, RULES))
        maker.press("g")
        assert [tool.name for (tool,) in maker.workshop.builder.tray.slots] == [
            "select",
            "pan",
            "bar",
            "weight",
        ]
        maker.drag((0, 0), (0, 1))
        maker.drag((0, 1), (1, 1))
        maker.take("weight")
        maker.tap((0, 1))
        design = maker.machine
        assert design.named["p1"].ground and len(design.all(Bar)) == len(design.all(Weight)) == 2
        assert RULES.cost(design) == pytest.approx(2 * 11 + 0.5 * 10)

        maker.tap((2, 2))
        assert "at most 1" in maker.notices
        maker.take("bar")
        maker.drag((1, 1), (3, 1))
        assert "cost 48, and the budget is 40" in maker.notices
        maker.take("select")
        maker.drag((1, 1), (1, 2))
        assert "part of the puzzle" in maker.notices
        maker.drag((0, 0), (0.6, 0))
        assert "use a marked place" in maker.notices
        assert maker.machine is design
