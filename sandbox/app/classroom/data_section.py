"""The rows of the plot's page that read measured data, and fit parameters to them."""

from collections.abc import Hashable
from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.instruments.comparison import measured_in
from sandbox.app.instruments.filling import Filling, refusal_in_words
from sandbox.app.panel.choosing import choose
from sandbox.app.requests import Action, ChangeView, Start
from sandbox.app.view_state import Data, ViewState
from sandbox.core.schema import Quantity
from sandbox.errors import InputError
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Column, button, dropdown, paragraph, status_pill
from sandbox.study.fitting import Fit, fit_of
from sandbox.study.measured import Measured, time_column
from sandbox.units.display import with_error
from sandbox.view.stage import Stage

_UNITS = {"rad": ("deg", "rad"), "rad/s": ("deg/s", "rad/s"), "m": ("m", "cm", "mm", "in", "ft")}


class DataSection:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._filling: Filling[Fit] = Filling()
        self._varied: tuple[str, ...] = ()
        self._asked: tuple[Hashable, list[Fit]] | None = None  # what the latest fit is of, and its answer
        self._started: Fit | None = None

    @property
    def is_busy(self) -> bool:
        return self._filling.is_busy

    def close(self) -> None:
        self._filling.stop()

    def draw_button(self, stage: Stage, view: ViewState, rect: Rect) -> None:
        words = "Drop the data" if view.comparison.data else "Measured data…"
        if button(
            stage.ui, "measured data", rect, words, tip="A CSV file. It can be dropped on the window too"
        ):
            if view.comparison.data:
                self._change(None)
            else:
                self._context.request(Action.OPEN_DATA)

    def draw(self, stage: Stage, view: ViewState, column: Column, plotted: Quantity) -> None:
        if not (data := view.comparison.data):
            return
        ui, (first, second, third, fourth) = stage.ui, column.row(30, 6).columns(4, 8)
        names = {each.name: each.name for each in data.columns if each is not time_column(data.columns)}
        if name := choose(ui, "data column", first, "", names, data.column):
            self._change(replace(data, column=name, unit=""))
        own = next(each.unit for each in data.columns if each.name == data.column)
        units = {"": f"in {own}" if own else "in SI"} | {
            each: f"in {each}" for each in _UNITS.get(plotted.unit, ())
        }
        if (unit := choose(ui, "data unit", second, "", units, data.unit)) is not None:
            self._change(replace(data, unit=unit))
        try:
            measured = measured_in(stage.frame.scene, data, plotted)
        except InputError as error:
            cause = str(error).partition(": head it")[0]  # here the unit is chosen from a list
            status_pill(column, "warning", refusal_in_words(InputError(cause)))
            return
        self._choose_varied(stage, third)
        question = (measured.t.tobytes(), *map(bytes, measured.values.values()), plotted, self._varied)
        if button(
            ui, "fit", fourth, "Fitting…" if self._filling.is_busy else "Fit", enabled=bool(self._varied)
        ):
            self._begin_fit(stage, question, measured)
        if self._asked and self._asked[0] == question:
            self._report(stage, column, data, self._asked[1])

    def _choose_varied(self, stage: Stage, rect: Rect) -> None:
        known = stage.frame.scene.schema.parameters.values()
        offered = [
            each for each in known if each.slider and not each.is_discrete and stage.can_tune(each.name)
        ]
        entries = [("Leave " if each.name in self._varied else "Fit ") + each.label for each in offered]
        shown = ", ".join(each.label for each in offered if each.name in self._varied) or "What to fit"
        chosen = dropdown(stage.ui, "fitted", rect, entries, None, placeholder=shown, enabled=bool(offered))
        if chosen is not None:
            name, varied = offered[chosen].name, self._varied
            self._varied = (
                tuple(each for each in varied if each != name) if name in varied else (*varied, name)
            )

    def _begin_fit(self, stage: Stage, question: Hashable, measured: Measured) -> None:
        """The sliders give the first guess. The start is fitted too, whatever has been typed for it."""
        session, varied = stage.frame.session, self._varied
        scene, setup = session.scene, session.engine.setup_of(session.state)
        setup = setup if scene.schema.phases else replace(setup, start={})
        self._filling.stop()
        found = self._filling.ask(question, lambda stop: [fit_of(scene, setup, measured, varied, stop)])
        self._asked, self._started = (question, found), None

    def _report(self, stage: Stage, column: Column, data: Data, found: list[Fit]) -> None:
        if self._filling.refusal:
            status_pill(column, "warning", self._filling.refusal)
        if not found:
            return
        fit, settings = found[0], stage.frame.scene.schema.settings
        if self._started is not fit:
            self._started = fit
            self._context.request(Start(fit.setup))
            self._change(replace(data, first_time=float(fit.t[0])))
        values = (
            f"{settings[name].label} {with_error(fit.values[name], fit.errors[name], settings[name].unit)}"
            for name in self._varied
        )
        paragraph(column, ",   ".join(values), theme.VALUE)
        for warning in fit.warnings[:2]:
            status_pill(column, "warning", warning)

    def _change(self, data: Data | None) -> None:
        self._context.request(
            ChangeView(lambda view: replace(view, comparison=replace(view.comparison, data=data)))
        )
