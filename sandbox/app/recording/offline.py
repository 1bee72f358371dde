"""Filming a session with no window. `render`, clips and exports all come here."""

from collections.abc import Callable
from pathlib import Path

from sandbox.app.desk import Desk
from sandbox.app.layout import canvas_for
from sandbox.app.play_screen import PlayScreen
from sandbox.app.recording.film import Film
from sandbox.app.settings import Settings
from sandbox.files import replacing
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import Ui
from sandbox.mechanics.parameters import TICK, TICKS_PER_SECOND
from sandbox.media.still import write_png
from sandbox.media.video import write_video
from sandbox.play.session import Session


class Studio:
    """The play screen on a desk of its own. Time here is steady: nothing pauses it or slows it for drama."""

    def __init__(self, session: Session, film: Film, settings: Settings | None = None, tab: str = "") -> None:
        """`tab` is the panel's."""
        self.desk = Desk()
        self.desk.settings = settings or self.desk.settings
        self.screen = PlayScreen(session, self.desk, is_clean=film.is_clean)
        self.screen.panel.tab = tab or self.screen.panel.tab
        self.screen.player.clock.speed = film.speed
        self._film, self._ui, self._canvas = film, Ui(), canvas_for(*film.size)

    def shoot(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        """Film from the session's tick to tick `last`. The file appears only once it is whole.

        `report` hears how much is done, and of how much. To cancel, it raises.
        """
        try:
            (self._shoot_still if self._film.is_still else self._shoot_video)(last, path, report)
        finally:
            self.screen.close()

    def picture_at(self, moment: float) -> SkiaCanvas:
        """`moment` is in ticks, and may lie between two. It never goes back."""
        self.screen.player.run_to(moment)
        with self._ui.frame(self._canvas):
            self.screen.draw(self._ui)
        return self._canvas

    def _shoot_still(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        first = self.screen.session.tick
        with replacing(path) as draft:  # a wrong folder is reported before a long run, and not after it
            for tick in range(first, last, TICKS_PER_SECOND):
                self.screen.player.run_to(tick)
                self.desk.cues.clear()
                report(tick - first, last - first)
            write_png(draft, self.picture_at(last).pixels)

    def _shoot_video(self, last: int, path: Path, report: Callable[[float, float], None]) -> None:
        film, first = self._film, self.screen.session.tick
        count = film.frame_count((last - first) * TICK)
        ticks_a_frame = film.speed * TICKS_PER_SECOND / film.frame_rate
        with write_video(path, film.size, film.frame_rate) as video:
            for number in range(count):
                video.add_frame(self.picture_at(first + number * ticks_a_frame).pixels)
                # What is heard while this frame shows.
                following = min(first + (number + 1) * ticks_a_frame, last)
                self.screen.player.run_to(following)
                for cue, seconds_ago in self.desk.cues:
                    video.add_cue(cue, (following - first) * TICK / film.speed - seconds_ago)
                self.desk.cues.clear()
                report(number + 1, count)
