"""Where the energy is, and how well it is accounted for."""

import numpy as np

from sandbox.core.values import Series
from sandbox.graphics import theme
from sandbox.graphics.widgets import Column, Share, heading, stacked_bar, status_pill
from sandbox.view.stage import Stage

HEIGHT = 196
_DECIMALS = 15  # of a joule: what is less is only rounding
_TRUSTED_DRIFT = 1e-4  # of the energy that has been turned over


def energy_section(stage: Stage, column: Column, least_potential: float) -> None:
    """The potential energy is counted from the lowest that it is going to be, or was in the last minute."""
    now, past = stage.frame.exact, stage.frame.past(60, 64)
    potential = now["potential"] - min(now["potential"], least_potential, float(np.min(past["potential"])))
    amounts = (
        ("Potential", potential, theme.POTENTIAL),
        ("Kinetic", now["kinetic"], theme.VELOCITY),
        ("Heat", now["dissipated"], theme.HERO),
    )
    heading(column, "Energy", f"{stage.text(now['work'], 'J')} put in")
    shown = ((name, round(each, _DECIMALS), color) for name, each, color in amounts)
    stacked_bar(column, [Share(name, each, color, stage.text(each, "J")) for name, each, color in shown])
    drift_status(stage, column, past)


def drift_status(stage: Stage, column: Column, past: Series) -> None:
    now = stage.frame.exact
    swings = float(np.max(past["kinetic"])), float(np.ptp(past["potential"]))
    turned_over = max(*swings, abs(now["work"]), now["dissipated"], 1e-9 * (1 + abs(now["initial"])))
    note = f"drift {stage.text(now['drift'], 'J', 1)}"
    if abs(now["drift"]) <= _TRUSTED_DRIFT * turned_over:
        status_pill(column, "good", "Balanced", note)
    else:
        status_pill(column, "warning", "Drifting", note)
