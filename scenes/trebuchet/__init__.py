"""A counterweight trebuchet with a rope sling."""

from . import presets, results
from .design import scene

__all__ = ["presets", "results", "scene"]
