"""Recording the window as it is played."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from sandbox.app.recording.jobs import JobResult, saved
from sandbox.files import user_folder
from sandbox.media.soundtrack import Sound

if TYPE_CHECKING:  # importing these brings in PyAV, which the first frame does not wait for
    from sandbox.media.pictures import Pixels
    from sandbox.media.recorder import Recorder


class LiveVideo:
    """One video can start while the last one is still being finished."""

    def __init__(self) -> None:
        self.is_on = False
        self.recorder: Recorder | None = None
        self._finishing: list[Recorder] = []

    @property
    def is_busy(self) -> bool:
        return bool(self.recorder or self._finishing)

    def toggle(self) -> None:
        self.is_on = not self.is_on

    def add(self, pixels: "Pixels", cues: Iterable[tuple[Sound, float]], name: str, now: float) -> None:
        """A frame, and its sounds with how many seconds ago each was due. The first frame starts the file."""
        from sandbox.media.recorder import Recorder

        if self.recorder:
            self.recorder.add_frame(pixels, now)
        else:
            self.recorder = Recorder(user_folder("videos"), name, pixels, now)
        for cue, seconds_ago in cues:
            self.recorder.add_cue(cue, now - seconds_ago)

    def stop_if_due(self, now: float) -> None:
        """End the video if it has been turned off, or if it cannot be written."""
        if self.recorder and (self.recorder.finished or not self.is_on):
            self.recorder.stop(now)
            self._finishing.append(self.recorder)
            self.recorder, self.is_on = None, False

    def results(self, *, wait: bool = False) -> Iterator[JobResult]:
        while self._finishing and (wait or self._finishing[0].finished):
            self._finishing[0].wait()
            recorder = self._finishing.pop(0)
            if recorder.problem:
                yield JobResult(f"Recording stopped: {recorder.problem}", "error")
            if recorder.path:
                yield saved(recorder.path)
