"""A linkage of pins in MuJoCo, as suits it best: a tree of hinges, and equalities to close the loops."""

import cmath

import mujoco
import numpy as np

from sandbox.core.parameters import TICK
from sandbox.core.values import Floats
from sandbox.machines.mechanism import GROUND, Mechanism, Pin


class Linkage:
    """Each body's frame starts as the world's, so that every anchor can be given as it is."""

    def __init__(self, mechanism: Mechanism, substeps: int) -> None:
        self._mechanism, self._substeps = mechanism, substeps
        self._model = _specification(mechanism, TICK / substeps).compile()
        self._data = mujoco.MjData(self._model)
        self._ids = [self._model.body(body.name).id for body in mechanism.bodies]
        velocities = np.ravel([(*body.velocity, body.spin) for body in mechanism.bodies])
        self._data.qvel[:] = np.linalg.lstsq(self._jacobians().reshape(-1, self._model.nv), velocities)[0]

    def advance(self, ticks: int) -> None:
        mujoco.mj_step(self._model, self._data, ticks * self._substeps)

    def motions(self) -> Floats:
        velocities, data = self._jacobians() @ self._data.qvel, self._data
        angles = [
            body.angle + cmath.phase(complex(data.xmat[number, 0], data.xmat[number, 3]))
            for body, number in zip(self._mechanism.bodies, self._ids, strict=True)
        ]
        return np.column_stack((data.xipos[self._ids, :2], angles, velocities))

    def _jacobians(self) -> Floats:
        """Of each body's x, y and angle. It brings the poses up to date."""
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_comPos(self._model, self._data)
        spatial = np.empty((len(self._ids), 6, self._model.nv))
        for rows, number in zip(spatial, self._ids, strict=True):
            mujoco.mj_jacBodyCom(self._model, self._data, rows[:3], rows[3:], number)
        return spatial[:, (0, 1, 5)]


def _specification(mechanism: Mechanism, step: float) -> mujoco.MjSpec:
    spec = mujoco.MjSpec()
    spec.option.timestep, spec.option.gravity = step, (*mechanism.gravity, 0)
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_RK4
    given, placed = {body.name: body for body in mechanism.bodies}, {GROUND: spec.worldbody}
    waiting = [joint for joint in mechanism.joints if isinstance(joint, Pin)]
    while waiting:
        pin = next(each for each in waiting if each.a in placed or each.b in placed)
        waiting.remove(pin)
        anchor = (*pin.anchor, 0)
        if pin.a in placed and pin.b in placed:
            ends = [
                placed[name].add_site(name=f"{pin.name} on {name}", pos=anchor).name
                for name in (pin.a, pin.b)
            ]
            closure = spec.add_equality(type=mujoco.mjtEq.mjEQ_CONNECT, objtype=mujoco.mjtObj.mjOBJ_SITE)
            closure.name1, closure.name2 = ends
            closure.solref, closure.solimp[:2] = (2 * step, 1), 0.9999  # the hardest that it allows
        else:
            parent, body = (pin.a, given[pin.b]) if pin.a in placed else (pin.b, given[pin.a])
            placed[body.name] = placed[parent].add_body(
                name=body.name,
                mass=body.mass,
                inertia=[body.inertia] * 3,
                ipos=(*body.position, 0),
                explicitinertial=True,
            )
            placed[body.name].add_joint(pos=anchor, axis=(0, 0, 1))
    return spec
