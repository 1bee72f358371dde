"""Map which first shots win a siege: `python -m tools.scan_sieges NAME [SLING ...]`.

Rows are slings in m, and columns release angles. # wins, + brings some of it down, and . does nothing.
"""

import math
import sys

from sandbox import load_scene
from sandbox.core.commands import Act, Tune
from sandbox.play.frame import Frame
from sandbox.play.session import Session

ANGLES = range(10, 80, 5)  # degrees
_SLINGS = (3, 1.5, 2, 2.5, 3.5)  # m, with the one that is given first
_LONGEST = 20  # s


def first_shot(name: str, degrees: float, sling: float) -> float:
    """How much of the goal it meets, from 0 to 1."""
    scene = load_scene("trebuchet")
    session = Session(scene, scene.challenges[name].setup(), name)
    session.apply(Tune({"release_angle": math.radians(degrees), "sling_length": sling}))
    session.apply(Act())
    while (frame := Frame(session)).t < _LONGEST and not frame.notes["beaten_for"]:
        if scene.engine.has_ended(session.state) and frame.t > frame.exact["obstacle.moving_until"]:
            break
        for _ in range(24):
            session.step()
    return 1 if frame.notes["beaten_for"] else frame.notes["progress"]


def main() -> None:
    name, *slings = sys.argv[1:]
    print("     ", *(f"{degrees:2}" for degrees in ANGLES))
    for sling in map(float, slings or _SLINGS):
        shares = (first_shot(name, degrees, sling) for degrees in ANGLES)
        marks = (" #" if share >= 1 else " +" if share > 0 else " ." for share in shares)
        print(f"{sling:5}", *marks, flush=True)


if __name__ == "__main__":
    main()
