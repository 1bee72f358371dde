"""What every screen and dialog shares, and how they ask the app for things."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from sandbox.app.clipboard import Clipboard
from sandbox.app.input import FrameInput
from sandbox.app.notices import Notices
from sandbox.app.requests import Play, Request, Say
from sandbox.app.storage.designs import Designs
from sandbox.app.storage.progress import PlayerProgress
from sandbox.app.storage.tunings import Tunings
from sandbox.errors import SandboxError
from sandbox.graphics.widgets import Status, Ui
from sandbox.media.soundtrack import Sound
from sandbox.view.settings import Settings

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.play.session import Session


class Screen(Protocol):
    """What fills the window."""

    @property
    def is_moving(self) -> bool:
        """Whether the picture changes with no input."""

    def serve(self, request: Request) -> bool:
        """Do what is asked. Returns False, having done nothing, for a request that is not its own."""

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None: ...

    def draw(self, ui: Ui) -> None:
        """It changes nothing but its widgets. For anything else, it queues a request."""

    def close(self) -> None:
        """Stop any work in the background."""


class Dialog(ABC):
    """What opens over a screen. Its drawing fills in its own form, and requests whatever follows from it."""

    @property
    def is_moving(self) -> bool:
        return False

    def serve(self, request: Request) -> bool:
        """As a screen's."""
        return False

    def update(self) -> None:  # noqa: B027 (most have no work)
        """Called before each drawing, to start work in the background or to take it in."""

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...


class AppContext:
    """What the player keeps, and the queues. A fresh one keeps nothing, as offline rendering needs."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.progress = PlayerProgress()
        self.tunings = Tunings()
        self.designs = Designs()
        self.notices = Notices()
        self.clipboard = Clipboard()
        self.dialog: Dialog | None = None
        self.requests: deque[Request] = deque()
        self.cues: list[tuple[Sound, float]] = []  # each with how many seconds before this frame it was due

    def request(self, request: Request) -> None:
        self.requests.append(request)

    def say(self, text: str, status: Status = "info") -> None:
        self.request(Say(text, status))

    def open(self, make_session: "Callable[[], Session]") -> None:
        """Make a session in the background, and then play it."""
        self.request(Play(make_session))

    def play_sound(self, cue: Sound, seconds_ago: float = 0) -> None:
        self.cues.append((cue, seconds_ago))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Within the block, an error that is meant for the user becomes a notice."""
        try:
            yield
        except SandboxError as error:
            self.say(str(error), "error")
