"""A castle and the shots that have reached it, as pymunk bodies.

Their motion is a table with a row for each block and then each shot: x, y, angle, and the rates of these.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .blocks import GROUND, POLE, Block

if TYPE_CHECKING:
    import pymunk

Table: TypeAlias = NDArray[np.float64]
COLUMNS = ("x", "y", "angle", "x_dot", "y_dot", "angle_dot")
POSE, RATES, PLACE, VELOCITY = slice(0, 3), slice(3, 6), slice(0, 2), slice(3, 5)

STEP = 1 / 60  # s
# In kg for each m² of face. The castles are very thin, so that one shot can fell a tower.
DENSITY = {"stone": 110, "window": 110, "timber": 60, "roof": 25, "banner": 60}

_SUBSTEPS = (6, 400)  # the fewest keep a tall stack stiff; the most follow a pebble of 1,000 m/s
_FIELD = 1e4  # m: how far the ground reaches
# A shot is rough, or it would roll for ever: it loses a share of its spin in each step, and holds on a slope.
_SPIN_KEPT, _HOLDING_SLOPE = 0.85, 0.2


class Shot(NamedTuple):
    mass: float  # kg
    radius: float  # m


def standing(blocks: Sequence[Block]) -> Table:
    """The rows of a castle that is untouched."""
    return np.array([(block.x, block.y, 0, 0, 0, 0) for block in blocks], float)


def placed(outline: Sequence[tuple[float, float]], pose: Table) -> Table:
    """Where the corners of an outline are, for a body at this pose."""
    cos, sin = math.cos(pose[2]), math.sin(pose[2])
    corners: Table = np.array(outline) @ ((cos, sin), (-sin, cos)) + pose[PLACE]
    return corners


class Rubble:
    """Nothing in it ever sleeps: whoever owns it stops stepping it."""

    def __init__(self, blocks: Sequence[Block], shot: Shot, gravity: float, table: Table) -> None:
        """The rows of `table` after those of the blocks are shots."""
        import pymunk  # slow to load, and only a siege needs it

        self.space = space = pymunk.Space()
        space.gravity, space.iterations, space.collision_slop = (0, -gravity), 30, 0.002
        corners = [(x, y) for x in (-_FIELD, _FIELD) for y in (GROUND - 100, GROUND)]
        ground = pymunk.Poly(space.static_body, corners)
        ground.friction, ground.elasticity = 1, 0.3  # pymunk multiplies those of the two shapes that touch
        space.add(ground)

        self.bodies = [pymunk.Body() for _ in table]
        self._shots = self.bodies[len(blocks) :]
        for body, block in zip(self.bodies, blocks, strict=False):
            parts = [pymunk.Poly(body, outline) for outline in block.outlines]
            for part in parts:
                part.density, part.friction = DENSITY[block.kind], 0.7  # and no bounce, which bursts a stack
            space.add(body, *parts)
        for body in self._shots:
            body.mass, body.moment = shot.mass, 0.4 * shot.mass * shot.radius**2
            ball = pymunk.Circle(body, shot.radius)
            ball.friction, ball.elasticity = 0.7, 0.6
            brake = pymunk.SimpleMotor(space.static_body, body, 0)
            brake.max_force = _HOLDING_SLOPE * shot.mass * gravity * shot.radius
            space.add(body, ball, brake)
        for body, row in zip(self.bodies, np.clip(table, -_FIELD, _FIELD).tolist(), strict=True):
            _put(body, *row)
        self.strikers: set[int] = set()  # the rows of the shots that touched a block in the last step
        self._blocks = set(self.bodies[: len(blocks)])
        self.table = self._read()
        self._substeps = _substeps_for(self.table, shot, gravity)

    def step(self) -> None:
        self.strikers = set()
        for _ in range(self._substeps):
            self.space.step(STEP / self._substeps)
            for row, shot in enumerate(self._shots, len(self._blocks)):
                shot.each_arbiter(self._note_touch, row)
        for body in self._shots:
            body.angular_velocity *= _SPIN_KEPT
        self.table = self._read()

    def _note_touch(self, arbiter: "pymunk.Arbiter", row: int) -> None:
        if not self._blocks.isdisjoint(arbiter.bodies):
            self.strikers.add(row)

    def _read(self) -> Table:
        return np.array(
            [(*each.position, each.angle, *each.velocity, each.angular_velocity) for each in self.bodies]
        )


def _substeps_for(table: Table, shot: Shot, gravity: float) -> int:
    """Enough that a shot's centre cannot cross the thinnest part unseen, since pymunk sees only overlaps.

    The count must then stay as it is: pymunk scales the last impulses by a change of step, which adds energy.
    """
    heights = np.maximum(table[:, 1] - GROUND, 0)
    fastest = math.sqrt(((table[:, VELOCITY] ** 2).sum(axis=1) + 2 * gravity * heights).max())
    return int(np.clip(math.ceil(fastest * STEP / ((POLE + shot.radius) / 2)), *_SUBSTEPS))


def _put(body: "pymunk.Body", x: float, y: float, angle: float, *rates: float) -> None:
    body.angle = angle  # first, as it turns the body about its centre of mass, which moves its origin
    body.position = x, y
    body.velocity, body.angular_velocity = (rates[0], rates[1]), rates[2]
