"""A counterweight trebuchet with a rope sling."""

from . import presets as presets
from . import results as results
from . import strength as strength
from .calibration import with_throw
from .challenges import trials as trials
from .design import scene
from .sheet import draw_sheet
from .siege import levels as levels
from .siege.look import CastleLook
from .siege.rubble import Rubble

scene.look = CastleLook
scene.obstacle = Rubble()
scene.sheet = draw_sheet
scene.calibration = with_throw

__all__ = ["scene"]
