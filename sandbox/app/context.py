"""What every screen and dialog shares, and how they ask the app for things."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol, TypeAlias

from sandbox.app.input import FrameInput
from sandbox.app.notices import Notices
from sandbox.app.storage.progress import PlayerProgress
from sandbox.errors import SandboxError
from sandbox.graphics.widgets import Ui
from sandbox.media.cues import Cue
from sandbox.view.settings import Settings

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.play.session import Session

Actions: TypeAlias = Mapping[str, Callable[[], object]]


class Screen(Protocol):
    @property
    def is_moving(self) -> bool:
        """Whether the picture changes with no input."""

    @property
    def actions(self) -> Actions:
        """What it can do, by the names that keys and buttons ask for."""

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None: ...

    def draw(self, ui: Ui) -> None: ...

    def close(self) -> None:
        """Stop any work in the background."""


class Dialog(Protocol):
    @property
    def is_moving(self) -> bool: ...

    def draw(self, ui: Ui) -> None:
        """To close, it sets `context.dialog` to None."""


class AppContext:
    """One that is made afresh has the defaults and keeps nothing, as offline rendering needs."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.progress = PlayerProgress()
        self.notices = Notices()
        self.dialog: Dialog | None = None
        self.requests: list[str] = []  # actions that buttons have asked for
        self.cues: list[tuple[Cue, float]] = []  # each with how many seconds before this frame it was due
        self.wanted: Callable[[], Session] | None = None

    def request(self, action: str) -> None:
        """As if the action's key had been pressed."""
        self.requests.append(action)

    def open(self, make_session: "Callable[[], Session]") -> None:
        """Make a session in the background, and then play it."""
        self.wanted, self.dialog = make_session, None

    def play_sound(self, cue: Cue, seconds_ago: float = 0) -> None:
        self.cues.append((cue, seconds_ago))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Within the block, an error that is meant for the user becomes a notice."""
        try:
            yield
        except SandboxError as error:
            self.notices.say(str(error), "error")
