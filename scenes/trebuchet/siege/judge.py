"""The rules of a siege. All that is known of the rubble is in the notes, so it rewinds and replays.

On every fourth tick the notes hold the rubble as it is at that instant, and a shot may pass to it. On the
next tick they move on to the next such instant, so a picture always lies between two known poses.
"""

import math
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from sandbox import TICK, Event, Values

from ..challenges.rules import ALMOST, Volley
from .blocks import GROUND, Block
from .rubble import COLUMNS, PLACE, POSE, RATES, STEP, VELOCITY, Rubble, Shot, Table, placed, standing

_NEAR = 10  # m from the middle of a block: here the shot passes to pymunk
_STIR = 0.004  # m or rad: a body that has moved less is left as it was noted
_CALM = 0.6  # s with no stir, after which the rubble is at rest
_PATIENCE = 12  # s that a verdict waits for the rubble to rest
_ADMIRING = 2.2  # s that a win waits, so that the collapse is seen
_JOLT = 2.5  # m/s lost in one step, which can be heard
_GRAZE = 0.5  # m/s in one step: well over what gravity gives
_BETWEEN_CRASHES = 0.4  # s

_NOTES = (
    "arrived",  # how many shots have passed to pymunk
    "arrived_at",  # when the last did
    "arrived_round",  # and its round, as the model counts jumps
    "left_at",  # when that round gave way to the next
    "moving_until",
    "struck_at",  # when a shot last made its first blow
    "hit_at",  # when one last met the castle for the first time
    "crashed_at",
    "beaten_for",  # s for which the goal has been met
)


class Siege(Volley):
    """Topple every banner."""

    blocks: ClassVar[tuple[Block, ...]]
    remaining_label: ClassVar[str] = "Banners"
    ticks_per_step: ClassVar[int] = 4
    score_label, score_unit = "Shots", ""

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "blocks"):
            bodies = range(len(cls.blocks) + cls.shots)
            poses = (f"{body}.{name}" for body in bodies for name in COLUMNS)
            fallen = (f"{row}.fallen" for row, block in enumerate(cls.blocks) if block.kind == "banner")
            cls.notes = (*Volley.notes, *_NOTES, *poses, *fallen)

    def __init__(self) -> None:
        self._banners = [row for row, block in enumerate(self.blocks) if block.kind == "banner"]
        self._at_first = 0
        self._rubble: Rubble | None = None
        self._noted = np.empty(0)  # the table as it was last written: any other comes from a rewind or a shot

    @classmethod
    def score_text(cls, score: float, imperial: bool) -> str:
        return "1 shot" if score == 1 else super().score_text(score, imperial)

    def remaining(self, notes: Values) -> int:
        """How many things have still to come down."""
        return sum(not self.is_down(notes, row) for row in self._banners)

    def is_down(self, notes: Values, row: int) -> bool:
        """Whether a block is a banner that has fallen. It stays so, even if it tumbles upright again."""
        if row not in self._banners:
            return False
        return bool(notes[f"{row}.fallen"]) or has_fallen(self.blocks[row], self.table(notes)[row])

    def table(self, notes: Values) -> Table:
        """A view of the notes: the rows of the blocks, and of the shots that have arrived."""
        first, count = notes.rows["0.x"], len(self.blocks) + int(min(max(notes["arrived"], 0), self.shots))
        return notes.array[first : first + count * len(COLUMNS)].reshape(count, -1)

    def latest_shot(self, notes: Values) -> int:
        """Its row. Shots that are fired after the outcome take the places of the first."""
        return len(self.blocks) + int(notes["arrived"] - 1) % self.shots

    def has_shot(self, now: Values, notes: Values) -> bool:
        """Whether this round's shot has passed to pymunk."""
        return notes["arrived"] > 0 and notes["arrived_round"] == now.round

    def prepare(self, now: Values, notes: Values) -> None:
        self.table(notes)[:] = standing(self.blocks)
        self._at_first = self.remaining(notes)
        self._rubble_at(now, self.table(notes))  # pymunk loads now, and not in mid-flight

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        super().judge(now, notes, events)
        if self.has_shot(now, notes):
            notes["left_at"] = now["t"]
            events[:] = [event for event in events if event.kind not in ("apex", "landing")]
        beat = round(now["t"] / TICK) % self.ticks_per_step
        if beat == 0 and now.phase == "flying" and not self.has_shot(now, notes):
            self._receive_shot(now, notes)
        elif beat == 1 and now["t"] < notes["moving_until"]:
            events.extend(self._tumble(now, notes))
        self._decide(now, notes)

    def _receive_shot(self, now: Values, notes: Values) -> None:
        place, velocity = now.point("shot"), (now["projectile_x_dot"], now["projectile_y_dot"])
        if np.hypot(*(self.table(notes)[: len(self.blocks), PLACE] - place).T).min() > _NEAR:
            return
        notes["arrived"] += 1
        notes["arrived_at"] = notes["left_at"] = now["t"]
        notes["arrived_round"], notes["moving_until"] = now.round, now["t"] + _CALM
        self.table(notes)[self.latest_shot(notes)] = (*place, 0, *velocity, 0)

    def _rubble_at(self, now: Values, table: Table) -> Rubble:
        if not (self._rubble and np.array_equal(table, self._noted)):
            shot = Shot(now["projectile_mass"], now["projectile_diameter"] / 2)
            self._rubble, self._noted = Rubble(self.blocks, shot, now["gravity"], table), table.copy()
        return self._rubble

    def _tumble(self, now: Values, notes: Values) -> list[Event]:
        table = self.table(notes)
        rubble = self._rubble_at(now, table)
        before = rubble.table
        rubble.step()
        has_stirred = np.abs(rubble.table - table)[:, POSE].max(axis=1) > _STIR
        table[:, RATES] = 0
        table[has_stirred] = rubble.table[has_stirred]
        self._noted = table.copy()
        if has_stirred.any():
            notes["moving_until"] = now["t"] + _CALM
        for row in self._banners:
            notes[f"{row}.fallen"] = self.is_down(notes, row)
        remaining = self.remaining(notes)
        notes["beaten_for"] = 0 if remaining else notes["beaten_for"] + STEP
        notes["progress"] = ALMOST * max(1 - remaining / self._at_first, 0)
        return list(self._crashes(now["t"], notes, before, rubble))

    def _crashes(self, t: float, notes: Values, before: Table, rubble: Rubble) -> Iterator[Event]:
        """A shot lands if it meets the ground first, and hits when it meets the castle.

        Of the other knocks, the hardest is told of now and then.
        """
        after, shot = rubble.table, self.latest_shot(notes)
        lost = np.hypot(*before[:, VELOCITY].T) - np.hypot(*after[:, VELOCITY].T)
        is_first = notes["struck_at"] <= notes["arrived_at"]
        if shot in rubble.strikers and notes["hit_at"] <= notes["arrived_at"]:
            kind, row, notes["hit_at"] = "hit", shot, t
        elif is_first and np.abs(after - before)[shot, VELOCITY].max() > _GRAZE:
            kind, row = "landing", shot
        else:
            kind, row = "collapse", int(lost[: len(self.blocks)].argmax())
            if lost[row] <= _JOLT or t <= notes["crashed_at"] + _BETWEEN_CRASHES:
                return
        if is_first and row == shot:
            notes["struck_at"] = t
        notes["crashed_at"] = t
        x, y = after[row, PLACE].tolist()
        yield Event(t, kind, {"x": x, "y": y, "speed": float(lost[row])})

    def _decide(self, now: Values, notes: Values) -> None:
        notes["score"] = min(notes["fired"], self.shots)
        is_over = now["t"] >= min(notes["moving_until"], notes["arrived_at"] + _PATIENCE)
        if notes["fired"] > self.shots and self.has_shot(now, notes):  # one too many, which must not count
            notes["progress"] = 1 if notes["beaten_for"] else -1
        elif notes["beaten_for"] and (is_over or notes["beaten_for"] > _ADMIRING):
            notes["progress"] = 1
        elif is_over and self.is_spent(now, notes):
            notes["progress"] = -1


def has_fallen(banner: Block, pose: Table) -> bool:
    return bool(math.cos(pose[2]) < 0.5 or pose[1] < banner.y - banner.height)


class Raze(Siege):
    """Leave nothing above a line."""

    line: ClassVar[float]  # m above the ground
    remaining_label = "Blocks above"

    def remaining(self, notes: Values) -> int:
        return sum(map(self._is_above, self.blocks, self.table(notes)))

    def _is_above(self, block: Block, pose: Table) -> bool:
        room = GROUND + self.line - pose[1]
        if abs(room) > (block.width + block.height) / 2:
            return bool(room < 0)
        return any(placed(outline, pose)[:, 1].max() > GROUND + self.line for outline in block.outlines)
