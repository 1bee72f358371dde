"""The equations of motion, the normal modes and the action of a scene, with no window."""

from collections.abc import Mapping, Sequence

import numpy as np

from sandbox.core.analysis import EquationsOfMotion, NormalModes, PinnedStretch
from sandbox.core.parameters import TICKS_PER_SECOND, Given
from sandbox.core.values import State
from sandbox.errors import InputError
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.play.session import Session
from sandbox.study.playing import fire_at_once, play_through, read_since, read_until

LONGEST_STRETCH = 60  # s


def equations(
    scene: Target,
    *,
    at: float | str | None = None,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
) -> EquationsOfMotion:
    """A scene's equations of motion as SymPy objects, as they stand at its start or at the time `at`."""
    session = SceneRequest(scene, preset, params or {}, start or {}).session()
    return session.scene.engine.equations_of_motion(state_at(session, at))


def modes(
    scene: Target,
    *,
    inputs: Sequence[str] | None = None,
    stable: bool = False,
    at: float | str | None = None,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
) -> NormalModes:
    """The normal modes, and A and B, about the equilibrium nearest to the start or to the pose at `at`."""
    session = SceneRequest(scene, preset, params or {}, start or {}).session()
    inputs = [inputs] if isinstance(inputs, str) else inputs
    return session.scene.engine.normal_modes(state_at(session, at), inputs, stable=stable)


def action(
    scene: Target,
    *,
    until: float | str,
    since: float | str = 0,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
    tolerance: float | str | None = None,
) -> PinnedStretch:
    """A stretch of a run with its ends pinned: its action, and that of any other path between them."""
    first, last = read_since("since", since), read_until(until) or 0
    if not 0 < last - first <= LONGEST_STRETCH * TICKS_PER_SECOND:
        raise InputError(f"until must be after since, by at most {LONGEST_STRETCH} s")
    session = SceneRequest(scene, preset, params or {}, start or {}, tolerance=tolerance).session()
    states, events = [state_at(session, since)], []
    if session.tick < last:
        for happened in play_through(session, last):
            states.append(session.state)
            events += happened
    return session.scene.engine.stretch(np.array(states).T, events)


def state_at(session: Session, at: float | str | None) -> State:
    """Step a newly opened session to a time. One that is played in rounds is at least set going."""
    tick = 0 if at is None else read_since("the time", at)
    if tick > session.tick:
        for _ in play_through(session, tick):
            pass
    elif session.scene.schema.phases:
        fire_at_once(session)
        session.step()
    return session.state
