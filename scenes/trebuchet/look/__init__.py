"""How the trebuchet looks and sounds."""

from .composition import TrebuchetLook

__all__ = ["TrebuchetLook"]
