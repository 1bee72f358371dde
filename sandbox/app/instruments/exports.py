"""Writing measurements to dated files, off the frame loop."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import Literal

from sandbox.app.desk import Desk
from sandbox.app.loading import in_background
from sandbox.files import claim_dated_file, user_folder
from sandbox.graphics import theme
from sandbox.graphics.plots import LineChart
from sandbox.graphics.run_plot import save_timeline_plot
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.play.scene import Scene
from sandbox.play.session import Session
from sandbox.study.run_table import save_timeline_csv


class Exports:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._jobs: list[Future[Path]] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def save_table(self, session: Session) -> None:
        """Every tick that the timeline holds, in SI."""
        scene, timeline = session.scene, session.timeline.copy()
        self._start("saves", scene.name, ".csv", lambda path: save_timeline_csv(scene, timeline, path))

    def save_overview(self, session: Session) -> None:
        """A picture of every quantity over the whole timeline."""
        scene, timeline = session.scene, session.timeline.copy()
        self._start(
            "pictures", f"{scene.name}-plots", ".png", lambda path: save_timeline_plot(scene, timeline, path)
        )

    def save_chart(self, scene: Scene, chart: LineChart) -> None:
        def draw(path: Path) -> None:
            canvas = SkiaCanvas(1920, 1080, 1.5)
            canvas.clear(theme.PANEL)
            replace(chart, title=scene.title).draw(canvas, canvas.bounds.inset(36, 28))
            canvas.save_png(path)

        self._start("pictures", f"{scene.name}-plot", ".png", draw)

    def update(self) -> None:
        for job in [each for each in self._jobs if each.done()]:
            self._jobs.remove(job)
            with self._desk.reporting():
                self._desk.notices.say(f"Saved {job.result()}", "good")

    def finish(self) -> None:
        wait(self._jobs)
        self.update()

    def _start(
        self, folder: Literal["saves", "pictures"], stem: str, suffix: str, write: Callable[[Path], None]
    ) -> None:
        def work() -> Path:
            path = claim_dated_file(user_folder(folder), stem, suffix)
            try:
                write(path)
            except Exception:
                path.unlink(missing_ok=True)
                raise
            return path

        self._jobs.append(in_background(work))
