"""Up to a second of states, stored compactly. The timeline and replay files both hold these."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.core.schema import Schema
from sandbox.core.values import Floats, State

Indices: TypeAlias = NDArray[np.intp]

_MOST_FINE = 200  # rounded fields with 32 bits each, which is 115 MB in ten minutes. Any more get 16 bits.


class Rounded(NamedTuple):
    """Fields in fixed point: each is `low` + `step` × its code, and the codes span its range."""

    fields: Indices
    low: Floats
    step: Floats
    codes: NDArray[np.uint16 | np.uint32]  # a row for each tick, a column for each field

    @staticmethod
    def pack(fields: Indices, table: Floats) -> "Rounded":
        kind = np.uint32 if len(fields) <= _MOST_FINE else np.uint16
        low = table.min(axis=0)
        step = np.maximum((table.max(axis=0) - low) / np.iinfo(kind).max, np.finfo(float).tiny)
        return Rounded(fields, low, step, np.rint((table - low) / step).astype(kind))

    def unpack(self, ticks: Indices) -> Floats:
        return self.low + self.step * self.codes[ticks]


class Stretch(NamedTuple):
    """A keyframe, which is the exact first state, and then only the fields that vary.

    Most of a state (parameters, settings, whatever is at rest) stands still. Of the fields that vary, those
    in `Schema.rounded` are kept in fixed point, and those in `Schema.scratch` not at all.
    """

    keyframe: State
    varying: Indices
    table: Floats  # exact: a row for each tick, a column for each of `varying`
    rounded: Rounded

    @staticmethod
    def pack(states: Floats, schema: Schema | None = None) -> "Stretch":
        """`states` has a row for each tick. Without a schema, nothing is lost."""
        bits = states.view(np.int64)
        varies = (bits != bits[0]).any(axis=0)
        is_rounded = np.zeros_like(varies)
        if schema:
            varies[list(schema.scratch)] = False
            is_rounded[list(schema.rounded)] = True
        exact = np.flatnonzero(varies & ~is_rounded)
        rounded = np.flatnonzero(varies & is_rounded)
        return Stretch(states[0].copy(), exact, states[:, exact], Rounded.pack(rounded, states[:, rounded]))

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(part.nbytes for part in (self.keyframe, self.varying, self.table, *self.rounded))

    def unpack(self, ticks: Indices | None = None) -> Floats:
        """A row for each of some ticks, which count from the keyframe. By default, for all."""
        ticks = np.arange(len(self.table)) if ticks is None else ticks
        states = self.keyframe[np.newaxis].repeat(len(ticks), axis=0)
        states[:, self.varying] = self.table[ticks]
        if len(self.rounded.fields):
            states[:, self.rounded.fields] = self.rounded.unpack(ticks)
            states[ticks == 0] = self.keyframe
        return states

    def agrees_with(self, tick: int, state: State) -> bool:
        """Whether a state is the one that was packed, as far as can be told."""
        fields, low, step, codes = self.rounded
        is_near = np.abs(state[fields] - low - step * codes[tick]) <= step + 2 * np.spacing(np.abs(low))
        return bool(is_near.all()) and np.array_equal(state[self.varying], self.table[tick], equal_nan=True)
