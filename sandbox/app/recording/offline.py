"""Filming a session with no window. `render`, clips and exports all come here."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sandbox.app.context import AppContext
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.screens.layout import canvas_for
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.app.view_state import ViewState
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.files import replacing
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import Ui
from sandbox.media.pictures import Pixels
from sandbox.media.still import write_png
from sandbox.media.video import VideoWriter, write_video
from sandbox.play.session import Session

_POLL = 0.001  # s
_LISTENING_RATE = 50  # times a second, at least, that the voices follow the motion
_PACE_SAMPLES = 240
_SLOWEST_PACE = 0.02  # so that a video ends, whatever a look asks for
_CLOUD_STRIDE = 4  # ticks: its afterglow is made of sightings, which live play takes once a frame


class OfflineRenderer:
    """The play screen in a context of its own. Nothing pauses it, and only a paced film slows for drama."""

    def __init__(
        self, session: Session, spec: ExportSpec, view_state: ViewState | None = None, shrink: float = 1
    ) -> None:
        """`shrink` is for a preview, which has the layout of the full size in fewer pixels."""
        view_state = replace(view_state or ViewState(), has_panel=True)
        self.context = AppContext()
        self.context.settings = view_state.settings
        self.screen = PlayScreen(session, self.context, is_clean=spec.is_clean, is_bare=spec.is_bare)
        self.screen.view_state, self.screen.playback.clock.speed = view_state, spec.speed
        self._cloud_due = view_state.cloud_since  # until it has been started
        self.length = 0.0  # s: of the video, once it is shot
        self._spec, self._ui, self._canvas = spec, Ui(), canvas_for(*spec.size)
        if shrink != 1:
            width, height = (round(side * shrink) for side in spec.size)
            self._canvas = SkiaCanvas(width, height, self._canvas.scale * shrink)

    def shoot(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        """Film from the session's tick to tick `last`. The file appears only once it is whole.

        `report` hears how much is done, and of how much. To cancel, it raises.
        """
        try:
            if self._cloud_due is not None:
                self._wind_cloud_up(self._cloud_due)
            (self._shoot_still if self._spec.is_still else self._shoot_video)(last, path, report)
        finally:
            self.screen.close()

    def pace(self) -> float:
        return max(_SLOWEST_PACE, self.screen.pace()) if self._spec.is_paced else 1

    def estimated_length(self, first: int, last: int) -> float:
        """The seconds that a video of some recorded ticks will last, by the midpoint rule on 1 / pace."""
        samples, slowness = min(last - first, _PACE_SAMPLES), 0.0
        for sample in range(samples):
            self.screen.playback.seek(first + round((sample + 0.5) * (last - first) / samples))
            slowness += 1 / self.pace() / samples
        return (last - first) * TICK / self._spec.speed * slowness

    def picture_at(self, moment: float) -> SkiaCanvas:
        """`moment` is in ticks, and may lie between two. It never goes back."""
        self.screen.playback.run_to(moment)
        self._ui.scroll[self.screen.view_state.tab] = self.screen.view_state.scroll
        with self._ui.frame(self._canvas):
            self.screen.draw_unattended(self._ui)
        return self._canvas

    def _finished_picture_at(self, moment: float) -> Pixels:
        """Live play draws on while a page or a plot is worked out. A film waits for it."""
        self._run_to(moment)
        canvas = self.picture_at(moment)
        while self.screen.is_unfinished:
            time.sleep(_POLL)
            self.picture_at(moment)
        return canvas.pixels

    def _run_to(self, moment: float) -> None:
        """With the cloud, if there is one, keeping abreast."""
        playback, cloud = self.screen.playback, self.screen.instruments.cloud
        if self._cloud_due is not None and moment > self._cloud_due - 1:
            since, self._cloud_due = self._cloud_due, None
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
            write_png(draft, self._finished_picture_at(last), self.screen.machine)

    def _shoot_video(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        spec, first = self._spec, self.screen.session.tick
        count = spec.frame_count((last - first) * TICK)
        ticks_a_frame = spec.speed * TICKS_PER_SECOND / spec.frame_rate
        parts = math.ceil(_LISTENING_RATE / spec.frame_rate)
        played = 0.0  # in frames at a steady pace
        with write_video(path, spec.size, spec.frame_rate) as video:
            while played < count - 0.5:
                video.add_frame(self._finished_picture_at(first + played * ticks_a_frame))
                for part in range(parts):  # what is heard while this frame shows
                    start, pace = first + played * ticks_a_frame, self.pace()
                    played += pace / parts
                    clock = (video.frame_count - 1 + part / parts) / spec.frame_rate
                    self._record_sound(video, clock, start, min(first + played * ticks_a_frame, last), pace)
                report(min(played, count), count)
        self.length = video.frame_count / spec.frame_rate

    def _record_sound(self, video: VideoWriter, clock: float, start: float, end: float, pace: float) -> None:
        """Play on between two moments, the first of which is `clock` seconds into the video."""
        video.add_cue(self.screen.mix(pace), clock)
        self._run_to(end)
        for cue, seconds_ago in self.context.cues:
            video.add_cue(cue, clock + ((end - start) * TICK / self._spec.speed - seconds_ago) / pace)
        self.context.cues.clear()
