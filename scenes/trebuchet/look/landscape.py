"""Dusk over hill country. What is far off is painted once and slid about; only the plants are scaled."""

import math
import random
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from sandbox import Stage, draw

from .shots import Path, ground_of

_hex = draw.Color.from_hex
SOIL = _hex("1D1A36")
_SUNLIGHT = _hex("FFC98A")
_SUN_ACROSS = 0.62  # of the stage's width
_SKY_STOPS = (0, 0.27, 0.5, 0.68, 0.81, 0.92)
_DESIGNED_HEIGHT = 656  # pixels of stage, at which the sizes below hold
_PERIOD = 1700  # pixels, after which a range of hills repeats
_FOCAL_LENGTH = 900  # pixels


class _Ridge(NamedTuple):
    height: float  # pixels, on average
    relief: float
    drift: float  # its share of the foreground's motion
    crest: draw.Color
    foot: draw.Color
    phase: float  # rad: it puts a valley under the sun
    hidden: float = 0  # pixels at its foot that the next one always covers


class _Row(NamedTuple):
    """Clumps of one plant, at one depth behind the machine. Lengths are metres."""

    depth: float
    height: float
    spacing: float
    color: draw.Color
    outline: tuple[draw.Point, ...]


_SKYLINE = _Ridge(150, 50, 0, _hex("8E4E78"), _hex("B8626F"), 0.0)  # painted with the sky
_RIDGES = (
    _Ridge(104, 34, 0.06, _hex("583668"), _hex("74406C"), 0.5, 35),
    _Ridge(58, 15, 0.18, _hex("382A58"), _hex("35285A"), 2.4, 13),
    _Ridge(24, 7, 0.35, _hex("282248"), _hex("242042"), 4.0),
)
_BOUGHS = ((0.03, 0), (0.03, 0.1), (0.27, 0.1), (0.12, 0.4), (0.21, 0.38), (0.07, 0.68), (0.14, 0.66), (0, 1))
_PINE = (*((-x, y) for x, y in _BOUGHS), *reversed(_BOUGHS))
_TUFT = ((-0.3, 0), (-0.6, 0.75), (-0.1, 0.25), (0.05, 1), (0.15, 0.25), (0.6, 0.65), (0.3, 0))
_ROWS = (
    _Row(260, 13, 75, _hex("252046"), _PINE),
    _Row(40, 3.3, 19, _hex("1B1834"), _PINE),
    _Row(3, 0.13, 1.4, _hex("141228"), _TUFT),
)


def draw_landscape(stage: Stage) -> None:
    canvas, view = stage.canvas, stage.camera.viewport
    origin, horizon = stage.camera.to_screen((0, ground_of(stage.now)))
    size = min(view.height, 0.8 * view.width) / _DESIGNED_HEIGHT
    sky = draw.Rect(view.x, horizon - 600 * size, view.width, 600 * size + 1)
    canvas.rect(view._replace(height=max(sky.y - view.y + 1, 0)), draw.theme.SKY[0])
    canvas.cached("dusk", sky, partial(_paint_sky, sky, size), opaque=True)
    for ridge in _RIDGES:
        with canvas.clip(sky._replace(height=sky.height + 1 - ridge.hidden * size)):
            for tile in _tiles(ridge, sky, size, ridge.drift * (origin - view.x - 0.3 * view.width)):
                canvas.cached(ridge, tile, partial(_paint_ridge, ridge, tile, size))
    for row in _ROWS:
        _draw_row(stage, row, horizon, size)
    _draw_soil(canvas, view, horizon, size)


def _tiles(ridge: _Ridge, sky: draw.Rect, size: float, shift: float) -> list[draw.Rect]:
    """The repeats of a ridge that cover the foot of the sky."""
    width, height = round(_PERIOD * size), (ridge.height + 1.6 * ridge.relief + 2) * size
    first = sky.x - (-_SUN_ACROSS * sky.width - shift) % width
    lefts = np.arange(first, sky.right, width).tolist()
    return [draw.Rect(x, sky.bottom - height, width + 1, height) for x in lefts]


def _paint_sky(sky: draw.Rect, size: float, canvas: draw.Canvas) -> None:
    canvas.rect(sky.inset(-1), draw.LinearGradient((0, sky.y), (0, sky.bottom), draw.theme.SKY, _SKY_STOPS))
    chance = random.Random(4)
    for _ in range(round(sky.width / 11)):
        across, down = chance.random(), 0.45 * chance.random() ** 1.3
        light = draw.theme.TEXT.faded(chance.uniform(0.2, 0.7) * (1 - down / 0.48))
        canvas.circle(
            (sky.x + across * sky.width, sky.y + down * sky.height), chance.uniform(0.5, 1.1), light
        )
    sun = (sky.x + _SUN_ACROSS * sky.width, sky.bottom - 100 * size)
    halo = tuple(_SUNLIGHT.faded(strength) for strength in (0.7, 0.3, 0.12, 0.04, 0))
    canvas.circle(sun, 330 * size, draw.RadialGradient(sun, 330 * size, halo, (0, 0.22, 0.45, 0.7, 1)))
    face = draw.LinearGradient((0, sun[1] - 42 * size), (0, sun[1] + 42 * size), (_hex("FFF3D6"), _SUNLIGHT))
    canvas.circle(sun, 42 * size, face)
    wisp = tuple(_hex("FFB9A0").faded(strength) for strength in (0, 0.3, 0.12, 0))
    for across, up, length in ((0.41, 226, 200), (0.47, 214, 170), (0.8, 268, 165), (0.85, 255, 130)):
        cloud = draw.Rect(sky.x + across * sky.width, sky.bottom - up * size, length * size, 6 * size)
        canvas.rect(cloud, draw.LinearGradient((cloud.x, 0), (cloud.right, 0), wisp), radius=3 * size)
    for tile in _tiles(_SKYLINE, sky, size, 0):
        _paint_ridge(_SKYLINE, tile, size, canvas)


def _paint_ridge(ridge: _Ridge, tile: draw.Rect, size: float, canvas: draw.Canvas) -> None:
    chance, share = random.Random(ridge.height), np.linspace(0, 1.01, 400)
    shape = -0.75 * np.cos(3 * math.tau * share + ridge.phase) - 0.25 * np.cos(2 * math.tau * share)
    for waves in (5, 8, 13, 21, 34, 55, 89):
        roughness = 1.3 / waves * min(ridge.relief / 30, 1)
        shape += roughness * np.sin(waves * math.tau * share + chance.uniform(0, math.tau))
    heights = (ridge.height + ridge.relief * shape) * size
    crest = np.column_stack([tile.x + share * (tile.width - 1), tile.bottom - heights])
    tones = draw.LinearGradient((0, tile.y), (0, tile.bottom), (ridge.crest, ridge.foot))
    canvas.polygon(np.vstack([crest, (crest[-1, 0], tile.bottom + 2), (tile.x, tile.bottom + 2)]), tones)


def _draw_row(stage: Stage, row: _Row, horizon: float, size: float) -> None:
    """In true perspective, so that a row never grows beyond a certain size, and fades out when it is tiny."""
    camera = stage.camera
    scale = 1 / (1 / camera.scale + row.depth / (_FOCAL_LENGTH * size))
    strength = min(row.spacing * scale / (22 * size) - 2, 1)
    if strength <= 0:
        return
    middle, half = camera.center[0], camera.viewport.width / 2 / scale
    first, last = math.floor((middle - half) / row.spacing) - 1, math.floor((middle + half) / row.spacing) + 1
    color = row.color.faded(strength)
    with stage.canvas.transform((camera.viewport.center[0] - middle * scale, horizon + 1), scale=scale):
        for place in range(first, last + 1):
            stage.canvas.polygon(_clump(row, place), color)


@lru_cache(maxsize=512)
def _clump(row: _Row, place: int) -> Path:
    """Its outline in metres, with y down."""
    chance = random.Random(place * 1000 + row.depth)
    x, plants = (place + chance.uniform(0, 0.6)) * row.spacing, []
    for _ in range(chance.randint(1, 4)):
        plants.append(np.multiply(row.outline, row.height * chance.uniform(0.55, 1.1)) + np.array([x, 0]))
        x += row.height * chance.uniform(0.25, 0.5)
    outline = np.vstack(plants)
    outline[:, 1] *= -1
    return outline


def _draw_soil(canvas: draw.Canvas, view: draw.Rect, horizon: float, size: float) -> None:
    soil = draw.Rect(view.x, horizon, view.width, 110 * size)

    def paint(layer: draw.Canvas) -> None:
        layer.rect(soil.inset(-1), draw.LinearGradient((0, soil.y), (0, soil.bottom), (SOIL, draw.theme.INK)))
        rim = tuple(draw.theme.SKY[4].faded(strength) for strength in (0.15, 0.35, 0.75, 0.2))
        layer.rect(soil._replace(height=1.2), draw.LinearGradient((soil.x, 0), (soil.right, 0), rim))

    top = max(soil.bottom - 1, view.y)
    canvas.rect(draw.Rect(view.x, top, view.width, max(view.bottom - top, 0)), draw.theme.INK)
    canvas.cached("soil", soil, paint, opaque=True)
