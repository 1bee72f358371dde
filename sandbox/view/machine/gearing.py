"""The teeth of a machine's gears: how many each has and where they start, so that they mesh as they turn."""

import cmath
import math
from collections.abc import Mapping
from typing import NamedTuple

from sandbox.machines import joints
from sandbox.machines.mechanism import Gear
from sandbox.machines.partition import Partition
from sandbox.machines.parts import Wheel
from sandbox.machines.resolve import Resolved
from sandbox.machines.solids import Solid

_FIT = 0.15  # of the smaller radius: how nearly two wheels must touch, to be drawn in mesh
_PINION_TEETH = range(10, 25)  # that the smallest wheel of a train may have
_MOST_TEETH = 400


class Teeth(NamedTuple):
    number: int
    radius: float  # of the pitch circle
    phase: float  # the direction, at the start, of a tooth, or of a gap if they point inward
    is_inward: bool


class _Mesh(NamedTuple):
    a: str
    b: str
    direction: float  # from a's centre to where they touch
    is_inner: bool  # b runs inside the ring a


class Gearing(NamedTuple):
    teeth: dict[str, Teeth]  # by body
    meshed: set[str]  # the joints that teeth stand for. The others are drawn as belts


def gearing(resolved: Resolved) -> Gearing:
    discs = {solid.body.name: solid for solid in resolved.solids if len(solid.outline) == 1}
    meshes = {}
    for joint, source in zip(resolved.mechanism.joints, resolved.sources, strict=True):
        is_belt = isinstance(resolved.machine.named.get(source), joints.Belt)
        is_gear = isinstance(joint, Gear) and not is_belt and joint.a in discs and joint.b in discs
        if is_gear and (mesh := _mesh(discs[joint.a], discs[joint.b])):
            meshes[joint.name] = mesh
    return Gearing(_teeth(discs, list(meshes.values())), set(meshes))


def _mesh(a: Solid, b: Solid) -> _Mesh | None:
    large, small = (a, b) if a.radius >= b.radius else (b, a)
    distance, direction = cmath.polar(complex(*small.body.position) - complex(*large.body.position))
    for is_inner, wanted in (
        (False, large.radius + small.radius),
        (True, _inner_radius(large) - small.radius),
    ):
        if wanted > 0 and abs(distance - wanted) < _FIT * small.radius:
            return _Mesh(large.body.name, small.body.name, direction, is_inner)
    return None


def _inner_radius(ring: Solid) -> float:
    return ring.part.bore or ring.radius if isinstance(ring.part, Wheel) else ring.radius


def _teeth(discs: Mapping[str, Solid], meshes: list[_Mesh]) -> dict[str, Teeth]:
    rings = {mesh.a for mesh in meshes if mesh.is_inner}
    geared = dict.fromkeys(name for mesh in meshes for name in (mesh.a, mesh.b))
    radii = {name: _inner_radius(discs[name]) if name in rings else discs[name].radius for name in geared}
    trains = Partition()
    for mesh in meshes:
        trains.merge(mesh.a, mesh.b)
    teeth: dict[str, Teeth] = {}
    for first in radii:
        if first in teeth:
            continue
        counts = _counts({name: radii[name] for name in radii if trains.root(name) == trains.root(first)})
        phases, pending = {first: 0.0}, [first]
        while pending:
            known = pending.pop()
            for mesh in meshes:
                other = {mesh.a: mesh.b, mesh.b: mesh.a}.get(known)
                if other and other not in phases:
                    phases[other] = _meshing_phase(mesh, counts, known, phases[known], other)
                    pending.append(other)
        teeth |= {name: Teeth(counts[name], radii[name], phases[name], name in rings) for name in counts}
    return teeth


def _counts(radii: Mapping[str, float]) -> dict[str, int]:
    """Teeth stay in mesh only if their numbers are as the radii, so take the size that comes nearest."""
    ratios = {name: radius / min(radii.values()) for name, radius in radii.items()}

    def misfit(pinion: int) -> float:
        return round(sum(abs(pinion * ratio - round(pinion * ratio)) for ratio in ratios.values()), 3)

    pinion = min(_PINION_TEETH, key=misfit)
    return {name: min(round(pinion * ratio), _MOST_TEETH) for name, ratio in ratios.items()}


def _meshing_phase(mesh: _Mesh, counts: Mapping[str, int], known: str, phase: float, other: str) -> float:
    """Where they touch, one wheel is as far past a tooth as the other is short of a gap."""
    facing = {mesh.a: mesh.direction, mesh.b: mesh.direction + (0 if mesh.is_inner else math.pi)}
    past = (facing[known] - phase) * counts[known]
    return facing[other] - (past if mesh.is_inner else math.pi - past) / counts[other]
