"""Describing a declared system in the plain data of a `Schema`."""

from collections.abc import Sequence
from typing import Literal

from sandbox.core.schema import Abilities, Need, Schema
from sandbox.core.shapes import BodyShape, LinkShape, Shapes
from sandbox.engines.lagrangian.declaration.symbols import Vector
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.state_fields import state_fields

_CLOUD_MEMBERS = 10_000


def schema_of(system: System, needs: Sequence[Need]) -> Schema:
    """Nothing is derived or compiled for it."""
    return Schema(
        fields=tuple(state_fields(system)),
        coordinates=tuple(each.name for each in system.coordinates),
        parameters=system.parameters,
        starts=system.starts,
        driven=tuple(system.drives),
        needs=tuple(needs),
        quantities=system.quantities,
        results=system.results,
        warnings={each.kind: each.message for each in system.warnings},
        events=(*(each.name for each in system.events), *["impact"] * bool(system.contacts)),
        phases=tuple(each.name for each in system.phases),
        last_phases=frozenset(each.name for each in system.phases if each.ends_round),
        buttons=tuple(each.label for each in system.buttons),
        keys=_keys(system),
        grips=tuple(each.name for each in system.grips),
        shapes=_shapes(system),
        abilities=_abilities(system),
        whole_fields={f"{each.name}.closed": (0, 1) for each in system.constraints}
        | {each.count.name: (0, 2**40) for each in system.events},
        batch_finals=_batch_finals(system),
    )


def _keys(system: System) -> dict[str, str]:
    formulas = [*(value for load in system.loads for value in load.values), *system.drives.values()]
    keys = {
        key: key.capitalize()
        for key, symbols in (("push", system.push), ("twist", [system.twist]))
        if any(formula.has(*symbols) for formula in formulas)
    }
    if system.space_button or system.phases:
        keys["action"] = system.space_button.label if system.space_button else "Go"
    return keys


def _shapes(system: System) -> Shapes:
    contacts = {f"contact{number}": each.body for number, each in enumerate(system.contacts)}
    return Shapes(
        bodies=tuple(
            BodyShape(
                body.name,
                body.is_round,
                turns=body.angle != 0,
                is_fixed=not _moves(system, body.position),
                discs=tuple(name for name, owner in contacts.items() if owner is body),
            )
            for body in system.bodies
        ),
        handles=tuple(grip.name for grip in system.grips if grip.body is None),
        links=tuple(
            LinkShape(f"link{number}", link.kind, (_end(system, link.start), _end(system, link.end)))
            for number, link in enumerate(system.links)
        ),
        curves=tuple(system.wires),
        contacts=tuple(contacts),
    )


def _end(system: System, point: Vector) -> Literal["body", "joint", "pivot"]:
    if any(point == body.position for body in system.bodies):
        return "body"
    return "joint" if _moves(system, point) else "pivot"


def _moves(system: System, point: Vector) -> bool:
    return any(part.has(system.time, *(each.symbol for each in system.coordinates)) for part in point)


def _abilities(system: System) -> Abilities:
    obstacles = (
        (system.contacts, "its impacts are solved one at a time"),
        (system.phases, "it is played in rounds"),
        (system.listeners, "its listeners hear of one run at a time"),
    )
    return Abilities(
        no_cloud=next((reason for parts, reason in obstacles if parts), ""),
        cloud_members=_CLOUD_MEMBERS,
        no_solver_choice="A fixed step cannot locate impacts." if system.contacts else "",
        has_lanes=not any(parts for parts, _ in obstacles),
        live_sweeps=not system.contacts,
    )


def _batch_finals(system: System) -> frozenset[str] | None:
    followed = [
        frozenset(("initial", "drift", *phase.follows, *(f"{name}_dot" for name in phase.follows)))
        for phase in system.phases
        if phase.follows
    ]
    return frozenset.intersection(*followed) if followed else None
