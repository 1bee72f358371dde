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


class Extra(NamedTuple):
    """A second sentence for a tool's tip, which may be about something that a puzzle lacks."""

    words: str
    applies: Callable[[Rules, Machine], bool] = lambda rules, machine: True


class Tool(NamedTuple):
    """A tool as the tray shows it, with what a drag and a click of it propose."""

    name: str
    label: str
    icon: Icon
    tip: str
    drag: Callable[[Bench, Point], Drag] | None  # with none, a drag is a click where it ends
    click: Callable[[Bench, Pointer], Proposal] = _cycle_or_pick
    snaps: bool = True  # whether it shows where a press would land
    extras: tuple[Extra, ...] = ()  # the first that applies is shown


def _adjusting(kind: str, field: str, words: str) -> Extra:
    return Extra(words, lambda rules, machine: rules.may_adjust(kind, field))


def _has_pose(rules: Rules, machine: Machine) -> bool:
    return rules.has_tool("pose")


def _has_wheels(rules: Rules, machine: Machine) -> bool:
    return rules.has_tool("wheel") or bool(machine.all(Wheel))


def _link(word: str, label: str, icon: Icon, extra: Extra) -> Tool:
    return Tool(word, label, icon, "Drag from end to end", partial(links.draw_link, word), extras=(extra,))


def _mounted(word: str, label: str, icon: Icon, extra: Extra) -> Tool:
    drag, click = partial(fittings.draw_arc, word), partial(fittings.mount, word)
    return Tool(word, label, icon, "Click a wheel or a joint", drag, click, snaps=False, extras=(extra,))


def _gearing(word: str, label: str, icon: Icon, tip: str) -> Tool:
    drag = partial(links.draw_gearing, word)
    return Tool(word, label, icon, f"Drag from one wheel to another. {tip}", drag, snaps=False)


def _rail(word: str, label: str, icon: Icon, tip: str) -> Tool:
    return Tool(word, label, icon, f"Drag a rail out from a joint. {tip}", partial(fittings.draw_rail, word))


def _fastening(word: str, label: str, icon: Icon, tip: str, how: fittings.Fastening) -> Tool:
    return Tool(word, label, icon, tip, None, partial(fittings.fasten, how))


SELECT = Tool(
    "select", "Select", "select", "Click to select. Drag to reshape, move or box",
    selecting.move, selecting.pick, snaps=False,
)  # fmt: skip
PAN = Tool("pan", "Pan", "pan", "Drag to move the view", None, selecting.pick, snaps=False)

SLOTS: tuple[tuple[Tool, ...], ...] = (
    (
        SELECT,
        PAN,
        Tool(
            "erase", "Erase", "erase", "Click or wipe over what should go",
            selecting.wipe, selecting.erase, snaps=False,
        ),
    ),
    (
        Tool(
            "bar", "Bar", "bar", "Drag to draw", parts.draw_bar,
            extras=(
                Extra("Click a joint for pin, weld or anchor", lambda rules, machine: rules.anchors != ()),
                Extra("Click a joint for pin or weld"),
            ),
        ),
        _link("rod", "Rod", "rod", Extra("It has no weight, and hits nothing")),
        _link("prop", "Prop", "prop", Extra("It only pushes")),
    ),
    (
        Tool(
            "wheel", "Wheel", "wheel", "Click, or drag out from its centre",
            parts.draw_wheel, parts.place_wheel,
        ),
        _gearing("gear", "Gears", "gear", "They turn opposite ways"),
        _gearing("belt", "Belt", "belt", "They turn the same way"),
    ),
    (
        Tool(
            "weight", "Weight", "weight", "Click, or drag for a heavier one",
            parts.draw_weight, parts.place_weight,
            extras=(_adjusting("weight", "mass", "Scroll on it for its mass"),),
        ),
        Tool(
            "block", "Block", "block", "Drag from corner to corner",
            parts.draw_block, parts.place_block, snaps=False,
        ),
        Tool("outline", "Shape", "shape", "Draw round any shape", parts.draw_outline, snaps=False),
        Tool("terrain", "Hill", "hill", "Draw a hill. Shift makes a ramp", parts.draw_terrain, snaps=False),
        Tool(
            "castle", "Castle", "castle", "Click to put up something to knock down. Drag for another kind",
            castles.draw_castle, castles.place_castle, snaps=False,
        ),
    ),
    (
        Tool(
            "rope", "Rope", "rope", "Drag from end to end", links.draw_rope,
            extras=(Extra("Go round a wheel to make it a pulley", _has_wheels),),
        ),
        Tool(
            "wound_rope", "Winch", "winch", "Drag from the side of a wheel to its load",
            links.draw_winch, snaps=False,
        ),
    ),
    (
        _link("spring", "Spring", "spring", Extra("Pose stretches it", _has_pose)),
        _link("damper", "Damper", "damper", Extra("It resists speed")),
        _mounted(
            "torsion_spring", "Coil", "coil",
            _adjusting("torsion_spring", "rest_angle", "Drag round to wind it"),
        ),
    ),
    (
        _mounted("motor", "Motor", "motor", _adjusting("motor", "speed", "Drag round for its speed")),
        _mounted("servo", "Servo", "servo", Extra("← and → swing it")),
        _link("actuator", "Ram", "ram", Extra("↑ and ↓ work it")),
        _mounted("ratchet", "Ratchet", "ratchet", Extra("It turns one way only")),
    ),
    (
        _fastening("anchor", "Anchor", "anchor", "Click to fasten to the ground", "ground"),
        _fastening("pin", "Pin", "pin", "Click where parts overlap", "pin"),
        _fastening("weld", "Weld", "weld", "Click where parts overlap", "weld"),
        _rail("slot", "Slot", "slot", "It may still turn"),
        _rail("slider", "Slider", "slider", "It cannot turn"),
    ),
    (
        Tool(
            "latch", "Latch", "latch",
            "Click a joint or a rope that should let go, such as a catapult's shot",
            latches.draw_release, latches.latch, snaps=False,
        ),
        Tool("trace", "Tracer", "trace", "Click a joint or a part to draw its path", None, fittings.trace),
    ),
    (
        Tool(
            "pose", "Pose", "pose", "Drag the machine to how it should start. Its lengths are kept",
            selecting.pose, selecting.pick, snaps=False,
        ),
    ),
)  # fmt: skip
TOOLS = {tool.name: tool for slot in SLOTS for tool in slot}
