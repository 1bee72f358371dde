"""Where the camera looks: at the box's home, unless the box is loose or has strayed."""

import numpy as np
from numpy.typing import NDArray

from sandbox import Frame, draw

_LOOSE = 0.02  # a weaker tether does not keep the box near home
_EASING = 0.6  # s

# Across and up, in sides of the box.
_HALF_VIEW = np.array([1.0, 0.84])
_LEASH = np.array([0.7, 0.33])  # how far from the middle the box can be
_LEASH_IN_HAND = 4  # so long that the picture holds still under the pointer


def view_of(frame: Frame, room: float = 1) -> draw.WorldBox:
    """More `room` widens the view, and lets the box go further before it is followed."""
    past = frame.past(_EASING, 160)
    # The weights fall to 0 at both ends, so that no sample comes or goes with a jerk.
    weights = np.sin(np.pi * (frame.t - past["t"]) / _EASING) ** 2 + 1e-12
    weights /= weights.sum()
    loose, held = weights @ (past["tether"] < _LOOSE), weights @ past.is_held
    side = room * frame.now["box_side"]
    stroke = frame.now["shake_amplitude"] * (1 - loose) * np.array([1, 0.5])
    anchor, box = loose * (weights @ past.points("box")), np.array(frame.now.point("box"))
    leash = side * (_LEASH + (_LEASH_IN_HAND - _LEASH) * held * (1 - loose)) + stroke
    centre, half = anchor + _overshoot(box - anchor, leash), side * _HALF_VIEW + stroke / 4
    left, bottom, right, top = np.concatenate((centre - half, centre + half)).tolist()
    return left, bottom, right, top


def _overshoot(offset: NDArray[np.float64], leash: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far to follow something so that it stays within a leash: not at all for half, and then smoothly."""
    beyond = offset - np.clip(offset, -leash / 2, leash / 2)
    return beyond - leash / 2 * np.tanh(2 * beyond / leash)
