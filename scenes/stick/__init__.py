"""A stick that dangles from a spring."""

from . import challenges
from .look import StickLook
from .physics import scene

scene.look = StickLook

__all__ = ["challenges", "scene"]
