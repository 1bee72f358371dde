"""Rings on the cocked machine, by which its dimensions are dragged."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sandbox import Stage, draw

from ..design import scene
from .aids import arrow_head
from .camera import blend, raised, smooth
from .shots import Throw, choice, ground_of

_REACH = 15  # pixels
_SETTLING = 18  # pictures, over which the camera catches up after a drag
_LEAST_SHARE = 0.1  # of a length, that one drag can leave


class _Handle(NamedTuple):
    """A parameter that is measured from `anchor` to `at`. Both are in pixels."""

    name: str
    at: draw.Point
    anchor: draw.Point


class _Drag(NamedTuple):
    handle: _Handle
    pointer: draw.Point  # where it was pressed
    value: float  # and what the parameter was then


class Handles:
    def __init__(self) -> None:
        self._drag: _Drag | None = None
        self._view: draw.WorldBox | None = None  # with heights from the ground, which seems fixed
        self._settled = 1.0

    def steadied(self, box: draw.WorldBox, ground: float) -> draw.WorldBox:
        """The camera's box, held still for as long as a handle is, and then let go gently."""
        if self._view and self._settled < 1:
            held = raised(self._view, ground)
            return blend(held, box, smooth(self._settled))
        self._view = raised(box, -ground)
        return box

    def rest(self) -> None:
        """Call it for each picture in which the handles are not offered."""
        self._drag, self._settled = None, min(self._settled + 1 / _SETTLING, 1)

    def offer(self, stage: Stage, throw: Throw | None) -> None:
        """They are shown only while there is a pointer, which keeps them out of rendered films."""
        pointer, drag = stage.ui.input.pointer, self._drag
        self.rest()
        if pointer is None:
            return
        handles = [handle for handle in _handles(stage, throw) if stage.can_tune(handle.name)]
        if drag and drag.handle.name not in (handle.name for handle in handles):
            handles.append(drag.handle._replace(at=pointer))
        # Where rings overlap, the one that is asked first gets the press.
        for handle in sorted(handles, key=lambda handle: math.dist(handle.at, pointer)):
            box = draw.Rect.around(handle.at, 2 * _REACH, 2 * _REACH)
            response = stage.ui.interact(("handle", handle.name), box, "move", focusable=False)
            if response.pressed:
                drag = _Drag(handle, pointer, stage.now[handle.name])
            if response.held and drag:
                self._drag, self._settled = drag, 0
                if any(stage.ui.drag) and not response.pressed:
                    stage.tune({handle.name: _dragged(stage, drag, pointer)})
            _draw_ring(stage, handle, response.held or response.hovered)


def _handles(stage: Stage, throw: Throw | None) -> Iterator[_Handle]:
    axle, tip, hinge = stage.at("frame"), stage.at("tip"), stage.at("hinge")
    if math.dist(axle, tip) < 3 * _REACH:
        return
    yield _Handle("long_arm_length", tip, axle)
    yield _Handle("short_arm_length", hinge, axle)
    yield _Handle("sling_length", stage.at("shot"), tip)
    yield _Handle("weight_length", stage.at("weight"), hinge)
    yield _Handle("pivot_height", axle, stage.camera.to_screen((0, ground_of(stage.now))))
    if throw and throw.end["release.count"]:
        name = "pin_angle" if choice(stage.now, "release_mode") == "pin" else "release_angle"
        yield _Handle(name, arrow_head(stage, throw.end), stage.camera.to_screen(throw.end.point("release")))


def _dragged(stage: Stage, drag: _Drag, pointer: draw.Point) -> float:
    """The value that the pointer asks for. A length follows its motion along the part."""
    handle, parameter = drag.handle, scene.parameters[drag.handle.name]
    anchor = complex(*handle.anchor)
    pressed, here = complex(*drag.pointer) - anchor, complex(*pointer) - anchor
    low, high = parameter.valid
    if parameter.unit == "rad":
        turn = pressed * here.conjugate()
        return min(max(drag.value + math.atan2(turn.imag, turn.real), low), high)
    part = complex(*handle.at) - anchor
    direction = part / abs(part) if abs(part) > 1e-6 else 1j
    if handle.name == "long_arm_length":  # the tip slides along the ground, and not along the arm
        stretch = abs(here) - abs(pressed)
    else:
        stretch = ((here - pressed) / direction).real
    least = low and max(low, _LEAST_SHARE * drag.value)
    return min(max(drag.value + stretch / stage.camera.scale, least), high)


def _draw_ring(stage: Stage, handle: _Handle, is_lit: bool) -> None:
    canvas, (x, y), view = stage.canvas, handle.at, stage.camera.viewport
    if not is_lit:
        canvas.circle((x, y), 10, draw.theme.TEXT.faded(0.1), draw.Stroke(draw.theme.TEXT.faded(0.7), 1.3))
        return
    parameter = scene.parameters[handle.name]
    words = f"{parameter.label}  {stage.text(stage.now[handle.name], parameter.unit)}"
    style = draw.theme.BUTTON.colored(draw.theme.INK)
    half = canvas.measure(words, style) / 2 + 11
    tag = draw.Rect.around((min(max(x, view.x + half + 4), view.right - half - 4), y - 34), 2 * half, 24)
    canvas.line(handle.anchor, (x, y), draw.Stroke(draw.theme.TEXT.faded(0.8), 1.2, (3, 4)))
    canvas.circle((x, y), 13, draw.theme.HERO.faded(0.25), draw.Stroke(draw.theme.HERO, 2))

    def draw_tag() -> None:
        canvas.rect(tag, draw.theme.HERO, radius=12)
        canvas.text(words, (tag.center[0], style.baseline(tag.center[1])), style, "center")

    stage.ui.on_top(draw_tag)
