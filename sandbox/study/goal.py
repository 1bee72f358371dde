"""What an optimiser is asked for, and how far a design falls short of it."""

from collections.abc import Mapping

import numpy as np

from sandbox.core.parameters import Given
from sandbox.core.schema import Schema
from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.study.outcomes import Batch, find_figure

# A design that breaks a limit costs this times its excess. Any sound design beats it, and it still leads
# the search toward the limit.
PENALTY = 1e100

# Misses of a target, as shares of it (of 1 if it is 0): where the search stops, and what still counts.
BULLSEYE, NEAR_ENOUGH = 1e-6, 1e-4


class Goal:
    """A result to maximise, to minimise or to bring to a target, with limits on others."""

    def __init__(
        self,
        schema: Schema,
        *,
        maximize: str | None = None,
        minimize: str | None = None,
        target: Mapping[str, Given] | None = None,
        limits: Mapping[str, Given] | None = None,
        at_least: Mapping[str, Given] | None = None,
    ) -> None:
        names = [name for name in (maximize, minimize, *(target or ())) if name is not None]
        if len(names) != 1:
            raise InputError("give one goal: a result to maximize, one to minimize, or a target for one")
        self.figure = find_figure(schema, names[0])
        self.target = self.figure.read(target[names[0]]) if target else None
        self._sign = 1 if maximize is None else -1
        self._most, self._least = _read_limits(schema, limits or {}), _read_limits(schema, at_least or {})
        self.limited = list(self._most | self._least)  # the names of the results that have a limit
        for name in self.limited:
            if self._least.get(name, -np.inf) > self._most.get(name, np.inf):
                raise InputError(f"the lower limit of {name} is above its upper limit")

    def costs(self, batch: Batch) -> Floats:
        """Lower is better, and a sound design's is under PENALTY. A warning or a failure costs infinity."""
        values = batch[self.figure.name]
        with np.errstate(over="ignore"):
            costs = (
                self._sign * values if self.target is None else _share(abs(values - self.target), self.target)
            )
            excess = np.zeros(values.shape)
            for sign, limits in ((1, self._most), (-1, self._least)):
                for name, limit in limits.items():
                    excess += _share(np.maximum(sign * (batch[name] - limit), 0), limit)
        costs = np.where(excess > 0, PENALTY * (1 + np.log1p(excess)), np.minimum(costs, PENALTY / 2))
        return np.where(batch.warned | np.isnan(values + excess), np.inf, costs)

    def is_met(self, cost: float) -> bool:
        return cost < (PENALTY if self.target is None else NEAR_ENOUGH)

    def cannot_be_bettered(self, cost: float) -> bool:
        return self.target is not None and cost < BULLSEYE


def _read_limits(schema: Schema, typed_limits: Mapping[str, Given]) -> dict[str, float]:
    limits: dict[str, float] = {}
    for typed, given in typed_limits.items():
        figure = find_figure(schema, typed)
        if figure.name in limits:
            raise InputError(f"{figure.name} is limited twice: give it once")
        limits[figure.name] = figure.read(given)
    return limits


def _share(amounts: Floats, whole: float) -> Floats:
    return amounts / (abs(whole) or 1)
