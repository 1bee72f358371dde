"""A pymunk twin that runs free beside the scene, under the same inputs.

It is something to look at, and not a check: the motion is chaotic, so the two always part.
"""

import math

from sandbox import TICK, Values

from .physics import contacts, scene
from .twin import COORDINATES, RATES, Build, Twin

WHY_THEY_PART = "Each bounce magnifies the tiniest difference, so the two must part: that is chaos."

_SLOP = 1e-4  # the overlap that pymunk leaves alone, as a share of the box's side
_ALL_OPEN = {each.closed.name: 0.0 for each in contacts}  # pymunk finds the walls' forces by itself


class Ghost:
    def __init__(self, values: Values, substeps: int = 8) -> None:
        """Start as the scene is at this moment. pymunk takes `substeps` steps to a tick."""
        self.escapes = 0  # how often the jack has got through a wall
        self._substeps = substeps
        self.synchronise(values)

    @property
    def pose(self) -> dict[str, float]:
        """The six coordinates, by name."""
        return dict(zip(COORDINATES, self._twin.positions, strict=True))

    def synchronise(self, values: Values) -> None:
        self._twin = _new_twin(values, [values[name] for name in COORDINATES], [values[n] for n in RATES])
        self.t = self.synchronised_at = values["t"]
        self.parted = 0.0  # m, between the ghost's first prong and the scene's
        self._round = values.round

    def step(self, values: Values) -> None:
        """Catch up with the tick that has just ended in `values`. After a rewind or a jump, start afresh."""
        if values.round != self._round or abs(values["t"] - self.t - TICK) > TICK / 2:
            self.synchronise(values)
            return
        if self._twin.build != Build.of(values):
            self._twin = _new_twin(values, self._twin.positions, self._twin.velocities)
        twin, step = self._twin, TICK / self._substeps
        twin.coat(values["restitution"], values["friction"])
        for _ in range(self._substeps):
            twin.step(step, self._accelerations(values))
            self.t += step
        self.t = values["t"]
        self.parted = math.dist(
            twin.jack.local_to_world((0, values["prong_length"])), values.point("contact0.centre")
        )
        if not all(
            abs(each) < values["box_side"] / 2 for each in twin.box.world_to_local(twin.jack.position)
        ):
            self.escapes += 1
            self.synchronise(values)

    def _accelerations(self, values: Values) -> list[float]:
        """What gravity, the tether, the keys and the hand would do to bodies that are where the ghost is."""
        numbers = (self.t, *self._twin.positions, *self._twin.velocities)
        pulled = scene.what_if(
            values, dict(zip(("t", *COORDINATES, *RATES), numbers, strict=True)) | _ALL_OPEN
        )
        return [pulled[f"{name}_ddot"] for name in COORDINATES]


def _new_twin(values: Values, positions: list[float], velocities: list[float]) -> Twin:
    twin = Twin(Build.of(values))
    twin.space.collision_slop = _SLOP * values["box_side"]
    twin.put(positions, velocities)
    return twin
