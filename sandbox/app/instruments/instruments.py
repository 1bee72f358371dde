"""The instruments of one play screen, and what they lay over the stage."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from sandbox.app.context import AppContext
from sandbox.app.instruments.arrows import Offsets, draw_arrows
from sandbox.app.instruments.cloud_picture import draw_cloud
from sandbox.app.instruments.exports import Exports
from sandbox.app.instruments.live_cloud import LiveCloud
from sandbox.app.instruments.plotter import Plotter, spread_chart
from sandbox.app.instruments.rulers import Ruler, draw_grid
from sandbox.app.screens.play import hud
from sandbox.core.playable import Playable
from sandbox.core.values import Series
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.plots import LineChart
from sandbox.graphics.widgets import button
from sandbox.play.session import Session
from sandbox.view.stage import Stage

ChartMaker: TypeAlias = Callable[[Stage, Series], LineChart]


class Instruments:
    def __init__(self, scene: Playable, context: AppContext) -> None:
        self.plotter = Plotter(scene)
        self.cloud = LiveCloud()
        self.exports = Exports(context)
        self.ruler: Ruler | None = None
        self.enlarged = ""  # the name of the chart that is shown over the stage, while play goes on
        self.charts: dict[str, ChartMaker] = {
            "chosen": self.plotter.chart,
            "energy": self.plotter.energy_chart,
            "drift": self.plotter.drift_chart,
            "spread": lambda stage, _: spread_chart(stage, self.cloud.spreads),
        }

    @property
    def is_busy(self) -> bool:
        return self.cloud.is_busy or self.exports.is_busy

    def update(self, session: Session) -> None:
        self.exports.report()
        self.cloud.update(session)

    def for_look(self, stage: Stage) -> Stage:
        """Trails would be mistaken for the cloud's thread, so they give way to it."""
        return replace(stage, settings=replace(stage.settings, trails=False)) if self.cloud.is_on else stage

    def draw(self, stage: Stage, offsets: Offsets) -> None:
        clear = hud.clear_part(stage.camera.viewport)
        if stage.settings.grid:
            draw_grid(stage, clear)
        if self.cloud.is_on:
            draw_cloud(stage, self.cloud, clear)
        draw_arrows(stage, offsets, clear)
        if self.ruler and not self.enlarged:
            self.ruler.draw(stage)

    def draw_enlarged(self, stage: Stage, *, has_buttons: bool) -> None:
        if not self.enlarged:
            return
        ui, sheet = stage.ui, hud.clear_part(stage.camera.viewport).inset(0, 8).moved(0, 8)
        ui.claim(sheet)
        ui.canvas.rect(sheet, theme.PANEL, Stroke(theme.LINE), 12)
        chart = self.charts[self.enlarged](stage, self.plotter.past(stage))
        room = Rect(sheet.x + 20, sheet.y + 28, sheet.width - 44, sheet.height - 40)
        chart.draw(ui.canvas, room, ui.input.pointer if ui.is_over(room) else None)
        if not has_buttons:
            return
        corner = Rect(sheet.right - 40, sheet.y + 8, 32, 32)
        if button(ui, "save large", corner.moved(-32, 0), icon="save", look="quiet", tip="Save as PNG"):
            self.exports.save_chart(stage.frame.scene, chart)
        if button(ui, "close large", corner, icon="close", look="quiet", tip="Close"):
            self.enlarged = ""

    def close(self) -> None:
        self.cloud.close()
        self.exports.report(wait=True)
