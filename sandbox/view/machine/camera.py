"""Where the camera looks at a machine. Like all framing, it follows from the timeline and rewinds exactly."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats, Series
from sandbox.graphics.camera import WorldBox
from sandbox.machines.mechanism import GROUND, Joint, Motor
from sandbox.machines.partition import Partition
from sandbox.play.frame import Frame, since_last_jump
from sandbox.view import framing
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.readout import Readout

# These are in sizes: the longer side of the box that the camera starts with.
_MARGIN = 0.07
_ROAD = 0.35  # left clear before and behind what is followed
_SLACK = 0.2  # by which that may stray before the camera keeps pace with it
_SWING = 1.5  # that a shot may go from its start before the camera leaves the machine for it
_FURTHEST = 80  # to which the view opens: a good trebuchet throws some 40 times its own size
_DEEPEST = 1.5  # to which it opens downward, after what has nothing to land on

_MOST_POSES = 2000  # that are looked through in a frame
_LEAD = 0.5 * framing.OPENING  # s by which the view lags as it opens
_SMOOTHING = 0.6  # s: about a stride, so that the camera does not bob with a walker


class _Subject(NamedTuple):
    """What is followed."""

    marker: str
    home: WorldBox
    rows: NDArray[np.intp]  # of the bodies that stay with it
    thrower: NDArray[np.intp] | None  # if a latch will part it from them, the rows of all in its assembly


class MachineCamera:
    """It shows the whole machine, opening out after what leaves, or else travels with one part."""

    def __init__(self, drawing: MachineDrawing, readout: Readout) -> None:
        self._drawing, self._resolved = drawing, drawing.resolved
        self._names = ("t", "@grip", "@jumps", *readout.pose_names)
        self._bodies = [body.name for body in self._resolved.mechanism.bodies]
        self._samples = min(max(_MOST_POSES // max(len(self._bodies), 1), 32), 160)  # of the past
        self._home = _padded(drawing.standing(drawing.bounds(drawing.start.poses)), _MARGIN)
        self._usual = self._resolved.machine.follow or self._vehicle()
        self._subjects: dict[str, _Subject | None] = {}

    def box(self, frame: Frame, follow: str | None = None, *, is_upright: bool = False) -> WorldBox:
        """`follow` names a part or a point, or is "" for the whole. By default the machine's file decides."""
        if not self._bodies:
            return self._home
        subject = self._subject(self._usual if follow is None else follow)
        past = since_last_jump(frame.past_of(self._names, framing.MEMORY, self._samples))
        poses = past.array[3:].T.reshape(len(past), -1, 3)
        lows, highs = self._drawing.extents(poses)
        home, ages, shifts = self._home, frame.t - past["t"], np.zeros((len(past), 2))
        if subject:
            left, bottom, right, top = subject.home
            road = 0 if is_upright else _ROAD * _size(subject.home)
            home = left - road, bottom, right + road, top
            shifts = self._shifts(subject, past, poses, frame)
            is_kept = np.zeros(lows.shape[:2], bool)
            is_kept[:, subject.rows] = True
            if subject.thrower is not None:
                is_kept[:, subject.thrower] |= shifts[:, :1] == 0
            lows = np.where(is_kept[..., np.newaxis], lows, np.inf)
            highs = np.where(is_kept[..., np.newaxis], highs, -np.inf)
        if len(past) > 1:  # the view takes a while to open, so it opens for where things are going
            steps = np.diff(poses[..., :2] - shifts[:, np.newaxis], axis=0)
            lead = steps * (_LEAD / np.diff(past["t"]))[:, np.newaxis, np.newaxis]
            lows[1:, :, 0] += np.minimum(lead[..., 0], 0)  # but not downward, where the ground stops them
            highs[1:] += np.maximum(lead, 0)
        # Each moment is measured from where the camera was then, so that the road behind is not kept in view.
        size, corners = _size(home), np.reshape(home, (2, 2))
        depth = _FURTHEST if self._resolved.mechanism.terrain or subject else _DEEPEST
        lows = np.maximum(lows.min(axis=1) - shifts, corners[0] - size * np.array((_FURTHEST, depth)))
        highs = np.minimum(highs.max(axis=1) - shifts, corners[1] + size * _FURTHEST)
        box = framing.opened(home, ages, lows, highs, past.is_held)
        left, bottom, right, top = (np.reshape(box, (2, 2)) + shifts[-1]).ravel().tolist()
        return left, bottom, right, top

    def _shifts(self, subject: _Subject, past: Series, poses: Floats, frame: Frame) -> Floats:
        """How far the camera has travelled at each moment. The last is the moment that is drawn."""
        body = self._bodies.index(self._resolved.mounts[subject.marker].body)
        travel, times = poses[:, body, :2] - self._drawing.start.poses[body, :2], past["t"].copy()
        travel[-1] += np.subtract(frame.now.point(self._bodies[body]), poses[-1, body, :2])
        times[-1] = max(frame.t, times[max(len(times) - 2, 0)])
        # A camera that followed what the hand holds would carry the hand away with it.
        last_free = np.maximum.accumulate(np.arange(len(past)) * ~past.is_held)
        travel = travel[last_free]
        slack = _SLACK * _size(subject.home)
        lag = travel - _running_mean(times, travel)
        travel -= slack * np.tanh(lag / slack)
        if subject.thrower is None:
            return travel - slack * np.tanh(travel / slack)
        # A shot is left to its machine while it swings, and is then seen with the ground under it.
        swing = _SWING * _size(subject.home)
        beyond = travel - np.clip(travel, -swing, swing)
        shifts: Floats = (beyond + swing * np.tanh(beyond / swing / 4)) * (1, 0)
        return shifts

    def _subject(self, marker: str | None) -> _Subject | None:
        mount = self._resolved.mounts.get(marker or "")
        if not marker or not mount or mount.body == GROUND:
            return None
        if marker not in self._subjects:
            joints = self._resolved.mechanism.joints
            assembly = self._joined(mount.body, joints)
            lasting = self._joined(mount.body, (joint for joint in joints if not joint.release))
            lows, highs = self._drawing.extents(self._drawing.start.poses)
            box = np.concatenate((lows[assembly].min(axis=0), highs[assembly].max(axis=0)))
            # A lone domino is followed from near enough to see it, and far enough to see its neighbours.
            spare = max(_size(self._home) / 8 - _size(tuple(box.tolist())), 0) / 2
            near = self._drawing.standing(tuple((box + spare * np.array((-1, 0, 1, 2))).tolist()))
            home = _padded(near, 2 * _MARGIN)
            self._subjects[marker] = _Subject(
                marker, home, lasting, assembly if len(lasting) < len(assembly) else None
            )
        return self._subjects[marker]

    def _joined(self, body: str, joints: Iterable[Joint]) -> NDArray[np.intp]:
        """The rows of the bodies that some joints link to one, other than through the ground."""
        sets = _assemblies(joint for joint in joints if GROUND not in (joint.a, joint.b))
        return np.flatnonzero([sets.root(name) == sets.root(body) for name in self._bodies])

    def _vehicle(self) -> str | None:
        """A part of the largest assembly that has a motor and is not fastened down, if there is one."""
        joints = self._resolved.mechanism.joints
        sets = _assemblies(joints)
        sizes = Counter(map(sets.root, self._bodies))
        driven = [each.a for each in joints if isinstance(each, Motor)]
        free = [body for body in driven if sets.root(body) != sets.root(GROUND)]
        body = max(free, key=lambda name: sizes[sets.root(name)], default=None)
        return body and self._resolved.solids[self._bodies.index(body)].part.name


def _assemblies(joints: Iterable[Joint]) -> Partition:
    sets = Partition()
    for joint in joints:
        sets.merge(joint.a, joint.b)
    return sets


def _running_mean(times: Floats, path: Floats) -> Floats:
    """The mean of a path over the `_SMOOTHING` before each time, from its integral by the trapezoid rule."""
    times, path = np.insert(times, 0, times[0] - _SMOOTHING), np.insert(path, 0, path[0], axis=0)
    steps = np.diff(times)[:, np.newaxis] * (path[1:] + path[:-1]) / 2
    integral = np.insert(np.cumsum(steps, axis=0), 0, 0, axis=0)
    earlier = np.column_stack([np.interp(times[1:] - _SMOOTHING, times, axis) for axis in integral.T])
    mean: Floats = (integral[1:] - earlier) / _SMOOTHING
    return mean


def _size(box: WorldBox) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _padded(box: WorldBox, share: float) -> WorldBox:
    margin = share * _size(box)
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
