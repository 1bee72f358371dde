"""Writing measurements to dated files, off the frame loop."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from sandbox.app.context import AppContext
from sandbox.app.recording.jobs import Jobs, save_new
from sandbox.core.playable import Playable
from sandbox.files import dated_file, user_folder
from sandbox.graphics import theme
from sandbox.graphics.plots import LineChart
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.media.still import write_png
from sandbox.play.session import Session
from sandbox.study.run_table import save_timeline_csv
from sandbox.view.reports.run_plot import draw_timeline_plot


class Exports:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._jobs = Jobs()

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy

    def save_table(self, session: Session) -> None:
        """Every tick that the timeline holds, in SI."""
        scene, timeline = session.scene, session.timeline.copy()
        self._start("saves", scene.name, ".csv", lambda path: save_timeline_csv(scene, timeline, path))

    def save_overview(self, session: Session) -> None:
        """A picture of every quantity over the whole timeline."""
        scene, timeline = session.scene, session.timeline.copy()
        self._save_picture(f"{scene.name}-plots", lambda: draw_timeline_plot(scene, timeline))

    def save_chart(self, scene: Playable, chart: LineChart) -> None:
        def draw() -> SkiaCanvas:
            canvas = SkiaCanvas(1920, 1080, 1.5)
            canvas.clear(theme.PANEL)
            replace(chart, title=scene.title).draw(canvas, canvas.bounds.inset(36, 28))
            return canvas

        self._save_picture(f"{scene.name}-plot", draw)

    def report(self, *, wait: bool = False) -> None:
        for news in self._jobs.news(wait=wait):
            self._context.notices.say(*news)

    def _save_picture(self, stem: str, draw: Callable[[], SkiaCanvas]) -> None:
        self._start("pictures", stem, ".png", lambda path: write_png(path, draw().pixels))

    def _start(
        self, folder: Literal["saves", "pictures"], stem: str, suffix: str, write: Callable[[Path], None]
    ) -> None:
        with self._context.reporting():
            self._jobs.add(lambda: save_new(dated_file(user_folder(folder), stem, suffix), write))
