"""The night garden behind the stick, and the gate that it hangs from."""

import math
import random

import numpy as np

from sandbox import draw

theme = draw.theme
MOONLIGHT = draw.Color.from_hex("CFE3FF")
_SKY = tuple(map(draw.Color.from_hex, ("090B18", "0E142B", "14233F", "1A3450")))
_WATER = tuple(map(draw.Color.from_hex, ("122540", "0B1122", "090B14")))
_LACQUER_LIGHT, _LACQUER, _LACQUER_DARK = map(draw.Color.from_hex, ("8A4A4C", "48252F", "24172A"))
_POST = _LACQUER.mix(_LACQUER_DARK, 0.5)
_HORIZON = 0.8  # of the way down the view


def garden(canvas: draw.Canvas, view: draw.Rect) -> None:
    """Far away, and so the same wherever the camera looks."""
    canvas.cached("night garden", view, lambda layer: _paint_garden(layer, view), opaque=True)


def _paint_garden(canvas: draw.Canvas, view: draw.Rect) -> None:
    chance, shore = random.Random(7), view.y + _HORIZON * view.height
    canvas.rect(view, draw.LinearGradient((0, view.y), (0, shore), _SKY))
    for _ in range(round(view.width / 14)):
        star = (chance.uniform(view.x, view.right), view.y + 0.65 * view.height * chance.random())
        canvas.circle(star, chance.uniform(0.4, 1), MOONLIGHT.faded(chance.uniform(0.08, 0.35)))
    moon = (view.x + 0.895 * view.width, view.y + 0.44 * view.height)
    _crescent(canvas, moon, 0.04 * view.height)
    share = np.linspace(0, 1, 160)
    for height, nearness in ((0.17, 0.22), (0.1, 0.45), (0.045, 0.7)):
        waves = sum(np.sin(share * 7 * 2.1**n + chance.uniform(0, math.tau)) / 2.2**n for n in range(5))
        # The hills part in the middle, where the stick hangs.
        ridge = height * view.height * (0.75 + 0.25 * waves) * (0.25 + 3 * (share - 0.5) ** 2)
        outline = np.column_stack((view.x + share * view.width, shore - ridge))
        corners = [(view.right, shore + 1), (view.x, shore + 1)]
        canvas.polygon(np.vstack((outline, corners)), _SKY[-1].mix(_SKY[0], nearness))
    lake = draw.Rect(view.x, shore, view.width, view.bottom - shore)
    canvas.rect(lake, draw.LinearGradient((0, shore), (0, view.bottom), _WATER))
    for number in range(70):
        depth, is_moonlit = chance.random() ** 1.5, number < 30
        x = (
            moon[0] + chance.gauss(0, 0.012 * view.width)
            if is_moonlit
            else chance.uniform(view.x, view.right)
        )
        half, y = view.width * chance.uniform(0.004, 0.024), shore + 2 + 0.6 * depth * lake.height
        glint = MOONLIGHT.faded((0.26 if is_moonlit else 0.06) * (1 - depth))
        canvas.line((x - half, y), (x + half, y), draw.Stroke(glint))


def _crescent(canvas: draw.Canvas, center: draw.Point, radius: float) -> None:
    draw.glow(canvas, center, 7 * radius, theme.VELOCITY.mix(MOONLIGHT, 0.5), 0.11)
    canvas.circle(center, radius, MOONLIGHT.faded(0.05))
    turn = np.linspace(0, math.pi, 30)
    limb = radius * np.column_stack((np.sin(turn), np.cos(turn)))
    with canvas.transform(center, 0.5):
        canvas.polygon(np.vstack((limb, limb[::-1] * (0.5, 1))), MOONLIGHT.faded(0.8))


def gate(canvas: draw.Canvas, camera: draw.Camera, half_span: float, size: float) -> None:
    """A lacquered beam through the origin, on two posts `half_span` metres away that stand in the lake."""
    (x, y), view = camera.to_screen((0, 0)), camera.viewport
    half, foot = half_span * camera.scale, view.y + 0.88 * view.height
    span = half + 58 * size  # of the top beam, whose ends sweep up
    for side in (-1, 1):
        if foot > y:
            top = (x + side * half, y - (_eave(half / span) + 5) * size)
            _post(canvas, top, (x + side * 1.04 * half, foot), size)
    tie = draw.Rect.around((x, y - 8 * size), 2 * half + 76 * size, 15 * size)
    canvas.rect(tie, _LACQUER, draw.Stroke(theme.INK.faded(0.7)), 1.5)
    canvas.rect(tie._replace(height=2 * size), _LACQUER.mix(_LACQUER_LIGHT, 0.8))
    canvas.rect(tie._replace(y=tie.bottom - 4 * size, height=4 * size), _LACQUER.mix(_LACQUER_DARK, 0.6))
    eaves = np.array([(x + each * span, y - _eave(each) * size) for each in np.linspace(-1, 1, 33)])
    lintel = (eaves - (x, 0)) * (0.97, 1) + (x, 2 * size)
    canvas.polyline(lintel, draw.Stroke(_LACQUER, 7 * size, round_caps=False))
    ridge = (eaves - (x, 9 * size)) * (1.02, 1) + (x, 0)
    canvas.polygon(np.vstack((eaves, ridge[::-1])), theme.LINE)
    canvas.polyline(ridge, draw.Stroke(theme.STEEL_LIGHT.faded(0.6)))
    draw.steel_block(canvas, (x, y - 14 * size), 22 * size, 32 * size)
    draw.pivot(canvas, (x, y), 7 * size)


def _eave(share: float) -> float:
    """Pixels from the pivot up to the top beam, at a share of the way from its middle to an end."""
    return 30 + 15 * share**4


def _post(canvas: draw.Canvas, top: draw.Point, foot: draw.Point, size: float) -> None:
    half = 9 * size
    for width, opacity in ((9, 0.07), (5, 0.14)):
        ripple = draw.Rect.around(foot, width * half, 0.16 * width * half)
        canvas.ellipse(ripple, stroke=draw.Stroke(MOONLIGHT.faded(opacity)))
    with draw.along(canvas, top, foot):
        length = math.dist(top, foot)
        canvas.rect(draw.Rect(length, -half, 22 * size, 2 * half), _LACQUER_DARK.faded(0.4))
        canvas.rect(draw.Rect(0, -half, length, 2 * half), _POST)
        canvas.rect(draw.Rect(0, -half, length, 0.35 * half), _POST.mix(_LACQUER_LIGHT, 0.4))
        canvas.rect(draw.Rect(length - 3 * half, -1.2 * half, 3 * half, 2.4 * half), theme.RAISED, radius=2)
