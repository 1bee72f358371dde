"""Write the siege's castles as the machines that the workshop puts up: `python -m tools.make_castles`."""

from sandbox import Machine
from sandbox.files import bundled
from scenes.trebuchet.siege.blocks import GROUND
from scenes.trebuchet.siege.castles import CASTLES, MIDDLE
from scenes.trebuchet.siege.parts import GROUND_FRICTION, with_castle

FOLDER = bundled("scenes") / "castles"


def castle_machine(name: str) -> Machine:
    blocks = tuple(each._replace(x=each.x - MIDDLE, y=each.y - GROUND) for each in CASTLES[name])
    return with_castle(Machine(title=f"The {name}", floor=0, floor_friction=GROUND_FRICTION), blocks)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in CASTLES:
        castle_machine(name).save(FOLDER / f"{name}.machine")
