"""The workshop's own keys. They come before those of the rest of the game. Digits take tools."""

from sandbox.app.screens.workshop.requests import Order

SHARED_KEYS = {  # while building and while running
    "space": Order.RUN,
    "f": Order.FIT,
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
}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
