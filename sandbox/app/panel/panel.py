"""The side panel: three tabs, with the energy always below the first."""

from sandbox.app.context import AppContext
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.panel import energy
from sandbox.app.panel.equations import EquationsTab
from sandbox.app.panel.measure import MeasureTab
from sandbox.app.panel.tune import TuneTab
from sandbox.app.screens.play.playback import Playback
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Column, divider, scrolling, segmented
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

TABS = ("Tune", "Measure", "Equations")
_MARGIN = 24
_LEAST_FOR_SLIDERS = 330  # with less room than this, the energy scrolls along with them


class Panel:
    def __init__(self, playback: Playback, context: AppContext, instruments: Instruments) -> None:
        self.tab = "Tune"
        self.scroll = 0.0  # pixels, of that tab as it was last drawn
        self._tune = TuneTab(playback, context)
        self._measure = MeasureTab(instruments, context)
        self._equations = EquationsTab()

    @property
    def is_busy(self) -> bool:
        return self.tab == "Equations" and self._equations.is_busy

    def draw(self, stage: Stage, look_host: LookHost, rect: Rect) -> None:
        ui = stage.ui
        ui.claim(rect)
        ui.canvas.rect(rect, theme.PANEL)
        ui.canvas.rect(rect._replace(width=1), theme.LINE)
        tabs = Rect(rect.x + _MARGIN, rect.y + 22, rect.width - 2 * _MARGIN, 32)
        self.tab = TABS[segmented(ui, "tab", tabs, TABS, TABS.index(self.tab))]
        self.scroll = ui.scroll.get(self.tab, 0.0)
        body = Rect(rect.x, tabs.bottom + 6, rect.width, rect.bottom - tabs.bottom - 6)
        if self.tab == "Tune":
            self._draw_tune(stage, look_host, body)
            return
        with scrolling(ui, self.tab, body, _MARGIN) as column:
            if self.tab == "Measure":
                top = column.y
                look_host.ask(lambda look: look.measure_panel(stage, column))
                if column.y > top:
                    divider(column)
                self._measure.draw(stage, column)
            else:
                self._equations.draw(stage, column)

    def _draw_tune(self, stage: Stage, look_host: LookHost, body: Rect) -> None:
        least_potential = look_host.ask(lambda look: look.least_potential(stage.frame))
        is_pinned = body.height - energy.HEIGHT >= _LEAST_FOR_SLIDERS
        sliders = body._replace(height=body.height - energy.HEIGHT) if is_pinned else body
        with scrolling(stage.ui, "Tune", sliders, _MARGIN) as column:
            self._tune.draw(stage, column, lambda: look_host.ask(lambda look: look.tune_panel(stage, column)))
            if not is_pinned:
                divider(column)
                energy.energy_section(stage, column, least_potential)
        if is_pinned:
            column = Column(stage.ui, Rect(column.x, sliders.bottom - 9, column.width, 0))
            divider(column)
            energy.energy_section(stage, column, least_potential)
