"""The forces of the rods, pins and rails that a scene keeps by its choice of coordinates.

The equations of motion never see these, so they are found by the method of joints. Newton's and Euler's laws
give the wrench that each body still needs. Where its unknown joints can give just that, in only one way,
they are solved, and act back on its neighbours, which are solved in turn. What is left is a net force.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.engines.lagrangian.free_body.pose import GROUND, Pose

_MISFIT = 1e-6  # of the largest force: the friction of a bearing is only solved to about 1e-8
_IN_LINE = 1e-6  # joints whose wrenches are nearer than this to being dependent cannot be told apart

# The kinds of joint that are tried together, in turn. A yo-yo hangs by its string and does not roll on the
# ground, and a rod may be drawn along a body that is pinned.
_EXPLANATIONS = (("rod", "pin", "rolling"), ("rod", "pin"), ("rod", "pin", "rail"), ("pin",))


class End(NamedTuple):
    body: int
    at: Floats


@dataclass(frozen=True, eq=False)
class Joint:
    """An unknown force on one end, along some directions, and the opposite force on the other end."""

    kind: Literal["rod", "pin", "rolling", "rail"]
    ends: tuple[End, End]
    directions: Floats  # unit vectors, a row each

    def wrenches(self, pose: Pose, body: int) -> Floats:
        """On a body at one of its ends, of a unit force along each direction: a column each."""
        sign, at = (1, self.ends[0].at) if self.ends[0].body == body else (-1, self.ends[1].at)
        return np.column_stack([pose.wrench(body, at, sign * each) for each in self.directions])


def rod_between(start: End, end: End) -> Iterator[Joint]:
    """Its force is a tension."""
    if start.body != end.body and (length := np.hypot(*(end.at - start.at))):
        yield Joint("rod", (start, end), (end.at - start.at)[np.newaxis] / length)


def pins(pose: Pose, sites: Floats) -> Iterator[Joint]:
    """A pin is a site at which a body moves just as the ground, or an earlier body, does.

    The accelerations must agree too: the point on which a wheel rolls is at rest, but only for an instant.
    """
    motions = np.concatenate((pose.velocities(sites), pose.accelerations(sites)), axis=2)
    motions = np.concatenate((np.zeros_like(motions[:1]), motions))
    for body in np.flatnonzero(pose.freedoms).tolist():
        alike = pose.move_alike(motions[: body + 1], motions[body + 1])
        shared = {int(alike[:, site].argmax()) - 1: site for site in np.flatnonzero(alike.any(axis=0))[::-1]}
        for other, site in shared.items():
            yield Joint("pin", (End(body, sites[site]), End(other, sites[site])), np.eye(2))


def guides(pose: Pose, on_rails: Collection[int]) -> Iterator[Joint]:
    """For each body that can move in just one way: the ground that it rolls on, or its rail."""
    for body, (x_rate, y_rate, spin) in enumerate(pose.twists):
        centre, speed = pose.centres[body], np.hypot(x_rate, y_rate)
        if pose.freedoms[body] != 1 or not speed:
            continue
        across, along = np.array([[-y_rate, x_rate], [x_rate, y_rate]]) / speed
        if spin and pose.is_on_rim(body, at_rest := centre + across * speed / spin):
            yield Joint("rolling", (End(body, at_rest), End(GROUND, at_rest)), np.array([across, along]))
        elif body in on_rails:
            yield Joint("rail", (End(body, centre), End(GROUND, centre)), across[np.newaxis])


def solve_joints(
    pose: Pose, joints: Sequence[Joint], needed: Floats, bodies: Collection[int], largest_force: float
) -> tuple[dict[Joint, Floats], Floats]:
    """The joints' forces that these bodies settle, and the wrench that each body then still needs."""
    needed, unknown = needed.copy(), list(joints)
    solved: dict[Joint, Floats] = {}
    # Tips come before roots: on an upright pole, the cart cannot tell the pole's push from the rail's.
    waiting = sorted(bodies, key=lambda body: (pose.freedoms[body], body), reverse=True)

    def on(body: int) -> list[Joint]:
        return [each for each in unknown if body in (each.ends[0].body, each.ends[1].body)]

    def solutions() -> Iterator[tuple[int, dict[Joint, Floats]]]:
        for kinds in _EXPLANATIONS:
            for body in waiting:
                tried = [each for each in on(body) if each.kind in kinds]
                if tried and (forces := _fit(pose, body, tried, needed[body], largest_force)):
                    yield body, forces

    while found := next(solutions(), None):
        body, forces = found
        waiting.remove(body)
        unknown = [each for each in unknown if each not in on(body)]
        solved |= forces
        for joint, sizes in forces.items():
            for end in joint.ends:
                if end.body != GROUND:
                    needed[end.body] -= joint.wrenches(pose, end.body) @ sizes
    return solved, needed


def _fit(
    pose: Pose, body: int, joints: Sequence[Joint], needed: Floats, largest_force: float
) -> dict[Joint, Floats]:
    """The forces in these joints that give the needed wrench. There are none unless just one set does."""
    counts = np.cumsum([len(each.directions) for each in joints])
    if counts[-1] > 2 + pose.turns[body]:
        return {}
    weights = np.array([1, 1, pose.turns[body] / pose.size])
    matrix = weights[:, np.newaxis] * np.hstack([each.wrenches(pose, body) for each in joints])
    sizes, _, rank, _ = np.linalg.lstsq(matrix, weights * needed, rcond=_IN_LINE)
    if rank < len(sizes) or np.abs(matrix @ sizes - weights * needed).max() > _MISFIT * largest_force:
        return {}
    return dict(zip(joints, np.split(sizes, counts[:-1]), strict=True))
