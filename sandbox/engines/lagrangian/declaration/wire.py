"""A curve that is drawn with a system: a wire, a track or a rail."""

from functools import cached_property

import numpy as np

from sandbox.core.values import Floats, Values
from sandbox.engines.lagrangian.declaration.symbols import Vector, symbol
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.kernel.native import Kernel, Record

ALONG = symbol("@along")  # from 0 at one end of a wire to 1 at the other


class Wire:
    """A curve given by a formula. It is only drawn, and holds nothing."""

    def __init__(self, position: Vector, is_ground: bool = False) -> None:
        """`position` is a formula of ALONG, and of parameters, coordinates and time."""
        self._position = position
        self.is_ground = is_ground
        needed = position.x.free_symbols | position.y.free_symbols
        self._inputs = sorted(each.name for each in needed - {ALONG})

    def outline(self, values: Values, count: int = 241) -> Floats:
        """Points from one end to the other, a row each, as the wire is at that instant."""
        table = np.empty((3 + len(self._inputs), count))
        table[2] = np.linspace(0, 1, count)
        table[3:] = np.reshape([values[name] for name in self._inputs], (-1, 1))
        self._kernel(table)
        return table[:2].T.copy()

    @cached_property
    def _kernel(self) -> Kernel:
        def locate(record: Record) -> Record:
            return dict(zip(("@x", "@y"), map(Evaluator(record), self._position), strict=True))

        return Kernel(locate, ["@x", "@y", ALONG.name, *self._inputs])
