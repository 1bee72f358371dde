"""A counterweight trebuchet with a rope sling."""

from .results import scene

__all__ = ["scene"]
