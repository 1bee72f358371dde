"""The sheet beside the scene, with a tab for each topic."""

from dataclasses import replace

from sandbox.app.classroom.action_page import ActionPage
from sandbox.app.classroom.chaos_page import ChaosPage
from sandbox.app.classroom.equations_page import EquationsPage
from sandbox.app.classroom.modes_page import ModesPage
from sandbox.app.classroom.page import Page
from sandbox.app.classroom.plot_page import PlotPage
from sandbox.app.context import AppContext
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.requests import Action, ChangeView
from sandbox.app.screens.layout import snapped
from sandbox.app.screens.play.playback import Playback
from sandbox.app.view_state import Topic, ViewState
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.widgets import button, segmented_choice
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_PAGES: dict[Topic, type[Page]] = {
    Topic.PLOT: PlotPage,
    Topic.CHAOS: ChaosPage,
    Topic.ACTION: ActionPage,
    Topic.EQUATIONS: EquationsPage,
    Topic.MODES: ModesPage,
}
_SHARE = 0.6  # of the stage
_MARGIN = 24


def split(stage: Rect, canvas: Canvas) -> tuple[Rect, Rect]:
    """The parts of the stage for the scene and for the sheet: side by side, or else one above the other."""
    if stage.width >= 1.3 * stage.height:
        left = snapped((1 - _SHARE) * stage.width, canvas)
        return stage._replace(width=left), stage._replace(x=stage.x + left, width=stage.width - left)
    top = snapped(0.3 * stage.height, canvas)
    return stage._replace(height=top), stage._replace(y=stage.y + top, height=stage.height - top)


class Sheet:
    """The classroom's pages, of which it shows the one for the view state's topic."""

    def __init__(self, context: AppContext, look_host: LookHost, instruments: Instruments) -> None:
        self._context, self._look_host, self._instruments = context, look_host, instruments
        self._pages: dict[Topic, Page] = {}

    def page(self, view: ViewState) -> Page | None:
        """The one that is on show."""
        if not view.in_classroom:
            return None
        if view.topic not in self._pages:
            self._pages[view.topic] = _PAGES[view.topic](self._context, self._look_host, self._instruments)
        return self._pages[view.topic]

    def update(self, view: ViewState, playback: Playback, seconds: float) -> None:
        if page := self.page(view):
            page.update(playback, seconds)
        for hidden in (each for each in self._pages.values() if each is not page):
            hidden.close()

    def draw(self, stage: Stage, view: ViewState, rect: Rect) -> None:
        ui, page = stage.ui, self.page(view)
        if not page:
            return
        with ui.clipped(stage.camera.viewport):
            page.draw_on_scene(stage)
        ui.claim(rect)
        ui.canvas.rect(rect, theme.PANEL)
        ui.canvas.rect(rect._replace(width=1), theme.LINE)
        top = Rect(rect.x + _MARGIN, rect.y + 22, rect.width - 2 * _MARGIN, 32)
        tabs = top._replace(width=min(110 * len(Topic), top.width - 40))
        offered = [Topic.PLOT] if stage.frame.challenge else Topic  # the others would give its answer away
        topic = segmented_choice(ui, "topic", tabs, {each: each.value for each in offered}, view.topic)
        if topic is not view.topic:
            self._context.request(ChangeView(lambda view: replace(view, topic=topic)))
        corner = Rect(top.right - 24, top.y, 32, 32)
        if button(ui, "close classroom", corner, icon="close", look="quiet", tip="Close (K)"):
            self._context.request(Action.CLASSROOM)
        with ui.clipped(rect):
            page.draw(stage, view, Rect(top.x, top.bottom + 14, top.width, rect.bottom - top.bottom - 28))

    def close(self) -> None:
        for page in self._pages.values():
            page.close()
