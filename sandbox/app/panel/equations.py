"""The Equations tab: what the scene is about, and its equations with a legend."""

from concurrent.futures import Future

from sandbox.app.context import AppContext
from sandbox.app.requests import Action
from sandbox.background.spare_time import in_spare_time
from sandbox.background.thread import in_background
from sandbox.core.formula import Letter, Line, Page, Relation
from sandbox.graphics import mathtext, theme
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, button, divider, heading, paragraph
from sandbox.view.stage import Stage

_UNWRITTEN = Page({"Terms": [Line("The formulas of this scene could not be written out.")]}, {})


class EquationsTab:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._page: Page | None = None
        self._writing: Future[Page] | None = None
        self._parameters: dict[str, float] | None = None  # those that the page was begun with

    @property
    def is_busy(self) -> bool:
        return self._writing is not None

    def draw(self, stage: Stage, column: Column) -> None:
        self._keep_up(stage)
        if not stage.frame.challenge:
            tip = "The action, the equations of motion and the normal modes, beside the scene"
            column.space(6)
            if button(stage.ui, "classroom", column.row(32, 12), "Classroom (K)", tip=tip):
                self._context.request(Action.CLASSROOM)
        if about := stage.frame.scene.about:
            paragraph(column, about, theme.BODY)
            divider(column)
        if not (page := self._page):
            paragraph(column, "Working it out…", theme.NOTE)
            return
        if not page.sections:
            paragraph(column, "This scene has no equations to show.", theme.NOTE)
        for number, (title, lines) in enumerate(page.sections.items()):
            if number:
                divider(column)
            heading(column, title)
            for line in lines:
                if line.words:
                    paragraph(column, line.words, theme.NOTE)
                if line.equations:
                    _side_by_side(column, line.equations)
        if page.legend:
            divider(column)
            heading(column, "Symbols", "a dot marks a rate")
        for name, letter in page.legend.items():
            legend_row(stage, column, name, letter)

    def _keep_up(self, stage: Stage) -> None:
        if self._writing and self._writing.done():
            # SymPy can refuse a user's formula that the kernel takes, and that must not end the game.
            self._page = _UNWRITTEN if self._writing.exception() else self._writing.result()
            self._writing = None
        scene = stage.frame.scene
        parameters = {
            name: each.value_in(stage.frame.exact) for name, each in scene.schema.parameters.items()
        }
        if parameters != self._parameters and not self._writing:
            self._parameters = parameters
            self._writing = in_background(in_spare_time()(scene.engine.equations), parameters)


def _side_by_side(column: Column, equations: tuple[Relation, ...]) -> None:
    ui, width = column.ui, column.width / len(equations)
    formulas = [mathtext.layout(ui.canvas, each, width) for each in equations]
    rect = column.row(max(each.height for each in formulas), 10)
    if ui.is_visible(rect):
        for number, formula in enumerate(formulas):
            formula.draw(ui.canvas, (rect.x + number * width, rect.y))


def legend_row(stage: Stage, column: Column, name: str, letter: Letter) -> None:
    schema, row = stage.frame.scene.schema, column.row(24)
    if not stage.ui.is_visible(row):
        return
    meaning = schema.parameters.get(name) or schema.quantities[name]
    mathtext.layout(stage.canvas, letter, 62, size=14).draw(stage.canvas, (row.x, row.y + 4))
    taken = label(stage.canvas, stage.text(stage.frame.exact[name], meaning.unit), row, theme.VALUE, "right")
    words = row._replace(x=row.x + 66, width=row.width - 72 - taken)
    label(stage.canvas, meaning.label, words, theme.NOTE)
