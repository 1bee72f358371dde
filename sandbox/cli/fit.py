"""`sandbox fit`: the parameters with which a scene best follows measured data."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.console import in_unit, print_json, print_table, printing_aside
from sandbox.cli.options import add_scene_arguments, note_settings, scene_request_from
from sandbox.cli.outputs import add_json, add_plot, check_outputs, claimed
from sandbox.cli.ranges import each_once
from sandbox.units.display import with_error

if TYPE_CHECKING:
    from sandbox.core.playable import Playable
    from sandbox.study.fitting import Fit

SUMMARY = "fit parameters to measured data, with error bars"
EXAMPLES = (
    "sandbox fit pendulum swing.csv --vary length --vary damping",
    "sandbox fit pendulum tracker.txt --vary length --match theta=angle:deg --plot fit.png",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="a CSV file, with a column of times")
    add(
        "--vary",
        metavar="NAME",
        action="append",
        required=True,
        help="a value to fit; --set gives its first guess",
    )
    add(
        "--match",
        metavar="NAME=COLUMN[:UNIT]",
        action="append",
        default=[],
        help="the column that holds a quantity, or t (default: by the headings)",
    )
    add_json(parser)
    add_plot(parser, "draw the data and the fit")


def execute(arguments: Namespace) -> None:
    from sandbox.play.plain_data import plain
    from sandbox.study.data_file import read_data
    from sandbox.study.fitting import fit_of
    from sandbox.study.measured import matched

    check_outputs(None, arguments.plot)
    names = [name.strip() for each in arguments.vary for name in each.split(",")]
    columns = read_data(arguments.data)
    with printing_aside(), claimed(arguments.plot) as draft:
        scene, setup = scene_request_from(arguments).load(names)
        note_settings(scene, setup, arguments)
        data = matched(scene.schema, columns, each_once("--match", arguments.match))
        found = fit_of(scene, setup, data, names)
        if draft:
            _draw(draft, scene, found)
    if arguments.json:
        errors = plain(found.errors)  # an infinite one is null
        summary = {"scene": scene.name, "values": found.values, "errors": errors, "points": len(found.t)}
        print_json(summary | {"rms": found.rms, "notes": found.notes, "warnings": found.warnings})
    else:
        _print_summary(scene, found)


def _print_summary(scene: "Playable", found: "Fit") -> None:
    from sandbox.study.measured import measurable

    settings, quantities = scene.schema.settings, measurable(scene.schema)
    print(f"{scene.title}, fitted to {len(found.t):,} rows", *found.notes, sep="\n")
    rows = [
        (name, with_error(value, found.errors[name], settings[name].unit))
        for name, value in found.values.items()
    ]
    print_table("Values, with one standard error", rows)
    misses = [(name, in_unit(rms, quantities[name].unit, digits=2)) for name, rms in found.rms.items()]
    print_table("Root mean square miss", misses)
    print_table("Warnings", [(warning,) for warning in found.warnings])


def _draw(path: Path, scene: "Playable", found: "Fit") -> None:
    from sandbox.graphics import theme
    from sandbox.graphics.plots import Axis, LineChart, Series
    from sandbox.media.still import write_png
    from sandbox.study.measured import measurable
    from sandbox.view.reports.chart_page import draw_chart_page

    settings = scene.schema.settings
    quantities = [measurable(scene.schema)[name] for name in found.measured]
    series = [
        curve
        for each, color in zip(quantities, theme.SERIES, strict=False)
        for curve in (
            Series(f"{each.label}, fitted", found.t, found.fitted[each.name], color),
            Series("measured", found.t, found.measured[each.name], theme.TEXT, dots=True),
        )
    ]
    note = ",  ".join(
        f"{name} {with_error(value, found.errors[name], settings[name].unit)}"
        for name, value in found.values.items()
    )
    chart = LineChart(
        series, Axis("Time", "s"), Axis("", ", ".join(dict.fromkeys(each.unit for each in quantities)))
    )
    write_png(path, draw_chart_page(scene.title, " ".join(found.warnings[:1]) or note, chart).pixels)
