"""`sandbox list`: the scenes, or all that one of them offers."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sandbox.cli.console import in_unit, print_json, print_table, printing_aside
from sandbox.cli.options import add_scene_arguments, optional_scene_request_from
from sandbox.cli.outputs import add_json
from sandbox.play.catalogue import bundled_names, load_scene

if TYPE_CHECKING:
    from sandbox.core.parameters import Parameter, Setup
    from sandbox.core.playable import Playable

SUMMARY = "list the scenes, or one scene's parameters, presets, results and challenges"
EXAMPLES = ("sandbox list trebuchet", "sandbox list", "sandbox list my.py --json")


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser, optional=True)
    add_json(parser)


def execute(arguments: Namespace) -> None:
    scene_request = optional_scene_request_from(arguments)
    with printing_aside():
        found = _describe(*scene_request.load()) if scene_request else _catalogue()
    if arguments.json:
        print_json(found)
    elif scene_request:
        _print_scene(found)
    else:
        print("Least Action. `sandbox SCENE` plays a scene, and `sandbox list SCENE` describes it.")
        print_table("Scenes", [tuple(scene.values()) for scene in found["scenes"]])


def _catalogue() -> dict[str, Any]:
    scenes = map(load_scene, bundled_names())
    return {"scenes": [{"name": each.name, "title": each.title, "tagline": each.tagline} for each in scenes]}


def _describe(scene: "Playable", setup: "Setup") -> dict[str, Any]:
    from sandbox.core.parameters import Setup

    usual, asked = scene.starting_values(Setup()), scene.starting_values(setup)
    params, start = (
        {name: _describe_setting(each, usual[name], asked[name]) for name, each in group.items()}
        for group in (scene.schema.parameters, scene.schema.starts)
    )
    return {
        "scene": scene.name,
        "title": scene.title,
        "about": scene.about,
        "params": params,
        "start": start,
        "presets": {name: {"label": each.label, "note": each.note} for name, each in scene.presets.items()},
        "results": {
            name: {"label": each.label, "unit": each.unit} for name, each in scene.schema.results.items()
        },
        "challenges": {
            name: {"title": each.title, "goal": each.goal} for name, each in scene.challenges.items()
        },
    }


def _describe_setting(setting: "Parameter", default: float, value: float) -> dict[str, Any]:
    from sandbox.play.plain_data import plain

    label = {"label": setting.label} if setting.label else {}
    if setting.is_discrete:
        choices = setting.choices or (False, True)
        return label | {"default": setting.write(default), "value": setting.write(value), "choices": choices}
    numbers = {"default": default, "value": value, "valid": setting.valid, "slider": setting.slider}
    return {**label, "unit": setting.unit, **plain(numbers), "follows_formula": setting.follows_formula}


def _print_scene(found: Mapping[str, Any]) -> None:
    print(found["title"])
    if found["about"]:
        print(textwrap.fill(found["about"], 100))
    params, start = found["params"].items(), found["start"].items()
    print_table(
        "Parameters (--set)", [(name, _value(each), _allowed(each), each["label"]) for name, each in params]
    )
    print_table("Starting values (--start)", [(name, _value(each)) for name, each in start])
    for key, title in (
        ("presets", "Presets (--preset)"),
        ("results", "Results"),
        ("challenges", "Challenges"),
    ):
        print_table(title, [(name, *each.values()) for name, each in found[key].items()])
    if any(each.get("follows_formula") for _, each in (*params, *start)):
        print("\n* follows other values until it is set")


def _value(setting: Mapping[str, Any]) -> str:
    if "choices" in setting:
        return _word(setting["value"])
    return in_unit(setting["value"], setting["unit"]) + (" *" if setting["follows_formula"] else "")


def _allowed(setting: Mapping[str, Any]) -> str:
    if "choices" in setting:
        return ", ".join(map(_word, setting["choices"]))
    return " to ".join("any" if end is None else f"{end:g}" for end in setting["valid"])


def _word(choice: str | bool) -> str:
    return choice if isinstance(choice, str) else str(choice).lower()
