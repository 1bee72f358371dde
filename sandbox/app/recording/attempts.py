"""The runs that were given up for another, kept so that they can still be filmed."""

from typing import TYPE_CHECKING

from sandbox.core.commands import Act
from sandbox.core.parameters import TICKS_PER_SECOND

if TYPE_CHECKING:  # the first frame does not wait for it
    from sandbox.play.session import Session

_MOST = 3
_MOST_BYTES = 25e6  # of each: its beginning is dropped to fit
_SHORTEST = TICKS_PER_SECOND  # ticks: less is only the pause between two presses of R
_LEAD_IN, _AFTERMATH = TICKS_PER_SECOND, 3 * TICKS_PER_SECOND  # ticks round an attempt


class Attempts:
    """It watches which session is being played, so it keeps one however that was left."""

    def __init__(self) -> None:
        self._present: Session | None = None
        self._earlier: list[Session] = []

    def watch(self, session: "Session | None") -> None:
        left, self._present = self._present, session
        if left and left is not session and not is_barely_begun(left):
            kept = left.copy()
            kept.seek(kept.timeline.last)
            kept.timeline.shrink_to(_MOST_BYTES)
            self._earlier = [kept, *self._earlier][:_MOST]

    def before(self, session: "Session") -> list["Session"]:
        """The earlier runs of the same scene, the latest first."""
        self.watch(session)
        scene = session.scene
        return [
            each for each in self._earlier if (each.scene.name, each.scene.path) == (scene.name, scene.path)
        ]


def is_barely_begun(session: "Session") -> bool:
    return session.timeline.last < _SHORTEST and not attempt_in(session)


def attempt_in(session: "Session") -> tuple[int, int] | None:
    """The first and the last tick of a challenge that has an outcome, without the waiting at either end."""
    notes = session.referee and session.referee.notes(session.state)
    if not notes or not notes["outcome"]:
        return None
    timeline, settled = session.timeline, round(notes["settled_at"] * TICKS_PER_SECOND)
    if settled <= timeline.first:
        return None
    has_rounds = bool(session.scene.schema.phases)
    commands = timeline.commands.between(timeline.first, settled)
    began = next((tick for tick, each in commands if isinstance(each, Act) or not has_rounds), timeline.first)
    return max(began - _LEAD_IN, timeline.first), min(settled + _AFTERMATH, timeline.last)
