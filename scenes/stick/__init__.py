"""A stick that dangles from a spring."""

from .physics import scene

__all__ = ["scene"]
