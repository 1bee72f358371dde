"""`sandbox play`: the window."""

from argparse import ArgumentParser, Namespace

from sandbox.cli.options import add_scene_arguments, optional_opening_from

SUMMARY = "open the window; with no SCENE, the gallery"
EXAMPLES = (
    "sandbox jack",
    'sandbox trebuchet --set weight_mass="150 lb"',
    "sandbox my.py --open saved.replay",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser, optional=True)


def execute(arguments: Namespace) -> None:
    opening = optional_opening_from(arguments)
    from sandbox.app.display import open_window

    window = open_window()
    from sandbox.app.window import play

    play(window, opening)
