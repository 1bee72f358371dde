"""`sandbox sweep`: a grid of designs, as a summary, CSV or a picture."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sandbox.cli.console import in_unit, print_table
from sandbox.cli.options import note_settings, scene_request_from
from sandbox.cli.outputs import add_csv, add_plot, check_outputs, claimed, print_written, summary_aside
from sandbox.cli.progress import progress_bar
from sandbox.cli.ranges import GRID, add_study_arguments, grid_of
from sandbox.errors import InputError

if TYPE_CHECKING:
    from sandbox.core.schema import Quantity
    from sandbox.study.sweep import Sweep

SUMMARY = "run a grid of designs on all cores"
EXAMPLES = (
    "sandbox sweep trebuchet --vary sling_length=1:3:200 --vary weight_mass=20:200:200 --plot map.png",
    "sandbox sweep pendulum --vary theta=5deg:170deg:34 --result peak_tension --csv swings.csv",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_study_arguments(parser, GRID, "N values of a parameter or a starting value; may be repeated")
    parser.add_argument(
        "--result", metavar="R", help="what to plot and summarise (default: the first result)"
    )
    add_csv(parser, "design")
    add_plot(parser, "draw a curve, or a map of two names")


def execute(arguments: Namespace) -> None:
    with summary_aside(arguments.csv):
        _sweep(arguments)


def _sweep(arguments: Namespace) -> None:
    csv, plot = arguments.csv, arguments.plot
    grid = grid_of(arguments.vary)
    check_outputs(csv, plot)
    if plot and len(grid) > 2:
        raise InputError(f"--plot shows one or two varied names, not {len(grid)}: vary fewer, or use --csv")

    from sandbox.study.outcomes import figures, find_figure
    from sandbox.study.plan import refuse_unasked
    from sandbox.study.sweep import Sweep
    from sandbox.study.table import save_csv

    if plot:
        from sandbox.media.still import write_png
        from sandbox.view.reports.sweep_plot import draw_sweep_plot

    scene, setup = scene_request_from(arguments).load(grid)
    note_settings(scene, setup, arguments)
    sweep = Sweep(scene, setup, grid, arguments.until)
    wanted = next(iter(figures(scene.schema))) if arguments.result is None else arguments.result
    figure = find_figure(scene.schema, wanted)
    refuse_unasked(scene, setup, [figure.name])
    with claimed(csv) as table, claimed(plot) as picture:
        with progress_bar(f"Sweeping {scene.name}") as report:
            sweep.fill(report)
        if table:
            save_csv(table, sweep.columns(figure))
        if picture:
            write_png(picture, draw_sweep_plot(sweep, figure, arguments.imperial).pixels)
    _print_summary(sweep, figure, arguments.imperial)
    print_written(csv, plot)


def _print_summary(sweep: "Sweep", figure: "Quantity", imperial: bool) -> None:
    import numpy as np

    batch = sweep.batch()
    print(
        f"{sweep.scene.title}: {sweep.size:,} designs, "
        f"of which {batch.warned.sum():,} have a warning and {batch.failed.sum():,} failed"
    )
    values = np.where(batch.warned, np.nan, batch[figure.name])
    if np.isnan(values).all():
        print(f"\nNo design without a warning has a {figure.name}.")
    else:
        for word, index in (("Highest", np.nanargmax(values)), ("Lowest", np.nanargmin(values))):
            design = {name: varied.item(index) for name, varied in batch.varied.items()}
            rows = [
                (each.name, in_unit(design[each.name], each.unit, imperial)) for each in sweep.varied_settings
            ]
            amount = in_unit(values.item(index), figure.unit, imperial)
            print_table(f"{word} {figure.name} without a warning: {amount}", rows)
    print_table("Warnings and failures", [(name, f"{count:,}") for name, count in batch.troubles().items()])
    if cause := sweep.first_failure():
        print(f"\nThe first failure: {cause}")
