"""Every tool, and the slots of the tray that hold them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sandbox.app.screens.workshop.bench import Bench, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.tools import castles, fittings, latches, links, parts, selecting
from sandbox.graphics.icons import Icon
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import NamedPoint, Wheel


def _cycle_or_pick(bench: Bench, pointer: Pointer) -> Proposal:
    """What a click does with a tool that needs a drag."""
    point = bench.top(pointer.at, NamedPoint)
    return fittings.cycle(bench, point) if point else selecting.pick(bench, pointer)


class Tool(NamedTuple):
    name: str
    label: str
    icon: Icon
    tip: str
    drag: Callable[[Bench, Point], Drag] | None  # with none, a drag is a click where it ends
    click: Callable[[Bench, Pointer], Proposal] = _cycle_or_pick
    snaps: bool = True  # whether it shows where a press would land


def _link(word: str, label: str, icon: Icon, tip: str) -> Tool:
    return Tool(word, label, icon, f"Drag from end to end. {tip}", partial(links.draw_link, word))


def _mounted(word: str, label: str, icon: Icon, tip: str) -> Tool:
    drag, click = partial(fittings.draw_arc, word), partial(fittings.mount, word)
    return Tool(word, label, icon, f"Click a wheel or a joint. {tip}", drag, click, snaps=False)


def _gearing(word: str, label: str, icon: Icon, tip: str) -> Tool:
    drag = partial(links.draw_gearing, word)
    return Tool(word, label, icon, f"Drag from one wheel to another. {tip}", drag, snaps=False)


def _rail(word: str, label: str, icon: Icon, tip: str) -> Tool:
    return Tool(word, label, icon, f"Drag a rail out from a joint. {tip}", partial(fittings.draw_rail, word))


SELECT = Tool(
    "select",
    "Select",
    "select",
    "Click to select. Drag to reshape, move or box",
    selecting.move,
    selecting.pick,
    False,
)
PAN = Tool("pan", "Pan", "pan", "Drag to move the view", None, selecting.pick, snaps=False)

SLOTS: tuple[tuple[Tool, ...], ...] = (
    (
        SELECT,
        PAN,
        Tool(
            "erase",
            "Erase",
            "erase",
            "Click or wipe over what should go",
            selecting.wipe,
            selecting.erase,
            False,
        ),
    ),
    (
        Tool("bar", "Bar", "bar", "Drag to draw. Click a joint for pin, weld or anchor", parts.draw_bar),
        _link("rod", "Rod", "rod", "It has no weight, and hits nothing"),
        _link("prop", "Prop", "prop", "It only pushes"),
    ),
    (
        Tool(
            "wheel",
            "Wheel",
            "wheel",
            "Click, or drag out from its centre",
            parts.draw_wheel,
            parts.place_wheel,
        ),
        _gearing("gear", "Gears", "gear", "They turn opposite ways"),
        _gearing("belt", "Belt", "belt", "They turn the same way"),
    ),
    (
        Tool(
            "weight",
            "Weight",
            "weight",
            "Click, or drag for a heavier one. Scroll on it for its mass",
            parts.draw_weight,
            parts.place_weight,
        ),
        Tool(
            "block",
            "Block",
            "block",
            "Drag from corner to corner",
            parts.draw_block,
            parts.place_block,
            False,
        ),
        Tool("outline", "Shape", "shape", "Draw round any shape", parts.draw_outline, snaps=False),
        Tool("terrain", "Hill", "hill", "Draw a hill. Shift makes a ramp", parts.draw_terrain, snaps=False),
        Tool(
            "castle",
            "Castle",
            "castle",
            "Click to put up something to knock down. Drag for another kind",
            castles.draw_castle,
            castles.place_castle,
            False,
        ),
    ),
    (
        Tool(
            "rope",
            "Rope",
            "rope",
            "Drag from end to end. Go round a wheel to make it a pulley",
            links.draw_rope,
        ),
        Tool(
            "wound_rope",
            "Winch",
            "winch",
            "Drag from the side of a wheel to its load",
            links.draw_winch,
            snaps=False,
        ),
    ),
    (
        _link("spring", "Spring", "spring", "Pose stretches it"),
        _link("damper", "Damper", "damper", "It resists speed"),
        _mounted("torsion_spring", "Coil", "coil", "Drag round to wind it"),
    ),
    (
        _mounted("motor", "Motor", "motor", "Drag round for its speed"),
        _mounted("servo", "Servo", "servo", "← and → swing it"),
        _link("actuator", "Ram", "ram", "↑ and ↓ work it"),
        _mounted("ratchet", "Ratchet", "ratchet", "It turns one way only"),
    ),
    (
        Tool(
            "anchor",
            "Anchor",
            "anchor",
            "Click to fasten to the ground",
            None,
            partial(fittings.fasten, "ground"),
        ),
        Tool("pin", "Pin", "pin", "Click where parts overlap", None, partial(fittings.fasten, "pin")),
        Tool("weld", "Weld", "weld", "Click where parts overlap", None, partial(fittings.fasten, "weld")),
        _rail("slot", "Slot", "slot", "It may still turn"),
        _rail("slider", "Slider", "slider", "It cannot turn"),
    ),
    (
        Tool(
            "latch",
            "Latch",
            "latch",
            "Click a joint or a rope that should let go, such as a catapult's shot",
            latches.draw_release,
            latches.latch,
            snaps=False,
        ),
        Tool("trace", "Tracer", "trace", "Click a joint or a part to draw its path", None, fittings.trace),
    ),
    (
        Tool(
            "pose",
            "Pose",
            "pose",
            "Drag the machine to how it should start. Its lengths are kept",
            selecting.pose,
            selecting.pick,
            snaps=False,
        ),
    ),
)
TOOLS = {tool.name: tool for slot in SLOTS for tool in slot}
# The field that the second sentence of a tool's tip is about.
_ADJUSTED = {"weight": "mass", "motor": "speed", "torsion_spring": "rest_angle"}


class Tray:
    """The tools that the rules allow, and the one in hand. Select and Pan are always there."""

    def __init__(self, rules: Rules) -> None:
        allowed = TOOLS if rules.tools is None else {SELECT.name, PAN.name, *rules.tools}
        self._rules, self._allowed = rules, allowed
        self.slots = [
            kept for slot in SLOTS if (kept := tuple(each for each in slot if each.name in allowed))
        ]
        if len(allowed) <= len(SLOTS):  # there is room for each to have a slot
            self.slots = [(tool,) for slot in self.slots for tool in slot]
        self.tool = TOOLS["bar"] if "bar" in allowed else SELECT

    @property
    def slot(self) -> tuple[Tool, ...]:
        return next(slot for slot in self.slots if self.tool in slot)

    def tip(self, machine: Machine) -> str:
        """How to use the tool in hand, without what cannot be done here."""
        name, tip, fields = self.tool.name, self.tool.tip, self._rules.fields
        if name == "bar" and self._rules.anchors == ():
            return "Drag to draw. Click a joint for pin or weld"
        is_too_much = (
            (name == "spring" and "pose" not in self._allowed)
            or (name == "rope" and "wheel" not in self._allowed and not machine.all(Wheel))
            or (name in _ADJUSTED and fields is not None and _ADJUSTED[name] not in fields.get(name, ()))
        )
        return tip.partition(". ")[0] if is_too_much else tip

    def key_of(self, slot: tuple[Tool, ...]) -> str:
        return str((self.slots.index(slot) + 1) % 10)

    def press(self, digit: str) -> None:
        """A digit takes its slot's first tool, and pressed again the next."""
        for slot in self.slots:
            if self.key_of(slot) == digit:
                self.tool = slot[(slot.index(self.tool) + 1) % len(slot) if self.tool in slot else 0]
