"""The Tune tab: presets, the scene's buttons, and a control for each declared parameter."""

import itertools
from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.panel.disclosure import disclosure
from sandbox.app.panel.start import StartSection
from sandbox.app.panel.typed import TypedDigits, as_given, followed_range
from sandbox.app.requests import Action, Apply, ChangeView, Start
from sandbox.app.view_state import ViewState
from sandbox.core.commands import Press
from sandbox.core.parameters import Parameter, Range
from sandbox.core.state import is_set_field
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.text import label
from sandbox.graphics.widgets import (
    AUTO,
    Column,
    button,
    dropdown,
    heading,
    paragraph,
    slider,
    toggle,
)
from sandbox.units.display import value_unit
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_LOGARITHMIC_FROM = 50  # the ratio of a slider's two ends


class TuneTab:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._ranges: dict[str, Range] = {}
        self._digits = TypedDigits()
        self._start = StartSection(context)
        self._note = ""
        self._has_new_preset = False

    def draw(self, stage: Stage, view: ViewState, column: Column, look_host: LookHost) -> None:
        session = stage.frame.session
        if self._has_new_preset:
            self._ranges, self._has_new_preset = {}, False
        if not session.referee:
            self._presets(stage, column)
        look_host.ask(lambda look: look.tune_panel(stage, column))
        if not session.referee:
            self._buttons(stage, column)
        schema, now = session.scene.schema, stage.frame.exact
        values = tuple(
            (each.asked_in(now), now[is_set_field(name)]) for name, each in schema.parameters.items()
        )
        choices = (stage.settings.imperial, view.shows_locked, session.challenge, now["@phase"] > 0)
        version = (id(session.scene), values, choices, tuple(self._ranges.values()), self._digits.typed)
        column.still("parameters", version, lambda column: self._parameters(stage, view, column, look_host))
        self._start.draw(stage, column)

    def _parameters(self, stage: Stage, view: ViewState, column: Column, look_host: LookHost) -> None:
        session = stage.frame.session
        idle = session.scene.schema.idle_in(stage.frame.exact)
        shown = [each for each in session.scene.schema.parameters.values() if each.slider or each.is_discrete]
        shown = [each for each in shown if each.name not in idle]
        free = [each for each in shown if stage.can_tune(each.name)]
        for number, (title, group) in enumerate(itertools.groupby(free, lambda each: each.group)):
            parameters = list(group)
            column.space(6 * bool(number))
            is_waiting = parameters[0].next_round and stage.frame.exact["@phase"]
            heading(column, title or "Parameters", "for the next round" if is_waiting else "")
            for parameter in parameters:
                self._control(stage, column, parameter, look_host)
        if locked := [each for each in shown if each not in free]:
            column.space(6 * bool(free))
            if disclosure(column, "locked", "Locked in this challenge", view.shows_locked, str(len(locked))):
                self._context.request(
                    ChangeView(lambda view: replace(view, shows_locked=not view.shows_locked))
                )
            for parameter in locked if view.shows_locked else ():
                self._control(stage, column, parameter, look_host)

    def _presets(self, stage: Stage, column: Column) -> None:
        session = stage.frame.session
        presets = list(session.scene.presets.values())
        if not presets:
            return
        present = session.scene.preset_in(stage.frame.exact)
        labels, selected = [preset.label for preset in presets], presets.index(present) if present else None
        row = column.row(32, 8)
        chosen = dropdown(column.ui, "preset", row, labels, selected, placeholder="Your own set-up")
        if chosen is not None:
            self._has_new_preset = True
            self._context.request(Start(presets[chosen].setup))
        # The note stays when a slider is moved, or the sliders would jump under the pointer.
        self._note = present.note if present else self._note
        if self._note:
            paragraph(column, self._note, theme.NOTE)

    def _buttons(self, stage: Stage, column: Column) -> None:
        labels = stage.frame.scene.schema.buttons
        for pair in (labels[first : first + 2] for first in range(0, len(labels), 2)):
            for words, cell in zip(pair, column.row(32, 8).columns(len(pair), 8), strict=True):
                if button(column.ui, ("press", words), cell, words):
                    self._context.request(Apply(Press(words)))
        has_rounds = bool(stage.frame.scene.schema.phases)
        if has_rounds and button(
            column.ui, Action.MAP_AND_OPTIMISE, column.row(32, 8), "Map and optimise (B)"
        ):
            self._context.request(Action.MAP_AND_OPTIMISE)
        has_sheet = stage.frame.scene.sheet is not None
        if has_sheet and button(column.ui, Action.SAVE_SHEET, column.row(32, 8), "Save a build sheet (PDF)"):
            self._context.request(Action.SAVE_SHEET)

    def _control(self, stage: Stage, column: Column, parameter: Parameter, look_host: LookHost) -> None:
        name, value = parameter.name, parameter.asked_in(stage.frame.exact)
        key, is_locked = ("parameter", name), not stage.can_tune(name)
        if parameter.is_switch:
            if toggle(column, key, parameter.label, bool(value), locked=is_locked) != bool(value):
                stage.tune({name: not value})
        elif parameter.choices:
            row = column.row(30, 8)
            label(stage.canvas, parameter.label, row._replace(width=row.width - 140), theme.LABEL)
            box, options = row._replace(x=row.right - 136, width=136), list(map(in_words, parameter.choices))
            chosen = dropdown(column.ui, key, box, options, int(value), enabled=not is_locked)
            if chosen is not None:
                option = parameter.choices[chosen]
                others = look_host.ask(lambda look: look.along_with(stage.frame, name, option))
                stage.tune({name: option} | {each: others[each] for each in others if stage.can_tune(each)})
        else:
            self._slider(stage, column, parameter, value)

    def _slider(self, stage: Stage, column: Column, parameter: Parameter, value: float) -> None:
        name = parameter.name
        shown = value / value_unit(value, parameter.unit, stage.settings.imperial).factor
        number, unit = stage.parts(value, parameter.unit, self._digits.of(name, shown))
        low, high = self._ranges[name] = followed_range(parameter, value, self._ranges.get(name))
        result = slider(
            column,
            ("parameter", name),
            parameter.label,
            value,
            low,
            high,
            unit=unit,
            symbol=parameter.symbol,
            text=number,
            logarithmic=high >= _LOGARITHMIC_FROM * low > 0,
            auto=not stage.frame.exact[is_set_field(name)] if parameter.follows_formula else None,
            locked=not stage.can_tune(name),
        )
        if isinstance(result, str):
            self._digits.note(name, result)
            stage.tune({name: as_given(result, unit, parameter.unit)})
        elif result is not None:
            stage.tune({name: None if result is AUTO else parameter.write(result)})
