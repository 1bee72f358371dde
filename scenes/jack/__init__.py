"""A jack that rattles in a box."""

from . import presets as presets
from .physics import scene

__all__ = ["scene"]
