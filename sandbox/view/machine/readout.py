"""Reading a machine's bodies and joints, as arrays, out of all that its engine observes."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats, Values
from sandbox.machines.mechanism import Mechanism
from sandbox.view.machine.snapshot import Snapshot

_POSE = ("x", "y", "angle")


class Readout:
    """Where one mechanism's numbers are among `rows`. It saves looking up each by name in every frame."""

    def __init__(self, mechanism: Mechanism, rows: Mapping[str, int]) -> None:
        bodies, joints = [each.name for each in mechanism.bodies], [each.name for each in mechanism.joints]
        self.pose_names = tuple(f"{body}.{axis}" for body in bodies for axis in _POSE)
        self._poses = _table(rows, self.pose_names, 3)
        self._rates = _table(rows, (f"{body}_{axis}_dot" for body in bodies for axis in _POSE), 3)
        loads = ("intact", "force.x", "force.y", "tension")
        self._loads = _table(rows, (f"{joint}.{load}" for joint in joints for load in loads), 4)

    def snapshot(self, values: Values) -> Snapshot:
        loads = values.array[self._loads]
        return Snapshot(values.array[self._poses], loads[:, 0] > 0, loads[:, 1:3], loads[:, 3])

    def rates(self, values: Values) -> Floats:
        """The two velocities and the spin of each body."""
        return values.array[self._rates]


def _table(rows: Mapping[str, int], names: Iterable[str], width: int) -> NDArray[np.intp]:
    return np.array([rows[name] for name in names], np.intp).reshape(-1, width)
