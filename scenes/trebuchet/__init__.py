"""A counterweight trebuchet with a rope sling."""

from . import presets as presets
from . import results as results
from .design import scene
from .look import TrebuchetLook

scene.look = TrebuchetLook

__all__ = ["scene"]
