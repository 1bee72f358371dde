"""A bead on a closed wire."""

from .challenge_looks import LoopLook, RingsLook, SummitLook
from .challenges import Loop, Rings, Summit
from .look import BeadLook
from .physics import scene

__all__ = ["scene"]

scene.look = BeadLook
for challenge, look in ((Loop, LoopLook), (Summit, SummitLook), (Rings, RingsLook)):
    challenge.look = look
    scene.challenge(challenge)
