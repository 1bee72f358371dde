"""The rows in which the player picks what to vary, over what range, and for which result."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from sandbox.app.desk import Desk
from sandbox.app.player import Player
from sandbox.app.typed import as_given, slider_range
from sandbox.errors import InputError
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, dropdown, text_field
from sandbox.mechanics.parameters import Parameter, Setup
from sandbox.mechanics.parts import Quantity
from sandbox.study.outcomes import read_figure
from sandbox.units import format_value


@dataclass
class Varied:
    parameter: Parameter
    low: float
    high: float


class Fields:
    def __init__(self, player: Player, desk: Desk) -> None:
        self.player, self.desk, self.scene = player, desk, player.session.scene
        self.parameters = [each for each in self.scene.parameters.values() if each.slider]
        self.results = list(self.scene.results.values())

    @property
    def setup(self) -> Setup:
        return self.scene.model.setup_of(self.player.session.state)

    def value(self, parameter: Parameter) -> float:
        return parameter.asked_in(self.player.session.read())

    def varied(self, parameter: Parameter) -> Varied:
        return Varied(parameter, *slider_range(parameter, self.value(parameter)))

    def text(self, value: float, unit: str) -> str:
        return self.desk.settings.text(value, unit)

    def varied_row(
        self, ui: Ui, key: Hashable, cells: Sequence[Rect], row: Varied, rows: Sequence[Varied]
    ) -> None:
        """Edit one of `rows`, in cells for its parameter, its lowest value and its highest."""
        taken = [each.parameter for each in rows if each is not row]
        offered = [each for each in self.parameters if each not in taken]
        labels = [each.label for each in offered]
        if (chosen := dropdown(ui, key, cells[0], labels, offered.index(row.parameter))) is not None:
            vars(row).update(vars(self.varied(offered[chosen])))
        unit = row.parameter.unit
        with self.desk.reporting():
            typed = [
                self._typed(ui, (key, end), cells[1 + end], (row.low, row.high)[end], unit) for end in (0, 1)
            ]
            low = row.parameter.read(typed[0]) if typed[0] else row.low
            high = row.parameter.read(typed[1]) if typed[1] else row.high
            if not low < high:
                raise InputError("a range must go from low to high")
            row.low, row.high = low, high

    def result_choice(self, ui: Ui, key: Hashable, rect: Rect, result: Quantity) -> Quantity:
        chosen = dropdown(ui, key, rect, [each.label for each in self.results], self.results.index(result))
        return result if chosen is None else self.results[chosen]

    def amount(
        self, ui: Ui, key: Hashable, rect: Rect, result: Quantity, value: float | None
    ) -> float | None:
        """A value for a result. It is None until one is typed."""
        with self.desk.reporting():
            if typed := self._typed(ui, key, rect, value, result.unit):
                return read_figure(result, typed)
        return value

    def _typed(self, ui: Ui, key: Hashable, rect: Rect, value: float | None, unit: str) -> str | None:
        _, shown_unit = format_value(1 if value is None else value, unit, self.desk.settings.imperial)
        text = "" if value is None else self.text(value, unit)
        typed = text_field(ui, key, rect, text, placeholder=shown_unit or "value")
        return typed and as_given(typed, shown_unit, unit)
