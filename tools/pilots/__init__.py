"""Programs that win the challenges, with only the controls that a player has.

Each scene's module has PILOTS: for each challenge's name, a pilot. A pilot is a generator. It reads the
session, and for each frame (a sixtieth of a second) it yields the commands to give before that frame.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from sandbox.core.commands import Command
from sandbox.play.session import Session

Moves: TypeAlias = Iterator[Sequence[Command]]
Pilot: TypeAlias = Callable[[Session], Moves]
