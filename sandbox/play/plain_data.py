"""To JSON and back. What comes back is checked against the types that a dataclass declares."""

import dataclasses
import functools
import json
import math
import types
import typing
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

from sandbox.errors import InputError
from sandbox.toml.statements import MAX_DEPTH

Built = TypeVar("Built")

MAX_VALUES = 8_000_000  # each takes far more room in memory than it does as text

_TOO_DEEP = f"its values are nested too deeply: the limit is {MAX_DEPTH} levels"
_OF_ANYTHING: dict[type, object] = {dict: dict[str, object], list: list[object]}
_field_types = functools.cache(typing.get_type_hints)


def plain(value: object) -> Any:
    """`value` in the types of strict JSON. A number that is not finite becomes None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(vars(value)) if dataclasses.is_dataclass(value) else str(value)


def read_json(content: bytes, kind: type[Built]) -> Built:
    """An instance of the dataclass `kind`, or else a ValueError. Past a limit, that is an InputError."""
    if sum(map(content.count, b",[{")) > MAX_VALUES:
        raise InputError(f"it holds too many values: the limit is {MAX_VALUES:,}")
    try:
        built: Built = build(json.loads(content), kind)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except OverflowError:
        raise ValueError("a value is too large") from None
    return built


def build(value: Any, kind: Any, depth: int = 0) -> Any:
    """Plain data as the type `kind`, or else a ValueError. Only what that type names is ever made."""
    if depth > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    if kind is object:
        kind = _OF_ANYTHING.get(type(value), type(value))
    if kind is type(value) and kind is not float:
        return value
    if kind is float and isinstance(value, int | float) and math.isfinite(value):
        return value
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        for part in parts:
            try:
                return build(value, part, depth)
            except InputError:
                raise
            except ValueError:
                continue
    elif origin in (dict, Mapping) and isinstance(value, dict):
        return {key: build(item, parts[1], depth + 1) for key, item in value.items()}
    elif origin in (list, tuple) and isinstance(value, list):
        each_kind = parts[:1] * len(value) if origin is list or ... in parts else parts
        if len(each_kind) == len(value):
            return origin(build(*pair, depth + 1) for pair in zip(value, each_kind, strict=True))
    elif isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        fields = _field_types(kind)
        given = {name: None for name in fields if getattr(kind, name, ...) is None} | value  # optional ones
        if fields.keys() <= given.keys():
            return kind(**{name: build(given[name], fields[name], depth + 1) for name in fields})
    raise ValueError("a value is missing or of the wrong kind")
