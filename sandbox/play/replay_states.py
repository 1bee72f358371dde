"""Recorded states, checked and brought into the slots that a scene has today."""

from collections.abc import Mapping, Sequence

import numpy as np

from sandbox.core.parameters import METHOD, STEP, TOLERANCE, Range
from sandbox.core.playable import Playable
from sandbox.core.schema import Schema
from sandbox.core.state import Fault
from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.play.replay_container import damaged
from sandbox.play.session import Session

MAX_TICK = 2**40


def slot_words(scene: Playable) -> dict[str, list[str]]:
    """The slots that hold a position in a list, and what each position means."""
    choices = {name: list(each.choices) for name, each in scene.schema.parameters.items() if each.choices}
    return {
        "@method": list(METHOD.choices),
        "@phase": list(scene.schema.phases) or [""],
        "@grip": ["", *scene.schema.grips],
        **choices,
        **{f"dial:{name}": words for name, words in choices.items()},
    }


class StateReader:
    """A slot that was not recorded keeps the value that it has in a fresh session."""

    def __init__(self, fresh: Session, slots: Sequence[str], words: Mapping[str, Sequence[str]]) -> None:
        scene = fresh.scene
        if not any(name in slots for name in scene.schema.coordinates):
            raise InputError(
                f"the replay has none of the coordinates of {scene.name}: it is of another scene"
            )
        self._rows, self._fresh = fresh.engine.schema.rows, fresh.state[:, np.newaxis]
        self._sources = [row for row, name in enumerate(slots) if name in self._rows]
        self._targets = [self._rows[slots[row]] for row in self._sources]
        self._words = {
            name: (words.get(name, today), today)
            for name, today in slot_words(scene).items()
            if name in slots
        }
        self._dials = scene.schema.settings.values()
        self._ranges, self._whole = _limits(fresh.engine.schema)

    def read(self, recorded: Floats) -> Floats:
        """Both arrays have a column for each tick."""
        states = np.repeat(self._fresh, recorded.shape[1], axis=1)
        states[self._targets] = recorded[self._sources]
        # A slot may begin as infinity or NaN, to stand for "none yet".
        is_fresh = (states == self._fresh) | (np.isnan(states) & np.isnan(self._fresh))
        if not (np.isfinite(states) | is_fresh).all():
            raise damaged("a number in it is not finite")
        for name, (then, today) in self._words.items():
            states[self._rows[name]] = _translated(name, states[self._rows[name]], then, today)
        for name, limits in self._ranges.items():
            _check(name, states[self._rows[name]], limits, name in self._whole)
        for dial in self._dials:
            asked = states[self._rows[f"dial:{dial.name}"], states[self._rows[f"set:{dial.name}"]] > 0]
            _check(dial.name, asked, (0, 1) if dial.is_switch else dial.valid, dial.is_discrete)
        return states


def _limits(schema: Schema) -> tuple[dict[str, Range], set[str]]:
    """The ranges of fields, and which of them hold whole numbers."""
    parameters = {name: each for name, each in schema.parameters.items() if name in schema.rows}
    flags = [
        *(f"set:{name}" for name in schema.settings),
        *(name for name, each in parameters.items() if each.is_switch),
    ]
    whole: dict[str, Range] = {"@fault": (0, max(Fault)), **schema.whole_fields}
    whole |= dict.fromkeys(flags, (0, 1)) | dict.fromkeys(("@tick", "@jumps"), (0, MAX_TICK))
    ranges = {name: each.valid for name, each in parameters.items()}
    ranges |= {"t": (0, MAX_TICK), "@fixed_step": STEP.valid, "@tolerance": TOLERANCE.valid}
    return ranges | whole, set(whole)


def _check(name: str, values: Floats, limits: Range, is_whole: bool) -> None:
    if ((values < limits[0]) | (values > limits[1])).any() or (is_whole and (values % 1).any()):
        raise damaged(f"{name.lstrip('@')} is out of range")


def _translated(name: str, positions: Floats, then: Sequence[str], today: Sequence[str]) -> Floats:
    _check(name, positions, (0, len(then) - 1), is_whole=True)
    translated = np.empty_like(positions)
    for position in np.unique(positions):
        word = then[int(position)]
        if word and word not in today:
            raise InputError(
                f"the replay uses {word[:80]!r}, which this scene does not have: use its own scene"
            )
        translated[positions == position] = today.index(word) if word in today else 0
    return translated
