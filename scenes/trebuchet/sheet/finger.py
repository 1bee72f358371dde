"""The finger at full size: a template to bend it against."""

import math

from sandbox import Sheet, draw

from .pen import ALARM, DASHED, INCH, INK, NOTE, OUTLINE, PALE, STRONG, paragraph
from .trials import Trials

_POINTS = 72 / INCH  # in a metre
_LENGTHS = (0.02, 0.03)  # m: it is drawn a fiftieth of the long arm, within these. Only its angle matters.
_SHOWN_ARM = 34  # points


def draw_finger(sheet: Sheet, box: draw.Rect, trials: Trials) -> None:
    if not trials.has_finger:
        paragraph(sheet, box, "No finger gives this throw. Lengthen the sling, or release by pin.", ALARM)
        return
    canvas, bend, pin = sheet.canvas, trials["finger_angle"], trials["release_pin_angle"]
    length = _POINTS * min(max(trials["long_arm_length"] / 50, _LENGTHS[0]), _LENGTHS[1])
    x, y = box.center[0], box.y + 18 + _POINTS * _LENGTHS[1]

    def toward(angle: float, distance: float) -> draw.Point:
        """Clockwise from the arm's line, which is the way that it turns."""
        return x + distance * math.sin(angle), y - distance * math.cos(angle)

    depth = min(_POINTS * trials["arm_depth"], box.width - 40)
    canvas.rect(draw.Rect(x - depth / 2, y, depth, _SHOWN_ARM), PALE)
    canvas.line((x - depth / 2, y), (x + depth / 2, y), OUTLINE)
    canvas.text("end of the arm", (x, y + _SHOWN_ARM - 4), NOTE, "center")
    canvas.line((x, y), (x, box.y + 14), DASHED)
    canvas.line((x, y), toward(-pin, 62), draw.Stroke(NOTE.color, 1.2))
    across, down = toward(-pin, 68)
    canvas.text("sling", (across, down - 2), NOTE, "center")
    canvas.polyline([(x, y + 18), (x, y), toward(bend, length)], draw.Stroke(INK, 3))
    canvas.arc((x, y), 0.7 * length, -math.pi / 2, bend, OUTLINE)
    way = "toward the target" if bend >= 0 else "away from the target"
    canvas.text(f"Bend it {sheet.text(abs(bend), 'rad')} {way}", (x, box.y + 10), STRONG, "center")

    bar, words = (2 * INCH, "2 in") if sheet.imperial else (0.05, "50 mm")
    rule = draw.Rect.around((x, y + _SHOWN_ARM + 12), _POINTS * bar, 3)
    canvas.rect(rule, INK)
    canvas.text(f"Print at 100%: this bar is {words}", (x, rule.bottom + 9), NOTE, "center")
    paragraph(
        sheet,
        box._replace(y=rule.bottom + 14),
        f"The arm is upright, and the target is to the right. The ring slides off when the sling is "
        f"{sheet.text(pin, 'rad')} from the arm's line, if its friction is {trials['finger_friction']:.2g}. "
        "That is the pin angle: do not bend the finger to it. More bend lets go later, and throws flatter.",
    )
