"""Where the workshop is seen from."""

import math
from typing import NamedTuple

from sandbox.graphics.camera import Camera, WorldBox
from sandbox.graphics.canvas import Point, Rect

HOME_SCALE = 150  # pixels to the metre: a room of about 8 m by 4 m
ZOOM_STEP = 1.15  # for a notch of the wheel
_SCALES = (0.05, 2e4)
_TOP, _FOOT, _SIDE = 110, 86, 70  # pixels that words and buttons take at the edges
_HEADROOM = 12  # pixels
_WIDEST = 1 / 25  # of the scale at the start: how far the view opens out to keep up
_LAG = 0.22  # s


class Viewpoint(NamedTuple):
    """A zoom, and the world point at the foot of the stage, so that the floor stays put as a window grows."""

    foot: Point = (0.0, 0.0)
    scale: float = HOME_SCALE

    @classmethod
    def of(cls, camera: Camera) -> "Viewpoint":
        view = camera.viewport
        return cls(camera.to_world((view.center[0], view.bottom - _FOOT)), camera.scale)

    @classmethod
    def showing(cls, box: WorldBox, viewport: Rect, floor: float | None) -> "Viewpoint":
        """With room to build round a box. One that is near the floor is seen standing on it."""
        left, bottom, right, top = box
        is_standing = floor is not None and abs(bottom - floor) < 2 * max(right - left, top - bottom, 2)
        bottom = min(bottom, floor) if floor is not None and is_standing else bottom
        clear = _clear(viewport)
        fitting = min(clear.width / max(right - left, 1e-9), clear.height / max(top - bottom, 1e-9))
        scale = HOME_SCALE if HOME_SCALE <= fitting <= 4 * HOME_SCALE or fitting > 1e5 else 0.75 * fitting
        scale = min(max(scale, _SCALES[0]), _SCALES[1])
        return cls(
            ((left + right) / 2, bottom if is_standing else (bottom + top - clear.height / scale) / 2), scale
        )

    @classmethod
    def filling(cls, box: WorldBox, viewport: Rect) -> "Viewpoint":
        """As close as shows all of a box."""
        left, bottom, right, top = box
        clear = _clear(viewport)
        scale = min(clear.width / (right - left), (clear.height - _HEADROOM) / (top - bottom))
        return cls(((left + right) / 2, bottom), min(max(scale, _SCALES[0]), _SCALES[1]))

    def camera(self, viewport: Rect) -> Camera:
        x, y = self.foot
        return Camera(viewport, (x, y + (viewport.height / 2 - _FOOT) / self.scale), self.scale)

    def panned(self, across: float, down: float) -> "Viewpoint":
        x, y = self.foot
        return self._replace(foot=(x - across / self.scale, y + down / self.scale))

    def zoomed(self, notches: float, viewport: Rect, about: Point | None = None) -> "Viewpoint":
        """About a pixel, or else the foot."""
        scale = min(max(self.scale * ZOOM_STEP ** min(max(notches, -50), 50), _SCALES[0]), _SCALES[1])
        if about is None:
            return self._replace(scale=scale)
        return Viewpoint.of(self.camera(viewport).zoomed(scale / self.scale, about))

    def following(self, box: WorldBox, viewport: Rect, home: "Viewpoint", seconds: float) -> "Viewpoint":
        """A little nearer to the view that has a box in it and is otherwise most like `home`."""
        left, bottom, right, top = box
        clear = _clear(viewport)
        bottom = min(bottom, home.foot[1])
        fitting = min(
            clear.width / max(right - left, 1e-9), (clear.height + _TOP / 2) / max(top - bottom, 1e-9)
        )
        scale = max(min(home.scale, fitting), home.scale * _WIDEST)
        half = clear.width / 2 / scale
        x = min(max(self.foot[0], right - half), left + half) if scale <= fitting else (left + right) / 2
        y = max(bottom, home.foot[1] - clear.height / scale)
        share = 1 - math.exp(-seconds / _LAG)
        (x_now, y_now), ratio = self.foot, scale / self.scale
        return Viewpoint(
            (x_now + share * (x - x_now), y_now + share * (y - y_now)), self.scale * ratio**share
        )


def _clear(viewport: Rect) -> Rect:
    return Rect(
        viewport.x + _SIDE, viewport.y + _TOP, viewport.width - 2 * _SIDE, viewport.height - _TOP - _FOOT
    )
