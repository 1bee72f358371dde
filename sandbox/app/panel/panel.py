"""The side panel: three tabs, with the energy always below the first."""

from dataclasses import replace
from functools import partial

from sandbox.app.context import AppContext
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.panel import energy
from sandbox.app.panel.beat import Beat
from sandbox.app.panel.equations import EquationsTab
from sandbox.app.panel.measure import MeasureTab
from sandbox.app.panel.tune import TuneTab
from sandbox.app.requests import ChangeView
from sandbox.app.view_state import Tab, ViewState
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Column, divider, scrolling, segmented_choice
from sandbox.graphics.widgets.stills import still
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_TABS = {Tab.TUNE: "Tune", Tab.MEASURE: "Measure", Tab.EQUATIONS: "Equations"}
_MARGIN = 24


class Panel:
    def __init__(self, context: AppContext, instruments: Instruments) -> None:
        self._context = context
        self._shown = Tab.TUNE  # as it was last drawn
        self._tune = TuneTab(context)
        self._measure = MeasureTab(instruments, context)
        self._equations = EquationsTab(context)

    @property
    def is_busy(self) -> bool:
        return self._shown is Tab.EQUATIONS and self._equations.is_busy

    def draw(self, stage: Stage, view: ViewState, look_host: LookHost, rect: Rect, beat: Beat) -> None:
        """The Measure tab is too much for one frame, so its sections keep their own pictures."""
        is_whole = view.tab is not Tab.MEASURE and beat.seconds is not None and not self.is_busy
        version = (beat.version(), view.tab, stage.ui.scroll.get(view.tab), rect) if is_whole else None
        still(stage.ui, "panel", version, lambda: self._draw(stage, view, look_host, rect, beat))

    def _draw(self, stage: Stage, view: ViewState, look_host: LookHost, rect: Rect, beat: Beat) -> Rect:
        ui = stage.ui
        ui.claim(rect)
        ui.canvas.rect(rect, theme.PANEL)
        ui.canvas.rect(rect._replace(width=1), theme.LINE)
        tabs = Rect(rect.x + _MARGIN, rect.y + 22, rect.width - 2 * _MARGIN, 32)
        self._shown = tab = segmented_choice(ui, "tab", tabs, _TABS, view.tab)
        if tab is not view.tab:
            self._context.request(ChangeView(lambda view: replace(view, tab=tab)))
        body = Rect(rect.x, tabs.bottom + 6, rect.width, rect.bottom - tabs.bottom - 6)
        if tab is Tab.TUNE:
            self._draw_tune(stage, view, look_host, body)
            return rect
        with scrolling(ui, tab, body, _MARGIN) as column:
            if tab is Tab.MEASURE:
                column.still("the look's measures", beat.version(2), partial(_own_measures, stage, look_host))
                self._measure.draw(stage, view, column, beat)
            else:
                self._equations.draw(stage, column)
        return rect

    def _draw_tune(self, stage: Stage, view: ViewState, look_host: LookHost, body: Rect) -> None:
        least_potential = look_host.ask(lambda look: look.least_potential(stage.frame))
        sliders = body._replace(height=max(body.height - energy.height(view.shows_energy), 0))
        with scrolling(stage.ui, Tab.TUNE, sliders, _MARGIN) as column:
            self._tune.draw(stage, view, column, look_host)
        column = Column(stage.ui, Rect(column.x, sliders.bottom - 9, column.width, 0))
        divider(column)
        column.space(-6 * (not view.shows_energy))
        if energy.energy_section(stage, column, least_potential, view.shows_energy):
            self._context.request(ChangeView(lambda view: replace(view, shows_energy=not view.shows_energy)))


def _own_measures(stage: Stage, look_host: LookHost, column: Column) -> None:
    top = column.y
    look_host.ask(lambda look: look.measure_panel(stage, column))
    if column.y > top:
        divider(column)
