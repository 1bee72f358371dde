"""From what the user asked for to the parameters in force, and to the start of a round."""

from collections.abc import Iterable, Iterator

from sandbox.core.state import is_set_field, requested_field
from sandbox.engines.lagrangian.assembly import ROUGH, assemble
from sandbox.engines.lagrangian.declaration.parts import Notice
from sandbox.engines.lagrangian.declaration.symbols import symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics, closed_flags
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.engines.lagrangian.motion.lasting_contact import contact_modes
from sandbox.engines.lagrangian.state_fields import memory_fields, motion_fields, settings_of
from sandbox.errors import InputError
from sandbox.kernel.arithmetic import Number, Truth, negate, where
from sandbox.kernel.native import Record

_OVERLAP = 1e-9  # m: a start may be this far inside a wall, as typed numbers are rounded
_MOST_NAMED = 4  # of the values that assembling changed: a notice should be read at a glance


def resolve(system: System, record: Record, names: Iterable[str]) -> Record:
    """The values of some parameters or starting values: as they were set, or else by their defaults."""
    known = {each.name: each for each in settings_of(system)}
    pending: list[str] = []

    def value_of(name: str) -> Number:
        if name not in known:
            return record[name]
        if name in pending:
            raise InputError(f"the default of {name} depends on itself, by way of {pending[-1]}")
        pending.append(name)
        value = where(
            record[is_set_field(name)] > 0, record[requested_field(name)], evaluate(known[name].default)
        )
        pending.pop()
        return value

    evaluate = Evaluator({}, value_of)
    return {name: evaluate(symbol(name)) for name in names}


def begin_round(equations: Equations, record: Record) -> Record:
    """The changes that put a system at its start, with a fresh ledger."""
    system = equations.system
    changes: Record = dict.fromkeys([*memory_fields(system), *system.tallies, "@action", "@action_lost"], 0.0)
    changes |= resolve(system, record | changes, [*system.parameters, *motion_fields(system)])
    changes |= assemble(equations, record | changes)
    dynamics = ForwardDynamics(equations, record | changes)
    closed = [(dynamics.evaluate(each.gap) <= _OVERLAP) | (not each.one_sided) for each in system.constraints]
    energy = dynamics.evaluate(equations.kinetic) + dynamics.evaluate(equations.potential)
    return (
        changes
        | contact_modes(dynamics)
        | closed_flags(dynamics, closed)
        | {"initial": energy, "@unsettled": 1.0}
    )


def assembly_notices(equations: Equations, record: Record) -> list[str]:
    """What to tell the user, if the start that a record asks for has to be assembled."""
    system = equations.system
    if not equations.has_linkage:
        return []
    asked = resolve(system, record, [*system.parameters, *motion_fields(system)])
    start = begin_round(equations, record)
    changes = [
        f"{name} from {asked[name]:.6g} to {start[name]:.6g} {system.starts[name].unit}".rstrip()
        for name in motion_fields(system)
        if abs(start[name] - asked[name]) > _OVERLAP
    ]
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED:] = [f"and {len(changes) - _MOST_NAMED} more"]
    words = "the start did not keep the constraints, so the linkage was assembled"
    return [f"{words}: {', '.join(changes)}"] if changes else []


def broken_requirements(dynamics: ForwardDynamics) -> Iterator[tuple[Notice, Truth]]:
    """Each of the scene's requirements, and whether it is broken."""
    for requirement in dynamics.system.requirements:
        yield requirement, negate(dynamics.evaluate.holds(requirement.condition))


def overlaps(dynamics: ForwardDynamics) -> Iterator[tuple[Notice, Truth]]:
    """The ways in which a start can break the constraints and contacts, and whether it does."""
    for each, enabled in zip(dynamics.system.constraints, dynamics.enabled, strict=True):
        gap = dynamics.evaluate(each.gap)
        cause = f"the start breaks the constraint {each.name}"
        cause += "" if each.one_sided else ", and the linkage cannot be assembled"
        message = f"{cause}: change the starting values or the sizes"
        yield (
            Notice("overlap", True, message),
            enabled & (gap < -_OVERLAP if each.one_sided else abs(gap) > ROUGH),
        )
    for contact in dynamics.system.contacts:
        place = ", ".join(f"{key} {value}" for key, value in contact.labels.items())
        message = f"the start is inside a wall{place and f' ({place})'}: change the starting position"
        yield Notice("overlap", True, message), dynamics.evaluate(contact.gap) < -_OVERLAP
