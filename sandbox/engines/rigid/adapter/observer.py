"""All that is observed of a machine's states, worked out for many states and all bodies at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from sandbox.core.schema import Schema
from sandbox.core.state import ENERGIES
from sandbox.core.values import Floats, Rows
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.schema import MOTION, load_names, parts_of, traced_points

_MOST_DRIFT = 0.02  # of the energy in play, without a warning. A collapsing heap drifts a twentieth of this.
# J/kg, or a fall of 1 mm. Where a swing turns back, there is no energy in play to go by.
_UNSEEN_ENERGY = 0.01
_SIDES = ("left", "bottom", "right", "top")
_LOADS = ("force.x", "force.y", "torque", "tension")
_GRIP_ALIASES = {"x": "x", "y": "y", "angle": "angle", "velocity.x": "x_dot", "velocity.y": "y_dot"}


class Observer:
    """It names the rows of an observation, and fills them. Every design of one layout shares it."""

    def __init__(self, schema: Schema, design: Design) -> None:
        self._schema = schema
        self._first = len(schema.fields) - design.simulator.size  # the row of the simulator's first slot
        bodies, joints = list(design.body_numbers), [joint.name for joint in design.mechanism.joints]
        self._halved = [name for name in parts_of(design) if name not in design.body_numbers]
        loads = load_names(design)
        # Each load is the greatest of a row of joints. Short rows repeat their first.
        widest = max(map(len, loads.values()), default=1)
        self._load_joints = np.array(
            [[*each, *each[:1] * (widest - len(each))] for each in loads.values()], int
        )
        self._load_joints = self._load_joints.reshape(len(loads), widest)
        self._load_kinds = np.array(
            [("load", "torque", "tension").index(name.rpartition("_")[2]) for name in loads], int
        )
        names = [
            *schema.fields,
            *(each.observed_as or name for name, each in schema.parameters.items()),
            *ENERGIES,
            *(f"warning:{kind}" for kind in schema.warnings),
            *(f"{body}.{name}" for body in bodies for name in (*_SIDES, "mass")),
            *(f"{point}.{axis}" for point in design.points for axis in "xy"),
            *(f"{part}_{name}" for part in self._halved for name in MOTION),
            *(f"{joint}.{name}" for joint in joints for name in (*_LOADS, "intact")),
            *loads,
            *(f"key.{name}" for name in design.mechanism.controls),
            *("ground.x", "ground.y", "grip.x", "grip.y", "hand.force.x", "hand.force.y"),
        ]
        self._count = len(names)
        self.rows = Rows(names, grips=schema.grips)
        for part in (*bodies, *self._halved):
            self.rows |= {
                f"{part}.{alias}": self.rows[f"{part}_{name}"] for alias, name in _GRIP_ALIASES.items()
            }
        for point in traced_points(design):
            self.rows |= {f"{point}_{axis}": self.rows[f"{point}.{axis}"] for axis in "xy"}

    def table(self, design: Design, parameters: Sequence[float], states: Floats) -> Floats:
        """The observation of some states of one design, with a column for each."""
        table, row = np.empty((self._count, states.shape[1])), 0
        for block in self._blocks(design, parameters, states):
            table[row : row + len(block)] = block
            row += len(block)
        return table

    def _blocks(self, design: Design, parameters: Sequence[float], states: Floats) -> Iterator[Floats]:
        """Rows in the order of their names. A block that is the same for every state has one column."""
        simulator, count = design.simulator, states.shape[1]
        inner = states[self._first : len(self._schema.fields)].T
        yield states[: len(self._schema.fields)]
        yield np.array(parameters)[:, np.newaxis]
        ledger = simulator.ledger(inner)
        initial = ledger.energy - ledger.work + ledger.heat - ledger.drift
        yield np.array(
            [initial, ledger.kinetic, ledger.gravity + ledger.elastic, ledger.work, ledger.heat, ledger.drift]
        )
        intact, loads = simulator.intact(inner), simulator.loads(inner)
        masses = np.array([body.mass for body in design.mechanism.bodies])
        in_play = np.abs([ledger.kinetic, ledger.elastic, ledger.work, ledger.heat]).max(axis=0)
        raised = {
            "broken": ~intact[:, design.breakable].all(axis=1),
            "drifting": np.abs(ledger.drift) > _MOST_DRIFT * in_play + _UNSEEN_ENERGY * masses.sum(),
        }
        for kind in self._schema.warnings:
            yield np.array(raised.get(kind, True), float, ndmin=2)
        yield np.column_stack((design.bounds, masses)).reshape(-1, 1)
        yield self._point_positions(design, simulator.poses(inner))
        for part in self._halved:
            (position, velocity), half = design.marker(part, inner), design.body_numbers[f"{part}:1"]
            angle, spin = simulator.poses(inner)[:, half, 2], simulator.velocities(inner)[:, half, 2]
            yield np.array([*position.T, angle, *velocity.T, spin])
        yield np.concatenate((loads, intact[..., np.newaxis].astype(float)), axis=2).reshape(count, -1).T
        sizes = np.stack((np.hypot(loads[..., 0], loads[..., 1]), loads[..., 2], loads[..., 3]), axis=2)
        yield sizes[:, self._load_joints, self._load_kinds[:, np.newaxis]].max(axis=2).T
        yield simulator.controls(inner).T
        times = simulator.time(inner)
        yield (
            np.array([simulator.ground_offset(t) for t in times]).T
            if design.mechanism.quake
            else np.zeros((2, 1))
        )
        hands = np.zeros((4, count))
        for column in np.flatnonzero(states[self._schema.rows["@grip"]]):
            if hand := simulator.hand(inner[column]):
                hands[:, column] = (*hand.point, *hand.force)
        yield hands

    def _point_positions(self, design: Design, poses: Floats) -> Floats:
        bodies, local = design.point_mounts
        grounded = np.concatenate((poses, np.zeros((len(poses), 1, 3))), axis=1)[:, bodies]
        places = grounded[..., 0] + 1j * grounded[..., 1] + np.exp(1j * grounded[..., 2]) * local
        positions: Floats = np.stack((places.real, places.imag), axis=2).reshape(len(poses), -1).T
        return positions
