"""A jack that rattles in a box."""

from .physics import scene

__all__ = ["scene"]
