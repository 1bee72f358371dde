"""Three beads race down a line, an arc and a cycloid."""

from .physics import scene

__all__ = ["scene"]
