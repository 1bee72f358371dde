"""The dialog Make a puzzle, in which the selection becomes what a player has to build."""

from collections.abc import Hashable
from typing import get_args

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.requests import Action, Build, Request
from sandbox.app.screens.campaign.orders import PuzzleOrder
from sandbox.app.screens.workshop.history import History
from sandbox.core.keyboard import CTRL
from sandbox.errors import InputError, in_words
from sandbox.graphics import theme
from sandbox.graphics.camera import WorldBox
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, dropdown, paragraph, text_field
from sandbox.machines.parts import Part
from sandbox.machines.setting_a_puzzle import Aim, Brief, axis_of, kept_without, puzzle_from, start_of
from sandbox.units import parse_value

_AIMS: tuple[Aim, ...] = get_args(Aim)
_MARGIN = 0.25  # of the machine's size, that the room has to spare on each side
_ABOUT = (
    "What you selected is taken away, for the player to build again. The budget is what it costs. "
    f"You will see your own answer judged, and {CTRL}+C then copies the puzzle for a friend."
)


class PuzzleDialog(Dialog):
    def __init__(self, context: AppContext, history: History, bounds: WorldBox) -> None:
        """`bounds` are the machine's."""
        self._context, self._history, self._bounds = context, history, bounds
        given = [each for each in kept_without(history.machine, history.selection) if isinstance(each, Part)]
        if not history.selection:
            raise InputError("first select the parts that the player must build: press 1, and drag a box")
        if not given:
            raise InputError("leave something unselected, for the goal to be about")
        self._subjects = [each.name for each in given]
        self._subject, self._aim = len(given) - 1, 0
        self._typed = {"metres": "1 m", "seconds": "10 s", "special": "", "hint": ""}

    def serve(self, request: Request) -> bool:
        if request is not Action.CONFIRM:
            return False
        typed, aim, machine = self._typed, _AIMS[self._aim], self._history.machine
        metres, seconds = parse_value(typed["metres"], "m"), parse_value(typed["seconds"], "s")
        unit, whole = ("m", metres) if aim == "stay within" else ("s", seconds)
        special = parse_value(typed["special"], unit) if typed["special"].strip() else whole / 2
        brief = Brief(self._subjects[self._subject], aim, metres, seconds, special, typed["hint"])
        left, bottom, right, top = self._bounds
        spare = _MARGIN * max(right - left, top - bottom)
        bottom = bottom - spare if machine.floor is None else min(bottom, machine.floor)
        room = (round(left - spare, 3), round(bottom, 3)), (round(right + spare, 3), round(top + spare, 3))
        self._history.commit(puzzle_from(machine, self._history.selection, brief, room))
        self._context.request(Build(self._history.machine))
        self._context.request(PuzzleOrder.SHOW_ME)
        return True

    def draw(self, ui: Ui) -> None:
        column = Column(ui, dialog_frame(ui, self._context, "Make a puzzle", 520, 410))
        paragraph(column, _ABOUT, theme.NOTE)
        column.space(6)
        is_staying, settings = _AIMS[self._aim] == "stay within", self._context.settings
        axis = axis_of(_AIMS[self._aim])
        start = settings.text(start_of(self._history.machine, self._subjects[self._subject])[axis], "m")
        place = f"this {('x', 'height')[axis]}, from {start}"
        self._subject = _choose(
            column, "subject", "The part", list(map(in_words, self._subjects)), self._subject
        )
        self._aim = _choose(column, "aim", "has to", list(_AIMS), self._aim)
        for key, words, placeholder in (
            ("metres", "this distance" if is_staying else place, ""),
            ("seconds", "for" if is_staying else "within", ""),
            ("special", "For the third star, within", "half of that"),
            ("hint", "Hint", "none"),
        ):
            typed = text_field(ui, key, _labelled(column, words), self._typed[key], placeholder=placeholder)
            self._typed[key] = self._typed[key] if typed is None else typed
        column.space(8)
        if button(
            ui, Action.CONFIRM, column.row(36), "Make it, and try my answer", icon="play", look="primary"
        ):
            self._context.request(Action.CONFIRM)


def _choose(column: Column, key: Hashable, words: str, options: list[str], present: int) -> int:
    chosen = dropdown(column.ui, key, _labelled(column, words), options, present)
    return present if chosen is None else chosen


def _labelled(column: Column, words: str) -> Rect:
    name, field = column.row(28, gap=6).columns(2)
    label(column.ui.canvas, words, name, theme.LABEL)
    return field
