"""Store the solutions that "Show me" plays: `python -m tools.make_demonstrations [SCENE ...]`."""

import importlib
import sys

from sandbox import load_scene
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.play.catalogue import scene_names
from sandbox.play.demonstration import demonstration_path, store_inputs
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from tools.pilots import Pilot

_TICKS_PER_FRAME = TICKS_PER_SECOND // 60
_LONGEST = 180  # s
_AFTERWARDS = 2  # s that are kept after the outcome, to show it


def fly(session: Session, pilot: Pilot) -> None:
    moves = pilot(session)
    while (frame := Frame(session)).t < _LONGEST:
        if frame.notes["outcome"] and frame.t > frame.notes["settled_at"] + _AFTERWARDS:
            break
        for command in next(moves, ()):
            session.apply(command)
        for _ in range(_TICKS_PER_FRAME):
            session.step()


def main() -> None:
    for scene in map(load_scene, sys.argv[1:] or scene_names()):
        for name, challenge in scene.challenges.items():
            session = Session(scene, challenge.setup(), name)
            fly(session, importlib.import_module(f"tools.pilots.{scene.name}").PILOTS[name])
            notes = Frame(session).notes
            if notes["outcome"] <= 0:
                raise SystemExit(f"the pilot of {scene.name}/{name} did not win")
            store_inputs(session, demonstration_path(scene, name))
            score, stars = challenge.score_text(notes["score"], False), challenge.stars_for(notes["score"])
            print(f"{scene.name}/{name}: {score}, {stars} stars")


if __name__ == "__main__":
    main()
