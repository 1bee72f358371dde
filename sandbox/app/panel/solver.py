"""Choosing the solver, and its step or its tolerance."""

from sandbox.app.context import AppContext
from sandbox.app.requests import Apply
from sandbox.core.commands import UseSolver
from sandbox.core.parameters import METHOD, STEP, TOLERANCE, Solver
from sandbox.graphics import theme
from sandbox.graphics.widgets import Column, dropdown, heading, paragraph, slider
from sandbox.units import is_bare
from sandbox.view.stage import Stage

_LABELS = {"dopri5": "Dormand-Prince 5(4)", "rk4": "Runge-Kutta 4", "euler": "Euler"}


def solver_controls(stage: Stage, column: Column, context: AppContext) -> None:
    session, now = stage.frame.session, stage.frame.exact
    is_locked, no_choice = bool(session.referee), session.scene.schema.abilities.no_solver_choice
    heading(column, "Solver", "locked in this challenge" if is_locked else "")
    method, labels = int(now["@method"]), [_LABELS[name] for name in METHOD.choices]
    chosen = dropdown(
        stage.ui, "solver", column.row(30, 6), labels, method, enabled=not (is_locked or no_choice)
    )
    if no_choice:
        paragraph(column, no_choice, theme.NOTE)
    values = {STEP: now["@fixed_step"], TOLERANCE: now["@tolerance"]}
    setting = TOLERANCE if Solver(METHOD.choices[method]).is_adaptive else STEP
    assert setting.slider
    number, unit = stage.parts(values[setting], setting.unit, 2)
    moved = slider(
        column,
        ("solver", setting.name),
        setting.label,
        values[setting],
        *setting.slider,
        unit=unit,
        text=number,
        logarithmic=True,
        locked=is_locked,
    )
    with context.reporting():
        if isinstance(moved, str):  # a bare number is in the unit that is shown
            values[setting] = setting.read(f"{moved} {unit}" if is_bare(moved) else moved)
        elif isinstance(moved, float):
            values[setting] = moved
        elif chosen in (None, method):
            return
        name = METHOD.choices[method if chosen is None else chosen]
        context.request(Apply(UseSolver(name, values[STEP], values[TOLERANCE])))
