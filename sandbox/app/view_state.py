"""How the player is looking at a run: all that a picture depends on and the timeline does not hold."""

from dataclasses import dataclass, field
from enum import Enum, auto

from sandbox.app.instruments.rulers import Ruler
from sandbox.view.settings import Settings

CLOUD_WIDTH = 0.5  # m or rad: wide enough that its thread is seen to stretch and fold from the first swing


class Tab(Enum):
    """A page of the side panel."""

    TUNE = auto()
    MEASURE = auto()
    EQUATIONS = auto()


class Topic(Enum):
    """A page of the classroom, with the word on its tab."""

    ACTION = "Action"
    EQUATIONS = "Equations"
    MODES = "Modes"


class Chart(Enum):
    """A chart of the Measure tab."""

    CHOSEN = auto()
    ENERGY = auto()
    DRIFT = auto()
    SPREAD = auto()


@dataclass(frozen=True)
class ViewState:
    """The play screen draws from one of these, and an export takes it whole.

    So whatever is added here shows in videos too. To change it, a drawing requests a `ChangeView`.
    """

    settings: Settings = field(default_factory=Settings)  # the app's own, which outlast the screen
    has_panel: bool = True
    tab: Tab = Tab.TUNE
    scroll: float = 0.0  # pixels down that tab
    shows_locked: bool = False  # the sliders that a challenge has locked
    shows_energy: bool = False  # its figures, and not only its bar
    plotted: str | None = None  # the name of a quantity, or else the scene's first
    against: str = "t"
    span: float = 10  # s that the charts look back
    enlarged: Chart | None = None  # shown over the stage, while play goes on
    follow: str | None = None  # the part of a machine that the camera keeps to, or "" for the whole of it
    in_classroom: bool = False  # whether its sheet is open beside the scene
    topic: Topic = Topic.ACTION
    ruler: Ruler | None = None
    cloud_width: float = CLOUD_WIDTH
    cloud_since: int | None = None  # the tick at which the chaos cloud was gathered, if there is one
