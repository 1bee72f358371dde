"""The chaos cloud as glowing dust. Neighbours at the start share a colour, so the folding shows."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sandbox.app.instruments.live_cloud import AFTERGLOW, LiveCloud
from sandbox.core.values import Floats
from sandbox.graphics import annotations, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.play.cloud import CloudSnapshot
from sandbox.view.stage import Stage

SPECTRUM = tuple(map(Color.from_hex, ("FFC933", "FF6A1F", "FF2E7E", "A03CFF", "2F7BFF", "1FF0D0")))
_RODS = 80
_FURTHEST_GUESS = 0.08  # s that a member is carried along its velocity, to where it is by now
_OPEN = 60  # pixels of spread, at which the afterglow is at its brightest


def draw_cloud(stage: Stage, cloud: LiveCloud, clear: Rect) -> None:
    """A speck is a member's last body. One that a crowd would hide is drawn where it has just been."""
    canvas, snapshot, schema = stage.canvas, cloud.snapshot, stage.frame.scene.schema
    count = schema.abilities.cloud_members
    if snapshot:
        ahead = min(stage.frame.t - snapshot.t, _FURTHEST_GUESS)
        places = stage.camera.to_screen(snapshot.positions + snapshot.velocities * ahead)
        for one, other in itertools.combinations(range(len(places)), 2):
            if _is_rigid(snapshot.positions[one], snapshot.positions[other]):
                _draw_rods(canvas, places[one], places[other])
        last = schema.grips.index(schema.shapes.bodies[-1].name)
        is_apart = _is_apart(places[last])
        canvas.dust(places[last].compress(is_apart, axis=0), _colors(count).compress(is_apart, axis=0), 0.65)
        if not stage.settings.reduced_motion:
            with canvas.opacity(min(np.nan_to_num(snapshot.spread) * stage.camera.scale / _OPEN, 1)):
                _draw_afterglow(stage, cloud.earlier, last, snapshot.t + ahead, ~is_apart)
    number, unit = stage.parts(snapshot.spread, "m", 2) if snapshot else ("–", "")
    title = f"{'Spread of' if snapshot else 'Gathering'} {count:,} futures"
    annotations.caption(canvas, (clear.x, clear.bottom - 48), title, number, unit, title_color=theme.MUTED)


@functools.cache
def _colors(count: int) -> NDArray[np.uint8]:
    stops = np.array([each[:3] for each in SPECTRUM])
    along = np.linspace(0, len(stops) - 1, count)
    return np.column_stack([np.interp(along, range(len(stops)), each) for each in stops.T]).astype(np.uint8)


@functools.cache
def _afterglow(count: int) -> tuple[NDArray[np.intp], Floats, NDArray[np.uint8]]:
    """The members, each with a delay of its own and its faded colour. The longest delay comes first."""
    members = np.random.default_rng(0).permutation(count)
    ages = np.linspace(1, 0, len(members)) ** 2
    return (
        members,
        AFTERGLOW * ages,
        (_colors(count)[members] * (1 - 0.85 * ages[:, np.newaxis])).astype(np.uint8),
    )


def _draw_afterglow(
    stage: Stage, earlier: Sequence[CloudSnapshot], grip: int, now: float, wanted: NDArray[np.bool_]
) -> None:
    members, delays, colors = _afterglow(len(wanted))
    kept = wanted[members]
    members, delays, colors = members[kept], delays[kept], colors.compress(kept, axis=0)
    times, seen = now - delays, np.array([each.t for each in earlier])
    edges = np.searchsorted(times, [seen[0], *(seen[1:] + seen[:-1]) / 2, np.inf]).tolist()
    places = np.full((2, len(members)), np.nan)
    for snapshot, (start, end) in zip(earlier, itertools.pairwise(edges), strict=True):
        some, ahead = members[start:end], times[start:end] - snapshot.t
        positions, velocities = snapshot.positions[grip].T, snapshot.velocities[grip].T
        places[:, start:end] = positions.take(some, axis=1) + velocities.take(some, axis=1) * ahead
    stage.canvas.dust(stage.camera.to_screen(places.T), colors, 0.26)


def _is_apart(places: Floats) -> NDArray[np.bool_]:
    """Members most of a pixel apart along the thread, which would burn white if all were drawn."""
    across, down = np.abs(np.diff(places, axis=0, prepend=places[:1])).T
    gaps = np.fmin(across + down, 1)
    is_apart: NDArray[np.bool_] = np.diff(np.floor(np.cumsum(gaps) / 0.9), prepend=-1) > 0
    return is_apart


def _is_rigid(one: Floats, other: Floats) -> bool:
    """Whether two points are the same distance apart in every member, as the ends of a rod are."""
    lengths = np.hypot(*(one - other)[:: max(len(one) // 100, 1)].T)
    lengths = lengths[np.isfinite(lengths)]
    return len(lengths) > 1 and bool(np.ptp(lengths) < 1e-9 * lengths[0])


def _draw_rods(canvas: Canvas, starts: Floats, ends: Floats) -> None:
    few = slice(None, None, max(len(starts) // _RODS, 1))
    rods = np.column_stack((starts[few], ends[few], _colors(len(starts))[few]))
    for x, y, far_x, far_y, red, green, blue in rods[np.isfinite(rods).all(axis=1)].tolist():
        canvas.line((x, y), (far_x, far_y), Stroke(Color(int(red), int(green), int(blue), 0.2), 0))
