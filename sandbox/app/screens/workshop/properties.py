"""The card beside the selection: the few properties that matter, and the rest on demand."""

import math
from dataclasses import replace
from functools import partial

from sandbox.app.context import AppContext
from sandbox.app.screens.workshop.bench import Bench
from sandbox.app.screens.workshop.chrome import Button, draw_buttons
from sandbox.app.screens.workshop.fields import Fields
from sandbox.app.screens.workshop.requests import Edit, Order
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.app.screens.workshop.tools.fittings import Fastening, fastening_of, refastened
from sandbox.app.screens.workshop.tools.handles import handles, resized
from sandbox.app.screens.workshop.tools.parts import polar
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Point, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui, button, divider, paragraph, scrolling, segmented_choice, toggle
from sandbox.machines import joints, parts
from sandbox.machines.arranging import reshaped, tidy
from sandbox.machines.edits import remove, rename, with_result
from sandbox.machines.fastening import point_named
from sandbox.machines.forms import Number, forms_of
from sandbox.machines.geometry import to_world
from sandbox.machines.machine import Machine, kind_of
from sandbox.machines.settings import DesignVariable, Measure, Result, Shaking, World
from sandbox.units import parse_value

_WIDTH, _HEAD, _CLEARANCE = 268, 46, 30
_TOP = 92  # clear of the hint
_LENGTH, _ANGLE = Number("m", 1e-4, 1e5), Number("rad")
_MAIN: dict[type, tuple[str, ...]] = {
    parts.NamedPoint: ("trace",),
    parts.Bar: ("mass", "material", "strength"),
    parts.Wheel: ("mass", "material"),
    parts.Weight: ("mass", "material", "trace"),
    parts.Block: ("mass", "material", "fixed"),
    parts.Outline: ("mass", "material", "fixed"),
    parts.Body: ("mass",),
    parts.Terrain: ("friction", "material"),
    joints.Rod: ("strength",),
    joints.Prop: ("length",),
    joints.Rope: ("length", "strength"),
    joints.WoundRope: ("strength",),
    joints.Spring: ("stiffness", "damping", "length"),
    joints.Damper: ("damping",),
    joints.Actuator: ("speed", "force", "key"),
    joints.TorsionSpring: ("stiffness", "rest_angle"),
    joints.Ratchet: ("clockwise",),
    joints.Motor: ("speed", "torque", "key"),
    joints.Servo: ("swing", "torque", "key"),
    joints.Slot: ("friction_coefficient",),
    joints.Slider: ("friction_coefficient",),
    joints.Gear: ("ratio",),
    joints.Belt: ("ratio",),
}
_RELEASES: dict[str, tuple[str, joints.Release | None]] = {
    "": ("Never", None),
    "key": ("On a key", joints.Release(key="enter")),
    "heading": ("At a heading", joints.Release(heading=math.pi / 4)),
    "angle": ("At an angle", joints.Release(angle=-math.pi / 4)),
    "time": ("At a time", joints.Release(time=1.0)),
    "load": ("At a load", joints.Release(load=1000.0)),
}
_FASTENINGS: dict[Fastening, str] = {"pin": "Pin", "weld": "Weld", "ground": "Anchor"}


class Card:
    """The properties of the selection, or of the world.

    It stays where it opened for as long as the pointer is on it, so that a slider does not run away.
    """

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.shows_world = False
        self.shows_more = False
        self._rect = Rect(0, 0, 0, 0)
        self._height = 200.0  # of its rows, as they were last drawn
        self._placing: object = None  # all that its place was chosen from
        self._subject: tuple[str, ...] | None = None

    def draw(self, ui: Ui, camera: Camera, bench: Bench) -> None:
        subject = bench.selection
        if not (subject or self.shows_world):
            return
        room = Rect(12, _TOP, camera.viewport.width - 68, camera.viewport.height - _TOP - 52)
        pointer, height = ui.input.pointer, min(_HEAD + self._height, room.height)
        if subject != self._subject:
            ui.scroll["card"] = 0
        is_in_use = subject == self._subject and (ui.input.down or (pointer and self._rect.contains(pointer)))
        if (placing := (subject, bench.footprints, camera, height)) != self._placing and not is_in_use:
            self._rect, self._subject, self._placing = _place(camera, bench, room, height), subject, placing
        card = self._rect = self._rect._replace(
            y=round(min(self._rect.y, room.bottom - height)), height=height
        )
        ui.claim(card)
        ui.canvas.rect(card, theme.PANEL, Stroke(theme.LINE), 12)
        self._draw_head(ui, card, bench)
        with scrolling(
            ui, "card", Rect(card.x, card.y + _HEAD, card.width, height - _HEAD - 6), 16, 0
        ) as column:
            top, fields = column.y, Fields(column, self._context, bench.footprints.resolved, "")
            if not subject:
                self._draw_world(fields)
            elif len(subject) == 1:
                self._draw_item(replace(fields, name=subject[0]), bench)
            self._height = column.y - top + 8 if column.y > top else 0

    def _draw_head(self, ui: Ui, card: Rect, bench: Bench) -> None:
        buttons = [Button(Order.DESELECT, "close", "Close (Esc)")]
        items = [bench.machine.named[name] for name in bench.selection]
        if items and not any(item.name in bench.rules.locked for item in items):
            buttons = [Button(Order.DELETE, "delete", "Delete (Del)")]
            if len(items) > 1 or isinstance(items[0], parts.Part | parts.Terrain):
                buttons[:0] = [
                    Button(Order.TURN, "restart", "Turn a quarter (T)"),
                    Button(Order.MIRROR, "mirror", "Mirror (I)"),
                    Button(Order.DUPLICATE, "copy", "Duplicate (D)"),
                ]
        right = draw_buttons(ui, self._context, Rect(card.x, card.y + 8, card.width - 8, 30), buttons)
        title = "World" if not items else _title_of(items[0]) if len(items) == 1 else f"{len(items)} items"
        label(ui.canvas, title, Rect(card.x + 16, card.y + 8, right - card.x - 16, 30), theme.VALUE.sized(15))

    def _draw_item(self, fields: Fields, bench: Bench) -> None:
        item = bench.machine.named[fields.name]
        may_adjust = partial(bench.rules.may_adjust, kind_of(item))
        if item.name in bench.rules.locked:
            paragraph(fields.column, "This is part of the puzzle. Things can be fastened to it.")
            return
        shown = {"name", "release", "ground", "weld", *_draw_shape(fields, item)}
        for field in _MAIN.get(type(item), ()):
            shown.add(field)
            if may_adjust(field):
                fields.show(field, as_slider=field != "ratio")
        if isinstance(item, joints.Joint) and item.release and may_adjust("release"):
            _draw_release(fields, item)
        kind: type = type(item)
        rest = [field for field in forms_of(kind) if field not in shown and may_adjust(field)]
        if not (rest and self._draw_more(fields)):
            return
        is_free = bench.rules.fields is None
        if is_free:
            if name := (fields.text("name", "Name", item.name) or "").strip():
                self._context.request(
                    Edit(lambda machine: rename(machine, {item.name: name}), selection=(name,))
                )
            if isinstance(item, joints.Joint) and not item.release:
                _draw_release(fields, item)
            if isinstance(item, parts.NamedPoint) and item.ground:
                fields.show("weld", words="Clamped")
        for field in rest:
            fields.show(field)
        if is_free:
            _draw_measures(fields, item)

    def _draw_world(self, fields: Fields) -> None:
        machine = fields.resolved.machine
        fields.show("title")
        fields.slider(
            "gravity",
            "Gravity",
            0.0 - machine.gravity[1],
            Number("m/s^2"),
            lambda now, new: now.set({"gravity_y": 0.0 - parse_value(new, "m/s^2")}),
        )
        if toggle(fields.column, "floor", "Floor", machine.floor is not None) != (machine.floor is not None):
            fields.change(("floor",), 0.0 if machine.floor is None else None)
        fields.show("wind", 0, words="Wind")
        fields.show("setting")
        for variable in machine.all(DesignVariable):
            replace(fields, name=variable.name).show("value", words=variable.label or in_words(variable.name))
        if not self._draw_more(fields):
            return
        if toggle(fields.column, "quake", "Earthquake", bool(machine.shaking)) != bool(machine.shaking):
            fields.change(("shaking",), None if machine.shaking else Shaking((0.05, 0.0), 1.5))
        for field in forms_of(World):
            if field not in ("title", "setting", "about", "puzzle"):
                fields.show(field)

    def _draw_more(self, fields: Fields) -> bool:
        row, is_open = fields.column.row(26, gap=2), self.shows_more
        if button(
            fields.column.ui,
            Order.MORE,
            row,
            "Less" if is_open else "More",
            icon="up" if is_open else "down",
            look="quiet",
        ):
            self._context.request(Order.MORE)
        return is_open


def _place(camera: Camera, bench: Bench, room: Rect, height: float) -> Rect:
    """Near the selection and its handles, where it hides least of them and of the rest of the machine."""

    def on_screen(*corners: Point) -> Rect:
        xs, ys = zip(*(camera.to_screen(corner) for corner in corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def kept_in(x: float, y: float) -> Rect:
        x = min(max(x, room.x), room.right - _WIDTH)
        y = min(max(y, room.y), room.bottom - height)
        return Rect(round(x), round(y), _WIDTH, height)

    if not (box := bench.footprints.box(bench.selection)):
        return kept_in(room.right, room.y)
    own = on_screen(box[:2], box[2:], *(handle.at for handle in handles(bench))).inset(-_CLEARANCE)
    whole = bench.footprints.box(part.name for part in bench.machine.all(parts.Part)) or box
    others = [on_screen(each.box[:2], each.box[2:]).inset(-6) for each in bench.footprints.every().values()]
    places = [
        kept_in(x, y)
        for near in (own, on_screen(whole[:2], whole[2:]).inset(-_CLEARANCE))
        for x in (near.right, near.x - _WIDTH, own.center[0] - _WIDTH / 2)
        for y in (own.center[1] - height / 2, near.y - height, near.bottom)
    ]

    def cost(card: Rect) -> float:
        """In pixels of distance."""
        hidden = sum(map(card.overlaps, others))
        return (
            math.dist(card.center, own.center) + 60 * min(hidden, 6) + math.prod(card.intersection(own)[2:])
        )

    return min(places, key=cost)


def _title_of(item: parts.Item) -> str:
    if isinstance(item, joints.Anchored) and item.release:
        return "Latch"
    word = kind_of(item)
    return "Joint" if word == "point" else TOOLS[word].label if word in TOOLS else in_words(word)


def _draw_shape(fields: Fields, item: parts.Item) -> tuple[str, ...]:
    """The rows that change more than one field. Returns the fields that they stand for."""
    machine = fields.resolved.machine
    match item:
        case parts.NamedPoint():
            row, present = fields.column.row(30, gap=4), fastening_of(item)
            chosen = segmented_choice(fields.column.ui, "fastening", row, _FASTENINGS, present)
            if chosen != present:
                fields.context.request(Edit(partial(refastened, point=item, how=chosen)))
        case parts.Bar():
            length, angle = (each.value for each in polar(*map(machine.place, item.ends)))
            fields.slider(
                "length",
                "Length",
                length,
                _LENGTH,
                lambda now, new: _laid(now, item, parse_value(new, "m"), angle),
            )
            fields.slider(
                "angle",
                "Angle",
                angle,
                _ANGLE,
                lambda now, new: _laid(now, item, length, parse_value(new, "rad")),
            )
        case parts.Wheel():
            fields.slider(
                "radius",
                "Radius",
                item.radius,
                _LENGTH,
                lambda now, new: resized(now, item, parse_value(new, "m")),
            )
            return ("radius",)
    return ()


def _laid(machine: Machine, bar: parts.Bar, length: float, angle: float) -> Machine:
    """Its second end moves, unless only that one is anchored."""
    _LENGTH.parameter("the length").check(length)
    first, second = (point_named(machine, name) for name in bar.ends)
    fixed, moved, sign = (second, first, -1) if second.ground and not first.ground else (first, second, 1)
    return reshaped(machine, {moved.name: tidy(complex(*to_world((sign * length, 0), fixed.at, angle)))})


def _draw_release(fields: Fields, joint: joints.Joint) -> None:
    ways = list(_RELEASES)
    given = [way for way in ways[1:] if getattr(joint.release, way, None) is not None]
    options = [words for words, _ in _RELEASES.values()]
    chosen = fields.choose("release", "Lets go", options, ways.index(given[0]) if given else 0)
    if chosen is not None and ways[chosen] not in given[:1]:
        fields.change(("release",), _RELEASES[ways[chosen]][1])
    for way in given:
        fields.show("release", way, as_slider=True, words=way)
    if "heading" in given:
        fields.show("release", "turning", words="Turning")


def _draw_measures(fields: Fields, item: parts.Item) -> None:
    """A switch for each result that can be had of an item."""
    measures: list[Measure] = ["range"] if isinstance(item, parts.Part) else []
    measures += ["height", "distance", "top_speed"] if isinstance(item, parts.Part | parts.NamedPoint) else []
    measures += ["peak_load"] if isinstance(item, parts.Bar | parts.NamedPoint | joints.Joint) else []
    measures += ["release_speed", "release_time"] if getattr(item, "release", None) else []
    results = fields.resolved.machine.all(Result)
    divider(fields.column)
    for measure in measures:
        present = [each.name for each in results if (each.measure, each.of) == (measure, item.name)]
        words = f"Measure {measure.replace('_', ' ')}"
        if toggle(fields.column, ("measure", measure), words, bool(present)) != bool(present):
            fields.context.request(Edit(partial(_measured, measure=measure, of=item.name, present=present)))


def _measured(machine: Machine, measure: Measure, of: str, present: list[str]) -> Machine:
    return remove(machine, *present) if present else with_result(machine, measure, of)[0]
