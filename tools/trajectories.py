"""The pinned motion of each built-in scene. `python -m tools.trajectories` pins it again.

These numbers are the product's own, so they show that nothing has changed, and not that it is right. Pin them
again only for a correction that a test against an independent solution calls for.
"""

import json
from pathlib import Path

from sandbox.core.commands import Act, Command, Control
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.play.catalogue import load_scene
from sandbox.play.session import Session

PINNED = Path(__file__).parent.parent / "tests" / "samples" / "trajectories.json"
SCENES = ("pendulum", "stick", "bead", "race", "trebuchet", "jack")

# Two seconds: long enough for throws and impacts, and too short for chaos to magnify the last bits, which
# differ as one version of SymPy orders a sum differently from another.
_TICKS = 2 * TICKS_PER_SECOND
_EVERY = TICKS_PER_SECOND // 2
_SCRIPT: dict[int, Command] = {
    5: Act(),
    20: Control({"push_x": 1, "twist": -1}),
    60: Control({"push_x": 0, "twist": 0}),
    300: Control({"@grip": 1, "hand_x": 0.3, "hand_y": 0.2}),
    360: Control({"@grip": 0}),
}


def trajectory(name: str) -> dict[str, list[float]]:
    """The coordinates, their rates, the work and the heat, every half second of a little scripted play."""
    session = Session(load_scene(name), Setup())
    schema = session.scene.schema
    names = [*(schema.fields[row] for row in schema.moving_rows), "work", "dissipated"]
    samples = []
    while session.tick < _TICKS:
        if command := _SCRIPT.get(session.tick):
            session.apply(command)
        session.step()
        if session.tick % _EVERY == 0:
            samples.append(session.read())
    return {each: [sample[each] for sample in samples] for each in names}


if __name__ == "__main__":
    PINNED.write_text(json.dumps({name: trajectory(name) for name in SCENES}, indent=1) + "\n", "utf-8")
