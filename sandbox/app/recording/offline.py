"""Filming a session with no window. `render`, clips and exports all come here."""

import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from sandbox.app.context import AppContext
from sandbox.app.instruments.rulers import Ruler
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.screens.layout import canvas_for
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.files import replacing
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import Ui
from sandbox.media.pictures import Pixels
from sandbox.media.still import write_png
from sandbox.media.video import write_video
from sandbox.play.session import Session
from sandbox.view.settings import Settings

_POLL = 0.001  # s
_CLOUD_STRIDE = 4  # ticks: its afterglow is made of sightings, which live play takes once a frame


@dataclass(frozen=True)
class ViewState:
    """How the player is looking at a run, which its timeline does not hold."""

    settings: Settings
    tab: str
    scroll: float
    plot: tuple[str, str, str]  # the names of what is plotted and of what it is against, and the span
    enlarged: str
    ruler: Ruler | None
    cloud: tuple[int, float] | None  # the tick at which the chaos cloud began, and its perturbation

    @classmethod
    def of(cls, screen: PlayScreen) -> "ViewState":
        instruments, plotter, cloud = screen.instruments, screen.instruments.plotter, screen.instruments.cloud
        return cls(
            replace(screen.context.settings),
            screen.panel.tab,
            screen.panel.scroll,
            (plotter.y.name, plotter.x.name, plotter.span),
            instruments.enlarged,
            deepcopy(instruments.ruler),
            None if cloud.since is None else (cloud.since, cloud.perturbation),
        )

    def set_up(self, screen: PlayScreen, ui: Ui) -> None:
        """All but the cloud, which has to be run."""
        instruments, plotter = screen.instruments, screen.instruments.plotter
        screen.context.settings, screen.panel.tab, ui.scroll[self.tab] = self.settings, self.tab, self.scroll
        instruments.enlarged, instruments.ruler = self.enlarged, self.ruler
        y, x, plotter.span = self.plot
        plotter.choose(y, x)


class OfflineRenderer:
    """The play screen in a context of its own. Time is steady: nothing pauses it or slows it for drama."""

    def __init__(self, session: Session, spec: ExportSpec, view_state: ViewState | None = None) -> None:
        self.context = AppContext()
        self.screen = PlayScreen(session, self.context, is_clean=spec.is_clean)
        self._cloud_to_come = view_state.cloud if view_state else None
        self.screen.playback.clock.speed = spec.speed
        self._spec, self._ui, self._canvas = spec, Ui(), canvas_for(*spec.size)
        if view_state:
            view_state.set_up(self.screen, self._ui)

    def shoot(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        """Film from the session's tick to tick `last`. The file appears only once it is whole.

        `report` hears how much is done, and of how much. To cancel, it raises.
        """
        try:
            if self._cloud_to_come:
                self._wind_cloud_up(self._cloud_to_come[0])
            (self._shoot_still if self._spec.is_still else self._shoot_video)(last, path, report)
        finally:
            self.screen.close()

    def picture_at(self, moment: float) -> SkiaCanvas:
        """`moment` is in ticks, and may lie between two. It never goes back."""
        self.screen.playback.run_to(moment)
        panel, scroll = self.screen.panel, dict(self._ui.scroll)
        with self._ui.frame(self._canvas):
            self.screen.draw(self._ui)
        if panel.is_busy:  # a page that is not yet written is too short to stay scrolled
            self._ui.scroll = scroll
        return self._canvas

    def _finished_picture_at(self, moment: float) -> Pixels:
        """Live play draws on while the panel is worked out. A film waits for it."""
        self._run_to(moment)
        canvas = self.picture_at(moment)
        while self.screen.panel.is_busy:
            time.sleep(_POLL)
            self.picture_at(moment)
        return canvas.pixels

    def _run_to(self, moment: float) -> None:
        """With the cloud, if there is one, keeping abreast."""
        playback, cloud = self.screen.playback, self.screen.instruments.cloud
        if self._cloud_to_come and moment > self._cloud_to_come[0] - 1:
            (since, cloud.perturbation), self._cloud_to_come = self._cloud_to_come, None
            playback.run_to(since - 1)
            cloud.toggle(playback.session)
            self._wait_for_cloud()
        while cloud.is_on and playback.session.tick + _CLOUD_STRIDE < moment:
            playback.run_to(playback.session.tick + _CLOUD_STRIDE)
            self._wait_for_cloud()
        playback.run_to(moment)
        self._wait_for_cloud()

    def _wait_for_cloud(self) -> None:
        cloud = self.screen.instruments.cloud
        cloud.update(self.screen.session)
        while cloud.is_busy:
            time.sleep(_POLL)
            cloud.update(self.screen.session)

    def _wind_cloud_up(self, since: int) -> None:
        """A cloud that began before the film does is followed from its beginning."""
        first = self.screen.session.tick
        self.screen.playback.seek(min(since - 1, first))
        self._run_to(first)
        self.context.cues.clear()

    def _shoot_still(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        first = self.screen.session.tick
        with replacing(path) as draft:  # a wrong folder is reported before a long run, and not after it
            for tick in range(first, last, TICKS_PER_SECOND):
                self._run_to(tick)
                self.context.cues.clear()
                report(tick - first, last - first)
            write_png(draft, self._finished_picture_at(last))

    def _shoot_video(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        spec, first = self._spec, self.screen.session.tick
        count = spec.frame_count((last - first) * TICK)
        ticks_a_frame = spec.speed * TICKS_PER_SECOND / spec.frame_rate
        with write_video(path, spec.size, spec.frame_rate) as video:
            for number in range(count):
                video.add_frame(self._finished_picture_at(first + number * ticks_a_frame))
                # What is heard while this frame shows.
                following = min(first + (number + 1) * ticks_a_frame, last)
                self._run_to(following)
                for cue, seconds_ago in self.context.cues:
                    video.add_cue(cue, (following - first) * TICK / spec.speed - seconds_ago)
                self.context.cues.clear()
                report(number + 1, count)
