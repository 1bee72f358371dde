"""What a page of the classroom is, and how it has slow things worked out while play goes on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from sandbox.app.context import AppContext
from sandbox.app.instruments.filling import refusal_in_words
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.screens.play.playback import Playback
from sandbox.app.view_state import ViewState
from sandbox.background.thread import in_background
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Column, Ui, paragraph, status_pill
from sandbox.play.frame import Frame
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

Answer = TypeVar("Answer")


class Page(ABC):
    """One topic's page. It is made when it is first shown, and lasts as long as the play screen."""

    def __init__(self, context: AppContext, look_host: LookHost, instruments: Instruments) -> None:
        self.context = context
        self.look_host = look_host
        self.instruments = instruments
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Make what it keeps from frame to frame."""

    @property
    def is_busy(self) -> bool:
        """Whether the last picture lacks something that is being worked out. A film waits for it."""
        return False

    @property
    def is_moving(self) -> bool:
        """Whether its picture changes while play is paused."""
        return False

    def update(self, playback: Playback, seconds: float) -> None:  # noqa: B027 (optional)
        """Called before each drawing in the window, with the real time that has gone by. A film skips it."""

    @abstractmethod
    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        """Fill `room`. To change the run or the view, it queues a request."""

    def draw_on_scene(self, stage: Stage) -> None:  # noqa: B027 (optional)
        """Lay something over the scene."""

    def close(self) -> None:  # noqa: B027 (optional)
        """Stop any work in the background, as it is out of sight."""


class Working(Generic[Answer]):
    """An answer that is worked out on another thread, and again whenever the question changes."""

    def __init__(self) -> None:
        self.answer: Answer | None = None  # the latest, which may be to an earlier question
        self.refusal = ""  # why there is none
        self._question: Hashable = object()
        self._job: Future[Answer] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def ask(self, question: Hashable, work: Callable[[], Answer]) -> Answer | None:
        """The latest answer. `work` is begun if the question is new, and no other work is in hand."""
        if self._job and self._job.done():
            error = self._job.exception()
            self.answer, self.refusal = (None, refusal_in_words(error)) if error else (self._job.result(), "")
            self._job = None
        if question != self._question and not self._job:
            self._question, self._job = question, in_background(work)
        return self.answer

    def explain(self, ui: Ui, room: Rect) -> None:
        """Say why there is no answer."""
        column = Column(ui, room)
        if self.refusal:
            status_pill(column, "info", self.refusal)
        else:
            paragraph(column, "Working it out…", theme.SUBTITLE)


def circumstances(frame: Frame) -> tuple[float, ...]:
    """What a scene's equations depend on: its parameters, its phase, and which contacts are closed."""
    schema = frame.scene.schema
    closed = (name for name in schema.fields if name.endswith((".closed", ".sliding")))
    return tuple(frame.exact[name] for name in (*schema.parameters, "@phase", *closed))
