"""Filming a stretch of the timeline while play goes on.

Drawing is Python, and a thread that draws would take turns with the game. So the timeline is saved as a
replay, and a second process films that. It is sent an order, and answers after each step that it makes.
"""

from contextlib import closing, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.jobs import JobResult, failed, saved
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.app.view_state import ViewState
from sandbox.background.process import Channel, WorkerProcess
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.errors import SandboxError
from sandbox.files import Draft, create, dated_file, remove_abandoned_drafts, user_folder, writing
from sandbox.play.catalogue import load_scene
from sandbox.play.replay_file import load_replay, write_replay
from sandbox.play.scene_request import target_of
from sandbox.play.session import Session

CLIP_TICKS = 30 * TICKS_PER_SECOND


@dataclass(frozen=True)
class _Order:
    target: str  # the scene
    spec: ExportSpec
    first: int
    last: int
    view_state: ViewState


class Export:
    """`run` it in a thread. Any other thread may watch `share`, and `cancel`."""

    def __init__(
        self, session: Session, spec: ExportSpec, ticks: tuple[int, int], view_state: ViewState
    ) -> None:
        first, last = ticks
        length = spec.frame_count((last - first) * TICK) / spec.frame_rate
        self.title = (
            "a picture" if spec.is_still else "a video" if spec.is_paced else f"{length:.1f} s of video"
        )
        self.share = 0.0
        self.is_cancelled = self.is_over = False
        self._session, self._spec = session.copy(), spec
        self._order = _Order(target_of(session.scene), spec, first, last, deepcopy(view_state))
        self._process: WorkerProcess | None = None

    def run(self) -> JobResult:
        folder = user_folder("pictures" if self._spec.is_still else "videos")
        try:
            wanted = dated_file(folder, f"{self._session.scene.name}-clip", self._spec.suffix)
            with writing(wanted), Draft(folder) as replay:
                with replay.path.open("wb") as file:
                    write_replay(self._session, file)
                answer = self._film(replay.path, wanted)
            if isinstance(answer, Path):
                return saved(answer)
            if self.is_cancelled:
                return JobResult("The export was cancelled", "info")
            raise SandboxError(f"the export failed: {answer}")
        finally:
            remove_abandoned_drafts(folder)
            self.is_over = True

    def cancel(self) -> None:
        self.is_cancelled = True
        if self._process:
            self._process.kill()

    def _film(self, replay: Path, wanted: Path) -> Path | str:
        """The file, or what went wrong. It is a draft until whole, so to cancel is to end the process."""
        self._process = process = WorkerProcess(serve, is_low_priority=True)
        with closing(process), suppress(EOFError):
            process.send((self._order, replay, wanted))
            while not self.is_cancelled:
                if isinstance(answer := process.receive(), Path | str):
                    return answer
                self.share = answer
        return "its process ended early"


def serve(parent: Channel) -> None:
    """The second process. Each answer is the share that is done, or at last the file or the problem."""
    try:
        order, replay, wanted = parent.receive()
        session = load_replay(replay, load_scene(order.target) if order.target else None)
        session.seek(order.first)
        renderer = OfflineRenderer(session, order.spec, order.view_state)
        shoot = partial(renderer.shoot, order.last, report=lambda done, total: parent.send(done / total))
        parent.send(create(wanted, shoot))
    except Exception as error:
        parent.send(failed(error).text)
