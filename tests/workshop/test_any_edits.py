"""Whatever is done in the workshop, the design stays a machine that runs, can be undone, and can be saved."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from sandbox.app.context import AppContext
from sandbox.app.screens.workshop.builder import Builder
from sandbox.app.screens.workshop.history import History
from sandbox.app.screens.workshop.layers import moving_in, moving_part, still_part
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.app.screens.workshop.tools.handles import handles
from sandbox.app.screens.workshop.viewpoint import Viewpoint
from sandbox.errors import InputError
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Input
from sandbox.machines.parts import Part
from sandbox.machines.reading import parse_machine
from sandbox.machines.resolve import resolve
from sandbox.machines.writing import machine_text
from sandbox.view.machine.drawing import MachineDrawing

CAMERA = Viewpoint().camera(Rect(0, 0, 1280, 656))
CART = parse_machine("""
floor = 0
[points]
back = [-1, 0.5]
front = [0.5, 0.5]
top = [0, 1.5]
[bars]
chassis = ["back", "front"]
mast = ["front", "top"]
[wheels]
rear = { at = "back", radius = 0.5 }
fore = { at = "front", radius = 0.5 }
[weights]
load = { at = "top", mass = 5 }
""")
# Few places, so that gestures often meet what is there.
PLACES = st.tuples(st.sampled_from([-1, -0.5, 0, 0.5, 0.8]), st.sampled_from([0, 0.5, 1, 1.5]))
PATHS = st.lists(PLACES, min_size=1, max_size=4)
EDITS = st.one_of(
    *[st.tuples(st.sampled_from(list(TOOLS)), PATHS, st.booleans())] * 4,
    st.tuples(st.sampled_from(["handle", "select"]), PATHS, st.booleans()),
    st.sampled_from([Order.DELETE, Order.DUPLICATE, Order.MIRROR, Order.TURN, "all", "undo", "redo", "cart"]),
)


def carry_out(builder, edit):
    history = builder.history
    match edit:
        case ("handle", path, shift):
            for handle in handles(builder.bench(CAMERA))[-len(path) :][:1]:
                carry_out(builder, ("select", [handle.at, *path], shift))
        case (tool, path, shift):
            builder.tray.tool = TOOLS[tool]
            for number, place in enumerate([*path, path[-1]]):
                events = Input(CAMERA.to_screen(place), number == 0, down=number < len(path), shift=shift)
                builder.point(CAMERA, events, is_on_stage=True)
        case Order():
            builder.rearrange(edit, CAMERA)
        case "cart":
            builder.insert(CAMERA, CART, (0, 1))
        case _:
            {"all": builder.select_all, "undo": history.undo, "redo": history.redo}[edit]()


@settings(max_examples=25)
@given(st.sampled_from([CART, sandbox.Machine(floor=0)]), st.lists(EDITS, min_size=6, max_size=16))
def test_after_any_edits_it_runs_is_saved_whole_and_can_be_undone(first, edits):
    history = History(first, Rules())
    builder = Builder(AppContext(), history)
    for edit in edits:
        before = history.machine
        try:
            carry_out(builder, edit)
        except InputError:
            assert history.machine is before
        assert builder.gesture is None
        moving = moving_in(before, history.machine, frozenset())
        for each in (history.machine, still_part(before, moving), moving_part(history.machine, moving)):
            MachineDrawing(resolve(each))

    last, steps = history.machine, 0
    assert parse_machine(machine_text(last)) == last
    if last.all(Part):
        run = sandbox.run(last, until=0.1)
        assert run["t"][-1] == 0.1 and np.isfinite(run["kinetic"]).all()
    while history.can_undo:
        history.undo()
        steps += 1
    assert history.machine == first and steps <= len(edits)
    for _ in range(steps):
        history.redo()
    assert history.machine == last
