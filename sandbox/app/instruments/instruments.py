"""The instruments of one play screen, and what they lay over the stage."""

from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.instruments.arrows import Offsets, draw_arrows
from sandbox.app.instruments.cloud_picture import draw_cloud
from sandbox.app.instruments.exponent import Exponent
from sandbox.app.instruments.live_cloud import LiveCloud
from sandbox.app.instruments.plotter import Plotter, spread_chart
from sandbox.app.instruments.rulers import draw_grid
from sandbox.app.requests import ChangeView
from sandbox.app.screens.play import hud
from sandbox.app.view_state import Chart, ViewState
from sandbox.core.playable import Playable
from sandbox.graphics.plots import LineChart
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.stage import Stage


class Instruments:
    def __init__(self, scene: Playable, context: AppContext) -> None:
        self.plotter = Plotter(scene)
        self.cloud = LiveCloud()
        self.exponent = Exponent()
        self._context = context
        self._drive: tuple[tuple[float, ...], float | None] | None = None

    @property
    def is_busy(self) -> bool:
        return self.cloud.is_busy or self.plotter.history.is_busy or self.exponent.filling.is_busy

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
        if view.ruler and (moved := view.ruler.draw(stage)) != view.ruler:
            self._context.request(ChangeView(lambda view: replace(view, ruler=moved)))

    def drive_period(self, frame: Frame) -> float | None:
        """It is worked out again only when a parameter changes."""
        parameters = tuple(each.value_in(frame.exact) for each in frame.scene.schema.parameters.values())
        if not self._drive or self._drive[0] != parameters:
            self._drive = parameters, frame.scene.engine.drive_period(frame.exact)
        return self._drive[1]

    def close(self) -> None:
        self.cloud.close()
        self.exponent.filling.stop()
