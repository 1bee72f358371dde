"""Filming a stretch of the timeline while play goes on.

Drawing is Python, and a thread that draws would take turns with the game. So the timeline is saved as a
replay, and a second process films that. It reads an order, and answers with a line for each step it makes.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.jobs import JobResult, failed, fill
from sandbox.app.recording.offline import OfflineRenderer, ViewState
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.errors import SandboxError
from sandbox.files import claim_dated_file, user_folder, writing
from sandbox.play.plain_data import plain, read_json
from sandbox.play.replay_file import save_replay
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from sandbox.study.child import pipe_to_parent, start_child

CLIP_TICKS = 30 * TICKS_PER_SECOND

_REPLAY = "run.replay"
_NICENESS = 10


@dataclass(frozen=True)
class _Order:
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
        self._order = json.dumps(plain(_Order(spec, first, last, view_state))).encode()
        self._process: subprocess.Popen[bytes] | None = None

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
        with self._start() as process:
            assert process.stdin and process.stdout
            with suppress(OSError), process.stdin:  # if it has ended already, its exit status tells
                process.stdin.write(b"\n".join((json.dumps(str(draft)).encode(), self._order)))
            for answer in map(json.loads, process.stdout):
                if isinstance(answer, str):
                    problem = answer
                else:
                    self.share = answer
        if not (self.is_cancelled or draft.exists()):
            raise SandboxError(f"the export failed: {problem}")

    def _start(self) -> subprocess.Popen[bytes]:
        """At a low priority, so that the game comes first."""
        flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        self._process = process = start_child(serve, self._session.scene, flags)
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
        if self.is_cancelled:
            process.kill()
        return process


def serve(source: str) -> None:
    """The second process. Each answer is the share that is done, or what went wrong."""
    answers = pipe_to_parent()

    def answer(value: float | str) -> None:
        answers.write(json.dumps(value).encode() + b"\n")
        answers.flush()

    try:
        draft = Path(json.loads(sys.stdin.buffer.readline()))
        order = read_json(sys.stdin.buffer.read(), _Order)
        session = SceneRequest(source, open_file=draft.with_name(_REPLAY)).session()
        session.seek(order.first)
        renderer = OfflineRenderer(session, order.spec, order.view_state)
        renderer.shoot(order.last, draft, lambda done, total: answer(done / total))
    except Exception as error:
        answer(failed(error).text)
