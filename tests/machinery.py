"""Running a mechanism, for the tests of the rigid engine. A point is a complex number."""

import numpy as np

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.mechanism import Mechanism
from tools.auditing import audit

G = 9.81


class Trial:
    """A mechanism, and each of its states so far."""

    def __init__(self, mechanism):
        self.simulator = Simulator(mechanism)
        self.states, self.events = self.simulator.start()[np.newaxis], []

    def wait(self, seconds):
        states, events = self.simulator.run(self.states[-1], round(seconds * TICKS_PER_SECOND))
        self.states = np.vstack((self.states, states))
        self.events += events
        return self

    def do(self, action, *arguments):
        """Change the last state, by a method of the simulator."""
        self.states[-1] = getattr(self.simulator, action)(self.states[-1], *arguments)
        return self

    def fall_back(self):
        """Take time steps from now on, as an island with too many events does."""
        for pace in self.simulator._layout.view(self.states[-1]).paces:
            pace.fallback_ticks = 1e9
        return self

    def place(self, body):
        return self.simulator.poses(self.states)[:, self._body(body), :2] @ (1, 1j)

    def angle(self, body):
        return self.simulator.poses(self.states)[:, self._body(body), 2]

    def velocity(self, body):
        return self.simulator.velocities(self.states)[:, self._body(body), :2] @ (1, 1j)

    def spin(self, body):
        return self.simulator.velocities(self.states)[:, self._body(body), 2]

    def force(self, joint):
        return self.simulator.loads(self.states)[:, self._joint(joint), :2] @ (1, 1j)

    def torque(self, joint):
        return self.simulator.loads(self.states)[:, self._joint(joint), 2]

    def tension(self, joint):
        return self.simulator.loads(self.states)[:, self._joint(joint), 3]

    def all(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def t(self):
        return self.simulator.time(self.states)

    @property
    def ledger(self):
        return self.simulator.ledger(self.states)

    @property
    def drift(self):
        """The worst, over the peak kinetic energy."""
        return abs(self.ledger.drift).max() / self.ledger.kinetic.max()

    @property
    def audit(self):
        return audit(self.simulator, self.states)

    def _body(self, name):
        return [body.name for body in self.simulator.mechanism.bodies].index(name)

    def _joint(self, name):
        return [joint.name for joint in self.simulator.mechanism.joints].index(name)


def trial(bodies, joints=(), terrain=(), **world):
    return Trial(Mechanism(tuple(bodies), tuple(joints), tuple(terrain), **world))
