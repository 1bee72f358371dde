"""A pendulum whose anchor can be dragged and shaken."""

from .physics import scene

__all__ = ["scene"]
