"""What the camera shows: the machine, then the shot as it flies, and at last the whole throw."""

import math

import numpy as np

from sandbox import Frame, Values, draw

from .shots import Logbook, Path, ground_of

_ASPECT = 1.78  # of the room that the stage has for the scene
_BELOW = 0.085  # the share of the height that lies under the ground, for the range markers
_RETURN = 0.8  # s, from the last throw back to the machine
_FOLLOW = 0.8  # the share of the flight over which the view opens


def smooth(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def standing_on(ground: float, left: float, right: float, top: float) -> draw.WorldBox:
    """A box of the stage's shape round some of the land, so that the horizon stays where it is."""
    height = max((top - ground) / (1 - _BELOW), (right - left) / _ASPECT)
    left -= 0.25 * (_ASPECT * height - (right - left))
    return left, ground - _BELOW * height, left + _ASPECT * height, ground + (1 - _BELOW) * height


def raised(box: draw.WorldBox, rise: float) -> draw.WorldBox:
    return box[0], box[1] + rise, box[2], box[3] + rise


def blend(start: draw.WorldBox, end: draw.WorldBox, share: float) -> draw.WorldBox:
    """Part of the way from one box to another, at an even rate of zoom."""
    ratio = (end[2] - end[0]) / (start[2] - start[0])
    if abs(ratio - 1) > 1e-6:
        share = (ratio**share - 1) / (ratio - 1)
    left, bottom, right, top = (a + share * (b - a) for a, b in zip(start, end, strict=True))
    return left, bottom, right, top


def close_view(now: Values) -> draw.WorldBox:
    """The machine, with room for its swing."""
    reach = max(now["long_arm_length"] + now["sling_length"], now["short_arm_length"] + now["weight_length"])
    return standing_on(ground_of(now), -1.05 * reach, reach, 1.03 * reach)


def opened(box: draw.WorldBox, ground: float, path: Path) -> draw.WorldBox:
    """`box`, opened out just enough to hold a path with a margin."""
    (low, _), (high, top) = path.min(axis=0).tolist(), path.max(axis=0).tolist()
    left, right = min(box[0], low - 0.05 * abs(high - low)), max(box[2], high + 0.05 * abs(high))
    return standing_on(ground, left, right, max(box[3], top + 0.04 * (top - ground)))


def whole_view(now: Values, flight: Path) -> draw.WorldBox:
    margin = 0.04 * float(np.abs(flight[:, 0]).max())
    return opened(close_view(now), ground_of(now), np.vstack([flight, (-margin, 0)]))


def following(frame: Frame, logbook: Logbook) -> draw.WorldBox:
    now = frame.now
    box = _in_round(frame, now, logbook)
    if frame.at(frame.t - _RETURN).round == now.round:
        return box
    past = frame.past(_RETURN, 100, unbroken=False)
    is_this_round = (past["trigger.time"] == now["trigger.time"]) & (now["trigger.count"] > 0)
    earlier = np.flatnonzero((past["release.count"] > 0) & ~is_this_round)
    if not len(earlier):
        return box
    last = past.at(earlier[-1])
    before = raised(_in_round(frame, last, logbook), ground_of(now) - ground_of(last))
    return blend(before, box, smooth((frame.t - last["t"]) / _RETURN))


def _in_round(frame: Frame, now: Values, logbook: Logbook) -> draw.WorldBox:
    close = close_view(now)
    if not now["release.count"]:
        return close
    throw, age = logbook.as_released(frame, now), now["t"] - now["release.time"]
    duration = max(throw.end["t"] - now["release.time"], 0.5)
    share = 1 - (1 - min(age / (_FOLLOW * duration), 1)) ** 3
    planned = blend(close, whole_view(now, throw.flight), share * smooth(age / (0.12 * duration)))
    # The view leads the shot by a little, and so keeps it well inside whatever the wind has done since.
    lead = 0.12 * smooth(age / (0.06 * duration)) * math.exp(-2 * age / duration) * (not now["landing.count"])
    x, y = now.point("shot")
    across, up = now.point("shot.velocity")
    seen = [(x, y), (x + lead * across, y + lead * up)]
    if now["apex.count"]:
        seen.append(now.point("apex"))
    return opened(planned, ground_of(now), np.array(seen))
