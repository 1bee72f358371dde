"""What a scene is handed to draw one frame with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sandbox.core.parameters import Given
from sandbox.core.values import Values
from sandbox.graphics import effects, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point
from sandbox.graphics.widgets import Ui
from sandbox.play.frame import Frame
from sandbox.units import display_unit, format_value, is_bare, parse_value
from sandbox.view.settings import Settings


@dataclass(frozen=True)
class Stage:
    """A canvas, a camera and a frame. What a look asks of it is done once the picture is drawn."""

    ui: Ui
    camera: Camera
    frame: Frame
    settings: Settings
    # Set parameters as the sliders do. A refusal is shown to the player.
    tune: Callable[[Mapping[str, Given | None]], None] = lambda changes: None
    say: Callable[[str], None] = lambda text: None  # show the player a notice
    act: Callable[[], None] = lambda: None  # do what Space does
    is_miniature: bool = False  # on a card of the gallery, where words and handles have no room
    use_imperial: Callable[[bool], None] = lambda is_on: None  # choose feet and pounds, or metric units
    # Start afresh in free play, with changes to some parameters and to some starting values.
    start: Callable[[Mapping[str, Given], Mapping[str, Given]], None] = lambda params, start: None

    @property
    def canvas(self) -> Canvas:
        return self.ui.canvas

    @property
    def now(self) -> Values:
        return self.frame.now

    def at(self, name: str) -> Point:
        """Where a body or a named point is on the screen."""
        return self.camera.to_screen(self.now.point(name))

    def flash(self, at: Point, t: float, size: float = 44, color: theme.Color = theme.HERO) -> None:
        """Sparks for something that happened at the time `t`, unless the player has reduced motion."""
        if not self.settings.reduced_motion:
            effects.flash(self.canvas, at, max(self.frame.t - t, 0), round(1e4 * t), size, color)

    def can_tune(self, name: str) -> bool:
        """False for a parameter that a challenge has locked."""
        return not self.frame.challenge or name in self.frame.challenge.tunable

    def parts(self, value: float, unit: str, digits: int = 3) -> tuple[str, str]:
        """The number and the unit to show for an SI value, in the player's units."""
        return format_value(value, unit, self.settings.imperial, digits)

    def fixed(self, value: float, unit: str, decimals: int = 1) -> tuple[str, str]:
        """Like `parts`, for a number that keeps changing: its unit and its decimal point stay put."""
        shown = display_unit(unit, self.settings.imperial)
        return f"{value / shown.factor:z.{decimals}f}".replace("-", "−"), shown.symbol

    def read(self, typed: str, unit: str) -> float:
        """The SI value of what the player typed. A bare number is in the player's units."""
        shown = display_unit(unit, self.settings.imperial).symbol
        return parse_value(f"{typed} {shown}" if is_bare(typed) else typed, unit)

    def text(self, value: float, unit: str, digits: int = 3) -> str:
        return self.settings.text(value, unit, digits)
