"""Measurements as dated files. Each function takes its copy at once, and returns the writing as a job."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from sandbox.app.recording.jobs import Job, save_new
from sandbox.core.playable import Playable
from sandbox.files import dated_file, user_folder
from sandbox.graphics import theme
from sandbox.graphics.plots import LineChart
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.media.still import write_png
from sandbox.play.session import Session
from sandbox.study.run_table import save_timeline_csv
from sandbox.view.reports.run_plot import draw_timeline_plot
from sandbox.view.sheet import write_sheet


def saving_table(session: Session) -> Job:
    """Every tick that the timeline holds, in SI."""
    scene, timeline = session.scene, session.timeline.copy()
    return _dated("saves", scene.name, ".csv", lambda path: save_timeline_csv(scene, timeline, path))


def saving_plots(session: Session, imperial: bool) -> Job:
    """A picture of every quantity over the whole timeline."""
    scene, timeline = session.scene, session.timeline.copy()
    return _picture(f"{scene.name}-plots", lambda: draw_timeline_plot(scene, timeline, imperial))


def saving_sheet(session: Session, imperial: bool) -> Job:
    """The build sheet of the design on the sliders."""
    scene, setup = session.scene, session.engine.setup_of(session.state)
    preset = scene.preset_in(session.read())
    name = preset.label if preset else "your design"
    return _dated(
        "saves", f"{scene.name}-sheet", ".pdf", lambda path: write_sheet(scene, setup, path, name, imperial)
    )


def saving_chart(scene: Playable, chart: LineChart) -> Job:
    def draw() -> SkiaCanvas:
        canvas = SkiaCanvas(1920, 1080, 1.5)
        canvas.clear(theme.PANEL)
        replace(chart, title=scene.title).draw(canvas, canvas.bounds.inset(36, 28))
        return canvas

    return _picture(f"{scene.name}-plot", draw)


def _picture(stem: str, draw: Callable[[], SkiaCanvas]) -> Job:
    return _dated("pictures", stem, ".png", lambda path: write_png(path, draw().pixels))


def _dated(
    folder: Literal["saves", "pictures"], stem: str, suffix: str, write: Callable[[Path], object]
) -> Job:
    return lambda: save_new(dated_file(user_folder(folder), stem, suffix), write)
