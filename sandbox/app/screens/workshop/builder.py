"""Building: what the pointer and the keys do to the design."""

import math
from dataclasses import replace
from functools import partial

from sandbox.app.context import AppContext
from sandbox.app.screens.workshop.bench import Bench, Proposal
from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.app.screens.workshop.gesture import Gesture
from sandbox.app.screens.workshop.history import History
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.tools.catalogue import SELECT
from sandbox.app.screens.workshop.tools.handles import Handle, handles
from sandbox.app.screens.workshop.tools.parts import round_mass
from sandbox.app.screens.workshop.tools.tray import Tray
from sandbox.errors import InputError
from sandbox.graphics.camera import Camera
from sandbox.graphics.widgets import Input
from sandbox.machines.arranging import Motion, arranged
from sandbox.machines.edits import insert, put
from sandbox.machines.fastening import erased, excerpt
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Part, Weight
from sandbox.machines.resolve import resolve

_HANDLE_REACH = 10  # pixels
_COPY_OFFSET = 3  # steps of the grid between a selection and its duplicate


class Builder:
    """The editor: the tool in hand, the gesture in progress, and the edits that they commit."""

    def __init__(self, context: AppContext, history: History) -> None:
        self._context, self.history = context, history
        self.tray = Tray(history.rules)
        self.gesture: Gesture | None = None
        self.is_snapping = True
        self.is_choosing = False  # what Improve may change
        self.preview: Machine | None = None  # shown in place of the design, which cannot then be edited
        self._footprints = [Footprints(resolve(history.machine))]  # of the design, and of one proposal
        self._scrolled = 0.0  # the part of a notch that a trackpad has left over

    @property
    def shown(self) -> Machine:
        """The design, as the gesture in hand would leave it."""
        return self.gesture.proposal.machine if self.gesture else self.preview or self.history.machine

    @property
    def selection(self) -> tuple[str, ...]:
        proposed = self.gesture.proposal.selection if self.gesture else None
        names = self.history.selection if proposed is None else proposed
        return tuple(name for name in names if name in self.shown.named)

    def footprints(self, machine: Machine) -> Footprints:
        for known in self._footprints:
            if known.resolved.machine is machine:
                return known
        design = [each for each in self._footprints if each.resolved.machine is self.history.machine]
        self._footprints = [*design, Footprints(resolve(machine))]
        return self._footprints[-1]

    def bench(self, camera: Camera) -> Bench:
        footprints, imperial = self.footprints(self.shown), self._context.settings.imperial
        rules = self.history.rules
        return Bench(
            footprints, camera.scale, self.selection, rules, self.is_snapping, imperial, self.is_choosing
        )

    def point(self, camera: Camera, events: Input, is_on_stage: bool) -> None:
        """Follow the pointer for one frame."""
        if events.pointer is None:
            return
        at = camera.to_world(events.pointer)
        if not self.gesture and events.pressed and is_on_stage:
            self.gesture = self._begin(self.bench(camera), at)
            events = replace(events, pressed=False)
        if gesture := self.gesture:
            gesture.update(at, events)
            if gesture.is_over:
                self.gesture = None
                self._accept(gesture.proposal)

    def handle_at(self, bench: Bench, at: Point) -> Handle | None:
        nearest = min(handles(bench), key=lambda handle: math.dist(handle.at, at), default=None)
        return nearest if nearest and math.dist(nearest.at, at) * bench.scale <= _HANDLE_REACH else None

    def scroll(self, camera: Camera, at: Point, notches: float) -> bool:
        """Change the mass of the weight at a place. Returns False if there is none."""
        bench = self.bench(camera)
        weight = bench.top(at, Weight)
        if self.gesture or self.preview or not weight:
            return False
        if weight.name in bench.rules.locked or not bench.rules.may_adjust("weight", "mass"):
            return False
        self._scrolled += notches
        if steps := min(max(math.trunc(self._scrolled), -10), 10):
            self._scrolled -= math.trunc(self._scrolled)
            heavier = replace(weight, mass=round_mass(weight.mass, bench.imperial, steps))
            self.history.commit(put(bench.machine, heavier), run=("mass", weight.name))
        return True

    def drop(self) -> None:
        """What Esc does: it drops the gesture, or else the selection, or else the tool."""
        if self.gesture:
            self.gesture = None
        elif self.history.selection:
            self.history.select(())
        else:
            self.tray.tool = SELECT

    def select_all(self) -> None:
        placed = self.footprints(self.history.machine).every()
        self.history.select(tuple(name for name in placed if name not in self.history.rules.locked))
        self.tray.tool = SELECT

    def nudge(self, camera: Camera, across: int, up: int) -> None:
        bench = self.bench(camera)
        motion = Motion(1, bench.snapper().step * complex(across, up))
        self.history.commit(arranged(bench.machine, bench.selection, motion), run="nudge")

    def rearrange(self, order: Order, camera: Camera) -> None:
        """Delete, duplicate, mirror or turn the selection."""
        bench, history = self.bench(camera), self.history
        if not (box := bench.footprints.box(bench.selection)):
            raise InputError("select something first: press 1, and click it or drag a box round it")
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        if order is Order.DELETE:
            history.commit(erased(bench.machine, bench.selection))
        elif order is Order.DUPLICATE:
            snapper = bench.snapper()
            aside = snapper.rounded(box[2] - box[0]) + _COPY_OFFSET * snapper.step
            self._add(excerpt(bench.machine, bench.selection), Motion(1, aside))
        else:
            motion = Motion.mirror(x) if order is Order.MIRROR else Motion.about((x, y), math.pi / 2)
            history.commit(arranged(bench.machine, bench.selection, motion))

    def insert(self, camera: Camera, other: Machine, at: Point) -> None:
        """Centred on a place. One that stood on its own floor stands on this one."""
        footprints, snapper = Footprints(resolve(other)), self.bench(camera).snapper()
        if not (box := footprints.box(part.name for part in other.all(Part)) or footprints.box(other.named)):
            raise InputError("that machine has no parts to add")
        across, up = (snapper.rounded(at[axis] - (box[axis] + box[axis + 2]) / 2) for axis in (0, 1))
        floor = self.history.machine.floor
        if floor is not None:
            is_standing = other.floor is not None and box[1] - other.floor < snapper.reach
            up = floor - other.floor if is_standing and other.floor is not None else max(up, floor - box[1])
        self._add(other, Motion(1, complex(across, up)))

    def _add(self, other: Machine, motion: Motion) -> None:
        machine, names = insert(self.history.machine, arranged(other, other.named, motion))
        self.history.commit(machine)
        self.history.select(tuple(name for name in names if self.footprints(machine).of(name)))
        self.tray.tool = SELECT

    def _begin(self, bench: Bench, at: Point) -> Gesture:
        if handle := self.handle_at(bench, at):
            return Gesture(bench, at, handle.begin, partial(SELECT.click, bench))
        tool = self.tray.tool
        return Gesture(bench, at, tool.drag and partial(tool.drag, bench, at), partial(tool.click, bench))

    def _accept(self, proposal: Proposal) -> None:
        if proposal.refusal:
            self._context.say(proposal.refusal)
            return
        self.history.commit(proposal.machine)
        if proposal.selection is not None:
            self.history.select(proposal.selection)
