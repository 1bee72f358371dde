"""Where the energy is, and how well it is accounted for."""

import numpy as np

from sandbox.app.panel.disclosure import disclosure
from sandbox.core.values import Series, Values
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.stamps import stamped
from sandbox.graphics.widgets import Column, Share, Status, share_bar, stacked_bar, status_pill
from sandbox.play.frame import Frame, since_last_jump
from sandbox.view.stage import Stage

_TRUSTED_DRIFT = 1e-4  # of the energy in play
_ROUNDING = 1e-13  # of the largest term in the ledger: some hundreds of units in its last place
_MISSED = 0.02  # of a swing: how far below its samples its true bottom may lie
_SECONDS, _SAMPLES = 60, 960  # of the past that is looked through


def height(is_open: bool) -> float:
    return 196 if is_open else 72


def energy_section(stage: Stage, column: Column, least_potential: float, is_open: bool) -> bool:
    """A bar and the verdict, and once it is opened the figures. Returns whether it was clicked."""
    now, past = stage.frame.exact, recent_energies(stage.frame)
    amounts = (
        ("Potential", potential_of(stage.frame, past, least_potential), theme.POTENTIAL),
        ("Kinetic", now["kinetic"], theme.VELOCITY),
        ("Heat", now["dissipated"], theme.HERO),
    )
    shown = ((name, each if abs(each) > _rounding(now) else 0, color) for name, each, color in amounts)
    shares = [Share(name, each, color, stage.text(each, "J")) for name, each, color in shown]
    if is_open:
        is_clicked = disclosure(column, "energy", "Energy", True, f"{stage.text(now['work'], 'J')} put in")
        stacked_bar(column, shares)
        drift_status(stage, column, past)
    else:
        status, words = verdict(now, past)
        color = {"good": theme.GOAL, "info": theme.MUTED}.get(status, theme.HERO)
        is_clicked = disclosure(column, "energy", "Energy", False, words, color, reach=32)
        share_bar(stage.canvas, column.row(8, 4), shares)
        _draw_legend(stage.canvas, column.row(18), tuple((each.name, each.color) for each in shares))
    return is_clicked


@stamped
def _draw_legend(canvas: Canvas, row: Rect, entries: tuple[tuple[str, theme.Color], ...]) -> None:
    x, y = row.x, row.center[1]
    for name, color in entries:
        canvas.circle((x + 3.5, y), 3.5, color)
        x += 28 + canvas.text(name, (x + 12, theme.NOTE.baseline(y)), theme.NOTE)


def recent_energies(frame: Frame) -> Series:
    """Over the last minute, since the last jump."""
    return since_last_jump(frame.past_of(("@jumps", "potential", "kinetic"), _SECONDS, _SAMPLES))


def potential_of(frame: Frame, past: Series, least: float) -> float:
    """The potential energy, counted from the `least` that is foreseen or from the lowest before this descent.

    So it goes negative on the way down to a depth that is new. Counted from the lowest so far, it would
    stay at 0 there, while the kinetic energy grew from nowhere.
    """
    now, levels = frame.exact, past["potential"]
    if len(rises := np.flatnonzero(np.diff(levels) > _rounding(now))):
        lowest = float(levels[: rises[-1] + 1].min())
    else:
        start = frame.at(0)
        lowest = start["potential"] if start.round == now.round else float(levels[0])
    amount = now["potential"] - min(least, lowest)
    return 0 if -_MISSED * np.ptp(levels) < amount < 0 else amount


def drift_status(stage: Stage, column: Column, past: Series | None = None) -> None:
    now = stage.frame.exact
    status, words = verdict(now, past or recent_energies(stage.frame))
    status_pill(column, status, words, f"drift {stage.text(now['drift'], 'J', 1)}")


def verdict(now: Values, past: Series) -> tuple[Status, str]:
    """The drift against the energy in play: what has lately changed its form, however little that is."""
    in_play = max(past["kinetic"].max(), np.ptp(past["potential"]), abs(now["work"]), now["dissipated"])
    if abs(now["drift"]) <= _TRUSTED_DRIFT * in_play:
        return "good", "Balanced"
    if abs(now["drift"]) <= _rounding(now):
        return "info", "Too still to check"
    return "warning", "Drifting"


def _rounding(now: Values) -> float:
    return _ROUNDING * max(
        abs(now[name]) for name in ("initial", "potential", "kinetic", "work", "dissipated")
    )
