"""The wire on its stand: all that stays still while the bead moves."""

import math
from functools import cached_property, lru_cache

import numpy as np

from sandbox import Values, draw

from .drawn_wire import Floats
from .physics import wire_outline

theme = draw.theme

_STAND = 0.2  # the height of the posts under the wire's lowest point, as a share of its size
_WALL, _LAMP = draw.Color.from_hex("151C30"), draw.Color.from_hex("B4C8FF")
_PLINTH = 30  # pixels high
_BRIDGE = 24  # pixels of wire on each side of a crossing


class Apparatus:
    """A wire's shape, in metres, and what follows from it."""

    def __init__(self, outline: Floats) -> None:
        self.outline = outline
        self.angles = np.linspace(0, math.tau, len(outline))
        (self.left, self.bottom), (self.right, self.top) = outline.min(0).tolist(), outline.max(0).tolist()
        self.size = max(self.top - self.bottom, 0.55 * (self.right - self.left))
        self.floor = self.bottom - _STAND * self.size / 2

    def points_at(self, angles: Floats) -> Floats:
        return np.column_stack([np.interp(angles % math.tau, self.angles, axis) for axis in self.outline.T])

    def slope_at(self, angle: float) -> Floats:
        """dp/d angle."""
        before, after = self.points_at(np.array([angle - 0.02, angle + 0.02]))
        slope: Floats = (after - before) / 0.04
        return slope

    @cached_property
    def crossings(self) -> list[tuple[float, float]]:
        """The angles of the upper strand and of the lower one. Along the wire, they take turns."""
        # The chords join midpoints, because the figure of eight crosses itself exactly at a point.
        ends = (self.outline[:-1] + self.outline[1:]) @ (0.5, 0.5j)
        chords, apart = np.roll(ends, -1) - ends, ends - ends[:, np.newaxis]
        with np.errstate(divide="ignore", invalid="ignore"):
            share = (apart.conj() * chords).imag / (chords[:, np.newaxis].conj() * chords).imag
        is_met = (share >= 0) & (share < 1)
        pairs = np.argwhere(np.triu(is_met & is_met.T, 2) & ~np.eye(len(ends), k=len(ends) - 1, dtype=bool))
        passes = (pairs + 0.5 + share[pairs, pairs[:, ::-1]]) * self.angles[1]
        is_under = np.searchsorted(np.sort(passes.ravel()), passes[:, 0]) % 2
        return [(b, a) if under else (a, b) for (a, b), under in zip(passes.tolist(), is_under, strict=True)]

    @cached_property
    def feet(self) -> Floats:
        """Where posts hold it: at the bottom of its deepest valleys."""
        loop = self.outline[:-1]
        height = loop[:, 1]
        is_valley = (height <= np.roll(height, 1)) & (height < np.roll(height, -1))
        feet: Floats = loop[is_valley & (height <= self.bottom + 0.3 * (self.top - self.bottom))]
        return feet

    def plinth(self, camera: draw.Camera, boldness: float) -> draw.Rect:
        (left, y), (right, _) = (camera.to_screen((pick(self.feet[:, 0]), self.floor)) for pick in (min, max))
        width = max(right - left + 90 * boldness, 280 * boldness)
        return draw.Rect((left + right - width) / 2, y, width, _PLINTH * boldness)

    def show(self, canvas: draw.Canvas, camera: draw.Camera, boldness: float, has_stand: bool) -> None:
        """`boldness` scales every thickness."""
        (left, top), (right, bottom) = map(
            camera.to_screen, ((self.left, self.top), (self.right, self.floor))
        )
        box = draw.Rect(left, top, right - left, bottom - top + 1).inset(-18).intersection(camera.viewport)

        def paint(layer: draw.Canvas) -> None:
            for foot in camera.to_screen(self.feet).tolist() if has_stand else ():
                _draw_post(layer, foot, bottom, boldness)
            _draw_strand(layer, camera.to_screen(self.outline), boldness)
            for over, _ in self.crossings:
                self.show_bridge(layer, camera, over, boldness)

        canvas.cached((self, camera, boldness, has_stand), box, paint)

    def show_bridge(self, canvas: draw.Canvas, camera: draw.Camera, angle: float, boldness: float) -> None:
        """The upper strand of a crossing, with its shadow on what lies below."""
        reach = min(_BRIDGE * boldness / (camera.scale * math.hypot(*self.slope_at(angle))), 0.5)
        points = camera.to_screen(self.points_at(angle + np.linspace(-reach, reach, 9)))
        canvas.polyline(points[3:-3], draw.Stroke(_WALL.faded(0.8), 13 * boldness))
        _draw_strand(canvas, points, boldness, round_caps=False)


@lru_cache(maxsize=2)  # a frame asks several times
def apparatus_of(values: Values) -> Apparatus:
    return _shaped(wire_outline(values).tobytes())


def draw_room(canvas: draw.Canvas, view: draw.Rect) -> None:
    """A dark wall, under the faint beam of a lamp. It stays quiet, because clouds and arrows go over it."""

    def paint(layer: draw.Canvas) -> None:
        draw.vignette(layer, view, _WALL)
        x, top = view.center[0], view.y - 0.35 * view.height
        light = draw.LinearGradient((0, view.y), (0, view.bottom), (_LAMP.faded(0.012), _LAMP.faded(0.002)))
        for spread in np.linspace(0.42, 0.66, 7) * view.height:
            layer.polygon([(x, top), (x + spread, view.bottom), (x - spread, view.bottom)], light)

    canvas.cached("bead's room", view, paint, opaque=True)


def draw_plinth(canvas: draw.Canvas, plinth: draw.Rect, view: draw.Rect) -> None:
    """A block of dark wood, on a table that runs the width of the stage."""
    table = draw.Rect(view.x, plinth.bottom, view.width, max(view.bottom - plinth.bottom, 0))
    canvas.rect(table, theme.INK.faded(0.55))
    tones = (theme.STEEL.faded(0), theme.STEEL.faded(0.6), theme.STEEL.faded(0))
    canvas.rect(table._replace(height=1), draw.LinearGradient((view.x, 0), (view.right, 0), tones))

    def paint(layer: draw.Canvas) -> None:
        wood = (theme.TIMBER, theme.TIMBER_DARK, theme.TIMBER_DARK.mix(theme.INK, 0.55))
        grain = draw.LinearGradient((0, plinth.y), (0, plinth.bottom), wood, (0, 0.18, 1))
        layer.rect(plinth, grain, radius=plinth.height / 6)
        edge = plinth.inset(plinth.height / 6, 0)._replace(height=1.2)
        layer.rect(edge, theme.TIMBER_LIGHT.faded(0.8))

    canvas.cached("plinth", plinth, paint)


@lru_cache(maxsize=4)
def _shaped(outline: bytes) -> Apparatus:
    return Apparatus(np.frombuffer(outline).reshape(-1, 2))


def _draw_strand(canvas: draw.Canvas, points: Floats, boldness: float, round_caps: bool = True) -> None:
    """Polished steel: each narrower, brighter line lies a little nearer the light."""
    gleam = theme.STEEL_LIGHT.mix(theme.WHITE, 0.75)
    for color, width, shift in (
        (theme.STEEL_DARK, 7, 0),
        (theme.STEEL, 5, 0.4),
        (theme.STEEL_LIGHT, 3, 0.9),
        (gleam, 1.1, 1.3),
    ):
        canvas.polyline(points - shift * boldness, draw.Stroke(color, width * boldness, None, round_caps))


def _draw_post(canvas: draw.Canvas, foot: draw.Point, floor: float, boldness: float) -> None:
    """It holds the wire from behind, where the bead does not touch it."""
    with canvas.transform(foot, scale=boldness):
        height = (floor - foot[1]) / boldness
        tones = (theme.STEEL, theme.STEEL_LIGHT, theme.STEEL_DARK, theme.LINE)
        outline = [(-4, 0), (4, 0), (6, height - 7), (-6, height - 7)]
        canvas.polygon(outline, draw.LinearGradient((-6, 0), (6, 0), tones))
        collar = draw.LinearGradient((-16, 0), (16, 0), tones)
        canvas.rect(draw.Rect(-16, height - 7, 32, 12), collar, radius=3)
        canvas.circle((0, 0), 9, theme.LINE, draw.Stroke(theme.STEEL, 1.5))
