"""Machines going in and out of the game: by the clipboard, in pictures, and from a scene to the workshop.

Whatever needs a machine is imported when there is one, as the first frame does not wait for it.
"""

from typing import TYPE_CHECKING

from sandbox.app.context import AppContext
from sandbox.app.requests import Action, Build, Request
from sandbox.app.screens.navigator import Navigator
from sandbox.core.keyboard import CTRL
from sandbox.errors import InputError

if TYPE_CHECKING:
    from sandbox.machines.machine import Machine


class Exchange:
    def __init__(self, context: AppContext, navigator: Navigator) -> None:
        self._context, self._navigator = context, navigator

    def serve(self, request: Request) -> bool:
        match request:
            case Action.COPY:
                self._copy()
            case Action.PASTE:
                self._paste()
            case Action.WORKSHOP:
                self._open_in_workshop()
            case _:
                return False
        return True

    def _shown(self) -> "Machine | None":
        """The design in the workshop, or the scene that is being played if it can be had as a machine."""
        navigator = self._navigator
        if navigator.building:
            return navigator.building.shared
        return navigator.playing.as_machine() if navigator.playing else None

    def _copy(self) -> None:
        from sandbox.machines.fastening import excerpt
        from sandbox.machines.joints import Link
        from sandbox.machines.parts import Part, Terrain
        from sandbox.machines.sharing import shared_line

        machine, workshop = self._shown(), self._navigator.building
        if not (machine and machine.items):
            raise InputError("there is no machine here to copy")
        is_selecting = workshop and not (workshop.trial or self._context.dialog)
        selection = workshop.history.selection if workshop and is_selecting else ()
        if not any(isinstance(machine.named[name], Part | Terrain | Link) for name in selection):
            selection = ()  # a joint or a motor is nothing by itself, and is selected just by being placed
        self._context.clipboard.put(shared_line(excerpt(machine, selection), is_whole=not selection))
        if selection:
            self._context.say(f"Copied the selection. {CTRL}+V adds it to any machine", "good")
        else:
            self._context.say(f"Copied as a line of text. Send it to anyone: {CTRL}+V opens it", "good")

    def _paste(self) -> None:
        from sandbox.app.screens.workshop.requests import Insert
        from sandbox.machines.sharing import parse_shared

        machine, is_whole = parse_shared(self._context.clipboard.get(), "the clipboard")
        if is_whole or not self._navigator.building:
            self._context.request(Build(machine))
        else:
            self._context.dialog = None
            self._context.request(Insert(machine))

    def _open_in_workshop(self) -> None:
        playing = None if self._navigator.building else self._navigator.playing
        machine = playing.as_machine() if playing else None
        self._context.request(Build(machine))
        if playing and machine and not playing.machine and machine.about:
            self._context.say(machine.about)
