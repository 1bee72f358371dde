"""The layout of a state: one flat array of floats, which compiled code sees as tables of records.

A tick depends on nothing else, so a run that is resumed from any state goes on with the same bits. The first
part is what can be seen. The rest is the solver's memory, which can start from zeros.
"""

from typing import Any, NamedTuple

from sandbox.core.values import Floats
from sandbox.engines.rigid.model import Model
from sandbox.engines.rigid.vectors import Triple, Vec
from sandbox.kernel.memory import Array, Record, words_in

SCRATCH_VERSION = 1  # raised whenever the meaning of the solver's memory changes


class Header(Record):
    ticks: float
    kinetic: float
    gravity: float
    elastic: float
    initial: float  # the energy at the start
    work: float
    heat: float
    held: float  # the body in the hand, or 0
    grip: Vec  # in that body's frame
    pointer: Vec
    hand_mass: float
    hand_force: Vec


class Motion(Record):
    pose: Triple
    velocity: Triple


class Load(NamedTuple):
    """What a joint does to its body b. The tension of a link is negative when it pushes."""

    force: Vec
    torque: float
    tension: float

    @property
    def size(self) -> float:
        return max(self.force.length, abs(self.tension))


class JointState(Record):
    load: Load
    peak_force: float
    peak_torque: float
    parted_at: float  # infinite while it holds


class JointMemory(Record):
    energy: float  # in its spring
    is_clear: float  # 1 once it has parted and its bodies are out of each other, so that they can collide


class Pace(Record):
    """How a body's island was last being integrated."""

    step: float  # of the Runge-Kutta method
    debt: float  # of work, which quiet ticks pay off
    fallback_ticks: float  # left before Runge-Kutta is tried again
    substeps: float  # of the fallback, in a tick
    quiet_ticks: float


class ContactMemory(Record):
    """The last forces of a contact, from which the next solve starts."""

    key: float  # 0 for an empty place
    normal: float
    tangent: float


class StateView(Record):
    numbers: Array[float]
    header: Header
    controls: Array[float]
    motions: Array[Motion]
    joints: Array[JointState]
    headings: Array[float]  # of the rope as it leaves each sheave, not wrapped
    joint_memories: Array[JointMemory]
    paces: Array[Pace]
    row_forces: Array[float]
    contacts: Array[ContactMemory]


class Layout:
    """Where each table lies in a state."""

    def __init__(self, model: Model, controls: int, contacts: int) -> None:
        self._tables: dict[str, tuple[type[Any], int]] = {
            "header": (Header, 1),
            "controls": (float, controls),
            "motions": (Motion, len(model.bodies)),
            "joints": (JointState, len(model.joints)),
            "headings": (float, len(model.sheaves)),
            "joint_memories": (JointMemory, len(model.joints)),
            "paces": (Pace, len(model.bodies)),
            "row_forces": (float, len(model.rows)),
            "contacts": (ContactMemory, contacts),
        }
        self.places: dict[str, slice] = {}
        self._shapes = {name: (count, words_in(item)) for name, (item, count) in self._tables.items()}
        self.size = 0
        for name, (count, words) in self._shapes.items():
            self.places[name] = slice(self.size, self.size + count * words)
            self.size = self.places[name].stop

    def view(self, state: Floats) -> StateView:
        tables = {
            name: Array.over(item, state[self.places[name]]) for name, (item, _) in self._tables.items()
        }
        return StateView(numbers=Array.of(state), header=tables.pop("header")[0], **tables)

    def table(self, name: str, states: Floats) -> Floats:
        """One table of a state, or of each row of states, with a row for each of its records."""
        return states[..., self.places[name]].reshape(states.shape[:-1] + self._shapes[name])
