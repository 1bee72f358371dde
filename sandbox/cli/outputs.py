"""The options that say where a command's output goes: --json, --csv, --plot and --save."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TextIO, TypeAlias, TypeVar

from sandbox.cli.console import printing_aside, standard_output_for_data
from sandbox.errors import InputError
from sandbox.files import replacing
from sandbox.play.catalogue import MACHINE_SUFFIX, PICTURE_SUFFIX
from sandbox.play.scene_request import REPLAY_SUFFIX, SETUP_SUFFIX

Output: TypeAlias = Path | TextIO | None  # a file, standard output, or not wanted
Claimed = TypeVar("Claimed", bound=Output)

_NOT_TABLES = (SETUP_SUFFIX, REPLAY_SUFFIX, MACHINE_SUFFIX, PICTURE_SUFFIX, ".py")


def add_json(parser: ArgumentParser, meaning: str = "print one JSON object and nothing else") -> None:
    parser.add_argument("--json", action="store_true", help=meaning)


def add_csv(parser: ArgumentParser, row: str) -> None:
    def output(typed: str) -> Output:
        return standard_output_for_data() if typed in ("-", "/dev/stdout") else Path(typed)

    meaning = f"write a row for each {row}; - is standard output"
    parser.add_argument("--csv", metavar="FILE", type=output, help=meaning)


def add_plot(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--plot", metavar="FILE.png", type=Path, help=meaning)


def check_outputs(csv: Output, plot: Path | None) -> None:
    """Refuse names for --csv and --plot by which one file would destroy another."""
    if plot and plot.suffix.lower() != PICTURE_SUFFIX:
        raise InputError(f"--plot writes a PNG: give a name that ends in .png, not {plot}")
    if isinstance(csv, Path) and csv.suffix.lower() in _NOT_TABLES:
        raise InputError(f"--csv writes a table: give a name that ends in .csv, not {csv}")


def check_save(path: Path | None) -> None:
    if path and path.suffix.lower() != SETUP_SUFFIX:
        raise InputError(f"--save writes a set-up: give a name that ends in {SETUP_SUFFIX}, not {path}")


@contextmanager
def claimed(output: Claimed) -> Iterator[Claimed | Path]:
    """A draft to write in a file's place. Claim it before long work, so that a wrong folder shows at once."""
    if isinstance(output, Path):
        with replacing(output) as draft:
            yield draft
    else:
        yield output


def summary_aside(csv: Output) -> AbstractContextManager[object]:
    """If the table goes to standard output, all else that the block prints goes to stderr."""
    return nullcontext() if csv is None or isinstance(csv, Path) else printing_aside()


def print_written(*outputs: Output) -> None:
    if files := [str(each) for each in outputs if isinstance(each, Path)]:
        print(f"\nWrote {' and '.join(files)}")
