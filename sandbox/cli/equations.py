"""`sandbox equations`: the equations of motion, the momenta and what is conserved."""

from argparse import ArgumentParser, Namespace

from sandbox.cli.console import printing_aside
from sandbox.cli.options import add_scene_arguments, note_settings, scene_request_from

SUMMARY = "print a scene's equations of motion, its momenta and what it conserves"
EXAMPLES = (
    "sandbox equations pendulum --set damping=0",
    "sandbox equations stick --latex",
    "sandbox equations trebuchet --at 3",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument("--latex", action="store_true", help="print LaTeX, and not SymPy's plain syntax")
    parser.add_argument("--at", metavar="S", help="take the phase and the contacts as they are at this time")


def execute(arguments: Namespace) -> None:
    from sandbox.study.classroom import state_at

    with printing_aside():
        session = scene_request_from(arguments).session()
        note_settings(session.scene, session.engine.setup_of(session.state), arguments)
        found = session.scene.engine.equations_of_motion(state_at(session, arguments.at))
    print(found.latex if arguments.latex else f"{session.scene.title}\n{found.text}")
