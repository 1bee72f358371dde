"""`sandbox sheet`: one printable page to build a design from."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sandbox.cli.console import print_table
from sandbox.cli.options import add_imperial, add_scene_arguments, note_settings, scene_request_from
from sandbox.errors import InputError
from sandbox.files import replacing

SUMMARY = "write a build sheet: one page of dimensions, loads and dangers"
EXAMPLES = (
    "sandbox sheet design.toml -o sheet.pdf --imperial",
    "sandbox sheet trebuchet --preset backyard --set arm_depth=140mm -o backyard.pdf",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument("-o", "--output", metavar="FILE.pdf", type=Path, required=True, help="where it goes")
    add_imperial(parser, "inches and pounds on Letter paper, and not millimetres on A4")


def execute(arguments: Namespace) -> None:
    path: Path = arguments.output
    if path.suffix.lower() != ".pdf":
        raise InputError(f"a sheet is a PDF: give a name that ends in .pdf, not {path}")

    from sandbox.view.sheet import write_sheet

    scene, setup = scene_request_from(arguments).load()
    note_settings(scene, setup, arguments)
    name = arguments.preset or Path(arguments.open or arguments.scene).stem
    with replacing(path) as draft:
        tables = write_sheet(scene, setup, draft, name, arguments.imperial)
    print(f"Wrote {path}")
    for title, rows in tables.items():
        print_table(title, rows)
