"""How blocks are drawn: stone, timber, tiles and cloth, lit from the left by the low sun."""

import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache

from sandbox import Stage, draw

from .blocks import FOOT, POLE, Block
from .site import Site

_hex = draw.Color.from_hex
_STONES = tuple(map(_hex, ("A3949F", "968A9C", "8B8196", "AB9A9F", "857C94")))
_SUN, _SHADE, _MORTAR = _hex("FFD9AE"), _hex("2A2342"), _hex("1E1930")
_TILE, _CLOTH, _LAMP = _hex("B5505A"), _hex("E85D62"), _hex("FFC56E")
_BEVEL = 0.075  # m
_UNSEEN_TILT = 0.5  # pixels, from one end of a block to the other
_SNAPPED = 0.02  # m or rad between the halves of a timber, from which they are drawn apart
_DETAILED = 24  # pixels to the metre, from which the grain of things is drawn


def draw_castle(stage: Stage, site: Site, fallen_banners: set[int]) -> None:
    poses, centres = site.block_poses(stage.now).T.tolist(), site.motions(stage.now)[:3].T.tolist()
    for number, (_, row, _, width, height) in enumerate(site.pieces):
        block, pose = site.blocks[row], poses[number]
        if block.kind != "timber":
            is_in_place = math.dist(pose[:2], (block.x, block.y)) < 0.5 * site.size
            _block(stage, site.plan[row], pose, site.size, is_in_place, row in fallen_banners)
            continue
        is_first = number == 0 or site.pieces[number - 1].row != row
        other, is_upright = poses[number + 1 if is_first else number - 1], block.height > block.width
        if math.dist(pose, other) > _SNAPPED * site.size:
            _timber(stage, centres[number], width, height, is_upright)
        elif is_first:
            _timber(stage, pose, block.width, block.height, is_upright)


def _block(
    stage: Stage, block: Block, pose: Sequence[float], size: float, is_in_place: bool, is_fallen: bool
) -> None:
    """Within its transform, lengths are metres at full size, with y down."""
    canvas, scale, (x, y, angle) = stage.canvas, stage.camera.scale * size, pose
    at = stage.camera.to_screen((x, y))
    if not stage.camera.viewport.inset(-scale * max(block.width, block.height)).contains(at):
        return
    square = round(angle / (math.pi / 2)) * math.pi / 2
    if abs(angle - square) * scale * max(block.width, block.height) < _UNSEEN_TILT:
        angle = square  # which is much quicker to fill
    box = draw.Rect.around((0, 0), block.width, block.height)
    with canvas.transform(at, -angle, scale):
        if block.kind == "roof":
            _roof(canvas, box)
        elif block.kind == "banner":
            _banner(canvas, box, 0 if stage.settings.reduced_motion else stage.frame.t + block.x, is_fallen)
        else:
            _stone(canvas, block, box, angle, scale)
            if block.kind == "window":
                _window(canvas, is_lit=is_in_place)


def _timber(stage: Stage, pose: Sequence[float], width: float, height: float, is_upright: bool) -> None:
    (x, y), scale = stage.camera.to_screen((pose[0], pose[1])), stage.camera.scale
    length, thickness, angle = (
        (height, width, pose[2] + math.pi / 2) if is_upright else (width, height, pose[2])
    )
    across, down = scale * length / 2 * math.cos(angle), -scale * length / 2 * math.sin(angle)
    draw.beam(stage.canvas, (x - across, y - down), (x + across, y + down), scale * thickness)


@cache
def _quarried(block: Block) -> tuple[draw.Color, draw.Color, draw.Color, list[draw.Rect]]:
    """A stone's own colour, that colour in sun and in shade, and the pits in its face."""
    chance = random.Random(round(1000 * block.x + 77 * block.y))
    color = chance.choice(_STONES)
    pits = [
        draw.Rect.around(
            (block.width * chance.uniform(-0.28, 0.28), block.height * chance.uniform(-0.25, 0.25)),
            chance.uniform(0.06, 0.2),
            0.045,
        )
        for _ in range(min(round(2 * block.width * block.height), 3))
    ]
    return color, color.mix(_SUN, 0.6), color.mix(_SHADE, 0.45), pits


def _stone(canvas: draw.Canvas, block: Block, box: draw.Rect, angle: float, scale: float) -> None:
    color, lit, shaded, pits = _quarried(block)
    mortar, face, bevel, front = _facets(box, angle, round(0.3 / scale, 3))
    canvas.rect(mortar, _MORTAR)
    canvas.rect(face, lit)
    canvas.rect(bevel, shaded)
    canvas.rect(front, color)
    if scale > _DETAILED:
        hollow = color.mix(shaded, min((scale - _DETAILED) / 12, 0.6))
        for pit in pits:
            canvas.rect(pit, hollow)


@lru_cache(maxsize=256)  # stones at rest come in few sizes
def _facets(box: draw.Rect, angle: float, joint: float) -> tuple[draw.Rect, ...]:
    """From the back: mortar, stone, shaded bevel and front, with `joint` metres of overlap."""
    face = box.inset(2 * joint)
    # The bevel is what shows round the front, and it is dark away from the sun however the stone has turned.
    across, down = _BEVEL * math.cos(angle + math.pi / 4), _BEVEL * math.sin(angle + math.pi / 4)
    bevel = face.intersection(face.moved(across, down))
    return box.inset(-joint), face, bevel, face.inset(abs(across), abs(down))


def _window(canvas: draw.Canvas, *, is_lit: bool) -> None:
    canvas.rect(draw.Rect(-0.23, -0.4, 0.46, 0.78), _MORTAR, radius=0.2)
    canvas.rect(draw.Rect(-0.15, -0.32, 0.3, 0.64), _LAMP if is_lit else _SHADE, radius=0.15)
    canvas.rect(draw.Rect(-0.3, 0.26, 0.6, 0.12), _STONES[3].mix(_SUN, 0.4))


def _roof(canvas: draw.Canvas, box: draw.Rect) -> None:
    peak, left, right = (0, box.y), (box.x, box.bottom), (box.right, box.bottom)
    canvas.polygon([peak, left, right], _TILE)
    canvas.polygon([peak, (0.25 * box.right, box.bottom), right], _SHADE.faded(0.35))
    rows = round(box.height / 0.3)
    for share in (row / rows for row in range(1, rows)):
        y = box.y + share * box.height
        canvas.line((share * box.x, y), (share * box.right, y), draw.Stroke(_MORTAR.faded(0.35), 0.035))
    canvas.polygon([peak, left, right], stroke=draw.Stroke(_MORTAR, 0.04))
    canvas.line((0, box.y + 0.06), (box.x + 0.12, box.bottom - 0.04), draw.Stroke(_SUN.faded(0.7), 0.05))


def _banner(canvas: draw.Canvas, box: draw.Rect, t: float, is_fallen: bool) -> None:
    """It flies until it has fallen, and then it is a white rag."""
    length, ripple = (0.4, 0) if is_fallen else (1.5, 0.1)
    shares = [step / 8 for step in range(9)]
    middle = [
        (length * share, box.y + 0.5 + ripple * share * math.sin(7 * share - 5 * t)) for share in shares
    ]
    upper, lower = ([(x, y + side * (0.42 - 0.07 * x)) for x, y in middle] for side in (-1, 1))
    cloth = [*upper, middle[6], *reversed(lower)]
    canvas.polygon(cloth, draw.theme.TEXT.faded(0.8) if is_fallen else _CLOTH, draw.Stroke(_MORTAR, 0.035))
    if not is_fallen:
        x, y = middle[3]
        canvas.polygon([(x - 0.2, y), (x, y - 0.24), (x + 0.2, y), (x, y + 0.24)], _SUN)
    canvas.line((0, box.y), (0, box.bottom - FOOT), draw.Stroke(_SUN, POLE))
    canvas.circle((0, box.y), 0.09, draw.theme.HERO)
    foot = box._replace(y=box.bottom - FOOT, height=FOOT)
    canvas.rect(foot, draw.theme.STEEL, draw.Stroke(_MORTAR, 0.035), 0.05)
