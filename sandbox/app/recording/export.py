"""Filming a stretch of the timeline while play goes on.

Drawing is Python, and a thread that draws would take turns with the game. So the timeline is saved as a
replay, and a second process films that. It is sent an order, and answers after each step that it makes.
"""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.jobs import JobResult, failed, fill
from sandbox.app.recording.offline import OfflineRenderer, ViewState
from sandbox.background.process import Channel, WorkerProcess
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.errors import SandboxError
from sandbox.files import claim_dated_file, user_folder, writing
from sandbox.play.replay_file import save_replay
from sandbox.play.scene_request import SceneRequest, target_of
from sandbox.play.session import Session

CLIP_TICKS = 30 * TICKS_PER_SECOND

_REPLAY = "run.replay"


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
        self.title = "a picture" if spec.is_still else f"{length:.1f} s of video"
        self.share = 0.0
        self.is_cancelled = self.is_over = False
        self._session, self._spec = session.copy(), spec
        self._order = _Order(target_of(session.scene), spec, first, last, view_state)
        self._process: WorkerProcess | None = None

    def run(self) -> JobResult:
        folder = user_folder("pictures" if self._spec.is_still else "videos")
        try:
            with writing(folder):
                folder.mkdir(parents=True, exist_ok=True)
                # All that is unfinished lies in here, so to cancel is just to end the process.
                with TemporaryDirectory(prefix=".export-", dir=folder, ignore_cleanup_errors=True) as work:
                    draft = Path(work) / f"film{self._spec.suffix}"
                    if not self.is_cancelled:
                        self._film_into(draft)
                    if self.is_cancelled:
                        return JobResult("The export was cancelled", "info")
                    name = f"{self._session.scene.name}-clip"
                    return fill(claim_dated_file(folder, name, draft.suffix), draft.replace)
        finally:
            self.is_over = True

    def cancel(self) -> None:
        self.is_cancelled = True
        if self._process:
            self._process.kill()

    def _film_into(self, draft: Path) -> None:
        save_replay(self._session, draft.with_name(_REPLAY))
        problem = "its process ended early"
        self._process = process = WorkerProcess(serve, is_low_priority=True)
        with closing(process), suppress(EOFError):
            process.send((self._order, draft))
            while not self.is_cancelled:
                if isinstance(answer := process.receive(), str):
                    problem = answer
                else:
                    self.share = answer
        if not (self.is_cancelled or draft.exists()):
            raise SandboxError(f"the export failed: {problem}")


def serve(parent: Channel) -> None:
    """The second process. Each answer is the share that is done, or what went wrong."""
    try:
        order, draft = parent.receive()
        session = SceneRequest(order.target, open_file=draft.with_name(_REPLAY)).session()
        session.seek(order.first)
        renderer = OfflineRenderer(session, order.spec, order.view_state)
        renderer.shoot(order.last, draft, lambda done, total: parent.send(done / total))
    except Exception as error:
        parent.send(failed(error).text)
