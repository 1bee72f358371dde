"""The rigid bodies that a part makes: mass and inertia from its size and material, and its outline."""

import math
from dataclasses import dataclass, replace

from sandbox.machines import mechanism
from sandbox.machines.geometry import Polygon, box, convex_pieces, moments, simple_polygon
from sandbox.machines.machine import Machine
from sandbox.machines.materials import MATERIALS
from sandbox.machines.mechanism import Point, Shape
from sandbox.machines.parts import Bar, Block, Body, DrawnPart, Outline, Part, Weight, Wheel

_SKIN = 0.002  # m: a block's corners are rounded this much, so that they slide over a seam
_UNSHAPED_RADIUS = 0.03  # m: how thick to draw a body that says nothing of its size


@dataclass(frozen=True)
class Solid:
    """One rigid body of a part, with what it takes to draw it and to pick it."""

    part: Part
    body: mechanism.Body
    outline: Polygon  # in the body's frame: one point for a disc, two for a bar, or a polygon
    radius: float  # that swells the outline


def whole_solid(machine: Machine, part: Part) -> Solid:
    """A part as one body. A bar's own x runs from its first end to its second."""
    match part:
        case Bar():
            (x1, y1), (x2, y2) = map(machine.place, part.ends)
            length, width = math.hypot(x2 - x1, y2 - y1), part.width
            ends = ((-length / 2, 0.0), (length / 2, 0.0))
            frame = ((x1 + x2) / 2, (y1 + y2) / 2), math.atan2(y2 - y1, x2 - x1)
            return _slab(machine, part, frame, (max(length, width), width), ends, width / 2)
        case Block():
            skin = min(_SKIN, min(part.size) / 20)
            x, y = (side / 2 - skin for side in part.size)
            return _slab(
                machine, part, (machine.place(part.at), part.angle), part.size, box(-x, -y, x, y), skin
            )
        case Wheel(radius=radius, bore=bore):
            volume, gyration = math.pi * (radius**2 - bore**2) * part.depth, (radius**2 + bore**2) / 2
            return _round(machine, part, radius, volume, gyration, 2 * radius * part.depth)
        case Weight():
            volume = part.mass / MATERIALS[part.material].density
            radius = part.radius or (3 * volume / (4 * math.pi)) ** (1 / 3)
            return _round(machine, part, radius, volume, 0.4 * radius**2, math.pi * radius**2)
        case Outline():
            polygon = simple_polygon(part.points)
            assert polygon, "a valid machine's outlines are simple"
            area, (x, y), gyration = moments(polygon)
            outline = tuple((px - x, py - y) for px, py in polygon)
            width, height = (max(values) - min(values) for values in zip(*polygon, strict=True))
            cores = [tuple((px - x, py - y) for px, py in piece) for piece in convex_pieces(part.points)]
            faces = (height * part.depth, width * part.depth)
            body = _body(machine, part, ((x, y), 0.0), area * part.depth, gyration, faces, cores, 0.0)
            return Solid(part, body, outline, 0.0)
    assert isinstance(part, Body)
    return _given(part)


def halves(bar: Solid) -> tuple[Solid, Solid]:
    """A bar as two bodies that, welded at its middle, have its mass and its inertia."""
    body, reach = bar.body, bar.outline[1][0]
    # A slender bar's halves are centred a quarter of its length out, and hold a quarter of its inertia.
    offset = min(reach / 2, math.sqrt(0.75 * body.inertia / body.mass))
    cos, sin = math.cos(body.angle), math.sin(body.angle)

    def half(name: str, side: int) -> Solid:
        x, y = side * offset * cos, side * offset * sin
        ends = tuple((end - side * offset, 0.0) for end in sorted((0.0, side * reach)))
        piece = replace(
            body,
            name=name,
            mass=body.mass / 2,
            inertia=(body.inertia - body.mass * offset**2) / 2,
            position=(body.position[0] + x, body.position[1] + y),
            velocity=(body.velocity[0] - body.spin * y, body.velocity[1] + body.spin * x),
            shapes=tuple(replace(shape, points=ends) for shape in body.shapes),
            drag_area=(body.drag_area[0] / 2, body.drag_area[1] / 2),
        )
        return Solid(bar.part, piece, ends, bar.radius)

    return half(f"{body.name}:1", -1), half(f"{body.name}:2", 1)


def _slab(
    machine: Machine, part: Bar | Block, frame: tuple[Point, float], size: Point, core: Polygon, skin: float
) -> Solid:
    (width, height), depth = size, part.depth
    volume, gyration = width * height * depth, (width**2 + height**2) / 12
    body = _body(machine, part, frame, volume, gyration, (height * depth, width * depth), [core], skin)
    return Solid(part, body, core, skin)


def _round(
    machine: Machine, part: Wheel | Weight, radius: float, volume: float, gyration: float, face: float
) -> Solid:
    core, frame = ((0.0, 0.0),), (machine.place(part.at), 0.0)
    body = _body(machine, part, frame, volume, gyration, (face, face), [core], radius)
    return Solid(part, body, core, radius)


def _body(
    machine: Machine,
    part: DrawnPart,
    frame: tuple[Point, float],
    volume: float,
    gyration: float,
    faces: Point,
    cores: list[Polygon],
    skin: float,
) -> mechanism.Body:
    """`gyration` is inertia over mass, and `faces` the areas that meet air along the body's x and y."""
    material = MATERIALS[part.material]
    mass = part.mass or material.density * volume
    friction = material.friction if part.friction is None else part.friction
    restitution = material.restitution if part.restitution is None else part.restitution
    shapes = tuple(Shape(tuple(dict.fromkeys(core)), skin, friction, restitution) for core in cores)
    drag = part.drag if machine.air else 0.0
    return mechanism.Body(
        part.name,
        mass,
        part.inertia or mass * gyration,
        *frame,
        velocity=part.velocity,
        spin=part.spin,
        shapes=() if part.collides == "nothing" else shapes,
        drag_area=(drag * faces[0], drag * faces[1]),
    )


def _given(part: Body) -> Solid:
    outline: Polygon
    shapes: tuple[Shape, ...] = ()
    if shape := part.shape:
        cores = convex_pieces(shape.points)
        shapes = tuple(Shape(core, shape.radius, shape.friction, shape.restitution) for core in cores)
        outline, radius = simple_polygon(shape.points) or cores[0], shape.radius
    elif part.length:
        outline = ((-part.length / 2, 0.0), (part.length / 2, 0.0))
        radius = part.radius or min(_UNSHAPED_RADIUS, part.length / 10)
    else:
        outline, radius = ((0.0, 0.0),), part.radius or _UNSHAPED_RADIUS
    motion = (part.position, part.angle, part.velocity, part.spin)
    body = mechanism.Body(part.name, part.mass, part.inertia, *motion, shapes, drag_area=part.drag_area)
    return Solid(part, body, outline, radius)
