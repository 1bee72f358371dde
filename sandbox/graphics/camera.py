"""The map between the world (metres, y up) and the screen (logical pixels, y down)."""

from dataclasses import dataclass, replace
from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics.canvas import Point, Rect

Length = TypeVar("Length", float, NDArray[np.float64])
WorldBox = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True)
class Camera:
    """Shows the world point `center` in the middle of `viewport`, at `scale` pixels to the metre."""

    viewport: Rect
    center: Point
    scale: float

    @classmethod
    def fit(cls, box: WorldBox, viewport: Rect, margin: float = 0) -> "Camera":
        """The closest view that shows all of `box`, with `margin` pixels to spare on every side."""
        left, bottom, right, top = box
        room = viewport.inset(margin)
        metres_per_pixel = max((right - left) / max(room.width, 1), (top - bottom) / max(room.height, 1))
        return cls(viewport, ((left + right) / 2, (bottom + top) / 2), 1 / max(metres_per_pixel, 1e-12))

    @overload
    def to_screen(self, world: Point) -> Point: ...

    @overload
    def to_screen(self, world: NDArray[np.float64]) -> NDArray[np.float64]: ...

    def to_screen(self, world: Point | NDArray[np.float64]) -> Point | NDArray[np.float64]:
        """Where a point, or each row of an array of points, appears."""
        if isinstance(world, np.ndarray):
            screen = np.empty(world.shape)  # by columns, as NumPy is slow over many rows of two
            screen[..., 0], screen[..., 1] = self._on_screen(world[..., 0], world[..., 1])
            return screen
        return self._on_screen(world[0], world[1])

    def _on_screen(self, across: Length, up: Length) -> tuple[Length, Length]:
        (left, top, width, height), (x, y) = self.viewport, self.center
        return left + width / 2 + (across - x) * self.scale, top + height / 2 - (up - y) * self.scale

    def to_world(self, screen: Point) -> Point:
        x, y = self.viewport.center
        return self.center[0] + (screen[0] - x) / self.scale, self.center[1] - (screen[1] - y) / self.scale

    @property
    def visible(self) -> WorldBox:
        left, top = self.to_world((self.viewport.x, self.viewport.y))
        right, bottom = self.to_world((self.viewport.right, self.viewport.bottom))
        return left, bottom, right, top

    def panned(self, across: float, down: float) -> "Camera":
        """The view after the picture is dragged by so many pixels."""
        x, y = self.center
        return replace(self, center=(x - across / self.scale, y + down / self.scale))

    def zoomed(self, factor: float, about: Point) -> "Camera":
        """The view magnified by `factor`, with whatever is at the pixel `about` staying there."""
        closer = replace(self, scale=self.scale * factor)
        x, y = closer.to_screen(self.to_world(about))
        return closer.panned(about[0] - x, about[1] - y)
