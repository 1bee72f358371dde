"""Finding the instant at which a guard falls through zero, by retrying the step along the secant."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sandbox.kernel.arithmetic import Number, Truth, all_of, any_of, divide, maximum, minimum, negate, where
from sandbox.kernel.control import choose

# A guard that creeps through zero is lost in rounding: shorter steps would move nothing. So once the secant
# has had more tries than it needs on a smooth guard, however small, one that is this near zero has crossed.
_ROUNDING = 1e-13
_PATIENCE = 8


def time_precision(t: Number) -> Number:
    """How exactly a crossing is located, in seconds."""
    return 1e-12 * maximum(1.0, t)


class Search(NamedTuple):
    """The search for a crossing between the present and `beyond`. Idle, that and `aim` are infinite."""

    beyond: Number
    aim: Number  # where the next try should end
    wanted: list[Truth]  # the guards that cross
    last_time: Number  # the latest try, which is one point of the next secant
    last_guards: list[Number]
    tries: Number  # since the last crossing was found, in brackets that closed on nothing too

    @staticmethod
    def idle(guard_count: int) -> "Search":
        return Search(math.inf, math.inf, [False] * guard_count, 0.0, [0.0] * guard_count, 0.0)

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
    precision = time_precision(time)
    overshot = any_of(crossed)
    wanted = choose(overshot, list(crossed), search.wanted)
    before, beyond = where(overshot, start_time, time), where(overshot, time, search.beyond)

    other_time, other_guards = choose(search.is_on, (search.last_time, search.last_guards), start)
    root: Number = math.inf
    for is_wanted, guard, other in zip(wanted, guards, other_guards, strict=True):
        estimate = time - divide(guard * (time - other_time), guard - other)
        root = where(is_wanted, minimum(root, estimate), root)

    barely = all_of(negate(each) | (guard > -_ROUNDING) for each, guard in zip(crossed, guards, strict=True))
    creeps = barely & (search.tries >= _PATIENCE)
    found = overshot & (creeps | (abs(time - root) <= precision) | (time - start_time <= 4 * precision))
    aim = root + precision / 2
    middle = minimum((before + beyond) / 2 + precision, beyond)
    aim = where((aim > before) & (aim < beyond), aim, middle)
    # The bracket can close on nothing, as shorter steps follow a slightly different path.
    goes_on = negate(found) & (before < beyond)
    narrowed = choose(goes_on, Search(beyond, aim, wanted, time, guards, 0.0), Search.idle(len(guards)))
    return narrowed._replace(tries=where(found, 0.0, search.tries + 1)), found
