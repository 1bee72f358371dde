"""A counterweight trebuchet with a rope sling."""

from . import challenges as challenges
from . import presets as presets
from . import results as results
from .design import scene
from .look import TrebuchetLook
from .siege import levels as levels

scene.look = TrebuchetLook

__all__ = ["scene"]
