"""The cross-check in the Measure panel."""

import math

from sandbox import Frame, Stage, draw

from .impacts import Impact, impacts_in

theme = draw.theme
_VELOCITIES = (
    ("Box vx", "m/s"),
    ("Box vy", "m/s"),
    ("Box ω", "rad/s"),
    ("Jack vx", "m/s"),
    ("Jack vy", "m/s"),
    ("Jack ω", "rad/s"),
)
_WHY_NOT_CHECKED = (
    "These are taps in a tick of chatter, and blows on several rough tips at once, "
    "for which the laws allow more than one answer."
)


def draw_verdict(stage: Stage, column: draw.Column) -> None:
    now, impact = stage.frame.exact, last_checked(stage.frame)
    checked, disputed = round(now["impacts_checked"]), round(now["disagreements"])
    draw.heading(column, "Cross-check", f"after impact {impact.number}" if impact and impact.number else "")
    if disputed:
        draw.status_pill(column, "error", f"pymunk disagrees on {disputed:,} of {checked:,}")
    elif checked:
        draw.status_pill(column, "good", "pymunk agrees every time")
    else:
        draw.status_pill(column, "info", "Waiting for an impact")
    pairs = zip(impact.ours, impact.theirs, strict=True) if impact else [(math.nan, math.nan)] * 6
    rows = [_row(stage, name, unit, pair) for (name, unit), pair in zip(_VELOCITIES, pairs, strict=True)]
    colors = (theme.ERROR, theme.ERROR) if impact and impact.is_disputed else (theme.HERO, theme.VELOCITY)
    draw.table(column, ("", "Ours", "pymunk"), rows, colors)
    column.space(4)
    draw.key_value(column, "Checked", f"{checked:,}")
    top = column.y
    draw.key_value(column, "Not checked", f"{now['impacts'] - checked:,.0f}")
    column.ui.tooltip(draw.Rect(column.x, top, column.width, column.y - top), _WHY_NOT_CHECKED)
    worst = stage.text(now["crosscheck_max_error"], "", 2) if checked else "–"
    draw.key_value(column, "Worst error", worst, theme.ERROR if disputed else theme.TEXT)


def last_checked(frame: Frame) -> Impact | None:
    """It is nearly always recent, so the whole timeline is searched last."""
    for seconds in (2, 20, 600):
        newest_first = impacts_in(reversed(frame.events(seconds, "impact")))
        if found := next((impact for impact in newest_first if impact.theirs), None):
            return found
    return None


def _row(stage: Stage, name: str, unit: str, values: tuple[float, float]) -> list[str]:
    shown = draw.display_unit(unit, stage.settings.imperial)
    return [f"{name}, {shown.symbol}", *(_fixed(value / shown.factor) for value in values)]


def _fixed(value: float) -> str:
    """To fixed decimals, as rounding's dust near 0 would make two answers that agree look different."""
    return f"{value:z.{4 if abs(value) < 10 else 2}f}".replace("-", "−").replace("nan", "–")
