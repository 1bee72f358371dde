"""A bead on a closed wire."""

from .physics import scene

__all__ = ["scene"]
