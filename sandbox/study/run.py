"""One run of a scene with no window, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.commands import Tune
from sandbox.core.events import Event
from sandbox.core.parameters import TICK, TICKS_PER_SECOND, Given, Setup
from sandbox.core.playable import Playable
from sandbox.core.values import Floats, Series, State
from sandbox.errors import InputError, find_name
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.play.session import Session
from sandbox.study.playing import (
    MAX_KEPT_SECONDS,
    MAX_SECONDS,
    Outcome,
    outcome_of,
    play_through,
    read_until,
    ticks_in,
)
from sandbox.study.run_table import joined, run_columns
from sandbox.study.triggers import AtTimes, count_at_start, read_times


class _Ending(NamedTuple):
    """What a run goes on from."""

    scene: Playable
    setup: Setup
    state: State  # with the fields of any obstacle, and of any referee


@dataclass(frozen=True)
class Run(Outcome):
    """An outcome, and the way there: `run["theta"]` has an entry for each tick, or each chosen time."""

    arrays: dict[str, Floats] = field(repr=False)
    positions: dict[str, Floats] = field(repr=False)  # of each body, with a row of x and y for each entry

    def __getitem__(self, name: str) -> Floats:
        return self.arrays[find_name("value", name, self.arrays)]

    def __getstate__(self) -> dict[str, object]:
        """Machine code cannot be pickled, so a run that has been through a file cannot be resumed."""
        return {name: value for name, value in vars(self).items() if name != "_ending"}

    def resume(
        self,
        *,
        until: float | str | None = None,
        times: ArrayLike | None = None,
        params: Mapping[str, Given] | None = None,
        event_states: bool = False,
    ) -> "Run":
        """What follows this run, on the same clock. `params` change as they do when a slider is moved."""
        ending: _Ending | None = vars(self).get("_ending")
        if not ending:
            raise InputError("a run that has been pickled or copied cannot be resumed: run it again")
        session = Session(ending.scene, ending.setup)
        session.begin_at(ending.state[: len(session.state)])
        if params:
            session.apply(Tune(dict(params)))
            session.begin_at(session.state)
        return _recorded(session, until, times, event_states)


def run(
    scene: Target,
    *,
    until: float | str | None = None,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
    solver: str | None = None,
    step: float | str | None = None,
    tolerance: float | str | None = None,
    times: ArrayLike | None = None,
    event_states: bool = False,
) -> Run:
    """Run a scene or a machine: itself, its name, or the path of a .py, .machine, .toml or .replay file."""
    read_until(until)  # a slip is refused before the scene is compiled
    session = SceneRequest(scene, preset, params or {}, start or {}, solver, step, tolerance).session()
    return _recorded(session, until, times, event_states)


def _recorded(
    session: Session, until: float | str | None, given: ArrayLike | None, event_states: bool
) -> Run:
    scene = session.scene
    engine = session.scene.engine
    size = len(session.scene.schema.fields)
    began = session.tick * TICK
    end = read_until(until, began + MAX_KEPT_SECONDS if given is None else MAX_SECONDS)
    chosen = None if given is None else AtTimes(read_times(given, began, end * TICK if end else MAX_SECONDS))
    before, parts, events = session.state[:size], [], []
    waiting = [before] * (count_at_start(chosen.times, session.tick) if chosen else 1)

    def keep(seen: Series) -> None:
        places = {f"{body.name}.{axis}" for body in scene.schema.shapes.bodies for axis in "xy"}
        parts.append(run_columns(scene, seen) | {name: seen[name].copy() for name in places})

    def keep_waiting() -> None:
        if waiting:
            keep(engine.observe(np.array(waiting).T))
        waiting.clear()

    for happened in play_through(session, end or (ticks_in(chosen.times[-1]) if chosen else None)):
        after = session.exact_state()[:size]
        if chosen or event_states:
            for _, command in session.timeline.commands.between(session.tick - 1, session.tick - 1):
                before = engine.apply(before, command)
        if chosen or len(waiting) == TICKS_PER_SECOND:
            keep_waiting()
        if chosen:
            for _, seen in chosen.within(engine, before[:, np.newaxis], after[:, np.newaxis]):
                keep(seen)
        else:
            waiting.append(after)
        events += [_with_state(scene, each, before, after) if event_states else each for each in happened]
        before = after
    keep_waiting()
    arrays = joined(parts)
    positions = {
        body.name: np.column_stack([arrays.pop(f"{body.name}.{axis}") for axis in "xy"])
        for body in scene.schema.shapes.bodies
    }
    found = Run(**vars(outcome_of(session, events)), arrays=arrays, positions=positions)
    vars(found)["_ending"] = _Ending(scene, session.setup, session.exact_state())
    return found


def _with_state(scene: Playable, event: Event, before: State, after: State) -> Event:
    values = scene.engine.just_after(before, after, event.t)
    state = {name: values[name] for name in ("t", *scene.schema.quantities)}
    return replace(event, data=event.data | {"state": state})
