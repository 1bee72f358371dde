"""Playing a session through with no window, and how it then stands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from sandbox.core.commands import Act
from sandbox.core.events import Event
from sandbox.core.parameters import TICKS_PER_SECOND, Given
from sandbox.core.playable import Playable
from sandbox.core.state import ENERGIES
from sandbox.core.values import Floats, Values
from sandbox.errors import InputError
from sandbox.play.session import Session
from sandbox.study.run_table import run_columns
from sandbox.units import parse_value

LONGEST_ROUND = 600  # s to wait for the end of a scene that has one
MAX_SECONDS = 86_400
MAX_KEPT_SECONDS = 7200  # of a run whose every tick is held in memory


@dataclass(frozen=True)
class Outcome:
    """How a run stands at its end, in SI."""

    scene: str
    t: float
    params: dict[str, Given]
    state: dict[str, float]
    energy: dict[str, float]
    action: float | None  # J·s: ∫ (T - V) dt since the round began, where the engine or the replay keeps it
    events: list[Event] = field(repr=False)
    results: dict[str, float | None]  # None where a result does not exist
    warnings: dict[str, str]  # each message, by its kind


def read_until(given: float | str | None, longest: float = MAX_SECONDS) -> int | None:
    """The tick at which to stop, for a time as it was typed. It rounds up."""
    if given is None:
        return None
    if not 0 < (seconds := _read_seconds("until", given)) <= longest:
        raise InputError(f"until must be above 0 and at most {longest:g} s, not {seconds:g}")
    return ticks_in(seconds)


def read_since(name: str, given: float | str) -> int:
    """The tick for a time that may be 0. `name` is for the error."""
    if not 0 <= (seconds := _read_seconds(name, given)) <= MAX_SECONDS:
        raise InputError(f"{name} must be at least 0 and at most {MAX_SECONDS} s, not {seconds:g}")
    return ticks_in(seconds) if seconds else 0


def _read_seconds(name: str, given: float | str) -> float:
    try:
        return parse_value(given, "s")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def ticks_in(seconds: float) -> int:
    """It rounds up, but a time that is a whole number of ticks may be a hair more as a float."""
    return max(1, math.ceil(seconds * TICKS_PER_SECOND - 1e-6))


def last_tick(session: Session, until: int | None) -> int | None:
    """Where a run of a newly opened session stops. None stands for the end of its round."""
    if until is not None:
        if until <= session.tick:
            begins = session.tick / TICKS_PER_SECOND
            raise InputError(f"it begins at t = {begins:g} s: until must be later than that")
        return until
    if not session.is_live:
        return session.timeline.last
    schema = session.scene.schema
    return None if schema.has_end else session.tick + ticks_in(schema.duration)


def fire_at_once(session: Session) -> None:
    """With nobody to press Space, a newly opened scene that is played in rounds starts by itself."""
    if session.scene.schema.phases and session.is_live and session.tick == 0:
        session.apply(Act())


def play_through(session: Session, until: int | None) -> Iterator[list[Event]]:
    """Step a newly opened session to its `last_tick`, and yield the events of each tick."""
    end = last_tick(session, until)
    stop = end or session.tick + LONGEST_ROUND * TICKS_PER_SECOND
    fire_at_once(session)
    while session.tick < stop and (end or not session.engine.has_ended(session.state)):
        yield session.step()


def stretches(session: Session, until: int | None) -> Iterator[tuple[dict[str, Floats], list[Event]]]:
    """`play_through`, a second at a time: the columns of every tick from the first, and the events."""
    scene, states = session.scene, [session.state]
    events: list[Event] = []

    def columns() -> dict[str, Floats]:
        return run_columns(scene, scene.engine.observe(np.array(states).T))

    for happened in play_through(session, until):
        if len(states) == TICKS_PER_SECOND:
            yield columns(), events
            states, events = [], []
        states.append(session.exact_state())
        events += happened
    yield columns(), events


def outcome_of(session: Session, events: Sequence[Event] = ()) -> Outcome:
    scene, now = session.scene, session.engine.read(session.exact_state())
    return Outcome(
        scene=scene.name,
        t=now["t"],
        params=_params_in(scene, now),
        state={name: now[name] for name in scene.schema.reported or scene.schema.starts},
        energy={name: now[name] for name in ENERGIES},
        action=now["@action"] if "@action" in now.rows and not now["@action_lost"] else None,
        events=list(events),
        results=scene.schema.results_in(now),
        warnings=scene.schema.warnings_in(now),
    )


def _params_in(scene: Playable, now: Values) -> dict[str, Given]:
    return {
        name: each.write(now[name]) if each.is_discrete else each.value_in(now)
        for name, each in scene.schema.parameters.items()
    }
