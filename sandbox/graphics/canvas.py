"""What can be drawn, and on what. Lengths are logical pixels with y down; angles are radians, clockwise."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics.theme import BODY, Color, TextStyle

Point = tuple[float, float]
Points = Sequence[Point] | NDArray[np.float64]
Align = Literal["left", "center", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, center: Point, width: float, height: float) -> "Rect":
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def intersection(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def inset(self, across: float, down: float | None = None) -> "Rect":
        """Smaller by a margin on every side, or larger if the margin is negative."""
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        """Equal parts, from left to right."""
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]


class LinearGradient(NamedTuple):
    """Colours from `start` to `end`, evenly spaced unless `stops` places each between 0 and 1."""

    start: Point
    end: Point
    colors: tuple[Color, ...]
    stops: tuple[float, ...] = ()


class RadialGradient(NamedTuple):
    """Colours from `center` outwards, evenly spaced unless `stops` places each between 0 and 1."""

    center: Point
    radius: float
    colors: tuple[Color, ...]
    stops: tuple[float, ...] = ()


Fill = Color | LinearGradient | RadialGradient


class Stroke(NamedTuple):
    """A pen. `dash` holds the lengths of a dash and of the gap after it."""

    fill: Fill
    width: float = 1.0
    dash: tuple[float, float] | None = None
    round_caps: bool = True


class Canvas(Protocol):
    """A surface to draw on. Gradients cost far more per pixel than colours: put large ones in `cached`."""

    @property
    def bounds(self) -> Rect:
        """The whole surface, in logical pixels."""

    @property
    def scale(self) -> float:
        """Device pixels to a logical pixel."""

    def clear(self, color: Color) -> None:
        """Replace everything inside the clip."""

    def wash(self, color: Color) -> None:
        """Blend a colour over everything inside the clip."""

    def rect(
        self, rect: Rect, fill: Fill | None = None, stroke: Stroke | None = None, radius: float = 0
    ) -> None: ...

    def circle(
        self, center: Point, radius: float, fill: Fill | None = None, stroke: Stroke | None = None
    ) -> None: ...

    def ellipse(self, rect: Rect, fill: Fill | None = None, stroke: Stroke | None = None) -> None: ...

    def line(self, start: Point, end: Point, stroke: Stroke) -> None: ...

    def polyline(self, points: Points, stroke: Stroke) -> None:
        """An open line through `points`. A point that is not finite leaves a gap."""

    def polygon(self, points: Points, fill: Fill | None = None, stroke: Stroke | None = None) -> None: ...

    def arc(self, center: Point, radius: float, start: float, sweep: float, stroke: Stroke) -> None:
        """Part of a circle. Angle 0 points to the right."""

    def text(self, text: str, at: Point, style: TextStyle = BODY, align: Align = "left") -> float:
        """Draw one line with its baseline through `at`, and return its width."""

    def measure(self, text: str, style: TextStyle = BODY) -> float:
        """The width that `text` would take."""

    def image(self, rgba: NDArray[np.uint8], rect: Rect, smooth: bool = False) -> None:
        """Stretch an array of shape (rows, columns, 4) over `rect`, its first row at the top."""

    def dust(self, points: Points, color: Color | NDArray[np.uint8], brightness: float = 0.5) -> None:
        """Add a speck of light at each point, in one colour or a row of RGB each. Crowds burn white."""

    def cached(
        self,
        key: Hashable,
        rect: Rect,
        paint: Callable[["Canvas"], None],
        opaque: bool = False,
        smooth: bool = False,
    ) -> None:
        """Show what `paint` draws inside `rect`, calling it only when `key` or the size is new.

        The picture moves with `rect`, by whole device pixels unless it is `smooth` or turned, when it is
        resampled. An `opaque` one is copied, not blended.
        """

    def held(self, key: Hashable, version: Hashable, rect: Rect, draw: Callable[[], None]) -> None:
        """Call `draw` to cover `rect`, and then show the same pixels until `version` or the place changes.

        Unlike `cached`, it keeps one picture for each key, so it suits one that often changes.
        """

    def clip(self, rect: Rect, radius: float = 0) -> AbstractContextManager[None]:
        """Within the block, draw only inside `rect`."""

    def transform(
        self, offset: Point = (0, 0), angle: float = 0, scale: float = 1
    ) -> AbstractContextManager[None]:
        """Within the block, the origin is at `offset`, with axes turned and scaled about it."""

    def opacity(self, opacity: float) -> AbstractContextManager[None]:
        """Within the block, fade each thing as it is drawn."""
