"""How the player is looking at a run: all that a picture depends on and the timeline does not hold."""

from dataclasses import dataclass, field
from enum import Enum, auto

from sandbox.app.instruments.rulers import Ruler
from sandbox.core.values import Floats
from sandbox.study.data_file import DataColumn
from sandbox.view.settings import Settings

CLOUD_WIDTH = 0.5  # m or rad: wide enough that its thread is seen to stretch and fold from the first swing


class Tab(Enum):
    """A page of the side panel."""

    TUNE = auto()
    MEASURE = auto()
    EQUATIONS = auto()


class Topic(Enum):
    """A page of the classroom, with the word on its tab."""

    PLOT = "Plot"
    CHAOS = "Chaos"
    ACTION = "Action"
    EQUATIONS = "Equations"
    MODES = "Modes"


class Chart(Enum):
    """A chart of the Measure tab."""

    CHOSEN = auto()
    ENERGY = auto()
    DRIFT = auto()
    SPREAD = auto()


@dataclass(frozen=True, eq=False)
class KeptRun:
    """A curve of an earlier run, in SI."""

    axes: tuple[str, str]  # the names of what runs across, and of what runs up
    across: Floats
    up: Floats


@dataclass(frozen=True, eq=False)
class Data:
    """A file of measurements, and how it is read."""

    name: str
    columns: tuple[DataColumn, ...]
    column: str  # the one that is plotted
    unit: str = ""  # of that, if not as its heading says
    first_time: float | None = None  # of its first row on the run's clock, if a fit has moved it


@dataclass(frozen=True)
class Comparison:
    """What shares the chosen plot."""

    others: tuple[str, ...] = ()  # quantities in the same unit
    kept: KeptRun | None = None
    formula: str = ""
    data: Data | None = None


@dataclass(frozen=True)
class ChaosChoices:
    """What the Chaos page shows. A name that is empty, or that the scene lacks, gives the default."""

    is_diagram: bool = False
    cut: str = ""  # when the points are taken, in words
    across: str = ""
    up: str = ""
    varied: str = ""
    bounds: tuple[float, float] | None = None  # of what is varied, if not those of its slider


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
    enlarged: Chart = Chart.CHOSEN  # the one on the classroom's Plot page
    comparison: Comparison = Comparison()
    chaos: ChaosChoices = ChaosChoices()
    follow: str | None = None  # the part of a machine that the camera keeps to, or "" for the whole of it
    in_classroom: bool = False  # whether its sheet is open beside the scene
    topic: Topic = Topic.ACTION
    ruler: Ruler | None = None
    cloud_width: float = CLOUD_WIDTH
    cloud_since: int | None = None  # the tick at which the chaos cloud was gathered, if there is one
