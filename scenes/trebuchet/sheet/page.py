"""The layout of the sheet, from its title down to its small print."""

from sandbox import Sheet, draw

from . import tables
from .finger import draw_finger
from .pen import ALARM, INK, NOTE, OUTLINE, RED, ROW, STRONG, TEXT, Rows, heading, paragraph, table
from .side_view import draw_side_view
from .trials import DangerZone, Trials

_MARGIN, _GAP, _FINGER = 36, 18, 180  # points
_UNDER_DRAWINGS = 366  # points, which the tables and the small print take
_MOST_WARNINGS, _LONGEST_NAME = 3, 36

_MARGINS = (
    "A margin is the strength over the stress: under 1 (!) the part fails, and a builder wants 2 or more. "
    "The load beside Tipping is what the frame, with its ballast or stakes, must weigh to stay down."
)
_ASSUMPTIONS = (
    "This is a calculation, and no certificate of safety. The parts are taken to be rigid, and the loads to "
    "be those of smooth motion, after the release too: the shock of a snap or a strike is left out. The arm "
    "is a plain beam with a hole for the axle, and unless you gave a strength it has a third of that of "
    "clear timber. The axle and the hinge pin are solid bars, loaded midway between two supports. The "
    "frame, the hanger, the finger, joints, fatigue and sideways loads are not checked. Begin with a light "
    "weight, and fire from afar."
)


def draw_sheet(sheet: Sheet) -> dict[str, Rows]:
    """Returns its tables, by their titles."""
    trials, page = Trials(sheet), sheet.canvas.bounds.inset(_MARGIN)
    parts, errors, loads = (each(sheet, trials) for each in (tables.parts, tables.build_errors, tables.loads))
    zone = trials.danger_zone()

    top, y = _draw_title(sheet, page, trials) + 8, page.bottom - _UNDER_DRAWINGS
    side = draw.Rect(page.x, top, page.width - _FINGER - _GAP, y - top)
    draw_side_view(sheet, heading(sheet, side, "Side view"), trials)
    finger = side._replace(x=page.right - _FINGER, width=_FINGER)
    draw_finger(sheet, heading(sheet, finger, "The finger, at full size"), trials)

    left, right = page._replace(y=y).columns(2, _GAP)
    y = table(sheet, heading(sheet, left, "Parts"), parts, has_titles=False)
    right = heading(sheet, right, "How the range changes with an error in building")
    if trials.has_finger:
        table(sheet, right, errors)
    else:
        paragraph(sheet, right, "That depends on the finger, and this design has none.")
    y = table(sheet, heading(sheet, page._replace(y=y + 8), "Loads and margins"), loads)
    y = paragraph(sheet, page._replace(y=y + 2), _MARGINS)
    y = _draw_danger(sheet, heading(sheet, page._replace(y=y + 10), "Danger zone"), trials, zone)
    paragraph(sheet, page._replace(y=y + 8), _ASSUMPTIONS)

    danger = [(name, sheet.text(value, "m")) for name, value in zone._asdict().items()]
    told = {"Parts": parts, "Loads and margins": loads, "Danger zone": danger}
    return told | ({"Warnings": [*trials.shot.warnings.items()]} if trials.shot.warnings else {})


def _draw_title(sheet: Sheet, page: draw.Rect, trials: Trials) -> float:
    name = sheet.name if len(sheet.name) <= _LONGEST_NAME else f"{sheet.name[:_LONGEST_NAME]}…"
    sheet.canvas.text(f"Trebuchet: {name}", (page.x, page.y + 14), draw.TextStyle(16, "bold", INK))
    sheet.canvas.text("Least Action", (page.right, page.y + 14), NOTE, "right")
    y = paragraph(sheet, page._replace(y=page.y + 20), tables.summary(sheet, trials), TEXT)
    warnings = list(trials.shot.warnings.values())
    more = [f"There are {len(warnings)} warnings in all."] * (len(warnings) > _MOST_WARNINGS)
    if warnings:
        y = paragraph(sheet, page._replace(y=y + 2), " ".join(warnings[:_MOST_WARNINGS] + more), ALARM)
    return y


def _draw_danger(sheet: Sheet, box: draw.Rect, trials: Trials, zone: DangerZone) -> float:
    """The ground from the side, with the machine and the predicted landing on it."""
    canvas, scale = sheet.canvas, box.width / (zone.behind + zone.ahead)
    strip = draw.Rect(box.x, box.y + 16, box.width, 7)
    machine, landing = (box.x + scale * (zone.behind + x) for x in (0, trials.range))
    canvas.rect(strip, RED.mix(draw.theme.WHITE, 0.75), draw.Stroke(RED, 0.6))
    canvas.polygon([(machine - 5, strip.y), (machine, strip.y - 11), (machine + 5, strip.y)], INK)
    canvas.circle((landing, strip.center[1]), 2.5, INK, OUTLINE)
    canvas.text(f"lands at {sheet.text(trials.range, 'm')}", (landing + 3, strip.y - 4), TEXT, "right")
    canvas.text(f"{sheet.text(zone.behind, 'm')} behind", (box.x, strip.bottom + ROW), STRONG)
    canvas.text(f"{sheet.text(zone.ahead, 'm')} ahead", (box.right, strip.bottom + ROW), STRONG, "right")
    reach = sheet.text(trials["long_arm_length"] + trials["sling_length"], "m")
    return paragraph(
        sheet,
        box._replace(y=strip.bottom + ROW + 3),
        "Keep all of it clear. A sling that slips or hangs up throws backward or straight up. These are the "
        "farthest that this shot could go from any instant of the swing, with no losses or air, and 15% "
        f"more. A lighter shot goes farther. The sling sweeps {reach} round the axle: stand well to one "
        "side.",
    )
