"""The fields that the state of every engine has.

A state is one flat array, and `Schema.fields` names its numbers. Replays store states under these names, so
they never change. Those that begin with @ are not for scenes, which have `Values.phase` and its like.
"""

import enum
from collections.abc import Iterable

KEYS = ("push_x", "push_y", "twist", "action")  # the arrow keys, Q and E, and Space
# The keys, where the hand is, which grip it holds (from 1, or 0 for none), and where in the grip's frame.
CONTROLS = (*KEYS, "hand_x", "hand_y", "@grip", "@grip_x", "@grip_y")
# The energy ledger, which every engine observes: drift = kinetic + potential - initial - work + dissipated.
ENERGIES = ("initial", "kinetic", "potential", "work", "dissipated", "drift")


@enum.unique
class Fault(enum.IntEnum):
    """Why a run stopped short. The names are reported, in lower case."""

    NONE = 0
    NOT_FINITE = 1
    TOO_STIFF = 2
    TOO_MANY_SWITCHES = 3
    IMPOSSIBLE_START = 4
    RUNAWAY = 5
    JAMMED = 6
    CANNOT_BE_FOLLOWED = 7  # any failure of a run that goes tick by tick


def requested_field(setting: str) -> str:
    """The field with the value that the user asked for, which may wait for the next round to take effect."""
    return f"dial:{setting}"


def is_set_field(setting: str) -> str:
    """The field that is 1 if the user asked for a value, and 0 if the setting follows its default."""
    return f"set:{setting}"


def request_fields(settings: Iterable[str]) -> list[str]:
    """What the user asked for: each requested value, and whether it was set or still follows its default."""
    names = list(settings)
    return [*map(requested_field, names), *map(is_set_field, names)]


def common_fields(settings: Iterable[str]) -> list[str]:
    """What a state must hold, for a scene with these parameters and starting values."""
    return [
        *("t", "@tick"),
        "@phase",  # a position in `Schema.phases`
        "@jumps",  # 1 at the start, and one more whenever things move by other means than their motion
        "@fault",  # a `Fault`, in a run that stops where others go on
        *("@method", "@fixed_step", "@tolerance"),  # the solver
        *CONTROLS,
        *request_fields(settings),
    ]
