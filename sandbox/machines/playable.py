"""A machine as something to play, as far as what draws it and stores it needs to know."""

from abc import abstractmethod

from sandbox.core.playable import Playable
from sandbox.core.values import Values
from sandbox.machines.judge import PuzzleChallenge, challenge_of
from sandbox.machines.machine import Machine
from sandbox.machines.resolve import Resolved


class MachinePlayable(Playable):
    """A scene that is a machine.

    Beyond what `Schema` promises, its engine observes NAME.x and .y for each named point, and for each joint
    of the mechanism NAME.force.x and .y, .torque, .tension and .intact. ground.x and .y are how far the
    ground has shaken, and key.NAME is each key that a joint listens to.
    """

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine.title or "A machine", machine.tagline, about=machine.about)
        self.machine = machine
        if machine.puzzle:
            self.challenges[PuzzleChallenge.name] = challenge_of(machine)

    @abstractmethod
    def resolved_in(self, values: Values) -> Resolved:
        """The machine with its parameters as they are at an instant. It is one object until they change."""
