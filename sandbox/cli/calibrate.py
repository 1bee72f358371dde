"""`sandbox calibrate`: make a design's prediction follow what was measured on the real thing."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import astuple, replace
from pathlib import Path

from sandbox.cli.console import in_unit, print_table
from sandbox.cli.options import (
    add_imperial,
    add_scene_arguments,
    assignments,
    note_settings,
    scene_request_from,
)
from sandbox.cli.outputs import check_save
from sandbox.errors import InputError

SUMMARY = "make a design's prediction follow measured throws"
EXAMPLES = (
    "sandbox calibrate design.toml --throw 352ft --throw 340ft --throw 361ft --save measured.toml",
    'sandbox calibrate design.toml --throw 352ft --throw "281ft, weight_mass=120lb" --imperial',
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument(
        "--throw",
        metavar="RANGE[,NAME=VALUE...]",
        action="append",
        required=True,
        help="a measured range, and whatever differed from the design in that throw; may be repeated",
    )
    parser.add_argument("--save", metavar="FILE", type=Path, help="write the calibrated design (.toml)")
    add_imperial(parser, "print and save in feet, inches and pounds")


def execute(arguments: Namespace) -> None:
    from sandbox.play.setup_file import save_setup
    from sandbox.study.run import Run, run

    check_save(arguments.save)
    scene, setup = scene_request_from(arguments).load()
    note_settings(scene, setup, arguments)
    if scene.calibration is None:
        raise InputError(f"the scene {scene.name} cannot be calibrated")
    figure = next(iter(scene.schema.results.values()))

    def shown(value: float | None, unit: str = figure.unit) -> str:
        return in_unit(value, unit, arguments.imperial, digits=4)

    def thrown(changes: dict[str, str]) -> Run:
        method, step, tolerance = astuple(setup.solver)
        params = {**setup.params, **changes}
        return run(scene, params=params, start=setup.start, solver=method, step=step, tolerance=tolerance)

    rows = [("measured", "model", "with")]
    warnings: dict[str, str] = {}
    for typed in arguments.throw:
        amount, *changes = re.split(r",\s*(?=[^\W\d]\w*\s*=)", typed)
        measured = figure.read(amount)
        model = thrown(assignments("--throw", changes))
        warnings |= model.warnings
        try:
            setup = replace(setup, params={**setup.params, **scene.calibration(model, measured)})
        except InputError as error:
            raise InputError(f"--throw {typed[:80]}: {error}") from None
        rows.append((shown(measured), shown(model.results[figure.name]), ", ".join(changes)))

    design = thrown({})
    results = design.results
    names = [name for name in results if name == figure.name or name.startswith("calibrated_")]
    if arguments.save:
        save_setup(scene, setup, arguments.save, imperial=arguments.imperial)
    print(f"{scene.title}, calibrated")
    print_table("Throws", rows)
    print_table("Results", [(name, shown(results[name], scene.schema.results[name].unit)) for name in names])
    print_table("Warnings", list((warnings | design.warnings).items()))
    print(f"\nWrote {arguments.save}" if arguments.save else "\nNothing was saved: add --save FILE.toml")
