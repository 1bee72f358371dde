"""The chaos cloud: many copies of a run that start a little apart, and obey the same commands."""

from typing import NamedTuple

import numpy as np

from sandbox.core.engine import Engine
from sandbox.core.schema import Schema
from sandbox.core.values import Floats, State
from sandbox.errors import InputError

PERTURBATION = 0.01  # m or rad, between the two outermost members


class CloudSnapshot(NamedTuple):
    """Where the members are. The arrays are indexed by grip, member and axis; a failed member is NaN."""

    t: float
    positions: Floats
    velocities: Floats
    spread: float  # m: the root mean square distance from the cloud's centre, for the widest body
    failed: int


def check_has_cloud(schema: Schema) -> None:
    if reason := schema.abilities.no_cloud:
        raise InputError(f"This scene has no chaos cloud, because {reason}. Try the dangling stick.")


class Cloud:
    """An ensemble whose members lie along one short line through a state, with that state in the middle."""

    def __init__(
        self, engine: Engine, state: State, count: int | None = None, perturbation: float = PERTURBATION
    ) -> None:
        check_has_cloud(engine.schema)
        count = count or engine.schema.abilities.cloud_members
        offsets = (np.arange(count, dtype=np.float64) - count // 2) * (perturbation / count)
        self.ensemble = engine.perturbed(state[: len(engine.schema.fields)], offsets)

    def snapshot(self) -> CloudSnapshot:
        is_going = ~self.ensemble.failed
        values = np.where(is_going, self.ensemble.grip_motion(), np.nan)
        positions, velocities = values.reshape(-1, 2, 2, len(is_going)).transpose(1, 0, 3, 2)
        going = positions if is_going.all() else positions[:, is_going]
        spread = float(np.sqrt(going.var(axis=1).sum(axis=1).max())) if is_going.any() else np.nan
        t = float(self.ensemble.row("t").max())
        return CloudSnapshot(t, positions, velocities, spread, int((~is_going).sum()))
