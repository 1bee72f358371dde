"""The workshop's own keys. They come before those of the rest of the game. Digits take tools."""

from sandbox.app.screens.workshop.requests import Order
from sandbox.core.keyboard import CTRL

SHARED_KEYS = {  # while building and while running
    "space": Order.RUN,
    "=": Order.ZOOM_IN,
    "shift+=": Order.ZOOM_IN,
    "-": Order.ZOOM_OUT,
}
BUILDING_KEYS = {
    "delete": Order.DELETE,
    "backspace": Order.DELETE,
    "d": Order.DUPLICATE,
    "ctrl+d": Order.DUPLICATE,
    "i": Order.MIRROR,
    "t": Order.TURN,
    "ctrl+a": Order.SELECT_ALL,
    "s": Order.SNAPPING,
    "g": Order.GHOSTS,
    "w": Order.WORLD,
    "f": Order.FIT,
    "ctrl+n": Order.NEW,
}
KEY_LIST = (  # for Help
    ("Space", "Run, or build again"),
    ("1–0", "Tools. Again for the next"),
    ("Shift", "Steps of 15°"),
    ("Digits", "In a drag, type a length"),
    ("Tab", "And then an angle"),
    (f"{CTRL}+A", "Select all"),
    ("Del", "Delete"),
    ("D", "Duplicate"),
    ("I T", "Mirror, turn"),
    ("Arrows", "Nudge, or pan"),
    ("Wheel", "Zoom, or change a mass"),
    ("F", "Show the whole machine"),
    ("S G", "Snapping, ghosts"),
)
FREE_KEY_LIST = (*KEY_LIST, ("W", "Gravity, floor and wind"), ("B", "Improve this"))  # not in a puzzle
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
