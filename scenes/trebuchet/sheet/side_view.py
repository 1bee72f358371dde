"""The machine from the side, to scale and dimensioned: upright in full lines, and cocked in dashes."""

import math

from sandbox import Sheet, draw

from .pen import DASHED, INK, NOTE, OUTLINE, PALE, STRONG, THIN, taped
from .trials import Trials

_DIMENSIONS = 128  # points at the right, for two chains of them
_LABEL = 17  # points: the height of a name over its length


def draw_side_view(sheet: Sheet, box: draw.Rect, trials: Trials) -> None:
    canvas, ground = sheet.canvas, -trials["pivot_height"]
    tip, hinge, weight, shot = _cocked(trials)
    half, foot = trials["weight_size"] / 2, trials["base_length"] / 2
    hung = -trials["short_arm_length"] - trials["weight_length"]
    left, right = min(tip[0], -foot, -half), max(foot, shot[0], weight[0] + half, hinge[0])
    top = max(trials["long_arm_length"], hinge[1], weight[1] + half)
    room = draw.Rect(box.x + 4, box.y + 8, box.width - _DIMENSIONS - 8, box.height - 38)
    camera = draw.Camera.fit((left, min(ground, hung - half), right, top), room)

    def at(x: float, y: float) -> draw.Point:
        across, down = camera.to_screen((x, y))
        return across, down

    def crate(centre: draw.Point) -> draw.Rect:
        return draw.Rect.around(at(*centre), 2 * half * camera.scale, 2 * half * camera.scale)

    floor = at(0, ground)[1]
    canvas.line((box.x, floor), (room.right + 6, floor), OUTLINE)
    canvas.polyline([at(-foot, ground), at(0, 0), at(foot, ground)], draw.Stroke(PALE.mix(INK, 0.15), 3))
    canvas.polyline([at(*point) for point in (shot, tip, hinge, weight)], DASHED)
    canvas.rect(crate(weight), stroke=DASHED)
    canvas.circle(at(*shot), max(trials["projectile_diameter"] / 2 * camera.scale, 1.5), INK)
    canvas.text("cocked", (at(*tip)[0] + 9, at(*tip)[1] - 4), NOTE)

    heights = trials["long_arm_length"], 0, -trials["short_arm_length"], hung
    (x, tip_y), (_, hinge_y) = at(0, heights[0]), at(0, heights[2])
    depth = max(trials["arm_depth"] * camera.scale, 2)
    canvas.rect(draw.Rect(x - depth / 2, tip_y, depth, hinge_y - tip_y), PALE, OUTLINE)
    canvas.rect(crate((0, hung)), PALE, OUTLINE)
    canvas.line((x, hinge_y), at(0, hung), OUTLINE)
    for height in heights[1:]:
        canvas.circle(at(0, height), 1.6, draw.theme.WHITE, OUTLINE)
    canvas.text("throws this way →", (x - depth - 4, tip_y + 8), NOTE, "right")

    near, far = room.right + 10, room.right + 76
    for height, end in zip((*heights, hung - half, ground), (far, far, near, near, near, far), strict=True):
        canvas.line((x + depth / 2 + 3, at(0, height)[1]), (end + 3, at(0, height)[1]), THIN)
    names = "long arm", "short arm", "hanger", "clearance"
    spans = zip(names, (*heights[:3], hung - half), (*heights[1:], ground), strict=True)
    for chain, dimensions in ((near, spans), (far, [("axle height", 0, ground)])):
        free = -math.inf
        for name, upper, lower in dimensions:
            ends = (chain, at(0, upper)[1]), (chain, at(0, lower)[1])
            _dimension(canvas, *ends)
            middle = max((ends[0][1] + ends[1][1]) / 2, free)
            label = draw.Rect(
                chain + 4, middle - 8, canvas.measure(taped(sheet, upper - lower), STRONG) + 2, 16
            )
            canvas.rect(label, draw.theme.WHITE)  # over any line that would cross it
            canvas.text(name, (chain + 5, middle - 2), NOTE)
            canvas.text(taped(sheet, upper - lower), (chain + 5, middle + 6.5), STRONG)
            free = middle + _LABEL
    canvas.text("overall height", (far + 5, tip_y + 2), NOTE)
    canvas.text(taped(sheet, trials["overall_height"]), (far + 5, tip_y + 10.5), STRONG)
    under = at(0, min(ground, hung - half))[1] + 12
    _dimension(canvas, (at(-foot, 0)[0], under), (at(foot, 0)[0], under))
    canvas.text(f"base {taped(sheet, 2 * foot)}", (x, under + 10), STRONG, "center")


def _cocked(trials: Trials) -> list[draw.Point]:
    """The tip, the hinge, the weight and the shot."""
    arm, hanger, x, y = (
        float(trials.shot[name][0]) for name in ("arm_angle", "weight_angle", "projectile_x", "projectile_y")
    )

    def hanging(start: draw.Point, angle: float, length: float) -> draw.Point:
        return start[0] + length * math.sin(angle), start[1] - length * math.cos(angle)

    tip, hinge = (
        hanging((0, 0), arm, each) for each in (-trials["long_arm_length"], trials["short_arm_length"])
    )
    shot = x - float(trials.shot["frame_x"][0]), y
    return [tip, hinge, hanging(hinge, arm + hanger, trials["weight_length"]), shot]


def _dimension(canvas: draw.Canvas, start: draw.Point, end: draw.Point) -> None:
    """A line with an architect's tick at each end."""
    canvas.line(start, end, draw.Stroke(INK, 0.5))
    for x, y in (start, end):
        canvas.line((x - 2, y + 2), (x + 2, y - 2), OUTLINE)
