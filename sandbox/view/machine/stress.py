"""Tension and compression, and the colours that show them."""

import math

import numpy as np

from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.theme import Color
from sandbox.machines.geometry import to_local
from sandbox.machines.mechanism import Joint, Link, Point
from sandbox.machines.resolve import Resolved
from sandbox.view.machine.snapshot import Snapshot

TENSION, COMPRESSION = theme.VELOCITY, theme.ERROR
_SHADES = 12  # so that few pens are made


def anchors_of(joint: Joint) -> tuple[Point, Point] | None:
    """Where it starts on a and on b, unless it acts only on their angles."""
    if isinstance(joint, Link):
        return joint.anchor_a, joint.anchor_b
    anchor: Point | None = getattr(joint, "anchor", None)
    return (anchor, anchor) if anchor else None


def usual_load(resolved: Resolved) -> float:
    """The force that colours and sounds are scaled by: the weight of the machine on Earth."""
    return 9.81 * sum(solid.body.mass for solid in resolved.solids if not solid.part.fixed) or 1.0


def tint(share: float) -> Color | None:
    """The colour of a load that is some share of the most, and negative if it pushes."""
    strength = round(min(abs(share), 1) * _SHADES) / _SHADES
    return (TENSION if share > 0 else COMPRESSION).faded(0.9 * strength) if strength else None


class BarLoads:
    """The force along each bar at its middle, from the joints on either side of there.

    It is the mean of what one half's joints pull outward and what the other's do. That is exact for a
    uniform bar that is not spinning, as its weight and its inertia then cancel between the halves.
    """

    def __init__(self, resolved: Resolved) -> None:
        bars = {solid.body.name: row for row, solid in enumerate(resolved.solids) if len(solid.outline) == 2}
        terms = []
        for column, joint in enumerate(resolved.mechanism.joints):
            for name, anchor, sign in zip((joint.a, joint.b), anchors_of(joint) or (), (-1, 1), strict=False):
                if name in bars:
                    body = resolved.solids[bars[name]].body
                    along = to_local(anchor, body.position, body.angle)[0]
                    terms.append(
                        (bars[name], column, sign * (abs(along) > 1e-9) * int(math.copysign(1, along)))
                    )
        self._rows, self._columns, self._signs = np.array(terms, int).reshape(-1, 3).T

    def __call__(self, snapshot: Snapshot) -> Floats:
        """For each body, with tension positive."""
        angles, (x, y) = snapshot.poses[self._rows, 2], snapshot.forces[self._columns].T
        outward = self._signs * (x * np.cos(angles) + y * np.sin(angles))
        return np.bincount(self._rows, outward / 2, len(snapshot.poses)).astype(float)
