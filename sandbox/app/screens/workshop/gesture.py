"""One press of the button on the stage, from down to up, with any figures that are typed on the way."""

import math
from collections.abc import Callable
from contextlib import suppress

from sandbox.app.panel.typed import as_given
from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.errors import InputError
from sandbox.graphics.widgets import Input
from sandbox.machines.mechanism import Point
from sandbox.units import display_unit, parse_value

_SLIP = 5  # pixels that the pointer may move in what is still a click
_LONGEST_TEXT = 24


class Gesture:
    """A click or a drag with one tool, and the design that it proposes.

    Once a figure has been typed, the button may be let go: then Enter or a click ends the gesture.
    """

    def __init__(
        self,
        bench: Bench,
        start: Point,
        begin: Callable[[], Drag] | None,
        click: Callable[[Pointer], Proposal],
    ) -> None:
        self.bench = bench
        self.proposal = Proposal(bench.machine)
        self.dimensions: tuple[Dimension, ...] = ()  # as they last were, so that they outlast a refusal
        self.texts = ["", ""]  # typed for each
        self.field = 0  # the one that typing goes to
        self.is_over = False
        self._start, self._begin, self._click = start, begin, click
        self._drag: Drag | None = None
        self._is_dragging = False
        self._pointer = Pointer(start)

    def update(self, at: Point, events: Input) -> None:
        self._type(events)
        is_typed = any(self.texts)
        has_left = math.dist(at, self._start) * self.bench.scale > _SLIP
        self._is_dragging |= self._begin is not None and (has_left or is_typed)
        self.is_over = "enter" in events.keys or (events.pressed if is_typed else not events.down)
        pointer = Pointer(at, events.shift, (self._typed(0), self._typed(1)))
        if self._is_dragging and (pointer != self._pointer or not self._drag):
            self._pointer = pointer
            self._propose(self._dragged)
        elif self.is_over and not self._is_dragging:
            self._pointer = pointer._replace(at=self._start if self._begin else at)
            self._propose(lambda: self._click(self._pointer))
        if self.is_over and (problem := self._unreadable()):
            self.proposal = Proposal(self.bench.machine, refusal=problem)

    def _dragged(self) -> Proposal:
        assert self._begin
        self._drag = self._drag or self._begin()
        return self._drag(self._pointer)

    def _propose(self, make: Callable[[], Proposal]) -> None:
        machine = self.bench.machine
        try:
            self.proposal = make()
            self.dimensions = self.proposal.dimensions
            if self.proposal.machine is not machine:
                self.bench.rules.enforce(machine, self.proposal.machine)
        except InputError as error:
            self.proposal = Proposal(machine, sketch=(self._start, self._pointer.at), refusal=str(error))

    def _type(self, events: Input) -> None:
        if not self.dimensions:
            return
        self.field = (self.field + events.keys.count("tab")) % len(self.dimensions)
        text = self.texts[self.field]
        text = text[: max(len(text) - events.keys.count("backspace"), 0)] + events.text
        self.texts[self.field] = text.lstrip()[:_LONGEST_TEXT]

    def _read(self, index: int) -> float:
        unit = self.dimensions[index].unit
        return parse_value(
            as_given(self.texts[index], display_unit(unit, self.bench.imperial).symbol, unit), unit
        )

    def _typed(self, index: int) -> float | None:
        """Half-typed text is passed over."""
        if index < len(self.dimensions) and self.texts[index]:
            with suppress(InputError):
                return self._read(index)
        return None

    def _unreadable(self) -> str:
        try:
            for index, text in enumerate(self.texts[: len(self.dimensions)]):
                if text:
                    self._read(index)
        except InputError as error:
            return str(error)
        return ""
