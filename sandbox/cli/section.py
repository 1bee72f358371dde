"""`sandbox section`: a Poincaré section or a bifurcation diagram, as CSV or a picture."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.console import complain
from sandbox.cli.options import add_scene_arguments, note_settings, scene_request_from
from sandbox.cli.outputs import add_csv, add_plot, check_outputs, claimed, print_written, summary_aside
from sandbox.cli.ranges import GRID, grid_of
from sandbox.errors import InputError, find_name

if TYPE_CHECKING:
    from sandbox.core.parameters import Parameter
    from sandbox.core.playable import Playable
    from sandbox.core.schema import Quantity
    from sandbox.study.sections import Section

SUMMARY = "take a Poincaré section or, with --vary, a bifurcation diagram"
EXAMPLES = (
    "sandbox section driven_pendulum --set gamma=1.2 --since 20 --until 2000 --plot section.png",
    "sandbox section driven_pendulum --vary gamma=1.06:1.087:400 --since 150 --plot doublings.png",
    "sandbox section double_pendulum --on theta1=0 --csv points.csv",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--on", metavar="WHEN", help="drive, a period, an event, or NAME=LEVEL for a rise through that level")
    add("--vary", metavar=f"NAME={GRID}", help="N values of a parameter or a starting value")
    add("--since", metavar="S", default=0, help="leave out the points before this time")
    add("--until", metavar="S", default=200, help="when each run stops (default: 200 s)")
    add("--across", metavar="NAME", help="what the picture has across it (default: a coordinate)")
    add("--up", metavar="NAME", help="and up it (default: that coordinate's rate)")
    add_csv(parser, "point")
    add_plot(parser, "draw the points")


def execute(arguments: Namespace) -> None:
    with summary_aside(arguments.csv):
        _section(arguments)


def _section(arguments: Namespace) -> None:
    csv, plot = arguments.csv, arguments.plot
    grid = grid_of([arguments.vary] if arguments.vary else [])
    check_outputs(csv, plot)
    if grid and arguments.across:
        raise InputError("with --vary, what is varied runs across: leave out --across")

    from sandbox.study.sections import section_of
    from sandbox.study.sweep import Sweep
    from sandbox.study.table import save_csv

    scene, setup = scene_request_from(arguments).load(grid)
    note_settings(scene, setup, arguments)
    known = scene.schema.quantities
    axes = [each and known[find_name("quantity", each, known)] for each in (arguments.across, arguments.up)]
    sweep = Sweep(scene, setup, grid) if grid else None
    with claimed(csv) as table, claimed(plot) as picture:
        varied = sweep.axes if sweep else {}
        found = section_of(scene, setup, varied, arguments.on, arguments.since, arguments.until)
        summary = f"{len(found['t']):,} points, {found.on}"
        if table:
            save_csv(table, found.arrays)
        if picture:
            _draw(picture, scene, found, axes, sweep.varied_settings[0] if sweep else None, summary)
    print(f"{scene.title}: {summary}")
    for warning in found.warnings:
        complain(warning)
    print_written(csv, plot)
    if not (csv or plot):
        print("Give --csv or --plot to keep them.")


def _draw(
    path: Path,
    scene: "Playable",
    found: "Section",
    axes: "list[Quantity | None]",
    varied: "Parameter | None",
    note: str,
) -> None:
    from sandbox.core.schema import Quantity
    from sandbox.media.still import write_png
    from sandbox.view.reports.chart_page import draw_chart_page
    from sandbox.view.reports.section_chart import section_chart, usual_axes

    usual_x, usual_y = usual_axes(scene.schema, found.trigger)
    x, y = axes[0] or usual_x, axes[1] or usual_y
    if varied:
        x = Quantity([*found.arrays][-1], varied.unit, varied.label)
    chart = section_chart(x, found[x.name], y, found[y.name], is_varied=bool(varied))
    write_png(path, draw_chart_page(scene.title, note, chart).pixels)
