"""All that a scene declares to act on its bodies, sorted by whether its formula says where it acts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy

from sandbox.core.forces import ForceKind
from sandbox.engines.lagrangian.declaration.parts import Arrow
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, Vector
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.free_body.placing import Placer, Site
from sandbox.engines.lagrangian.motion.hand import hand_forces


class GeneralisedForce(NamedTuple):
    """`strength` times the gradient of a function of the coordinates."""

    kind: ForceKind
    label: str
    strength: Expr
    gradient: list[Expr]
    may_be_couple: bool  # it is a function of angles themselves, and not of their sines as a position is


class Source(NamedTuple):
    """A potential, a constraint or a torque, and its force at each point, if its formula shows them."""

    whole: GeneralisedForce
    arrows: list[Arrow] | None


def point_forces(system: System) -> Iterator[Arrow]:
    """Those that are declared with their points: weights, springs, applied forces, contacts and the hand."""
    for strength, bodies in system.weights:
        for body in bodies:
            yield Arrow("weight", "weight", body.position, Vector(sympy.S.Zero, -body.mass * strength), body)
    for link in system.links:
        if link.pull:
            yield Arrow("spring", "spring", link.start, link.pull, None)
            yield Arrow("spring", "spring", link.end, -link.pull, None)
    for load in system.loads:
        if load.body:
            yield Arrow("applied", load.label, Vector(*load.positions), Vector(*load.values), load.body)
    for each in system.contacts:
        pressing = each.normal * each.normal_force
        for label, force in (("normal", pressing), ("friction", each.force - pressing)):
            yield Arrow("reaction", label, each.at, force, each.body)
            if each.carried_by:
                yield Arrow("reaction", label, each.at, -force, each.carried_by)
    yield from hand_forces(system)


def sources(system: System, sites: Sequence[Site]) -> Iterator[Source]:
    placer = Placer(system, sites)
    partials = [Derivative({each.symbol: 1}) for each in system.coordinates]

    def source(kind: ForceKind, label: str, strength: Expr, formula: Expr) -> Source:
        gradient = [partial(formula) for partial in partials]
        whole = GeneralisedForce(kind, label, strength, gradient, not formula.has(sympy.sin, sympy.cos))
        if (slopes := placer.slopes(formula)) is None:
            return Source(whole, None)
        return Source(
            whole, [Arrow(kind, label, at, slope * strength, body) for (at, body), slope in slopes.items()]
        )

    springs = [link.energy for link in system.links]
    for energy in system.potentials:
        if energy not in springs:
            yield source("spring", "potential force", -sympy.S.One, energy)
    for each in system.constraints:
        yield source("reaction", each.name.replace("_", " "), each.force, each.gap)
    for load in system.loads:
        if not load.body:
            yield source("applied", "friction" if load.dissipates else "push", *load.values, *load.positions)
