"""Three beads race down a line, an arc and a cycloid."""

from . import challenges as challenges
from .look import RaceLook
from .physics import scene

__all__ = ["scene"]

scene.look = RaceLook
