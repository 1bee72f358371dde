"""What the player did since the last frame, free of pygame, and what each key asks for."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sandbox.graphics.canvas import Point
from sandbox.graphics.widgets import Input


@dataclass(frozen=True)
class FrameInput:
    """Keys are named for what a US keyboard has in their position."""

    ui: Input = field(default_factory=Input)
    presses: tuple[str, ...] = ()  # keys that went down, such as "r", "shift+v" and "ctrl+s"
    held: frozenset[str] = frozenset()  # with any that came up again within the frame
    pan: Point = (0, 0)  # how far the pointer moved with the right button down
    dropped: Path | None = None
    lost_focus: bool = False
    closed: bool = False


class Binding(NamedTuple):
    key: str
    action: str
    words: str

    @property
    def cap(self) -> str:
        """The key as it is shown."""
        return self.key.title().replace("Escape", "Esc")


BINDINGS = {
    "Time": (
        Binding("p", "pause", "Pause, or play"),
        Binding(".", "step", "One step"),
        Binding("[", "slower", "Slower"),
        Binding("]", "faster", "Faster"),
        Binding("r", "restart", "Restart"),
        Binding("shift+r", "reset", "Restore the defaults"),
    ),
    "Keep": (
        Binding("v", "record", "Start or stop a video"),
        Binding("shift+v", "clip", "Save the last 30 s"),
        Binding("x", "export", "Export a stretch"),
        Binding("f12", "screenshot", "Screenshot"),
        Binding("ctrl+s", "save", "Save a set-up or replay"),
        Binding("ctrl+o", "open", "Open"),
    ),
    "More": (
        Binding("l", "challenges", "Challenges"),
        Binding("c", "cloud", "Chaos cloud"),
        Binding("b", "workbench", "Map and optimise"),
        Binding("0", "recenter", "Undo zoom and pan"),
        Binding("escape", "gallery", "Gallery"),
        Binding("h", "help", "Help and settings"),
        Binding("m", "mute", "Mute"),
        Binding("f11", "fullscreen", "Full screen"),
        Binding("ctrl+q", "quit", "Quit"),
    ),
}
ACTIONS = {binding.key: binding.action for group in BINDINGS.values() for binding in group}

# For each control, the keys that make it 1 and those that make it -1.
CONTROL_KEYS = {
    "push_x": ({"right", "d"}, {"left", "a"}),
    "push_y": ({"up", "w"}, {"down", "s"}),
    "twist": ({"q"}, {"e"}),
    "action": ({"space"}, set()),
}
