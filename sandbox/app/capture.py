"""Videos and screenshots of live play."""

from typing import TYPE_CHECKING

from sandbox.app.desk import Desk
from sandbox.files import claim_dated_file, user_folder
from sandbox.graphics.skia_canvas import SkiaCanvas

if TYPE_CHECKING:
    from sandbox.media.recorder import Recorder


class Capture:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.recorder: Recorder | None = None
        self._finishing: list[Recorder] = []
        self._wants_video = self._wants_picture = False

    @property
    def is_busy(self) -> bool:
        return bool(self.recorder or self._finishing)

    def toggle_recording(self) -> None:
        self._wants_video = not self._wants_video

    def take_screenshot(self) -> None:
        self._wants_picture = True

    def take(self, canvas: SkiaCanvas, name: str, now: float) -> None:
        """Call it once a frame, when the picture is drawn and the notices are not."""
        if self._wants_picture:
            self._wants_picture = False
            with self._desk.reporting():
                path = claim_dated_file(user_folder("pictures"), name, ".png")
                canvas.save_png(path)
                self._desk.notices.say(f"Saved {path}", "good")
        if self.recorder and (self.recorder.finished or not self._wants_video):
            self._stop(now)
        if self.recorder:
            for cue, seconds_ago in self._desk.cues:
                self.recorder.add_cue(cue, now - seconds_ago)
            self.recorder.add_frame(canvas.pixels, now)
        elif self._wants_video:
            from sandbox.media.recorder import Recorder

            self.recorder = Recorder(user_folder("videos"), name, canvas.pixels, now)
        for recorder in [each for each in self._finishing if each.finished]:
            self._finishing.remove(recorder)
            if recorder.problem:
                self._desk.notices.say(recorder.problem, "error")
            if recorder.path:
                self._desk.notices.say(f"Saved {recorder.path}", "good")

    def close(self, now: float) -> None:
        self._stop(now)
        for recorder in self._finishing:
            recorder.wait()

    def _stop(self, now: float) -> None:
        if self.recorder:
            self.recorder.stop(now)
            self._finishing.append(self.recorder)
        self.recorder, self._wants_video = None, False
