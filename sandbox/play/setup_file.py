"""Set-up files: TOML that people write and edit."""

from collections.abc import Mapping
from dataclasses import astuple
from pathlib import Path
from typing import Any

import tomli_w

from sandbox.core.parameters import METHOD, STEP, TOLERANCE, Given, Parameter, Setup, Solver
from sandbox.core.playable import Playable
from sandbox.core.settings import find_setting
from sandbox.errors import InputError, find_name, plain_name
from sandbox.files import replacing
from sandbox.play.file_header import scene_for, scene_label
from sandbox.toml.document import Document, read_document
from sandbox.toml.version import check_format
from sandbox.units import parse_value
from sandbox.units.writing import imperial_text

FORMAT = 1

_TABLES = ("params", "start")
_KEYS = ("format", "scene", "preset", "solver", "step", "tolerance", *_TABLES)
_SYNONYMS = {"parameters": "params"}


def save_setup(scene: Playable, setup: Setup, path: Path, *, imperial: bool = False) -> None:
    """Write what differs from the defaults. If that fails, a file that was there stays as it was."""
    setup, usual = (in_imperial if imperial else as_declared)(scene, setup), Solver()
    settings = zip(("solver", "step", "tolerance"), astuple(setup.solver), astuple(usual), strict=True)
    data: dict[str, object] = {"format": FORMAT, "scene": scene_label(scene)}
    data |= {key: value for key, value, default in settings if value != default}
    data |= {"params": setup.params, "start": setup.start}
    with replacing(path) as draft:
        draft.write_bytes(tomli_w.dumps(data).encode(errors="replace"))


def as_declared(scene: Playable, setup: Setup) -> Setup:
    """The set-up with the scene's own names and plain values. One that was typed with a unit keeps it."""

    def table(name: str, given: Mapping[str, Given]) -> dict[str, Given]:
        settings = ((find_setting(scene.schema, name, typed), value) for typed, value in given.items())
        return {
            setting.name: value if isinstance(value, str) else setting.write(setting.read(value))
            for setting, value in settings
        }

    return Setup(table("params", setup.params), table("start", setup.start), setup.solver)


def in_imperial(scene: Playable, setup: Setup) -> Setup:
    """`as_declared`, with each number that has a unit in inches, pounds and degrees."""

    def converted(setting: Parameter, value: Given) -> Given:
        if isinstance(value, str) or not setting.unit:
            return value
        text = imperial_text(value, setting.unit)
        return text if setting.allows(parse_value(text, setting.unit)) else value

    setup, settings = as_declared(scene, setup), scene.schema.settings
    params, start = (
        {name: converted(settings[name], value) for name, value in table.items()}
        for table in (setup.params, setup.start)
    )
    return Setup(params, start, setup.solver)


def load_setup(path: Path, scene: Playable | None = None) -> tuple[Playable, Setup]:
    """The scene is the bundled one that the file names, unless one is given."""
    document = read_document(path)
    data = _by_key(document)
    with document.at("scene"):
        scene = scene_for(data.get("scene"), scene, path)
    with document.at("preset"):
        preset = scene.preset_setup(str(data["preset"])) if "preset" in data else Setup()
    for table in _TABLES:
        with document.at(_header(document, table)):
            scene = scene.exposing(_flattened(data.get(table, {})))
    params, start = (_read_table(document, scene, table) for table in _TABLES)
    solver = Solver(
        METHOD.choices[int(_read_setting(document, data, METHOD) or 0)],
        _read_setting(document, data, STEP) or Solver.step,
        _read_setting(document, data, TOLERANCE),
    )
    return scene, Setup({**preset.params, **params}, {**preset.start, **start}, solver)


def _key(typed: str) -> str:
    return _SYNONYMS.get(plain_name(typed), plain_name(typed))


def _by_key(document: Document) -> dict[str, Any]:
    """The top level. An unknown key is reported after the format, as a newer format may well have some."""
    data: dict[str, Any] = {}
    for typed, value in sorted(document.data.items(), key=lambda item: _key(item[0]) != "format"):
        with document.at(typed):
            if _key(typed) == "format":
                check_format(value, FORMAT)
            try:
                key = find_name("key", _key(typed), _KEYS)
            except InputError as error:
                hint = "" if isinstance(value, dict) else " (a parameter goes under [params])"
                raise InputError(f"{error}{hint}") from None
            if key in data:
                raise InputError(f"[{key}] is given twice: keep only one")
            if isinstance(value, dict) != (key in _TABLES):
                raise InputError(
                    f"write [{key}], with a value on each line below"
                    if key in _TABLES
                    else f"{key} takes one value: write {key} = ... above the first table"
                )
            data[key] = value
    return data


def _read_setting(document: Document, data: Mapping[str, Any], setting: Parameter) -> float | None:
    with document.at(setting.name):
        return setting.read(data[setting.name]) if setting.name in data else None


def _header(document: Document, table: str) -> str:
    return next((typed for typed in document.data if _key(typed) == table), table)


def _flattened(table: Mapping[str, Any]) -> dict[str, Any]:
    """TOML reads a machine's `arm.mass = 2` as a table in a table. This gives the name back its dots."""
    flat: dict[str, Any] = {}
    for typed, value in table.items():
        is_nested = isinstance(value, dict) and value
        flat |= (
            {f"{typed}.{key}": each for key, each in _flattened(value).items()}
            if is_nested
            else {typed: value}
        )
    return flat


def _read_table(document: Document, scene: Playable, table: str) -> dict[str, Given]:
    header = _header(document, table)
    values: dict[str, Given] = {}
    for typed, value in _flattened(document.data.get(header, {})).items():
        with document.at(header, typed):
            setting = _setting(scene, table, typed)
            if setting.name in values:
                raise InputError(f"{setting.name} is given twice: keep only one")
            setting.read(value)
            values[setting.name] = value
    return values


def _setting(scene: Playable, table: str, typed: str) -> Parameter:
    try:
        return find_setting(scene.schema, table, typed)
    except InputError:
        if plain_name(typed) in _KEYS:
            raise InputError(f"{typed} belongs above the first table: move it there") from None
        raise
