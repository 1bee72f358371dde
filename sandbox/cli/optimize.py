"""`sandbox optimize`: the best design within bounds and limits."""

import functools
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.console import in_unit, print_table, printing_aside
from sandbox.cli.options import note_settings, scene_request_from
from sandbox.cli.outputs import add_json, check_save, claimed, print_written
from sandbox.cli.progress import progress_bar
from sandbox.cli.ranges import add_study_arguments, each_once, ranges
from sandbox.errors import InputError
from sandbox.units.writing import imperial_text

if TYPE_CHECKING:
    from sandbox.core.playable import Playable
    from sandbox.study.optimize import Optimum

SUMMARY = "find the best design that has no warning"
EXAMPLES = (
    "sandbox optimize trebuchet --vary sling_length=1:3 --vary release_angle=20deg:60deg --maximize range",
    "sandbox optimize trebuchet --vary weight_mass=10:90 --target range=150ft --limit peak_axle_load=3kN",
    'sandbox optimize trebuchet --vary weight_length=0:1 --maximize range --limit "weight_clearance>=4in"',
)

_FORM = "LO:HI"


def add_arguments(parser: ArgumentParser) -> None:
    add_study_arguments(parser, _FORM, "the bounds of a parameter or a starting value; may be repeated")
    goal = parser.add_mutually_exclusive_group(required=True).add_argument
    goal("--maximize", metavar="R", action="append", default=[], help="the result to make highest")
    goal("--minimize", metavar="R", action="append", default=[], help="the result to make lowest")
    goal(
        "--target", metavar="R=VALUE", action="append", default=[], help="the value that a result should have"
    )
    add = parser.add_argument
    add(
        "--limit",
        metavar="R<=MAX",
        action="append",
        default=[],
        help='a limit on a result, as "R<=MAX", "R>=MIN" or R=MAX; may be repeated',
    )
    add("--seed", metavar="N", type=int, default=0, help="another seed makes another search (default: 0)")
    add("--generations", metavar="N", type=int, help="the most generations to breed")
    add_json(parser, "print what `run --json` would for the best design")
    add("--save", metavar="FILE", type=Path, help="write the best design as a set-up (.toml)")


def execute(arguments: Namespace) -> None:
    from sandbox.cli.report import EventLog, print_outcome_json
    from sandbox.play.session import Session
    from sandbox.study.playing import outcome_of, play_through, read_until

    with printing_aside():
        scene, best = _search(arguments)
    if not arguments.json:
        _print_summary(scene, best, arguments.imperial)
        print_written(arguments.save)
        return
    with EventLog() as log:
        with printing_aside():
            session = Session(scene, best.setup)
            for events in play_through(session, read_until(arguments.until)):
                log.add(events)
        print_outcome_json(outcome_of(session), log)


def _search(arguments: Namespace) -> "tuple[Playable, Optimum]":
    from sandbox.play.setup_file import in_imperial, save_setup
    from sandbox.study.goal import Goal
    from sandbox.study.optimize import Optimizer
    from sandbox.study.search import GENERATIONS

    bounds = {name: (low, high) for name, (low, high) in ranges(arguments.vary, _FORM).items()}
    if len(arguments.maximize + arguments.minimize + arguments.target) > 1:
        raise InputError("there can be only one goal: hold other results down with --limit")
    check_save(arguments.save)
    at_most, at_least = _limits(arguments.limit)
    scene, setup = scene_request_from(arguments).load(bounds)
    note_settings(scene, setup, arguments)
    if arguments.imperial and arguments.save:  # so that what is confirmed is what the file will hold
        setup = in_imperial(scene, setup)
    goal = Goal(
        scene.schema,
        maximize=next(iter(arguments.maximize), None),
        minimize=next(iter(arguments.minimize), None),
        target=each_once("--target", arguments.target),
        limits=at_most,
        at_least=at_least,
    )
    generations = GENERATIONS if arguments.generations is None else arguments.generations
    optimizer = Optimizer(
        scene,
        setup,
        bounds,
        goal,
        arguments.until,
        seed=arguments.seed,
        generations=generations,
        imperial=arguments.imperial,
    )
    with claimed(arguments.save) as draft:
        with progress_bar(f"Optimising {scene.name}") as report:
            best = optimizer.run(report)
        if draft:
            save_setup(scene, best.setup, draft, imperial=arguments.imperial)
    return scene, best


def _limits(given: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The upper limits and the lower ones, by the result's name."""
    upper: list[str] = []
    lower: list[str] = []
    for each in given:
        parts = re.fullmatch(r"([^<>=≤≥]+)(<=?|>=?|[=≤≥])\s*([^<>=\s][^<>=]*)", each)
        if not parts:
            raise InputError(
                f'--limit takes "NAME<=MAX" or "NAME>=MIN", in quotes so that the shell leaves it whole, '
                f"not {each[:80]!r}"
            )
        (lower if parts[2][0] in ">≥" else upper).append(f"{parts[1]}={parts[3]}")
    return each_once("--limit", upper), each_once("--limit", lower)


def _print_summary(scene: "Playable", best: "Optimum", imperial: bool) -> None:
    """The design has all its digits, as one that is rounded could be just over a limit."""
    figure, settings = best.figure, scene.schema.settings
    shown = functools.partial(in_unit, imperial=imperial)
    print(f"{scene.title}: {figure.name} = {shown(best.value, figure.unit)}, after {best.tried:,} designs")
    whole = imperial_text if imperial else functools.partial(in_unit, digits=15)
    print_table("Design", [(name, whole(value, settings[name].unit)) for name, value in best.design.items()])
    results = best.results.items()
    print_table("Results", [(name, shown(value, scene.schema.results[name].unit)) for name, value in results])
