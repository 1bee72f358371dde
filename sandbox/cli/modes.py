"""`sandbox modes`: the small motions about an equilibrium."""

import math
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sandbox.cli.console import in_unit, print_json, print_table, printing_aside
from sandbox.cli.options import add_scene_arguments, note_settings, scene_request_from
from sandbox.cli.outputs import add_json

if TYPE_CHECKING:
    from sandbox.core.analysis import Mode, NormalModes
    from sandbox.core.playable import Playable

SUMMARY = "find the nearest equilibrium, its stability and its normal modes"
EXAMPLES = (
    "sandbox modes stick",
    "sandbox modes pendulum --start theta=170deg --json",
    "sandbox modes bead --stable",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add_json(parser)
    add("--stable", action="store_true", help="take the equilibrium that it would settle in, not the nearest")
    add("--at", metavar="S", help="search from the pose at this time, and not from the start")


def execute(arguments: Namespace) -> None:
    from sandbox.study.classroom import state_at

    with printing_aside():
        session = scene_request_from(arguments).session()
        note_settings(session.scene, session.engine.setup_of(session.state), arguments)
        found = session.scene.engine.normal_modes(state_at(session, arguments.at), stable=arguments.stable)
    if arguments.json:
        print_json({"scene": session.scene.name, **_as_json(found)})
    else:
        _print_summary(session.scene, found)


def _as_json(found: "NormalModes") -> dict[str, object]:
    modes = [
        {
            "frequency": each.frequency,
            "growth_rate": each.growth_rate,
            "shape": {name: part.real for name, part in each.shape.items()},
            "shape_imaginary": {name: part.imag for name, part in each.shape.items()},
        }
        for each in found.modes
    ]
    return {
        "frequencies": found.frequencies,
        "growth_rates": found.growth_rates,
        "stability": found.stability,
        "equilibrium": found.equilibrium,
        "modes": modes,
        "eigenvalues": [[each.real, each.imag] for each in found.eigenvalues.tolist()],
        "states": found.states,
        "inputs": found.inputs,
        "A": found.A.tolist(),
        "B": found.B.tolist(),
        "notes": found.notes,
    }


def _print_summary(scene: "Playable", found: "NormalModes") -> None:
    print(f"{scene.title}: the equilibrium is {found.stability}", *found.notes, sep="\n")
    if found.stability == "unstable":
        print("--stable looks for the one that it would settle in.")
    pose = [
        (name, in_unit(found.equilibrium[name], scene.schema.starts[name].unit))
        for name in found.modes[0].shape
    ]
    print_table("Equilibrium", pose)
    print_table("Modes", [(str(n), *_in_words(mode), _shape(mode)) for n, mode in enumerate(found.modes, 1)])


def _in_words(mode: "Mode") -> tuple[str, str]:
    growth = f"{'grows' if mode.growth_rate > 0 else 'decays'} at {abs(mode.growth_rate):.10g} /s"
    if mode.frequency:
        period = f"period {math.tau / mode.frequency:.7g} s"
        return f"{mode.frequency:.10g} rad/s", growth if mode.growth_rate else period
    return (growth, "") if mode.growth_rate else ("0 rad/s", "drifts")


def _shape(mode: "Mode") -> str:
    return ", ".join(f"{name} {part:.4g}" for name, part in mode.shape.items() if abs(part) > 1e-9)
