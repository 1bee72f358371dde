"""Where the camera looks. It follows from the timeline, so it eases and yet rewinds exactly."""

import math
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats, Series, Values
from sandbox.errors import SimulationError
from sandbox.graphics.camera import Camera, WorldBox
from sandbox.graphics.canvas import Rect
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.play.timeline import View

_PREVIEW = 5  # s
_OPENING_TICKS = 3 * TICKS_PER_SECOND // 4  # that are in view at the start, of a motion that runs away
_RUNAWAY = 1.7  # times, that its box grows in the last third: a steady speed gives 1.5, and a fall 2.25
OPENING, MEMORY = 0.25, 8  # s, for the view to widen, and to narrow again
_SLACK = 0.4  # of the view, by which what is followed may stray from its middle
_EASING = 0.9  # s over which a camera catches up
_HOLDS = (1, 4, 16, 64, 128)  # s to look back, in turn, for the start of a hold
_GLIMPSE = 1 / 60  # s between the states in which a bottom is looked for
_bottoms: weakref.WeakKeyDictionary[Session, float] = weakref.WeakKeyDictionary()
_previews: weakref.WeakKeyDictionary[Session, "Preview"] = weakref.WeakKeyDictionary()


class Preview(NamedTuple):
    """What happens in the first seconds, if the player leaves things alone."""

    box: WorldBox  # round where they go
    bottom: float  # the lowest potential energy, or infinity if it is still falling at the end


def camera_for(box: WorldBox, viewport: Rect, clear: Rect, view: View) -> Camera:
    """A camera for the whole viewport that fits `box` into its `clear` part, as the player then moved it."""
    fitted = Camera.fit(box, clear)
    x, y = fitted.to_world(viewport.center)
    return Camera(viewport, (x + view.pan_x, y + view.pan_y), fitted.scale * view.zoom)


def widened(home: WorldBox, frame: Frame, points: Sequence[str]) -> WorldBox:
    """`home`, opened out to keep some named points in view. It holds still under the player's hand."""
    past = frame.past(MEMORY, 160)
    paths = np.stack([past.points(name) for name in points])
    return opened(home, frame.t - past["t"], paths.min(axis=0), paths.max(axis=0), past.is_held)


def keeping_up(home: WorldBox, frame: Frame, points: Sequence[str]) -> WorldBox:
    """`widened`, which takes a moment to open, and so is pushed on by whatever would outrun it."""
    return _holding(widened(home, frame, points), frame, points)


def travelling(home: WorldBox, frame: Frame, points: Sequence[str]) -> WorldBox:
    """`keeping_up`, but `home` goes along with the points once their middle comes near its edge."""
    past = frame.past(MEMORY, 160)
    paths, corners = np.stack([past.points(name) for name in points]), np.reshape(home, (2, 2))
    # A camera that followed what the hand holds would carry the hand away with it.
    middles = paths.mean(axis=0)[np.maximum.accumulate(np.arange(len(past)) * ~past.is_held)]
    astray, slack = middles - corners.mean(axis=0), _SLACK * np.ptp(corners, axis=0)
    shifts = astray - np.clip(astray, -slack, slack)
    box = opened(
        home, frame.t - past["t"], paths.min(axis=0) - shifts, paths.max(axis=0) - shifts, past.is_held
    )
    left, bottom, right, top = (np.reshape(box, (2, 2)) + shifts[-1]).ravel().tolist()
    return _holding((left, bottom, right, top), frame, points)


def _holding(box: WorldBox, frame: Frame, points: Sequence[str]) -> WorldBox:
    if frame.now.held:
        return box
    xs, ys = zip(*map(frame.now.point, points), strict=True)
    return min(box[0], *xs), min(box[1], *ys), max(box[2], *xs), max(box[3], *ys)


def opened(home: WorldBox, ages: Floats, lows: Floats, highs: Floats, is_held: NDArray[np.bool_]) -> WorldBox:
    """`home`, opened out to the least and the greatest x and y that things had, so many seconds ago."""
    weight = _smooth(ages / OPENING) * _smooth(2 - 2 * ages / MEMORY) * ~is_held
    corners = np.reshape(home, (2, 2))
    beyond = np.stack((corners[0] - lows, highs - corners[1]))
    below, above = (1.2 * np.maximum(beyond, 0) * weight[:, np.newaxis]).max(axis=1)
    left, bottom, right, top = np.concatenate((corners[0] - below, corners[1] + above)).tolist()
    return left, bottom, right, top


def steadied(frame: Frame) -> Values:
    """The numbers, smoothed over the last moments in which the hand held nothing."""
    for seconds in _HOLDS:
        past = frame.past(seconds, 30 * seconds, unbroken=False)
        free = np.diff(past["t"], prepend=past["t"][0]) * ~past.is_held
        if free.sum() >= _EASING or seconds >= frame.t:
            break
    # Age counts free time only. The first sample stands in for all that came before it.
    age = free.sum() - np.cumsum(free)
    weights = np.diff(1 - _smooth(age / _EASING), prepend=0)
    used = weights > 0
    return Values(past.rows, past.array[:, used] @ weights[used])


def previewed(session: Session) -> Preview:
    if session not in _previews:
        _previews[session] = _preview(session)
    return _previews[session]


def least_potential(frame: Frame) -> float:
    """The bottom of the first descent, while the camera's preview holds. It is too slow to make for this."""
    preview = _previews.get(frame.session)
    is_left_alone = not frame.session.timeline.commands.earliest(0)
    return preview.bottom if preview and is_left_alone and frame.t <= _PREVIEW else math.inf


def foreseen_bottom(frame: Frame, seconds: float) -> float:
    """`least_potential`, for a look whose camera has no preview. It looks ahead for at most `seconds`."""
    session, seconds = frame.session, min(seconds, _PREVIEW)
    if session.timeline.commands.earliest(0) or frame.t > _PREVIEW:
        return math.inf
    if session not in _bottoms:
        engine = session.scene.engine
        states = [engine.start(session.setup)]
        with suppress(SimulationError):
            for t in np.arange(_GLIMPSE, seconds, _GLIMPSE).tolist():
                states.append(engine.advance(states[-1], t)[0])
        _bottoms[session] = _bottom(engine.observe(np.column_stack(states))["potential"])
    return _bottoms[session]


def _bottom(levels: Floats) -> float:
    return math.inf if levels.argmin() == len(levels) - 1 else float(levels.min())


def _preview(session: Session) -> Preview:
    engine = session.scene.engine
    states = [engine.start(session.setup)]
    with suppress(SimulationError):
        for _ in range(_PREVIEW * TICKS_PER_SECOND):
            states.append(engine.tick(states[-1])[0])
    run = engine.observe(np.column_stack(states))
    early, later, whole = (
        _drawn_points(session, Series(run.rows, run.array[:, : ticks + 1 : 8]))
        for ticks in (_OPENING_TICKS, 2 * len(states) // 3, len(states))
    )
    # What falls for ever would leave the start as a speck: `widened` follows it instead.
    is_running_away = np.ptp(whole, axis=0).max() > _RUNAWAY * np.ptp(later, axis=0).max() > 0
    points = early if is_running_away else whole
    low, high = points.min(axis=0), points.max(axis=0)
    margin = 0.15 * (high - low).max() or 1.0
    left, bottom, right, top = np.concatenate((low - margin, high + margin)).tolist()
    return Preview((left, bottom, right, top), _bottom(run["potential"]))


def _drawn_points(session: Session, run: Series) -> Floats:
    schema = session.scene.schema
    names = [
        *schema.grips,
        *(f"{link.name}.{end}" for link in schema.shapes.links for end in ("start", "end")),
    ]
    names += [f"{contact}.centre" for contact in schema.shapes.contacts]
    wires = [curve.outline(run.at(0)) for curve in schema.shapes.curves]
    rims = [
        run.points(body.name) + run[f"{body.name}.{side}"][:, np.newaxis]
        for body in schema.shapes.bodies
        if body.is_round
        for side in ("left", "right")
    ]
    points = np.concatenate([*wires, *rims, *(run.points(name) for name in names)])
    return points.compress(np.isfinite(points).all(axis=1), axis=0)


def _smooth(share: Floats) -> Floats:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)
