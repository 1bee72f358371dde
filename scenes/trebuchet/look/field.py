"""The ground as the throw uses it: trench, pit and crater, the range markers, and the wind."""

import math
import random
from collections.abc import Sequence

from sandbox import Stage, draw

from .machine import timber, weight_side
from .projectiles import shot_radius
from .shots import ground_of

_HOLLOW, _BANK = draw.theme.INK, draw.Stroke(draw.theme.SOIL.mix(draw.theme.SKY[4], 0.3), 1.2)
_MARKER = draw.TextStyle(12, "medium", draw.theme.MUTED)
_MINOR_TICK = 4, draw.Stroke(draw.theme.MUTED.faded(0.3))
_MAJOR_TICK = 8, draw.Stroke(draw.theme.MUTED.faded(0.7))
_LABEL_DROP = 31  # pixels under the horizon


def draw_earthworks(stage: Stage, *, has_crater: bool = True) -> None:
    """Things meet the ground at their centres, so it is dug away wherever their lower halves can go."""
    now, scale = stage.now, stage.camera.scale
    radius, side = shot_radius(stage) + 2, weight_side(now)
    rolling = now["wheels"] * now["short_arm_length"]
    reach = now["long_arm_length"] + now["sling_length"]
    if reach > now["pivot_height"]:
        half = math.sqrt(reach**2 - now["pivot_height"] ** 2) + rolling
        lying = now["projectile_diameter"] / 2 * scale + 2
        # A shot that is enlarged to be seen needs a deeper trench, but only from close by.
        _dig(stage, 0, half * scale, max(lying, 0.6 * timber(now) * scale, min(radius, 0.06 * half * scale)))
    swing = now["short_arm_length"] + now["weight_length"]
    if (depth := min(swing - now["pivot_height"], 0) + 0.72 * side) > 0:
        _dig(stage, 0, (swing + rolling + 0.3 * side) * scale, depth * scale)
    if has_crater and now["landing.count"]:
        _dig(stage, now["landing.x"], 0.6 * radius, radius)


def _dig(stage: Stage, middle: float, half_width: float, depth: float) -> None:
    x, y = stage.camera.to_screen((middle, ground_of(stage.now)))
    left, right = x - half_width, x + half_width
    banks = [(left - depth, y + 1), (left, y + depth), (right, y + depth), (right + depth, y + 1)]
    stage.canvas.polygon(banks, _HOLLOW.faded(0.7))
    stage.canvas.polyline(banks, _BANK)


def draw_markers(stage: Stage, named: Sequence[tuple[float, str, draw.Color]]) -> None:
    """Round distances in the player's units. They give way to `named` places, and those to earlier ones."""
    canvas, camera, ground = stage.canvas, stage.camera, ground_of(stage.now)
    unit = draw.display_unit("m", stage.settings.imperial)
    step = draw.nice_step(95 / camera.scale / unit.factor)
    left, _, right, _ = (edge / unit.factor / step for edge in camera.visible)
    labels = list(named)
    for fifth in range(math.ceil(5 * left), math.floor(5 * right) + 1):
        distance = fifth / 5 * step
        x, y = camera.to_screen((distance * unit.factor, ground))
        length, pen = _MINOR_TICK if fifth % 5 else _MAJOR_TICK
        canvas.line((x, y + 9), (x, y + 9 + length), pen)
        if fifth % 5 == 0:
            words = f"{distance:g} {unit.symbol}".replace("-", "−")
            labels.append((distance * unit.factor, words, draw.theme.MUTED))
    taken: list[draw.Rect] = []
    for distance, words, color in labels:
        x, y = camera.to_screen((distance, ground))
        room = draw.Rect.around((x, y), canvas.measure(words, _MARKER) + 12, 1)
        is_whole = camera.viewport.x <= room.x and room.right <= camera.viewport.right
        if is_whole and not any(map(room.overlaps, taken)):
            taken.append(room)
            canvas.text(words, (x, y + _LABEL_DROP), _MARKER.colored(color), "center")


def draw_wind(stage: Stage) -> None:
    """Streaks that drift across the sky, and an arrow with the wind's speed."""
    canvas, view, wind = stage.canvas, stage.camera.viewport, stage.now["wind_speed"]
    if not wind:
        return
    chance, length = random.Random(7), math.copysign(min(14 + 5 * abs(wind), 110), wind)
    drift = 0 if stage.settings.reduced_motion else 22 * wind * stage.frame.t
    for _ in range(14):
        x = view.x - 110 + (chance.uniform(0, 4000) + drift * chance.uniform(0.7, 1.3)) % (view.width + 220)
        y = view.y + view.height * chance.uniform(0.2, 0.75)
        tones = (draw.theme.TEXT.faded(0), draw.theme.TEXT.faded(0.22))
        canvas.line(
            (x - length, y), (x, y), draw.Stroke(draw.LinearGradient((x - length, y), (x, y), tones), 1.2)
        )
    if not stage.is_miniature:
        words = f"{'Tail' if wind > 0 else 'Head'} wind {stage.text(abs(wind), 'm/s', 2)}"
        y, style = view.y + 98, draw.theme.NOTE.colored(draw.theme.TEXT)
        x = view.right - 50 - canvas.text(words, (view.right - 28, style.baseline(y)), style, "right")
        half = math.copysign(13, wind)
        draw.arrow(canvas, (x - half, y), (x + half, y), draw.theme.TEXT, width=1.6)
