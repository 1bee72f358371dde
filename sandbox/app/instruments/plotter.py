"""What the player has chosen to plot, and the charts that follow from it."""

from collections.abc import Iterable

import numpy as np

from sandbox.core import values
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.plots import Axis, LineChart, Mark, Series
from sandbox.play.frame import Frame
from sandbox.play.timeline import KEPT_SECONDS
from sandbox.study.run_table import column_names
from sandbox.units import display_unit
from sandbox.view.reports.run_plot import LEDGER
from sandbox.view.stage import Stage

SPANS = {"3 s": 3, "10 s": 10, "1 min": 60, "10 min": KEPT_SECONDS}
TIME = Quantity("t", "s", "Time")
DRIFT = Quantity("drift", "J", "Energy drift")
_MOST_SAMPLES = 2400
_MOST_MARKS = 40  # more would hide the curve


class Plotter:
    def __init__(self, scene: Playable) -> None:
        self.choices = [*scene.schema.quantities.values(), *(each for each, _ in LEDGER), DRIFT]
        self.y, self.x = self.choices[0], TIME
        self.span = "10 s"

    def choose(self, y: str, x: str) -> None:
        """By name. One that the scene no longer has is left as it is."""
        named = {each.name: each for each in (TIME, *self.choices)}
        self.y, self.x = named.get(y, self.y), named.get(x, self.x)

    def past(self, stage: Stage) -> values.Series:
        return trace(stage.frame, SPANS[self.span])

    def chart(self, stage: Stage, past: values.Series) -> LineChart:
        """The chosen quantity against time, or against another."""
        curve = Series(self.y.label, _shown(stage, past, self.x), _shown(stage, past, self.y))
        if self.x != TIME:
            return LineChart([curve], axis_for(stage, self.x), axis_for(stage, self.y))
        return LineChart([curve], self._time_axis(past), axis_for(stage, self.y), self._marks(stage))

    def energy_chart(self, stage: Stage, past: values.Series) -> LineChart:
        """The potential energy is counted from the lowest that is shown."""
        curves = []
        for each, color in LEDGER:
            amounts = _shown(stage, past, each)
            lowest = np.nanmin(amounts) if each.name == "potential" else 0
            curves.append(Series(each.label, past["t"], amounts - lowest, color))
        unit = axis_for(stage, DRIFT).unit
        return LineChart(curves, self._time_axis(past), Axis("", unit))

    def drift_chart(self, stage: Stage, past: values.Series) -> LineChart:
        curve = Series("Drift", past["t"], _shown(stage, past, DRIFT), theme.TEXT)
        return LineChart([curve], self._time_axis(past), axis_for(stage, DRIFT))

    def _time_axis(self, past: values.Series) -> Axis:
        """A short span keeps its width from the start. A long one grows to it."""
        first, last = past["t"][[0, -1]].tolist()
        return Axis("Time", "s", (first, max(last, first + min(SPANS[self.span], 10))))

    def _marks(self, stage: Stage) -> list[Mark]:
        events = stage.frame.events(SPANS[self.span])[-_MOST_MARKS:]
        newest = {event.kind: event for event in events}
        return [
            Mark(each.t, each.kind.replace("_", " ") if newest[each.kind] is each else "") for each in events
        ]


def trace(frame: Frame, seconds: float) -> values.Series:
    """The exported columns and "@jumps", at even steps over the last while, and then as they are now."""
    return frame.past_of((*column_names(frame.scene), "@jumps"), seconds, _MOST_SAMPLES)


def spread_chart(stage: Stage, spreads: Iterable[tuple[float, float]]) -> LineChart:
    t, spread = np.reshape([*spreads], (-1, 2)).T
    curve = Series("Spread", t, spread / display_unit("m", stage.settings.imperial).factor)
    time = Axis("Time", "s", (t[0], max(t[-1], t[0] + 5)) if len(t) else None)
    return LineChart([curve], time, axis_for(stage, Quantity("spread", "m", "Spread")), log_y=True)


def axis_for(stage: Stage, quantity: Quantity) -> Axis:
    return Axis(quantity.label, display_unit(quantity.unit, stage.settings.imperial).symbol)


def _shown(stage: Stage, past: values.Series, quantity: Quantity) -> Floats:
    """In the player's units, with a gap at each jump."""
    numbers = past[quantity.name] / display_unit(quantity.unit, stage.settings.imperial).factor
    if quantity != TIME:
        numbers[np.flatnonzero(np.diff(past["@jumps"]))] = np.nan
    return numbers
