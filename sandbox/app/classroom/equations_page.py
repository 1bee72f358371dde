"""The equations of motion, the momenta and what is conserved, in type for the back of a room."""

from sandbox.app.classroom.page import Page, Working, circumstances
from sandbox.app.panel.equations import legend_row
from sandbox.app.view_state import ViewState
from sandbox.core.analysis import EquationsOfMotion
from sandbox.core.formula import Line
from sandbox.graphics import mathtext, theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, divider, paragraph, scrolling, segmented_choice
from sandbox.view.stage import Stage

_SIZES = {18: "Small", 28: "Large", 40: "Huge"}  # pixels
_HEADING = theme.TextStyle(16, "semibold", theme.HERO)


class EquationsPage(Page):
    def prepare(self) -> None:
        self._working: Working[EquationsOfMotion] = Working()
        self._size = 28

    @property
    def is_busy(self) -> bool:
        return self._working.is_busy

    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        ui, frame, state = stage.ui, stage.frame, stage.frame.session.state
        question = (circumstances(frame), id(frame.session), frame.exact.held)
        found = self._working.ask(question, lambda: frame.scene.engine.equations_of_motion(state))
        if not found:
            self._working.explain(ui, room)
            return
        with scrolling(ui, "equations of motion", room.inset(-22, 0), 22, 2) as column:
            sizes = Rect(room.right - 180, column.y, 180, 28)
            self._size = segmented_choice(ui, "type size", sizes, _SIZES, self._size)
            for title, lines in found.page.sections.items():
                label(ui.canvas, title, column.row(28, 10), _HEADING)
                for line in lines:
                    self._line(column, line)
                divider(column)
            for note in found.notes:
                paragraph(column, note, theme.SUBTITLE)
            for name, letter in found.page.legend.items():
                legend_row(stage, column, name, letter)

    def _line(self, column: Column, line: Line) -> None:
        if line.words:
            paragraph(column, line.words, theme.SUBTITLE)
        for equation in line.equations:
            formula = mathtext.layout(column.ui.canvas, equation, column.width, size=self._size)
            if column.ui.is_visible(rect := column.row(formula.height, 0.5 * self._size)):
                formula.draw(column.ui.canvas, (rect.x, rect.y))
