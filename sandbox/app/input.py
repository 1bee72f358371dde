"""What the player did since the last frame, free of pygame, and what each key asks for."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sandbox.app.requests import Action
from sandbox.core.keyboard import CTRL
from sandbox.graphics.canvas import Point
from sandbox.graphics.widgets import Input


@dataclass(frozen=True)
class FrameInput:
    """A press is named for what is printed on the key, and a held key for what a US keyboard has there."""

    ui: Input = field(default_factory=Input)
    presses: tuple[str, ...] = ()  # keys that went down, such as "r", "shift+v" and "ctrl+s"
    held: frozenset[str] = frozenset()  # with any that came up again within the frame
    pan: Point = (0, 0)  # how far the pointer moved with the right button down
    dropped: Path | None = None
    lost_focus: bool = False
    closed: bool = False

    def with_key(self, key: str, is_new: bool) -> "FrameInput":
        """As if one more key were down."""
        pressed = (key,) * is_new
        ui = replace(self.ui, keys=(*self.ui.keys, *pressed))
        return replace(self, ui=ui, presses=(*self.presses, *pressed), held=self.held | {key})


class Binding(NamedTuple):
    key: str
    action: Action
    words: str

    @property
    def cap(self) -> str:
        """The key as it is shown."""
        key = _SECOND_KEYS.get(self.action, self.key) if CTRL == "Cmd" else self.key
        return key.title().replace("Escape", "Esc").replace("Ctrl", CTRL)


TIME_KEYS = (
    Binding("p", Action.PAUSE, "Pause, or play"),
    Binding(".", Action.STEP, "One step"),
    Binding("[", Action.SLOWER, "Slower"),
    Binding("]", Action.FASTER, "Faster"),
    Binding("r", Action.RESTART, "Restart"),
    Binding("shift+r", Action.RESET, "Restore the defaults"),
    Binding("ctrl+z", Action.UNDO, "Undo a change"),
    Binding("ctrl+y", Action.REDO, "Redo it"),
)
KEEPING_KEYS = (
    Binding("v", Action.RECORD, "Start or stop a video"),
    Binding("shift+v", Action.CLIP, "Save a clip"),
    Binding("x", Action.EXPORT, "Export a stretch"),
    Binding("f12", Action.SCREENSHOT, "Screenshot"),
    Binding("ctrl+s", Action.SAVE, "Save a set-up or replay"),
    Binding("ctrl+o", Action.OPEN, "Open"),
    Binding("ctrl+c", Action.COPY, "Copy a machine"),
    Binding("ctrl+v", Action.PASTE, "Paste one"),
)
OTHER_KEYS = (
    Binding("l", Action.CHALLENGES, "Challenges"),
    Binding("o", Action.WORKSHOP, "Open in the workshop"),
    Binding("k", Action.CLASSROOM, "Classroom"),
    Binding("c", Action.CLOUD, "Chaos cloud"),
    Binding("b", Action.MAP_AND_OPTIMISE, "Map and optimise"),
    Binding("f", Action.PANEL, "Hide or show the panel"),
    Binding("0", Action.RECENTER, "Undo zoom and pan"),
    Binding("escape", Action.GALLERY, "Gallery"),
    Binding("h", Action.HELP, "Help and settings"),
    Binding("m", Action.MUTE, "Mute"),
    Binding("f11", Action.FULLSCREEN, "Full screen"),
    Binding("ctrl+q", Action.QUIT, "Quit"),
)
ACTIONS = {binding.key: binding.action for binding in (*TIME_KEYS, *KEEPING_KEYS, *OTHER_KEYS)}
# A Mac keeps its function keys for itself, so there it is these that are shown.
_SECOND_KEYS = {Action.FULLSCREEN: "ctrl+f", Action.SCREENSHOT: "ctrl+p"}
ACTIONS |= {key: action for action, key in _SECOND_KEYS.items()}
ACTIONS |= {"ctrl+shift+z": Action.REDO, "alt+enter": Action.FULLSCREEN}

# For each control, the keys that make it 1 and those that make it -1.
CONTROL_KEYS = {
    "push_x": ({"right", "d"}, {"left", "a"}),
    "push_y": ({"up", "w"}, {"down", "s"}),
    "twist": ({"q"}, {"e"}),
    "action": ({"space", "enter"}, set()),
}
