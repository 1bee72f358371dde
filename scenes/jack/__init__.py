"""A jack that rattles in a box."""

from . import challenges as challenges
from . import presets as presets
from .look import JackLook
from .physics import scene

scene.look = JackLook

__all__ = ["scene"]
