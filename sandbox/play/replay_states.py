"""Recorded states, checked and brought into the fields that a scene has today."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from sandbox.core.parameters import METHOD, STEP, TOLERANCE, Range
from sandbox.core.playable import Playable
from sandbox.core.schema import Schema
from sandbox.core.state import Fault, is_set_field, requested_field
from sandbox.core.values import Floats, Rows, Series
from sandbox.errors import InputError
from sandbox.machines.obstacle import PREFIX, Obstacle
from sandbox.play.replay_container import damaged
from sandbox.play.session import Session
from sandbox.play.stretch import Rounded, Stretch

MAX_TICK = 2**40


def field_words(scene: Playable) -> dict[str, list[str]]:
    """The fields that hold a position in a list, and what each position means."""
    choices = {name: list(each.choices) for name, each in scene.schema.parameters.items() if each.choices}
    return {
        "@method": list(METHOD.choices),
        "@phase": list(scene.schema.phases) or [""],
        "@grip": ["", *scene.schema.grips],
        **choices,
        **{requested_field(name): words for name, words in choices.items()},
    }


class StateReader:
    """A field that was not recorded keeps the value that it has in a fresh session."""

    def __init__(self, fresh: Session, fields: Sequence[str], words: Mapping[str, Sequence[str]]) -> None:
        scene = fresh.scene
        if scene.schema.coordinates and set(fields).isdisjoint(scene.schema.coordinates):
            raise InputError(
                f"the replay has none of the coordinates of {scene.name}: it is of another scene"
            )
        if len(set(fields)) < len(fields):
            raise damaged("two of its values have one name")
        self._rows, self._fresh = fresh.engine.schema.rows, fresh.state.copy()
        if "@action" in self._rows and "@action" not in fields:
            self._fresh[self._rows["@action_lost"]] = 1
        self._targets = np.array([self._rows.get(name, -1) for name in fields], np.intp)  # -1 if it is gone
        self._words = {
            name: (words.get(name, today), today)
            for name, today in field_words(scene).items()
            if name in fields
        }
        is_obstacle_new = _has_obstacle(self._rows) and not _has_obstacle(fields)
        self._upgraded = scene.obstacle if is_obstacle_new else None
        self._recorded_rows = Rows(fields)
        self._settings = scene.schema.settings.values()
        self._ranges, self._whole = _limits(fresh.engine.schema)

    def read(self, recorded: Stretch) -> Stretch:
        stretch = self._in_todays_fields(recorded)
        if isinstance(self._upgraded, Obstacle):
            earlier, states = Series(self._recorded_rows, recorded.unpack().T), stretch.unpack()
            with np.errstate(all="ignore"):
                self._upgraded.upgrade(earlier, Series(self._rows, states.T))
            stretch = Stretch.pack(states)
        keyframe, rounded = stretch.keyframe, stretch.rounded
        columns = dict(zip(stretch.varying.tolist(), stretch.table.T, strict=True))
        are_rounded = set(rounded.fields.tolist())

        def values(name: str) -> Floats:
            """A view of what a field holds: one number, if it stands still."""
            if (row := self._rows[name]) in are_rounded:
                raise damaged(f"{name.lstrip('@')} is not exact")
            held: Floats = columns.get(row, keyframe[row : row + 1])
            return held

        _check_finite(keyframe, self._fresh)
        _check_finite(stretch.table, self._fresh[stretch.varying])
        with np.errstate(all="ignore"):
            _check_finite(rounded.low + rounded.step * np.iinfo(rounded.codes.dtype).max, 0.0)
        for name, (then, today) in self._words.items():
            values(name)[:] = _translated(name, values(name), then, today)
            keyframe[self._rows[name]] = values(name)[0]
        for name, limits in self._ranges.items():
            _check(name, values(name), limits, name in self._whole)
        for setting in self._settings:
            asked = values(requested_field(setting.name))
            is_set = values(is_set_field(setting.name)) > 0
            asked, is_set = np.broadcast_arrays(asked, is_set)
            limits = (0, 1) if setting.is_switch else setting.valid
            _check(setting.name, asked[is_set], limits, setting.is_discrete)
        return stretch

    def _in_todays_fields(self, recorded: Stretch) -> Stretch:
        targets, keyframe = self._targets, self._fresh.copy()
        keyframe[targets[targets >= 0]] = recorded.keyframe[targets >= 0]
        varying, (fields, low, step, codes) = targets[recorded.varying], recorded.rounded
        kept = targets[fields] >= 0
        rounded = Rounded(targets[fields][kept], low[kept], step[kept], codes[:, kept])
        return Stretch(keyframe, varying[varying >= 0], recorded.table[:, varying >= 0], rounded)


def _has_obstacle(fields: Iterable[str]) -> bool:
    return any(name.startswith(PREFIX) for name in fields)


def _check_finite(values: Floats, fresh: Floats | float) -> None:
    """A field may begin as infinity or NaN, to stand for "none yet"."""
    if not (np.isfinite(values) | (values == fresh) | (np.isnan(values) & np.isnan(fresh))).all():
        raise damaged("a number in it is not finite")


def _limits(schema: Schema) -> tuple[dict[str, Range], set[str]]:
    """The ranges of fields, and which of them hold whole numbers."""
    parameters = {name: each for name, each in schema.parameters.items() if name in schema.rows}
    flags = [
        *(is_set_field(name) for name in schema.settings),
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
