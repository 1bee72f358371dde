"""The starting values, which can be typed."""

from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.panel.typed import TypedDigits, as_given
from sandbox.app.requests import Start
from sandbox.core.parameters import Given, Parameter, Setup
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, button, divider, heading, text_field
from sandbox.units import display_unit, format_number
from sandbox.view.stage import Stage

_FIELD, _UNIT = 84, 40  # pixels wide


class StartSection:
    """A button at the foot of the Tune tab, which opens into a field for each starting value."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._digits = TypedDigits()
        self._is_open = False
        self._setup: Setup | None = None
        self._values: dict[str, float] = {}  # of that set-up

    def draw(self, stage: Stage, column: Column) -> None:
        session = stage.frame.session
        if session.referee or not session.scene.schema.starts:
            return
        divider(column)
        row = column.row(30, 8)
        if button(stage.ui, "type the start", row, "Type the start", icon="up" if self._is_open else "down"):
            self._is_open = not self._is_open
        if not self._is_open:
            return
        setup = session.engine.setup_of(session.state)
        if setup != self._setup:
            self._setup, self._values = setup, session.scene.starting_values(setup)
        heading(column, "Start", "Enter restarts from it")
        for each in session.scene.schema.starts.values():
            if (given := self._field(stage, column, each)) is not None:
                others = {name: value for name, value in setup.start.items() if name != each.name}
                start = others | {each.name: given} if given else others
                self._context.request(Start(replace(setup, start=start)))
        if setup.start and button(stage.ui, "default start", column.row(30, 2), "Back to the default start"):
            self._context.request(Start(replace(setup, start={})))

    def _field(self, stage: Stage, column: Column, start: Parameter) -> Given | None:
        """What was typed in this frame. It is empty if the value is to follow its default again."""
        row, quantity = column.row(26, 6), stage.frame.scene.schema.quantities.get(start.name)
        words, shown = (
            quantity.label if quantity else start.name,
            display_unit(start.unit, stage.settings.imperial),
        )
        box = Rect(row.right - _UNIT - _FIELD, row.y, _FIELD, row.height)
        title = row._replace(width=box.x - row.x - 6)
        if label(stage.canvas, words, title, theme.LABEL) < stage.canvas.measure(words, theme.LABEL):
            stage.ui.tooltip(title, words)
        label(stage.canvas, shown.symbol, box._replace(x=box.right + 6, width=_UNIT), theme.NOTE)
        number = self._values[start.name] / shown.factor
        text = format_number(number, self._digits.of(start.name, number)) if number else "0"
        typed = text_field(stage.ui, ("start", start.name), box, text)
        if typed is None:
            return None
        self._digits.note(start.name, typed)
        return typed.strip() and as_given(typed.strip(), shown.symbol, start.unit)
