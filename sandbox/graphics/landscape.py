"""Hill country. What is far off is painted once and slid about; only the plants are scaled."""

import math
import random
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics import theme
from sandbox.graphics.backdrop import kept_while_still
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, RadialGradient, Rect
from sandbox.graphics.theme import Color

Hour: TypeAlias = Literal["dusk", "day", "night"]

_SUN_TOP = Color.from_hex("FFF3D6")
_SUN_ACROSS = 0.62  # of the stage's width
_SKY_STOPS = (0, 0.27, 0.5, 0.68, 0.81, 0.92)
_DESIGNED_HEIGHT = 656  # pixels of stage, at which the sizes below hold
_PERIOD = 1700  # pixels, after which a range of hills repeats
_FOCAL_LENGTH = 900  # pixels


class Light(NamedTuple):
    """The colours of an hour. Every sky is dark at the top, where the words are."""

    sky: tuple[Color, ...]  # from the zenith down
    hills: tuple[Color, ...]  # the crest and the foot of each ridge, from the furthest
    plants: tuple[Color, ...]  # for each row
    soil: Color
    sun: Color
    cloud: Color
    sun_height: float  # pixels
    sun_radius: float
    stars: float  # their brightness


def _tones(digits: str) -> tuple[Color, ...]:
    return tuple(map(Color.from_hex, digits.split()))


LIGHTS: dict[Hour, Light] = {
    "dusk": Light(
        theme.SKY,
        _tones("8E4E78 B8626F 583668 74406C 382A58 35285A 282248 242042"),
        _tones("252046 1B1834 141228"),
        theme.SOIL,
        Color.from_hex("FFC98A"),
        Color.from_hex("FFB9A0"),
        sun_height=100,
        sun_radius=42,
        stars=1,
    ),
    "day": Light(
        _tones("10234A 183D6E 256492 4A92AE 8DBFC0 E3DDB8"),
        _tones("5A8CA6 7FA9B0 38687F 477A86 264F60 28555E 1D3D4A 1A3842"),
        _tones("1A3A46 132C36 0F222A"),
        Color.from_hex("162A32"),
        Color.from_hex("FFF0C4"),
        theme.WHITE,
        sun_height=300,
        sun_radius=26,
        stars=0,
    ),
    "night": Light(
        _tones("080B1C 0D1430 15224A 1F3463 2D4B7C 41668F"),
        _tones("24395F 2C466B 1B2B4E 203458 15203E 162242 111A33 10172E"),
        _tones("101830 0C1226 0A0F1E"),
        Color.from_hex("121830"),
        Color.from_hex("AFC8F0"),
        Color.from_hex("7F9CCB"),
        sun_height=330,
        sun_radius=22,
        stars=1.3,
    ),
}


class _Ridge(NamedTuple):
    height: float  # pixels, on average
    relief: float
    drift: float  # its share of the foreground's motion
    phase: float  # rad: it puts a valley under the sun
    hidden: float = 0  # pixels at its foot that the next one always covers


class _Row(NamedTuple):
    """Clumps of one plant, at one depth behind the machine. Lengths are metres."""

    depth: float
    height: float
    spacing: float
    outline: tuple[Point, ...]


_SKYLINE = _Ridge(150, 50, 0, 0.0)  # painted with the sky
_RIDGES = (
    _Ridge(104, 34, 0.06, 0.5, 35),
    _Ridge(58, 15, 0.18, 2.4, 13),
    _Ridge(24, 7, 0.35, 4.0),
)
_BOUGHS = ((0.03, 0), (0.03, 0.1), (0.27, 0.1), (0.12, 0.4), (0.21, 0.38), (0.07, 0.68), (0.14, 0.66), (0, 1))
_PINE = (*((-x, y) for x, y in _BOUGHS), *reversed(_BOUGHS))
_TUFT = ((-0.3, 0), (-0.6, 0.75), (-0.1, 0.25), (0.05, 1), (0.15, 0.25), (0.6, 0.65), (0.3, 0))
_ROWS = (
    _Row(260, 13, 75, _PINE),
    _Row(40, 3.3, 19, _PINE),
    _Row(3, 0.13, 1.4, _TUFT),
)


def landscape(canvas: Canvas, camera: Camera, ground: float = 0, hour: Hour = "dusk") -> None:
    """Cover the viewport with sky, hills, and level soil at a height of `ground` metres."""
    kept_while_still(canvas, camera, (ground, hour), partial(_draw_landscape, canvas, camera, ground, hour))


def _draw_landscape(canvas: Canvas, camera: Camera, ground: float, hour: Hour) -> None:
    view, light = camera.viewport, LIGHTS[hour]
    origin, horizon = camera.to_screen((0, ground))
    size = min(view.height, 0.8 * view.width) / _DESIGNED_HEIGHT
    sky = Rect(view.x, horizon - 600 * size, view.width, 600 * size + 1)
    canvas.rect(view._replace(height=max(sky.y - view.y + 1, 0)), light.sky[0])
    canvas.cached(("sky", hour), sky, partial(_paint_sky, light, sky, size), opaque=True)
    for number, ridge in enumerate(_RIDGES, 1):
        tones = light.hills[2 * number : 2 * number + 2]
        with canvas.clip(sky._replace(height=sky.height + 1 - ridge.hidden * size)):
            for tile in _tiles(ridge, sky, size, ridge.drift * (origin - view.x - 0.3 * view.width)):
                canvas.cached((ridge, hour), tile, partial(_paint_ridge, ridge, tones, tile, size))
    for row, color in zip(_ROWS, light.plants, strict=True):
        _draw_row(canvas, camera, row, color, horizon, size)
    _draw_soil(canvas, light, view, horizon, size)


def _tiles(ridge: _Ridge, sky: Rect, size: float, shift: float) -> list[Rect]:
    """The repeats of a ridge that cover the foot of the sky."""
    width, height = round(_PERIOD * size), (ridge.height + 1.6 * ridge.relief + 2) * size
    first = sky.x - (-_SUN_ACROSS * sky.width - shift) % width
    lefts = np.arange(first, sky.right, width).tolist()
    return [Rect(x, sky.bottom - height, width + 1, height) for x in lefts]


def _paint_sky(light: Light, sky: Rect, size: float, canvas: Canvas) -> None:
    canvas.rect(sky.inset(-1), LinearGradient((0, sky.y), (0, sky.bottom), light.sky, _SKY_STOPS))
    chance = random.Random(4)
    for _ in range(round(sky.width / 11)):
        across, down = chance.random(), 0.45 * chance.random() ** 1.3
        star = theme.TEXT.faded(light.stars * chance.uniform(0.2, 0.7) * (1 - down / 0.48))
        canvas.circle((sky.x + across * sky.width, sky.y + down * sky.height), chance.uniform(0.5, 1.1), star)
    sun = (sky.x + _SUN_ACROSS * sky.width, sky.bottom - light.sun_height * size)
    radius = light.sun_radius * size
    halo = tuple(light.sun.faded(strength) for strength in (0.7, 0.3, 0.12, 0.04, 0))
    canvas.circle(sun, 7.86 * radius, RadialGradient(sun, 7.86 * radius, halo, (0, 0.22, 0.45, 0.7, 1)))
    face = LinearGradient((0, sun[1] - radius), (0, sun[1] + radius), (_SUN_TOP, light.sun))
    canvas.circle(sun, radius, face)
    wisp = tuple(light.cloud.faded(strength) for strength in (0, 0.3, 0.12, 0))
    for across, up, length in ((0.41, 226, 200), (0.47, 214, 170), (0.8, 268, 165), (0.85, 255, 130)):
        cloud = Rect(sky.x + across * sky.width, sky.bottom - up * size, length * size, 6 * size)
        canvas.rect(cloud, LinearGradient((cloud.x, 0), (cloud.right, 0), wisp), radius=3 * size)
    for tile in _tiles(_SKYLINE, sky, size, 0):
        _paint_ridge(_SKYLINE, light.hills[:2], tile, size, canvas)


def _paint_ridge(ridge: _Ridge, tones: tuple[Color, ...], tile: Rect, size: float, canvas: Canvas) -> None:
    chance, share = random.Random(ridge.height), np.linspace(0, 1.01, 400)
    shape = -0.75 * np.cos(3 * math.tau * share + ridge.phase) - 0.25 * np.cos(2 * math.tau * share)
    for waves in (5, 8, 13, 21, 34, 55, 89):
        roughness = 1.3 / waves * min(ridge.relief / 30, 1)
        shape += roughness * np.sin(waves * math.tau * share + chance.uniform(0, math.tau))
    heights = (ridge.height + ridge.relief * shape) * size
    crest = np.column_stack([tile.x + share * (tile.width - 1), tile.bottom - heights])
    haze = LinearGradient((0, tile.y), (0, tile.bottom), tones)
    canvas.polygon(np.vstack([crest, (crest[-1, 0], tile.bottom + 2), (tile.x, tile.bottom + 2)]), haze)


def _draw_row(canvas: Canvas, camera: Camera, row: _Row, color: Color, horizon: float, size: float) -> None:
    """In true perspective, so that a row never grows beyond a certain size, and fades out when it is tiny."""
    scale = 1 / (1 / camera.scale + row.depth / (_FOCAL_LENGTH * size))
    strength = min(row.spacing * scale / (22 * size) - 2, 1)
    if strength <= 0:
        return
    middle, half = camera.center[0], camera.viewport.width / 2 / scale
    first, last = math.floor((middle - half) / row.spacing) - 1, math.floor((middle + half) / row.spacing) + 1
    color = color.faded(strength)
    with canvas.transform((camera.viewport.center[0] - middle * scale, horizon + 1), scale=scale):
        for place in range(first, last + 1):
            canvas.polygon(_clump(row, place), color)


@lru_cache(maxsize=512)
def _clump(row: _Row, place: int) -> NDArray[np.float64]:
    """Its outline in metres, with y down."""
    chance = random.Random(place * 1000 + row.depth)
    x, plants = (place + chance.uniform(0, 0.6)) * row.spacing, []
    for _ in range(chance.randint(1, 4)):
        plants.append(np.multiply(row.outline, row.height * chance.uniform(0.55, 1.1)) + np.array([x, 0]))
        x += row.height * chance.uniform(0.25, 0.5)
    outline = np.vstack(plants)
    outline[:, 1] *= -1
    return outline


def _draw_soil(canvas: Canvas, light: Light, view: Rect, horizon: float, size: float) -> None:
    soil = Rect(view.x, horizon, view.width, 110 * size)

    def paint(layer: Canvas) -> None:
        layer.rect(soil.inset(-1), LinearGradient((0, soil.y), (0, soil.bottom), (light.soil, theme.INK)))
        rim = tuple(light.sky[4].faded(strength) for strength in (0.15, 0.35, 0.75, 0.2))
        layer.rect(soil._replace(height=1.2), LinearGradient((soil.x, 0), (soil.right, 0), rim))

    top = max(soil.bottom - 1, view.y)
    canvas.rect(Rect(view.x, top, view.width, max(view.bottom - top, 0)), theme.INK)
    canvas.cached(("soil", light.soil), soil, paint, opaque=True)
