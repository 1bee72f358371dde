"""Finding the instant at which a guard falls through zero, by retrying the step along the secant."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sandbox.kernel.arithmetic import Number, Truth, all_of, any_of, divide, maximum, minimum, negate, where
from sandbox.kernel.control import choose

# A guard that creeps through zero is lost in rounding: shorter steps would move nothing.
_ROUNDING = 1e-13


class Search(NamedTuple):
    """A crossing lies between the present and `beyond`. With none in sight, that and `aim` are infinite."""

    beyond: Number
    aim: Number  # where the next try should end
    wanted: list[Truth]  # the guards that cross
    last_time: Number  # the latest try, which is one point of the next secant
    last_guards: list[Number]

    @staticmethod
    def idle(guard_count: int) -> "Search":
        return Search(math.inf, math.inf, [False] * guard_count, 0.0, [0.0] * guard_count)

    @property
    def is_on(self) -> Truth:
        return self.beyond < math.inf


def narrow(
    search: Search,
    start: tuple[Number, list[Number]],
    end: tuple[Number, list[Number]],
    crossed: Sequence[Truth],
) -> tuple[Search, Truth]:
    """Learn from a try, given as (time, guards) at its two ends. Also say if it ended on the crossing.

    A try that overshoots is thrown away and one that falls short is kept, so the bracket closes from both
    sides. The last try ends just past the crossing, so that the same guard does not fire again.
    """
    (start_time, _), (time, guards) = start, end
    precision = 1e-12 * maximum(1.0, time)
    overshot = any_of(crossed)
    wanted = choose(overshot, list(crossed), search.wanted)
    before, beyond = where(overshot, start_time, time), where(overshot, time, search.beyond)

    other_time, other_guards = choose(search.is_on, (search.last_time, search.last_guards), start)
    root: Number = math.inf
    for is_wanted, guard, other in zip(wanted, guards, other_guards, strict=True):
        estimate = time - divide(guard * (time - other_time), guard - other)
        root = where(is_wanted, minimum(root, estimate), root)

    barely = all_of(negate(each) | (guard > -_ROUNDING) for each, guard in zip(crossed, guards, strict=True))
    found = overshot & (barely | (abs(time - root) <= precision) | (time - start_time <= 4 * precision))
    aim = root + precision / 2
    middle = minimum((before + beyond) / 2 + precision, beyond)
    aim = where((aim > before) & (aim < beyond), aim, middle)
    # The bracket can close on nothing, as shorter steps follow a slightly different path.
    goes_on = negate(found) & (before < beyond)
    return choose(goes_on, Search(beyond, aim, wanted, time, guards), Search.idle(len(guards))), found
