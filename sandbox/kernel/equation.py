"""An equation of motion, as the integrator sees it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sandbox.kernel.arithmetic import Number, Truth
from sandbox.kernel.elementary import floor
from sandbox.kernel.steppers import Numbers


class Breakpoints(NamedTuple):
    """Functions of the state that say where an equation is not smooth. One that is NaN has no say."""

    signs: Numbers  # it changes where one of these passes zero,
    stairs: Numbers  # or where one of these passes a whole number
    angles: Numbers  # the arguments of the sines and cosines within those, and within the guards

    def offsets(self, start: "Breakpoints") -> Iterator[Number]:
        """How far each is above the levels that were next to it at the `start`."""
        yield from self.signs
        for stair, first in zip(self.stairs, start.stairs, strict=True):
            yield stair - floor(first)
            yield stair - (floor(first) + 1)

    def for_each_offset(self) -> Numbers:
        """These, in the order of `offsets`: a stair has two."""
        return [*self.signs, *(each for each in self.stairs for _ in range(2))]


SMOOTH = Breakpoints([], [], [])


class Sample(NamedTuple):
    """All that an equation has to say about one point."""

    slope: Numbers
    guards: Numbers
    armed: list[Truth]  # a guard's crossing counts only while it is armed
    watched: Numbers  # quantities whose peaks are kept
    allowed: Truth  # a step may end here
    undisturbed: Truth  # nothing needs attention before going on from here
    breakpoints: Breakpoints = SMOOTH


@dataclass(frozen=True)
class Equation:
    """An equation of motion in first-order form. y is coordinates, their rates, and then running totals."""

    slope: Callable[[Number, Numbers], Numbers]
    sample: Callable[[Number, Numbers], Sample]
    controlled: int  # how many coordinates and rates there are: the error of the totals is not controlled
    tied: Collection[int] = ()  # the positions in y of the coordinates that constraints tie together
    allowance: float = 0.0  # each second that is covered adds this many tries to the budget
