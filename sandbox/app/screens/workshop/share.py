"""The dialog Share: a design as a line of text, or as a picture that carries it."""

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.requests import Action, Request, SavePicture
from sandbox.core.keyboard import CTRL
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.icons import Icon
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, paragraph
from sandbox.machines.answers import unanswered
from sandbox.machines.resolve import resolve
from sandbox.view.machine.drawing import MachineDrawing

_CARD = Rect(0, 0, 640, 360)
_SHARPNESS = 2  # pixels of the saved picture for each of the card's
_PREVIEW = 0.85  # of the card's size


class Share(Dialog):
    def __init__(self, context: AppContext, drawing: MachineDrawing) -> None:
        self._context, self._drawing = context, drawing

    def serve(self, request: Request) -> bool:
        if request is not Action.CONFIRM:
            return False
        canvas = SkiaCanvas(int(_SHARPNESS * _CARD.width), int(_SHARPNESS * _CARD.height), _SHARPNESS)
        self._paint(canvas)
        self._context.request(SavePicture(canvas.pixels.copy(), self._drawing.resolved.machine))
        return True

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Share", _PREVIEW * _CARD.width + 56, 490)
        column = Column(ui, room)
        preview = column.row(_PREVIEW * _CARD.height, 16)
        with ui.canvas.clip(preview, 10), ui.canvas.transform(preview[:2], scale=_PREVIEW):
            ui.canvas.cached(self, _CARD, self._paint, opaque=True)
        ways: list[tuple[Action, Icon, str, str]] = [
            (Action.COPY, "copy", "Copy as text", f"One line, for any chat. {CTRL}+V in the game opens it."),
            (Action.CONFIRM, "save", "Save the picture", "The machine is inside. Drop it on the game."),
        ]
        for (action, icon, words, note), cell in zip(ways, column.row(36).columns(2, 16), strict=True):
            if button(ui, action, cell, words, icon=icon, look="primary"):
                self._context.request(action)
                self._context.request(Action.CLOSE_DIALOG)
            paragraph(Column(ui, cell.moved(0, 44)), note, theme.NOTE)

    def _paint(self, canvas: Canvas) -> None:
        """The picture of a puzzle does not give its answer away."""
        machine = self._drawing.resolved.machine
        shown = MachineDrawing(resolve(unanswered(machine))) if machine.puzzle else self._drawing
        shown.draw_thumbnail(canvas, _CARD)
        label(canvas, machine.title, Rect(20, 14, 600, 28), theme.TITLE.sized(20))
        words = "Drop this picture on Least Action to run the machine"
        label(canvas, words, Rect(20, _CARD.bottom - 28, 600, 18), theme.NOTE, "right")
