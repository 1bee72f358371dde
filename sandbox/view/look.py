"""How a scene looks and sounds. As it stands, it draws any scene from its declaration."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from sandbox.core.events import Event
from sandbox.core.playable import Playable
from sandbox.core.values import Values
from sandbox.graphics.backdrop import backdrop
from sandbox.graphics.camera import WorldBox
from sandbox.graphics.canvas import Point
from sandbox.graphics.widgets import Column
from sandbox.machines.machine import Machine
from sandbox.media.cues import Cue
from sandbox.media.voices import Voice
from sandbox.play.frame import Frame
from sandbox.view import default_drawing, default_sound, framing
from sandbox.view.stage import Stage

_MOST_FIGURES = 2


class Figure(NamedTuple):
    """A large number at the top of the stage."""

    title: str
    value: str
    unit: str = ""


class Look:
    """Subclass it, override what you like, and set `scene.look` to the class.

    What is drawn should follow from the frame alone: then it rewinds, replays and renders exactly.
    """

    hints: ClassVar[Sequence[tuple[str, str]]] = ()  # keys, each with what it does here
    invitation: ClassVar[tuple[str, str] | None] = None  # for a first visit: a point's name, and a few words
    showcase: ClassVar[str] = ""  # the preset that plays on its card in the gallery
    varied: ClassVar[Sequence[str]] = ()  # two or more parameters, for Map and optimise to start with
    ambience: str | None = "room"  # what is heard behind it: "room", "day", "dusk" or "night"

    def __init__(self, scene: Playable) -> None:
        self.scene = scene

    def framing(self, frame: Frame) -> WorldBox:
        """What the camera must show: left, bottom, right and top, in metres."""
        shapes = self.scene.schema.shapes
        bodies, home = [body.name for body in shapes.bodies], framing.previewed(frame.session).box
        return (framing.keeping_up if shapes.is_anchored else framing.travelling)(home, frame, bodies)

    def calm_framing(self, frame: Frame) -> WorldBox:
        """`framing`, for a player who has asked for reduced motion."""
        return self.framing(frame)

    def steadied(self, frame: Frame) -> Values:
        """Numbers to aim a camera by: they trail the true ones by half a second, and wait for the hand."""
        return framing.steadied(frame)

    def widened(self, home: WorldBox, frame: Frame, points: Sequence[str]) -> WorldBox:
        """`home`, opened out to keep some named points in view."""
        return framing.widened(home, frame, points)

    def backdrop(self, stage: Stage) -> None:
        """Cover the whole of `stage.camera.viewport`."""
        backdrop(stage.canvas, stage.camera)

    def trails(self, stage: Stage) -> None:
        """Drawn between the backdrop and the rest, while the player has trails turned on."""
        default_drawing.draw_trails(stage)

    def draw(self, stage: Stage) -> None:
        default_drawing.draw_system(stage)

    def hand(self, stage: Stage) -> None:
        """The link from the player's hand to what it holds, if anything."""
        default_drawing.draw_hand(stage)

    def offset(self, stage: Stage, body: str) -> Point:
        """How many pixels aside from its true place a body is drawn, so that its arrows go with it."""
        return 0, 0

    def headline(self, stage: Stage) -> Sequence[Figure]:
        """The first results."""
        schema, figures = self.scene.schema, []
        for name, value in list(schema.results_in(stage.frame.exact).items())[:_MOST_FIGURES]:
            result = schema.results[name]
            parts = ("–", "") if value is None else stage.parts(round(value, 9), result.unit, 4)
            figures.append(Figure(result.label, *parts))
        return figures

    def least_potential(self, frame: Frame) -> float:
        """How low the potential energy is going to fall, in joules, if that is known ahead."""
        return framing.least_potential(frame)

    def warnings(self, frame: Frame) -> Sequence[str]:
        """What the player is warned of, the most important first."""
        return list(self.scene.schema.warnings_in(frame.exact).values())

    def along_with(self, frame: Frame, name: str, option: str) -> Mapping[str, float]:
        """Parameters to set as well, when the player picks an option of the choice `name`."""
        return {}

    def tune_panel(self, stage: Stage, column: Column) -> None:
        """Add to the Tune tab, above the sliders."""

    def measure_panel(self, stage: Stage, column: Column) -> None:
        """Add to the top of the Measure tab."""

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        """What is heard in the tick that has just gone by."""
        return default_sound.impact_sounds(frame, events)

    def voices(self, frame: Frame) -> Iterable[Voice]:
        """What is heard for as long as things move. List them in the same order each time."""
        return default_sound.motion_voices(frame, self.framing(frame))

    def follow(self, frame: Frame, events: Sequence[Event]) -> bool:
        """Called after each tick, to run something alongside. Returns whether to pause there."""
        return False

    def pace(self, frame: Frame) -> float:
        """Below 1, time slows for a moment of drama. It is ignored when motion is reduced."""
        return 1

    def as_machine(self, start: Frame) -> Machine | None:
        """The scene at its start, for "Open in the workshop". Its `about` should say what is left out."""
        return None

    def press(self, key: str) -> None:
        """A key has gone down that the game has no use for, such as "g"."""
