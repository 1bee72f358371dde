"""What keys, buttons and drawings ask of the app. They are queued, and served between drawings."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from sandbox.graphics.widgets import Status

if TYPE_CHECKING:  # importing these brings in SymPy, which the first frame does not wait for
    from sandbox.app.view_state import ViewState
    from sandbox.core.commands import Command
    from sandbox.core.parameters import Setup
    from sandbox.graphics.plots import LineChart
    from sandbox.machines.machine import Machine
    from sandbox.media.pictures import Pixels
    from sandbox.play.session import Session

Switch: TypeAlias = Literal["reduced_motion", "imperial", "trails", "velocities", "forces", "loads", "grid"]


class Request:
    """Something to be done. A screen or a dialog may add kinds of its own, and serve them itself."""


class Action(Request, Enum):
    """A request that carries nothing with it."""

    # Served by the app
    GALLERY = auto()
    CAMPAIGN = auto()
    HELP = auto()
    MUTE = auto()
    FULLSCREEN = auto()
    QUIT = auto()
    CLOSE_DIALOG = auto()
    # By `Capture`
    RECORD = auto()
    SCREENSHOT = auto()
    CLIP = auto()
    EXPORT = auto()
    SAVE = auto()
    OPEN = auto()
    SAVE_TABLE = auto()
    SAVE_PLOTS = auto()
    SAVE_SHEET = auto()
    # By `Exchange`
    COPY = auto()
    PASTE = auto()
    WORKSHOP = auto()  # with the scene that is being played, if it can be had as a machine
    # By the play screen
    ACT = auto()  # what Space does
    PAUSE = auto()
    STEP = auto()
    SLOWER = auto()
    FASTER = auto()
    RESTART = auto()
    RESET = auto()
    WATCH_AGAIN = auto()
    TAKE_OVER = auto()
    RECENTER = auto()
    CLOUD = auto()
    GATHER_CLOUD = auto()
    MAP_AND_OPTIMISE = auto()
    CHALLENGES = auto()
    CLASSROOM = auto()
    OPEN_DATA = auto()
    PANEL = auto()
    # By the play screen, and by an editor
    UNDO = auto()
    REDO = auto()
    # By the dialog that is open
    CONFIRM = auto()


@dataclass(frozen=True)
class Say(Request):
    """Show the player a notice."""

    text: str
    status: Status = "info"


@dataclass(frozen=True)
class SetSwitch(Request):
    """Turn one of the settings on or off."""

    name: Switch
    is_on: bool


@dataclass(frozen=True)
class SetVolume(Request):
    volume: float  # from 0 to 1


@dataclass(frozen=True)
class SetInterfaceSize(Request):
    size: float  # 1 is the usual


@dataclass(frozen=True)
class PressKey(Request):
    """Have a key down in the next frame, as a click on its hint does."""

    key: str
    is_new: bool = True  # False if it is only being held


@dataclass(frozen=True)
class Play(Request):
    """Make a session in the background, and then play it."""

    make_session: "Callable[[], Session]"


@dataclass(frozen=True)
class Build(Request):
    """Go to the workshop: with a machine, or else as it was left."""

    machine: "Machine | None" = None
    path: Path | None = None  # the file that the machine came from
    is_for_editing: bool = False  # otherwise a puzzle is opened to be solved


@dataclass(frozen=True)
class Solve(Request):
    """Go to one of the campaign's puzzles."""

    name: str


@dataclass(frozen=True)
class Apply(Request):
    """Apply a command to the session that is being played."""

    command: "Command"


@dataclass(frozen=True)
class Start(Request):
    """Start the same scene afresh, with another set-up."""

    setup: "Setup"


@dataclass(frozen=True)
class Seek(Request):
    """Pause at another tick of the timeline."""

    tick: int


@dataclass(frozen=True)
class ChangeView(Request):
    """An edit of the view state, and not a new one, so that two in one frame both count."""

    edit: "Callable[[ViewState], ViewState]"


@dataclass(frozen=True)
class SavePicture(Request):
    """Save a picture that carries a machine."""

    pixels: "Pixels"
    machine: "Machine"


@dataclass(frozen=True)
class CompareWith(Request):
    """Put a file of measurements on the plot."""

    path: Path


@dataclass(frozen=True)
class SaveChart(Request):
    chart: "LineChart"


@dataclass(frozen=True)
class ShowFolder(Request):
    folder: Path
