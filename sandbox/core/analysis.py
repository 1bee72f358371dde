"""What an engine can derive for the classroom: equations of motion, normal modes and the action."""

import cmath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.core.formula import Page
from sandbox.core.values import Floats, State

Symbolic: TypeAlias = Any  # one of SymPy's objects, which only the engine and the user look into
Stability: TypeAlias = Literal["stable", "neutral", "unstable"]
Verdict: TypeAlias = Literal["minimum", "saddle", "borderline", "outside"]


@dataclass(frozen=True)
class EquationsOfMotion:
    """Lagrange's equations for a scene as it stands, with nobody at the controls."""

    time: Symbolic
    coordinates: list[Symbolic]
    rates: list[Symbolic]
    unknowns: list[Symbolic]  # the accelerations, and then the forces of the constraints
    equations: list[Symbolic]  # one for each unknown, and linear in them unless a force depends on one
    constraints: list[Symbolic]  # as they were before `equations` differentiated them
    kinetic: Symbolic
    potential: Symbolic
    lagrangian: Symbolic
    momenta: dict[str, Symbolic]  # by the coordinate's name
    conserved: dict[str, Symbolic]
    parameters: dict[Symbolic, float]
    state: dict[Symbolic, float]  # the time, the coordinates and the rates, as they stand
    notes: list[str]  # what has been assumed
    page: Page = field(repr=False)
    text: str = field(repr=False)
    latex: str = field(repr=False)

    def _repr_latex_(self) -> str:
        return self.latex


class Mode(NamedTuple):
    """A small motion: the real part of shape × exp((growth_rate + i frequency) t)."""

    frequency: float  # rad/s
    growth_rate: float  # 1/s
    shape: dict[str, complex]  # by coordinate; the largest is 1


@dataclass(frozen=True)
class NormalModes:
    """The small motions about an equilibrium. The modes leave friction out, and the rest include it."""

    equilibrium: dict[str, float]  # every coordinate and rate
    stability: Stability
    modes: list[Mode]  # those that only grow, and then the rest from the slowest
    states: list[str]  # the names of x in x' = A x + B u, each measured from the equilibrium
    inputs: list[str]  # the names of u
    A: Floats
    B: Floats
    notes: list[str]  # what has been assumed
    # The state with offsets added to the coordinates and to their rates, and the constraints met again.
    displaced: Callable[[Floats, Floats], State] = field(repr=False)
    rows: Mapping[str, int] = field(repr=False)  # of that state

    @property
    def frequencies(self) -> list[float]:
        """In rad/s, ascending. A mode that drifts has 0, and one that only grows is left out."""
        return [each.frequency for each in self.modes if each.frequency or not each.growth_rate]

    @property
    def growth_rates(self) -> list[float]:
        """In 1/s, of the modes that grow."""
        return sorted(each.growth_rate for each in self.modes if each.growth_rate > 0)

    @property
    def eigenvalues(self) -> NDArray[np.complex128]:
        """Of A, from the slowest."""
        values = np.linalg.eigvals(self.A).astype(complex)
        return values[np.lexsort((values.real, values.imag, np.abs(values.imag)))]

    def start(self, number: int, amplitude: float) -> dict[str, float]:
        """The starting values that set one mode going. `amplitude` is that of its largest coordinate."""
        state = self.state_in(self.modes[number], amplitude)
        return {name: state.item(self.rows[name]) for name in self.equilibrium}

    def state_in(self, mode: Mode, amplitude: float, phase: float = 0) -> State:
        offsets = amplitude * cmath.exp(1j * phase) * np.array([*mode.shape.values()])
        return self.displaced(offsets.real, (1j * mode.frequency * offsets).real)


class Path(NamedTuple):
    """A way from one end of a stretch to the other, at each of its ticks."""

    coordinates: dict[str, Floats]
    kinetic: Floats
    potential: Floats
    action: float  # J·s
    states: Floats  # a column for each tick


class PinnedStretch(Protocol):
    """A stretch of the motion with its ends pinned, and how its action answers to a change of path."""

    t: Floats
    free: list[str]  # the coordinates that can be varied
    path: Path  # the true one
    verdict: Verdict
    explanation: str  # of the verdict, in a sentence or two
    ways_down: int  # how many independent variations lower the action of a saddle
    softest: dict[str, Floats]  # the offsets that raise the action least, or lower it most; the largest is 1

    def varied(self, offsets: Mapping[str, Floats]) -> Path:
        """The path with offsets added to some coordinates at each tick, and the constraints met again."""
