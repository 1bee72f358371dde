"""The Equations tab: what the scene is about, and its Lagrangian with a legend."""

from concurrent.futures import Future

from sandbox.app.instruments.textbook import Line, Page, write_page
from sandbox.background.thread import in_background
from sandbox.engines.lagrangian.declaration.symbols import Expr, symbol
from sandbox.graphics import mathtext, theme
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, divider, heading, paragraph
from sandbox.view.stage import Stage

_HOW_IT_MOVES = (
    "T and V are the sums of the terms below. Each coordinate q has a momentum p, which changes with the "
    "slope of L, and with Q: the other forces, and those of the constraints."
)
_MOMENTUM = symbol("∂L") / (symbol("∂") * symbol("q_dot"))
_ITS_RATE = symbol("∂L") / symbol("∂q") + symbol("Q")
_UNWRITTEN = Page({"Terms": [Line("The formulas of this scene could not be written out.")]}, {}, [])


class EquationsTab:
    def __init__(self) -> None:
        self._page: Page | None = None
        self._writing: Future[Page] | None = None
        self._parameters: dict[str, float] | None = None  # those that the page was begun with

    @property
    def is_busy(self) -> bool:
        return self._writing is not None

    def draw(self, stage: Stage, column: Column) -> None:
        self._keep_up(stage)
        if about := stage.frame.scene.about:
            paragraph(column, about, theme.BODY)
            divider(column)
        heading(column, "Lagrangian")
        _equation(column, "L", symbol("T") - symbol("V"), {}, 19)
        paragraph(column, _HOW_IT_MOVES, theme.NOTE)
        left, right = (Column(stage.ui, half) for half in column.row(46).columns(2))
        _equation(left, "p", _MOMENTUM, {})
        _equation(right, "p_dot", _ITS_RATE, {})
        if not (page := self._page):
            paragraph(column, "Working it out…", theme.NOTE)
            return
        for title, lines in page.sections.items():
            divider(column)
            heading(column, title)
            for line in lines:
                if line.words:
                    paragraph(column, line.words, theme.NOTE)
                if line.right is not None:
                    _equation(column, line.left, line.right, page.names)
        if page.legend:
            divider(column)
            heading(column, "Symbols", "a dot marks a rate")
        for name in page.legend:
            _legend_row(stage, column, name, page.names)

    def _keep_up(self, stage: Stage) -> None:
        if self._writing and self._writing.done():
            # SymPy can refuse a user's formula that the kernel takes, and that must not end the game.
            self._page = _UNWRITTEN if self._writing.exception() else self._writing.result()
            self._writing = None
        scene = stage.frame.scene
        parameters = {name: stage.frame.exact[name] for name in scene.parameters}
        if parameters != self._parameters and not self._writing:
            self._parameters = parameters
            self._writing = in_background(lambda: write_page(scene, parameters))


def _equation(column: Column, left: str, right: Expr, names: dict[str, str], size: float = 15) -> None:
    ui = column.ui
    formula = mathtext.layout(ui.canvas, right, column.width, size=size, names=names, left_side=left)
    rect = column.row(formula.height, 10)
    if ui.is_visible(rect):
        formula.draw(ui.canvas, (rect.x, rect.y))


def _legend_row(stage: Stage, column: Column, name: str, names: dict[str, str]) -> None:
    scene, row = stage.frame.scene, column.row(24)
    if not stage.ui.is_visible(row):
        return
    meaning = scene.parameters.get(name) or scene.quantities[name]
    mathtext.layout(stage.canvas, symbol(name), 62, size=14, names=names).draw(
        stage.canvas, (row.x, row.y + 4)
    )
    taken = label(stage.canvas, stage.text(stage.frame.exact[name], meaning.unit), row, theme.VALUE, "right")
    words = row._replace(x=row.x + 66, width=row.width - 72 - taken)
    label(stage.canvas, meaning.label, words, theme.NOTE)
