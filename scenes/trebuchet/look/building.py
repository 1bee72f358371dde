"""What a builder is shown: the finger, the weakest part, and the throws measured on the real machine."""

import math

from sandbox import InputError, Stage, Values, draw

from .. import calibration
from ..design import scene
from .machine import timber
from .shots import ground_of

_PARTS = {"arm": "arm", "axle": "axle", "hinge": "hinge pin", "tipping": "tipping"}
_AMPLE = 2  # the margin that a builder wants
_FINGER = 1.7  # its length, for show, in thicknesses of the timber


def draw_finger(stage: Stage, end: Values) -> None:
    """On the tip, bent as the throw that ends in `end` needs it."""
    if math.isfinite(bend := end["result:finger_angle"]):
        thickness = timber(stage.now) * stage.camera.scale
        (x, y), axle = stage.at("tip"), stage.at("frame")
        angle, length = math.atan2(y - axle[1], x - axle[0]) + bend, _FINGER * thickness
        point = x + length * math.cos(angle), y + length * math.sin(angle)
        stage.canvas.line((x, y), point, draw.Stroke(draw.theme.STEEL_LIGHT, 0.25 * thickness))


def draw_weakest(stage: Stage, end: Values) -> None:
    """A ring on the part with the least margin, and on any other that fails."""
    margins = {part: end[f"result:{part}_margin"] for part in _PARTS}
    if not all(map(math.isfinite, margins.values())):
        return
    canvas, now, view = stage.canvas, stage.now, stage.camera.viewport
    (axle_x, axle_y), tip = stage.at("frame"), stage.at("tip")
    places = {
        "arm": (0.85 * axle_x + 0.15 * tip[0], 0.85 * axle_y + 0.15 * tip[1]),
        "axle": (axle_x, axle_y),
        "hinge": stage.at("hinge"),
        "tipping": stage.camera.to_screen((now["frame_x"] + 0.56 * now["pivot_height"], ground_of(now))),
    }
    if not view.contains((axle_x, axle_y)) or math.dist(tip, (axle_x, axle_y)) < 30:
        return
    weakest, style = min(margins, key=margins.__getitem__), draw.theme.BUTTON.colored(draw.theme.INK)
    shown = [part for part in _PARTS if part == weakest or margins[part] < 1]
    left, free = stage.camera.to_screen((now["frame_x"] + 0.95 * now["pivot_height"], 0))[0], -math.inf
    for part in sorted(shown, key=lambda part: places[part][1]):
        margin, place = margins[part], places[part]
        color = draw.theme.ERROR if margin < 1 else draw.theme.HERO if margin < _AMPLE else draw.theme.GOAL
        name = f"Weakest: {_PARTS[part]}" if part == weakest else _PARTS[part].capitalize()
        words = f"{name}, margin {math.floor(100 * margin) / 100:.2f}"
        tag = draw.Rect(left, max(place[1] - 40, free), canvas.measure(words, style) + 20, 22)
        canvas.line(place, (tag.x + 4, tag.center[1]), draw.Stroke(color, 1.2))
        canvas.circle(place, 13, color.faded(0.25), draw.Stroke(color, 2))
        canvas.rect(tag, color, radius=11)
        canvas.text(words, (tag.center[0], style.baseline(tag.center[1])), style, "center")
        free = tag.bottom + 4


def measured_throws(stage: Stage, column: draw.Column, end: Values) -> None:
    """Take the range of a real throw, which was made with the design whose model throw ends in `end`."""
    now = stage.frame.exact
    count = round(now["calibration_throws"])
    draw.divider(column)
    draw.heading(column, "Measured throws", f"{count} entered" if count else "")
    draw.paragraph(column, "Built it? Type each real throw, and the prediction follows.", draw.theme.NOTE)
    row, unit = column.row(30, 8), draw.display_unit("m", stage.settings.imperial).symbol
    box = row._replace(width=row.width - 84 * bool(count))
    typed = draw.text_field(stage.ui, "measured", box, "", placeholder=f"Range in {unit}")
    if count and draw.button(stage.ui, "forget", row._replace(x=row.right - 76, width=76), "Forget"):
        stage.tune(calibration.FORGOTTEN)
    elif typed:
        params = {name: now[name] for name in calibration.FORGOTTEN} | {
            "typical_losses": end["typical_losses"]
        }
        try:
            measured = stage.read(typed, "m")
            stage.tune(calibration.added(params, scene.results_in(end)["range"], measured))
        except InputError as error:
            stage.say(f"Not entered: {error}")
