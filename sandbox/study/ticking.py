"""Designs that are run tick by tick, exactly as the window runs them."""

from collections.abc import Sequence

from sandbox.core.playable import Playable
from sandbox.core.state import Fault
from sandbox.core.values import Floats, Values
from sandbox.errors import InputError, SimulationError
from sandbox.play.session import Session
from sandbox.study.outcomes import Layout
from sandbox.study.plan import Plan
from sandbox.study.playing import play_through
from sandbox.study.worker_pool import Cancelled, never


def tick_designs(scene: Playable, plan: Plan, designs: Floats, cancelled: Cancelled = never) -> Floats:
    """The table of outcomes for `designs`, which has a column for each."""
    layout = Layout(scene.schema, plan)
    table = layout.blank(designs.shape[1])
    for outcome, design in zip(table.T, designs.T.tolist(), strict=True):
        try:
            values = _end_of(scene, plan, design, cancelled)
        except InputError:
            outcome[0] = Fault.IMPOSSIBLE_START
        except SimulationError:
            outcome[0] = Fault.CANNOT_BE_FOLLOWED
        else:
            outcome[:] = [values[name] for name in layout.rows]
    return layout.tidy(table)


def why_it_fails(scene: Playable, plan: Plan, design: Sequence[float]) -> str:
    """What `run` would say of a design that fails. It is empty if `run` gets through."""
    try:
        _end_of(scene, plan, design, never)
    except (InputError, SimulationError) as error:
        return str(error)
    return ""


def warnings_of(scene: Playable, plan: Plan, design: Sequence[float]) -> list[str]:
    """What `run` would warn of at the end of a design, or else why it fails."""
    try:
        return list(scene.schema.warnings_in(_end_of(scene, plan, design, never)).values())
    except (InputError, SimulationError) as error:
        return [f"The run fails: {error}."]


def _end_of(scene: Playable, plan: Plan, design: Sequence[float], cancelled: Cancelled) -> Values:
    session = Session(scene, plan.setup_for(scene.schema, design))
    for _ in play_through(session, plan.until):
        if cancelled() or scene.engine.has_ended(session.state):
            break
    return scene.engine.read(scene.engine.at_round_end(session.state))
