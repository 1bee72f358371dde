"""The options that `sweep`, `optimize` and `section` share."""

from argparse import ArgumentParser
from collections.abc import Sequence

from sandbox.cli.options import add_imperial, add_scene_arguments, add_until, assignments
from sandbox.errors import InputError

GRID = "LO:HI:N"


def add_study_arguments(parser: ArgumentParser, form: str, meaning: str) -> None:
    add_scene_arguments(parser)
    parser.add_argument("--vary", metavar=f"NAME={form}", action="append", required=True, help=meaning)
    add_until(parser)
    add_imperial(parser)


def ranges(given: Sequence[str], form: str) -> dict[str, list[str]]:
    """The parts of each --vary, whose value has the `form` LO:HI or LO:HI:N."""
    found = {}
    for name, value in each_once("--vary", given).items():
        found[name] = [part.strip() for part in value.split(":")]
        if len(found[name]) != len(form.split(":")) or not all(found[name]):
            raise InputError(f"--vary takes NAME={form}, not {f'{name}={value}'[:80]!r}")
    return found


def grid_of(given: Sequence[str]) -> dict[str, tuple[str, str, int]]:
    """The lowest value, the highest and the number of values of each --vary."""
    return {name: (low, high, _count(name, n)) for name, (low, high, n) in ranges(given, GRID).items()}


def _count(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"the N of {name[:80]}={GRID} must be a whole number, not {text[:80]!r}") from None


def each_once(option: str, given: Sequence[str]) -> dict[str, str]:
    """The NAME=VALUE arguments of an option for which a second value could only be a slip."""
    values: dict[str, str] = {}
    for each in given:
        [(name, value)] = assignments(option, [each]).items()
        if name in values:
            raise InputError(f"{option} has {name[:80]} twice: give it once")
        values[name] = value
    return values
