"""Reading a field's value as people type it, and writing it back as short TOML."""

import json
import math
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from sandbox.core.parameters import Parameter
from sandbox.errors import InputError, find_name, plain_name
from sandbox.machines.forms import (
    Choice,
    FieldError,
    Flag,
    Form,
    Leaf,
    Location,
    Many,
    Number,
    Pair,
    Record,
    Reference,
    Text,
    Whole,
    defaults_of,
    entry_address,
    field_address,
    forms_of,
    labelled,
)
from sandbox.machines.formulas import is_formula
from sandbox.units import parse_value

Steps: TypeAlias = tuple[str | int, ...]  # the keys and the positions that lead to a value in a file

_SYNONYMS = {
    "center": "centre",
    "center_b": "centre_b",
    "counterclockwise": "anticlockwise",
    "wood": "timber",
}
_INFINITIES = {"inf": math.inf, "+inf": math.inf, "-inf": -math.inf}
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@dataclass
class Reader:
    """A reader of typed values, which notes on the way which were formulas and where each stood."""

    formulas: dict[str, str] = field(default_factory=dict)
    places: dict[str, Steps] = field(default_factory=dict)

    def read(self, form: Form, given: Any, address: str, steps: Steps = ()) -> Any:
        self.places[address] = steps
        if isinstance(form, Location):
            form = form.named if isinstance(given, str) else form.coordinates
        if isinstance(form, Record):
            if isinstance(given, form.kind):
                return given
            return form.kind(**self.read_fields(form.kind, given, address, steps))
        if isinstance(form, Pair | Many):
            return self._read_list(form, given, address, steps)
        if isinstance(form, Number) and isinstance(given, str):
            infinity = _INFINITIES.get(given.strip().lower())
            if infinity is None and is_formula(given):
                self.formulas[address] = given.strip()
                return min(max(1.0, form.low), form.high)  # until the formulas are worked out
            given = infinity or given
        try:
            return _read_leaf(form, given, address)
        except InputError as error:
            raise FieldError(address, _about(address, error)) from None

    def read_fields(
        self, kind: type, given: Any, address: str, steps: Steps, unit: str | None = None
    ) -> dict[str, Any]:
        """The arguments for a dataclass. A `unit` is that of all its numbers."""
        forms, shorthand = forms_of(kind), Record(kind).shorthand
        if not isinstance(given, Mapping):
            if shorthand is None:
                example = f"{{ {next(iter(forms))} = ... }}"
                raise FieldError(address, f"{address} needs names and values, as in {example}")
            given = {shorthand: given}
        values: dict[str, Any] = {}
        for typed, value in given.items():
            try:
                name = find_word("field" if address else "key", typed, forms)
                if name in values:
                    raise InputError(f"{name} is given twice: keep only one")
            except InputError as error:
                self.places[f"{address}.{typed}"] = (*steps, typed)
                raise FieldError(f"{address}.{typed}", _about(address, error)) from None
            if value is not None:
                form = forms[name] if unit is None else _in_unit(forms[name], unit)
                values[name] = self.read(form, value, field_address(address, name), (*steps, typed))
        if missing := [name for name in forms if name not in values and name not in defaults_of(kind)]:
            raise FieldError(address, f"{address} needs {' and '.join(missing)}")
        return values

    def _read_list(self, form: Pair | Many, given: Any, address: str, steps: Steps) -> tuple[Any, ...]:
        given = given.tolist() if isinstance(given, np.ndarray) else given
        is_list = isinstance(given, list | tuple)
        if isinstance(form, Pair):
            if not is_list or len(given) != 2:
                hint = ": write decimals with a point" if is_list and len(given) > 2 else ""
                raise FieldError(address, f"{address} takes two values in square brackets{hint}")
        else:
            given = given if is_list else [given]
            if not form.fewest <= len(given) <= form.most:
                raise FieldError(address, f"{address} takes {form.fewest} to {form.most}, not {len(given)}")
        return tuple(
            self.read(form.each, entry, entry_address(address, label), (*steps, index))
            for index, (label, entry) in enumerate(labelled(form, given))
        )


def find_word(kind: str, typed: object, known: Iterable[str]) -> str:
    """`find_name`, for the format's own words, which may be typed in American spelling too."""
    return find_name(kind, _SYNONYMS.get(plain_name(str(typed)), str(typed)), known)


def write(form: Form, value: Any, address: str, formulas: Mapping[str, str]) -> str:
    """TOML for a value, which `Reader` takes back exactly."""
    if isinstance(form, Location):
        form = form.named if isinstance(value, str) else form.coordinates
    if isinstance(form, Record):
        fields = write_fields(value, address, formulas)
        return inline(fields, form.shorthand)
    if isinstance(form, Pair | Many):
        entries = labelled(form, value)
        texts = (write(form.each, each, entry_address(address, label), formulas) for label, each in entries)
        return f"[{', '.join(texts)}]"
    if isinstance(form, Number):
        return quoted(formulas[address]) if address in formulas else _write_number(form, value)
    return quoted(value) if isinstance(value, str) else str(value).lower()


def write_fields(
    record: object, address: str, formulas: Mapping[str, str], unit: str | None = None
) -> dict[str, str]:
    """TOML for each field that differs from its default. A `unit` is that of all its numbers."""
    kind: type = type(record)
    defaults, texts = defaults_of(kind), {}
    for name, form in forms_of(kind).items():
        value, inner = getattr(record, name), field_address(address, name)
        if value is not None:
            form = form if unit is None else _in_unit(form, unit)
            text = write(form, value, inner, formulas)
            if defaults.get(name) is None or text != write(form, defaults[name], inner, {}):
                texts[name] = text
    return texts


def inline(fields: Mapping[str, str], shorthand: str | None) -> str:
    """Some fields on one line: a table, or a bare value if the shorthand is the only one."""
    if shorthand and list(fields) == [shorthand]:
        return fields[shorthand]
    return "{ " + ", ".join(f"{name} = {text}" for name, text in fields.items()) + " }" if fields else "{}"


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON's escapes are TOML's too


def as_key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else quoted(name)


def _read_leaf(form: Leaf, given: Any, address: str) -> object:
    if isinstance(given, Mapping | list | tuple):
        raise InputError("expected one value, with no brackets")
    match form:
        case Number():
            is_unlimited = isinstance(given, float) and math.isinf(given) and given in (form.low, form.high)
            return given if is_unlimited else form.parameter(address).read(given)
        case Whole():
            number = parse_value(given, "")
            if not number.is_integer() or abs(number) > 1e15:
                raise InputError(f"expected a whole number, not {number:g}")
            return int(number)
        case Flag():
            return bool(Parameter(address, 0, is_switch=True).read(given))
        case Choice(words):
            return find_word("word", given, words)
        case Text(longest):
            if len(str(given)) > longest:
                raise InputError(f"the text is too long: the limit is {longest} characters")
            return str(given)
        case Reference():
            if not isinstance(given, str | numbers.Integral) or isinstance(given, bool):
                raise InputError("expected a name in quotes")
            return str(given).strip()


def _write_number(form: Number, value: float) -> str:
    """Whole numbers lose their point, and an angle is in degrees if that is exact and shorter."""
    plain = repr(float(value) + 0.0).removesuffix(".0")
    if form.unit != "rad" or not math.isfinite(value):
        return plain
    degrees = f"{math.degrees(value):.10g} deg"
    if len(degrees) < len(plain) and parse_value(degrees, "rad") == value:
        return quoted(degrees)
    given = form.parameter("").write(float(value))
    return quoted(given) if isinstance(given, str) else plain


def _in_unit(form: Form, unit: str) -> Form:
    if isinstance(form, Pair):
        return replace(form, each=_in_unit(form.each, unit))
    return replace(form, unit=unit) if isinstance(form, Number) else form


def _about(address: str, error: InputError) -> str:
    names_it = not address or str(error).startswith((f"{address} ", f"{address}:"))
    return str(error) if names_it else f"{address}: {error}"
