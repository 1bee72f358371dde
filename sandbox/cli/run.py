"""`sandbox run`: one run with no window, as a summary, JSON, CSV or a plot."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.console import printing_aside
from sandbox.cli.options import (
    add_imperial,
    add_scene_arguments,
    add_until,
    note_settings,
    scene_request_from,
)
from sandbox.cli.outputs import (
    Output,
    add_csv,
    add_json,
    add_plot,
    check_outputs,
    claimed,
    print_written,
    summary_aside,
)
from sandbox.cli.progress import progress_bar
from sandbox.errors import InputError

if TYPE_CHECKING:
    from sandbox.cli.report import EventLog
    from sandbox.core.events import Event
    from sandbox.play.session import Session

SUMMARY = "run a scene with no window, and report how it ends"
EXAMPLES = (
    'sandbox run trebuchet --set sling_length="6 ft 10 in"',
    "sandbox run jack --until 5 --json",
    "sandbox run pendulum --start theta=120deg --csv swing.csv --plot swing.png",
    "sandbox run stick --solver rk4 --step 0.01",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    add_until(parser)
    add_json(parser)
    add_csv(parser, "tick")
    add_plot(parser, "draw the motion and the energy")
    add_imperial(parser)


def execute(arguments: Namespace) -> None:
    from sandbox.cli.report import EventLog, print_outcome_json, print_summary
    from sandbox.study.playing import MAX_KEPT_SECONDS, MAX_SECONDS, outcome_of, read_until

    check_outputs(arguments.csv, arguments.plot)
    if arguments.json and arguments.csv and not isinstance(arguments.csv, Path):
        raise InputError("--json and --csv - would both use standard output: give --csv a file")
    until = read_until(arguments.until, MAX_KEPT_SECONDS if arguments.plot else MAX_SECONDS)
    with summary_aside(arguments.csv), EventLog() as log:
        with printing_aside():
            session = scene_request_from(arguments).session()
            note_settings(session.scene, session.engine.setup_of(session.state), arguments)
            _follow(session, until, log, arguments.csv, arguments.plot, arguments.imperial)
        if arguments.json:
            print_outcome_json(outcome_of(session), log)
            return
        print_summary(session.scene, outcome_of(session), log, arguments.imperial)
        print_written(arguments.csv, arguments.plot)


def _follow(
    session: "Session", until: int | None, log: "EventLog", csv: Output, plot: Path | None, imperial: bool
) -> None:
    """Play the run through, and write its table and its plot."""
    from sandbox.study.playing import last_tick, stretches
    from sandbox.study.run_table import column_names, joined
    from sandbox.study.table import writing_csv

    if plot:
        from sandbox.media.still import write_png
        from sandbox.view.reports.run_plot import draw_run_plot

    first, last = session.tick, last_tick(session, until)
    parts = []
    events: list[Event] = []
    with ExitStack() as stack:
        draft = stack.enter_context(claimed(plot))
        add_rows = stack.enter_context(writing_csv(csv, column_names(session.scene))) if csv else None
        report = stack.enter_context(progress_bar(f"Running {session.scene.name}"))
        for columns, happened in stretches(session, until):
            log.add(happened)
            if add_rows:
                add_rows(columns)
            if draft:
                parts.append(columns)
                events += happened
            report(session.tick - first, last and last - first)
        if draft:
            write_png(draft, draw_run_plot(session.scene, joined(parts), events, imperial).pixels)
