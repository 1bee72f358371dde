"""The rows of a card of properties. Each follows from a field's form, so a new field needs no code here."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from sandbox.app.context import AppContext
from sandbox.app.panel.typed import as_given
from sandbox.app.screens.workshop.requests import Edit
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, dropdown, slider, text_field, toggle
from sandbox.machines import forms
from sandbox.machines.derived import number_in
from sandbox.machines.edits import put, with_world
from sandbox.machines.fields import Reader
from sandbox.machines.formulas import has_names, is_formula
from sandbox.machines.machine import Machine
from sandbox.machines.numbers import with_numbers
from sandbox.machines.parts import Item, NamedPoint, Part
from sandbox.machines.resolve import Resolved
from sandbox.units import display_unit, format_value

Path = tuple[str | int, ...]  # the fields and positions that lead from an item to a value

# The travel of a slider, by its unit. One that starts above zero is logarithmic. Any value can be typed.
_RANGES = {
    "m": (0.01, 10), "kg": (0.01, 1e4), "N": (1, 1e6), "N*m": (0.01, 1e5), "N/m": (1, 1e6), "N*s/m": (0, 500),
    "N*m/rad": (0.1, 1e5), "rad": (-math.pi, math.pi), "rad/s": (-20, 20), "m/s": (-5, 5), "s": (0, 10),
    "m/s^2": (0, 25), "": (0, 1.5),
}  # fmt: skip
_WORDS = {
    "restitution": "Bounce",
    "trace": "Draw its path",
    "fixed": "Fixed in place",
    "key": "Key",
    "left_right": "← and →",
    "up_down": "↑ and ↓",
    "setting": "Backdrop",
    "follow": "Camera follows",
    "collides": "Hits",
    "others": "Other machines",
    "all": "Everything",
}
_FIELD_WIDTH = 112


@dataclass(frozen=True)
class Fields:
    """Rows for one item, or with no name for the world."""

    column: Column
    context: AppContext
    resolved: Resolved
    name: str

    def show(self, *path: str | int, as_slider: bool = False, words: str = "") -> None:
        form, value, address = self._follow(path)
        if not words:  # those of the last two steps, as in "Shaking frequency"
            steps = [self._words(path[:end]) for end in range(1, len(path) + 1)]
            words = " ".join(filter(None, steps[-2:]))
        words = words[:1].upper() + words[1:].lower()
        if isinstance(form, forms.Location) and not isinstance(value, str):
            form = form.coordinates
        match form:
            case forms.Pair(forms.Number()) if value is not None:
                for index in (0, 1):
                    self.show(*path, index, as_slider=as_slider)
            case forms.Record(kind) if value is not None:
                for field in forms.forms_of(kind):
                    self.show(*path, field)
            case forms.Number():
                self._number(path, address, words, form, as_slider)
            case forms.Flag():
                if toggle(self.column, ("field", address), words, value) != value:
                    self.change(path, not value)
            case forms.Choice(choices):
                is_optional = self._default(path) is None
                self._choice(path, address, words, [None, *choices] if is_optional else list(choices))
            case forms.Reference("marker"):
                markers = [
                    each.name for each in self.resolved.machine.items if isinstance(each, Part | NamedPoint)
                ]
                self._choice(path, address, words, [None, *markers])
            case forms.Text() | forms.Whole():
                typed = self.text(("field", address), words, "" if value is None else str(value))
                if typed is not None:
                    self.context.request(
                        Edit(lambda machine: self._with_text(machine, path, form, address, typed))
                    )

    def text(self, key: Hashable, words: str, text: str, placeholder: str = "") -> str | None:
        return text_field(self.column.ui, key, self._labelled(words), text, placeholder=placeholder)

    def choose(self, key: Hashable, words: str, options: list[str], present: int | None) -> int | None:
        return dropdown(self.column.ui, key, self._labelled(words, 140), options, present)

    def slider(
        self,
        key: str,
        words: str,
        value: float,
        form: forms.Number,
        change: Callable[[Machine, float | str], Machine],
    ) -> None:
        """`change` is given a value in SI, or the text that was typed, with its unit."""
        imperial = self.context.settings.imperial
        shown = display_unit(form.unit, imperial)
        low, high = _RANGES.get(form.unit, (0, 100))
        low, high = max(low, form.low), min(high, form.high)
        text, symbol = format_value(value, _spelt(form.unit), imperial)
        result = slider(
            self.column, ("field", key), words, value / shown.factor, low / shown.factor, high / shown.factor,
            unit=symbol, text=text, logarithmic=low > 0,
        )  # fmt: skip
        if isinstance(result, float):
            is_unlimited = form.high == math.inf and result >= high / shown.factor
            number = math.inf if is_unlimited else result * shown.factor
            self.context.request(Edit(lambda machine: change(machine, number), run=key))
        elif isinstance(result, str):
            typed = as_given(result, symbol, form.unit)
            self.context.request(Edit(lambda machine: change(machine, typed)))

    def change(self, path: Path, value: object) -> None:
        self.context.request(Edit(lambda machine: self._with(machine, path, value)))

    def _number(self, path: Path, address: str, words: str, form: forms.Number, as_slider: bool) -> None:
        machine = self.resolved.machine
        given = self._follow(path)[1]
        value = number_in(self.resolved, address) if given is None else given

        def change(machine: Machine, new: float | str) -> Machine:
            if new == "" and (default := self._default(path)) is not ...:
                return self._with(machine, path, default)
            if isinstance(new, str):
                return machine.set({address: new})
            return with_numbers(machine, {address: new})

        if as_slider and address not in machine.formulas and not math.isnan(value):
            self.slider(address, words, value, form, change)
            return
        text, symbol = format_value(value, _spelt(form.unit), self.context.settings.imperial, 4)
        text = text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
        figure = "none" if math.isnan(value) else f"{text} {symbol}".replace(" °", "°").strip()
        shown = machine.formulas.get(address, "" if given is None else figure)
        if (typed := self.text(("field", address), words, shown, figure)) is not None:
            typed = typed.strip().replace("∞", "inf")
            if not is_formula(typed):
                typed = as_given(typed, symbol, form.unit)
            elif not has_names(typed) and symbol != form.unit and typed != shown:
                typed = f"{typed} {symbol}"  # 3-1/2 beside "ft" is in feet, and a formula would be in metres
            self.context.request(Edit(lambda machine: change(machine, typed)))

    def _choice(self, path: Path, address: str, words: str, choices: list[str | None]) -> None:
        options = ["None" if each is None else _WORDS.get(each, in_words(each)) for each in choices]
        chosen = self.choose(("field", address), words, options, choices.index(self._follow(path)[1]))
        if chosen is not None:
            self.change(path, choices[chosen])

    def _labelled(self, words: str, width: float = _FIELD_WIDTH) -> Rect:
        row = self.column.row(26, gap=4)
        label(self.column.ui.canvas, words, row._replace(width=row.width - width - 6), theme.LABEL)
        return row._replace(x=row.right - width, width=width)

    def _record(self, machine: Machine) -> Item | Machine:
        return machine.named[self.name] if self.name else machine

    def _follow(self, path: Path) -> tuple[forms.Form, Any, str]:
        """The form, the value and the address at the end of a path."""
        value: Any = self._record(self.resolved.machine)
        form: Any = forms.Record(type(value))
        address = self.name
        for step in path:
            if isinstance(step, str):
                form, value = forms.forms_of(form.kind)[step], getattr(value, step)
                address = forms.field_address(address, step)
            else:
                pair = form.coordinates if isinstance(form, forms.Location) else form
                form = pair.each
                value = value[step]
                address = forms.entry_address(address, pair.labels[step])
        return form, value, address

    def _words(self, path: Path) -> str:
        if isinstance(step := path[-1], str):
            return "" if step in ("at", "position") else _WORDS.get(step, in_words(step))
        form: Any = self._follow(path[:-1])[0]
        return str((form.coordinates if isinstance(form, forms.Location) else form).labels[step])

    def _default(self, path: Path) -> Any:
        """An ellipsis for a field that must be given."""
        if isinstance(step := path[-1], int):
            whole = self._default(path[:-1])
            return whole[step] if isinstance(whole, tuple) else ...
        record: Any = self._follow(path[:-1])[0]
        return forms.defaults_of(record.kind).get(step, ...)

    def _with(self, machine: Machine, path: Path, value: object) -> Machine:
        changed = _replaced(self._record(machine), path, value)
        if self.name:
            return put(machine, changed)
        field = str(path[0])
        return with_world(machine, **{field: getattr(changed, field)})

    def _with_text(self, machine: Machine, path: Path, form: forms.Form, address: str, typed: str) -> Machine:
        return self._with(
            machine, path, Reader().read(form, typed, address) if typed else self._default(path)
        )


def _spelt(unit: str) -> str:
    return unit.replace("*", "·").replace("^2", "²").replace("^3", "³")


def _replaced(record: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*record[:step], _replaced(record[step], rest, value), *record[step + 1 :])
    return replace(record, **{step: _replaced(getattr(record, step), rest, value)})
