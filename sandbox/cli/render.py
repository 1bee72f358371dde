"""`sandbox render`: a video or a picture, with no window."""

import re
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from pathlib import Path

from sandbox.app.recording.export_spec import LONGEST, USUAL_SIZE, ExportSpec, suffix_of, usual_frame_rate
from sandbox.cli.options import add_scene_arguments, add_until, note_settings, scene_request_from
from sandbox.cli.progress import progress_bar
from sandbox.errors import InputError
from sandbox.media.limits import Size

SUMMARY = "make an MP4, WebM, GIF or PNG, with no display"
EXAMPLES = (
    "sandbox render trebuchet -o shot.mp4 --speed 1/4",
    "sandbox render saved.replay -o upright.webm --size 1080x1920 --clean",
    "sandbox render pendulum -o swing.gif --until 4 --size 640x360",
    "sandbox render jack -o poster.png --until 2.5 --size 3840x2160",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=".mp4, .webm, .gif or .png")
    add_until(parser)
    add("--size", metavar="WxH", help="in pixels (default: {}x{})".format(*USUAL_SIZE))
    add("--fps", metavar="N", help="frames a second (default: 60, and 25 for a GIF)")
    add("--speed", metavar="X", default="1", help="below 1 is slow motion (default: 1)")
    add("--clean", action="store_true", help="hide the panels")
    add("--bare", action="store_true", help="hide the panels, the title and the counters")
    add("--slow-motion", action="store_true", help="slow down where the scene does in play")


def execute(arguments: Namespace) -> None:
    path: Path = arguments.output
    spec = _spec_from(arguments)

    from sandbox.app.recording.offline import OfflineRenderer
    from sandbox.core.parameters import TICK
    from sandbox.study.playing import fire_at_once, last_tick, play_through, read_until

    until = read_until(arguments.until, LONGEST)
    session = scene_request_from(arguments).session()
    note_settings(session.scene, session.setup, arguments)
    first = session.tick
    last = last_tick(session, until) or first + sum(1 for _ in play_through(session.copy(), None))
    fire_at_once(session)
    with progress_bar(f"Rendering {session.scene.name}") as report:
        renderer = OfflineRenderer(session, spec)
        renderer.shoot(last, path, report)
    extent = f"t = {last * TICK:g} s" if spec.is_still else f"{renderer.length:.2f} s"
    print(f"Wrote {path} ({extent})")


def _spec_from(arguments: Namespace) -> ExportSpec:
    suffix = suffix_of(arguments.output)
    return ExportSpec(
        suffix,
        USUAL_SIZE if arguments.size is None else _size(arguments.size),
        usual_frame_rate(suffix) if arguments.fps is None else _number("--fps", arguments.fps),
        _number("--speed", arguments.speed),
        is_clean=arguments.clean or arguments.bare,
        is_bare=arguments.bare,
        is_paced=arguments.slow_motion,
    )


def _size(typed: str) -> Size:
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", typed)
    if not sides:
        raise InputError(f"--size takes a width and a height in pixels, as in 1920x1080, not {typed[:80]!r}")
    return int(sides[1]), int(sides[2])


def _number(option: str, typed: str) -> float:
    try:
        return float(Fraction(typed)) if "/" in typed else float(typed.rstrip("x×"))
    except (ValueError, ArithmeticError):
        raise InputError(f"{option} takes a number or a fraction, not {typed[:80]!r}") from None
