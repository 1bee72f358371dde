"""How often the panel is drawn afresh while a scene plays."""

from collections.abc import Hashable
from typing import NamedTuple

_RATE = 20  # pictures a second: figures cannot be read any faster, and a chart scrolls by a pixel or two
_TURNS = 3


class Beat(NamedTuple):
    """With no `seconds`, as when paused or in an exported video, all is drawn afresh in every frame."""

    seconds: float | None = None

    def version(self, turn: int = 0) -> Hashable:
        """For a `still`. Parts with different turns change in different frames, which evens out the work."""
        return None if self.seconds is None else int(_RATE * self.seconds + turn / _TURNS)
