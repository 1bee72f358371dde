"""All that is observed of a machine's states, worked out for many states and all bodies at once."""

from collections.abc import Iterable

import numpy as np

from sandbox.core.schema import Schema
from sandbox.core.state import ENERGIES
from sandbox.core.values import Floats, Rows
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.schema import MOTION, load_names, parts_of, traced_points
from sandbox.engines.rigid.readings import Ledger

_MOST_DRIFT = 0.02  # of the energy in play, without a warning. A collapsing heap seldom drifts a tenth of it.
# J/kg, or a fall of 1 mm. Where a swing turns back, there is no energy in play to go by.
_UNSEEN_ENERGY = 0.01
_OF_BODY = ("left", "bottom", "right", "top", "mass")
_OF_JOINT = ("force.x", "force.y", "torque", "tension", "intact")
_OF_HAND = ("grip.x", "grip.y", "hand.force.x", "hand.force.y")
_LOAD_KINDS = ("load", "torque", "tension")
_GRIP_ALIASES = {"x": "x", "y": "y", "angle": "angle", "velocity.x": "x_dot", "velocity.y": "y_dot"}


class Observer:
    """It names the rows of an observation, and fills them. Every design of one layout shares it."""

    def __init__(self, schema: Schema, design: Design) -> None:
        self._schema = schema
        self._inner = slice(len(schema.fields) - design.simulator.size, len(schema.fields))
        bodies, loads = list(design.body_numbers), load_names(design)
        self._halved = [name for name in parts_of(design) if name not in design.body_numbers]
        # Each load is the greatest of a row of joints. Short rows repeat their first.
        widest = max(map(len, loads.values()), default=1)
        padded = [each + each[:1] * (widest - len(each)) for each in loads.values()]
        self._load_joints = np.array(padded, int).reshape(len(loads), widest)
        kinds = [_LOAD_KINDS.index(name.rpartition("_")[2]) for name in loads]
        self._load_kinds = np.array(kinds, int)[:, np.newaxis]

        names = list(schema.fields)

        def block(added: Iterable[str]) -> slice:
            first = len(names)
            names.extend(added)
            return slice(first, len(names))

        self._parameters = block(each.observed_as or name for name, each in schema.parameters.items())
        self._energies = block(ENERGIES)
        self._warnings = block(f"warning:{kind}" for kind in schema.warnings)
        self._bodies = block(f"{body}.{name}" for body in bodies for name in _OF_BODY)
        self._points = block(f"{point}.{axis}" for point in design.points for axis in "xy")
        self._halves = block(f"{part}_{name}" for part in self._halved for name in MOTION)
        self._joints = block(f"{each.name}.{name}" for each in design.mechanism.joints for name in _OF_JOINT)
        self._loads = block(loads)
        self._keys = block(f"key.{name}" for name in design.mechanism.controls)
        self._ground, self._hand = block(("ground.x", "ground.y")), block(_OF_HAND)
        self.rows = Rows(names, grips=schema.grips)
        for part in (*bodies, *self._halved):
            for alias, name in _GRIP_ALIASES.items():
                self.rows[f"{part}.{alias}"] = self.rows[f"{part}_{name}"]
        for point in traced_points(design):
            self.rows |= {f"{point}_{axis}": self.rows[f"{point}.{axis}"] for axis in "xy"}

    def table(self, design: Design, parameters: Floats, states: Floats) -> Floats:
        """The observation of some states of one design, with a column for each."""
        simulator, inner, count = design.simulator, states[self._inner].T, states.shape[1]
        table, ledger = np.empty((self._hand.stop, count)), simulator.ledger(inner)
        table[: self._inner.stop] = states[: self._inner.stop]
        table[self._parameters] = parameters[:, np.newaxis]
        potential, drift = ledger.gravity + ledger.elastic, ledger.drift
        table[self._energies] = ledger.initial, ledger.kinetic, potential, ledger.work, ledger.heat, drift
        for row, kind in enumerate(self._schema.warnings, self._warnings.start):
            if kind == "drifting":
                table[row] = np.abs(drift) > _harmless_drift(design, ledger)
            elif kind == "broken":
                table[row] = ~simulator.intact(inner)[:, design.breakable].all(axis=1)
            elif kind == "stuck":
                table[row] = bool(simulator.inseparable)
            else:
                table[row] = bool(design.resolved.idle)
        bodies = table[self._bodies].reshape(-1, len(_OF_BODY), count)
        bodies[:, :-1], bodies[:, -1] = design.bounds[..., np.newaxis], design.masses[:, np.newaxis]
        self._fill_points(table, design, inner)
        self._fill_loads(table, design, inner)
        table[self._keys] = simulator.controls(inner).T
        table[self._ground.start :] = 0
        if design.mechanism.quake:
            table[self._ground] = np.transpose([simulator.ground_offset(t) for t in simulator.time(inner)])
        for column in states[self._schema.rows["@grip"]].nonzero()[0]:
            if hand := simulator.hand(inner[column]):
                table[self._hand, column] = (*hand.point, *hand.force)
        return table

    def _fill_points(self, table: Floats, design: Design, inner: Floats) -> None:
        """The named points, and the centres of the parts that are in two halves."""
        poses = design.simulator.poses(inner)
        if design.points:
            bodies, local = design.point_mounts
            x, y, angle = np.concatenate((poses, np.zeros((len(poses), 1, 3))), axis=1)[:, bodies].T
            offsets, points = np.exp(1j * angle) * local[:, np.newaxis], table[self._points]
            points[0::2], points[1::2] = x + offsets.real, y + offsets.imag
        for part, rows in zip(
            self._halved, table[self._halves].reshape(-1, len(MOTION), len(inner)), strict=True
        ):
            (position, velocity), half = design.marker(part, inner), design.body_numbers[f"{part}:1"]
            spin = design.simulator.velocities(inner)[:, half, 2]
            rows[:] = *position.T, poses[:, half, 2], *velocity.T, spin

    def _fill_loads(self, table: Floats, design: Design, inner: Floats) -> None:
        joints = table[self._joints].reshape(-1, len(_OF_JOINT), len(inner))
        joints[:, :-1] = design.simulator.loads(inner).transpose(1, 2, 0)
        joints[:, -1] = design.simulator.intact(inner).T
        sizes = joints[:, 1:4].copy()  # in the order of the kinds, once the first is the size of the force
        np.hypot(joints[:, 0], joints[:, 1], out=sizes[:, 0])
        sizes[self._load_joints, self._load_kinds].max(axis=1, out=table[self._loads])


def _harmless_drift(design: Design, ledger: Ledger) -> Floats:
    in_play = np.abs([ledger.kinetic, ledger.elastic, ledger.work, ledger.heat]).max(axis=0)
    harmless: Floats = _MOST_DRIFT * in_play + _UNSEEN_ENERGY * design.masses.sum()
    return harmless
