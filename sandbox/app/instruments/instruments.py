"""The instruments of one play screen, and what they lay over the stage."""

from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.instruments.arrows import Offsets, draw_arrows
from sandbox.app.instruments.cloud_picture import draw_cloud
from sandbox.app.instruments.live_cloud import LiveCloud
from sandbox.app.instruments.plotter import Plotter, spread_chart
from sandbox.app.instruments.rulers import draw_grid
from sandbox.app.requests import ChangeView, SaveChart
from sandbox.app.screens.play import hud
from sandbox.app.view_state import Chart, ViewState
from sandbox.core.playable import Playable
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.plots import LineChart
from sandbox.graphics.widgets import button
from sandbox.play.session import Session
from sandbox.view.stage import Stage


class Instruments:
    def __init__(self, scene: Playable, context: AppContext) -> None:
        self.plotter = Plotter(scene)
        self.cloud = LiveCloud()
        self._context = context

    @property
    def is_busy(self) -> bool:
        return self.cloud.is_busy or self.plotter.history.is_busy

    def update(self, session: Session) -> None:
        self.plotter.history.update()
        self.cloud.update(session)

    def chart(self, kind: Chart, stage: Stage, view: ViewState) -> LineChart:
        match kind:
            case Chart.CHOSEN:
                return self.plotter.chart(stage, view)
            case Chart.ENERGY:
                return self.plotter.energy_chart(stage, view)
            case Chart.DRIFT:
                return self.plotter.drift_chart(stage, view)
            case Chart.SPREAD:
                return spread_chart(stage, self.cloud.spreads)

    def for_look(self, stage: Stage) -> Stage:
        """Trails would be mistaken for the cloud's thread, so they give way to it."""
        return replace(stage, settings=replace(stage.settings, trails=False)) if self.cloud.is_on else stage

    def draw(self, stage: Stage, view: ViewState, offsets: Offsets) -> None:
        clear = hud.clear_part(stage.camera.viewport)
        if stage.settings.grid:
            draw_grid(stage, clear)
        if self.cloud.is_on:
            draw_cloud(stage, self.cloud, clear)
        draw_arrows(stage, offsets, clear)
        if view.ruler and not view.enlarged and (moved := view.ruler.draw(stage)) != view.ruler:
            self._context.request(ChangeView(lambda view: replace(view, ruler=moved)))

    def draw_enlarged(self, stage: Stage, view: ViewState, *, has_buttons: bool) -> None:
        if not view.enlarged:
            return
        ui, sheet = stage.ui, hud.clear_part(stage.camera.viewport).inset(0, 8).moved(0, 8)
        ui.claim(sheet)
        ui.canvas.rect(sheet, theme.PANEL, Stroke(theme.LINE), 12)
        chart = self.chart(view.enlarged, stage, view)
        room = Rect(sheet.x + 20, sheet.y + 28, sheet.width - 44, sheet.height - 40)
        chart.draw(ui.canvas, room, ui.input.pointer if ui.is_over(room) else None)
        if not has_buttons:
            return
        corner = Rect(sheet.right - 40, sheet.y + 8, 32, 32)
        if button(ui, "save large", corner.moved(-32, 0), icon="save", look="quiet", tip="Save as PNG"):
            self._context.request(SaveChart(chart))
        if button(ui, "close large", corner, icon="close", look="quiet", tip="Close"):
            self._context.request(ChangeView(lambda view: replace(view, enlarged=None)))

    def close(self) -> None:
        self.cloud.close()
