"""The workshop of free play, where every edit is saved, with My machines, Share and Improve."""

from dataclasses import replace
from pathlib import Path

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Build, Request
from sandbox.app.screens.workshop.chrome import Button
from sandbox.app.screens.workshop.improve import ImproveCard
from sandbox.app.screens.workshop.keys import FREE_KEY_LIST
from sandbox.app.screens.workshop.library import Library
from sandbox.app.screens.workshop.puzzle_dialog import PuzzleDialog
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.screen import EMPTY, Workshop
from sandbox.app.screens.workshop.share import Share
from sandbox.app.screens.workshop.tools.catalogue import SELECT
from sandbox.app.storage.my_machines import Autosave, is_mine, name_of
from sandbox.errors import InputError
from sandbox.graphics.widgets import Ui
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Part


class FreeWorkshop(Workshop):
    key_list = FREE_KEY_LIST

    def __init__(self, context: AppContext, machine: Machine = EMPTY, source: Path | None = None) -> None:
        """`source` is the file that the machine came from."""
        if source and not (is_mine(source) or machine.title):
            machine = replace(machine, title=name_of(None, source)[:80])
        super().__init__(context, machine)
        if machine.items:  # whoever drags a joint of a finished machine means to move it
            self.builder.tray.tool = SELECT
        self.autosave = Autosave(machine, source)
        self.history.listeners.append(self.autosave.hear)
        self.improve = ImproveCard(context, self.builder)
        self._announced = self.autosave.path is not None

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self.autosave.is_busy or self.improve.is_searching

    def is_at(self, request: Build) -> bool:
        """Whether a request is for this very design, in its own file."""
        return (
            bool(request.path)
            and request.path == self.autosave.path
            and request.machine == self.history.machine
        )

    def buttons(self) -> list[Button]:
        has_parts = bool(self.history.machine.all(Part))
        return [
            Button(Order.LIBRARY, "folder", "Everything that you build is saved here", "My machines"),
            Button(Order.SHARE, "share", "As a line of text, or a picture", "Share", enabled=has_parts),
            Button(
                Order.MAKE_PUZZLE,
                "flag",
                "Make a puzzle of it, for a friend to solve",
                "Puzzle",
                enabled=has_parts,
            ),
            Button(Order.IMPROVE, "improve", "Let the optimiser tune it (B)", "Improve", enabled=has_parts),
        ]

    def heading(self) -> tuple[str, str]:
        title, line = super().heading()
        return title, self.improve.line if self.improve.is_open else line

    def takes_key(self, key: str) -> bool:
        return super().takes_key(key) or (key == "escape" and self.improve.is_open)

    def serve(self, request: Request) -> bool:
        if self.improve.serve(request):
            self.coach.follow("improve")
            return True
        match request:
            case Order.LIBRARY:
                self._finish_saving()
                self.context.dialog = Library(self.context, self.autosave, self._retitle)
            case Order.NEW:
                self.context.request(Build(EMPTY))
            case Order.SHARE:
                self.context.dialog = Share(self.context, self.drawing)
            case Order.MAKE_PUZZLE if self.history.machine.puzzle and not self.history.selection:
                self.context.request(Build(self.history.machine))
            case Order.MAKE_PUZZLE:
                bounds = self.drawing.bounds(self.drawing.start.poses)
                self.context.dialog = PuzzleDialog(self.context, self.history, bounds)
            case Action.MAP_AND_OPTIMISE if not self.trial:
                self.context.request(Order.IMPROVE)
            case Action.SAVE if not self.trial:
                self._save()
            case _:
                return super().serve(request)
        return True

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        if self.improve.is_open and "escape" in inputs.presses and not ui.wants_keyboard:
            self.improve.close()
            inputs = replace(inputs, presses=())
        with self.context.reporting():
            self.improve.update()
        super().update(ui, inputs, seconds)
        with self.context.reporting():
            self.autosave.keep_up()
        if self.autosave.path and not self._announced:
            self._announced = True
            if self.history.machine.title:
                self.context.say("Your changes are saved as a copy, in My machines")

    def draw_card(self, ui: Ui) -> None:
        if self.improve.is_open:
            self.improve.draw(ui, self.camera)
        else:
            super().draw_card(ui)

    def close(self) -> None:
        with self.context.reporting():
            self.improve.close()
        super().close()
        self._finish_saving()

    def _finish_saving(self) -> None:
        with self.context.reporting():
            self.autosave.finish()

    def _retitle(self, title: str) -> None:
        self.history.commit(replace(self.history.machine, title=title))
        self.autosave.finish()

    def _save(self) -> None:
        """Only a machine that has been opened and not edited is not on disk already."""
        if not self.history.machine.items:
            raise InputError("there is nothing to save yet. Every edit is saved as you make it")
        self._announced = True
        self.autosave.hear(replace(self.history.machine))
        self.autosave.finish()
        self.context.say(f"Saved {self.autosave.path}. Every edit is saved as you make it", "good")
