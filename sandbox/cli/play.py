"""`sandbox play`: the window."""

from argparse import ArgumentParser, Namespace

from sandbox.cli.options import add_scene_arguments, optional_scene_request_from

SUMMARY = "open the window; with no SCENE, the gallery"
EXAMPLES = (
    "sandbox jack",
    'sandbox trebuchet --set weight_mass="150 lb"',
    "sandbox my.py --open saved.replay",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser, optional=True)


def execute(arguments: Namespace) -> None:
    scene_request = optional_scene_request_from(arguments)
    from sandbox.app.platform.display import open_window

    window = open_window()
    from sandbox.app.platform.window import play

    play(window, scene_request)
