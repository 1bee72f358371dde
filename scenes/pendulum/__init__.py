"""A pendulum whose anchor can be dragged and shaken."""

from . import challenges
from .look import PendulumLook
from .physics import scene

scene.look = PendulumLook

__all__ = ["challenges", "scene"]
