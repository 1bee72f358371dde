"""The rows in which the player picks what to vary, over what range, and for which result."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from sandbox.app.context import AppContext
from sandbox.app.panel.typed import as_given, slider_range
from sandbox.app.requests import Request
from sandbox.app.screens.play.playback import Playback
from sandbox.core.parameters import Given, Parameter, Setup
from sandbox.core.schema import Quantity
from sandbox.errors import InputError
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, dropdown, text_field
from sandbox.units import display_unit, format_number

_MOST_GROWTH = 3  # of a length, in the range that is first offered


@dataclass(frozen=True)
class LoadDesign(Request):
    """Tune the machine to a design, and close the dialog."""

    changes: Mapping[str, Given | None]


@dataclass
class Varied:
    """A parameter to vary, and over what range."""

    parameter: Parameter
    low: float
    high: float
    is_typed: bool = False  # until then, the range follows the machine


class Fields:
    """What the two tabs share: the scene's parameters and results, and the widgets that choose them."""

    def __init__(self, playback: Playback, context: AppContext, favourites: Sequence[str]) -> None:
        self.playback, self.context, self.scene = playback, context, playback.session.scene
        self._favourites = favourites

    @property
    def results(self) -> list[Quantity]:
        """Those that the present set-up gives."""
        unasked = self.scene.schema.unasked_in(self.playback.session.read())
        return [each for each in self.scene.schema.results.values() if each.name not in unasked]

    @property
    def parameters(self) -> list[Parameter]:
        """Those that are worth varying in the present set-up."""
        idle = self.scene.schema.idle_in(self.playback.session.read())
        return [
            each for each in self.scene.schema.parameters.values() if each.slider and each.name not in idle
        ]

    @property
    def favourites(self) -> list[Parameter]:
        known = {each.name: each for each in self.parameters}
        return [known[name] for name in self._favourites if name in known]

    @property
    def setup(self) -> Setup:
        return self.scene.engine.setup_of(self.playback.session.state)

    def value(self, parameter: Parameter) -> float:
        return parameter.asked_in(self.playback.session.read())

    def varied(self, parameter: Parameter) -> Varied:
        value = self.value(parameter)
        low, high = slider_range(parameter, value)
        if parameter.unit == "m" and value > 0:  # a slider from zero is far too long for a small machine
            high = min(high, _MOST_GROWTH * value)
        return Varied(parameter, low, high)

    def spare(self, rows: Sequence[Varied]) -> Parameter | None:
        """The likeliest parameter that is in none of the rows."""
        taken = {row.parameter.name for row in rows}
        return next((each for each in (*self.favourites, *self.parameters) if each.name not in taken), None)

    def keep_up(self, rows: list[Varied]) -> None:
        """Fit the rows to the machine, which may have changed since the dialog was last open."""
        useful, count = self.parameters, len(rows)
        kept = [row for row in rows if row.parameter in useful]
        rows[:] = [row if row.is_typed else self.varied(row.parameter) for row in kept]
        while len(rows) < count and (spare := self.spare(rows)):
            rows.append(self.varied(spare))

    def text(self, value: float, unit: str) -> str:
        return self.context.settings.text(value, unit)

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
        with self.context.reporting():
            typed = [
                self._typed(ui, (key, end), cells[1 + end], (row.low, row.high)[end], unit) for end in (0, 1)
            ]
            low = row.parameter.read(typed[0]) if typed[0] else row.low
            high = row.parameter.read(typed[1]) if typed[1] else row.high
            if not low < high:
                raise InputError("a range must go from low to high")
            row.low, row.high, row.is_typed = low, high, row.is_typed or any(typed)

    def result_choice(self, ui: Ui, key: Hashable, rect: Rect, result: Quantity) -> Quantity:
        results = self.results
        selected = results.index(result) if result in results else 0  # its switch has been turned off
        chosen = dropdown(ui, key, rect, [each.label for each in results], selected)
        return results[selected if chosen is None else chosen]

    def amount(
        self, ui: Ui, key: Hashable, rect: Rect, result: Quantity, value: float | None
    ) -> float | None:
        """A value for a result. It is None until one is typed."""
        with self.context.reporting():
            if typed := self._typed(ui, key, rect, value, result.unit):
                return result.read(typed)
        return value

    def _typed(self, ui: Ui, key: Hashable, rect: Rect, value: float | None, unit: str) -> str | None:
        """The unit is the same for any value, so a bare number means the same at both ends of a range."""
        shown = display_unit(unit, self.context.settings.imperial)
        text = "" if value is None else f"{format_number(value / shown.factor)} {shown.symbol}"
        typed = text_field(
            ui, key, rect, text.replace(" °", "°").rstrip(), placeholder=shown.symbol or "value"
        )
        return typed and as_given(typed, shown.symbol, unit)
