"""Three beads slide from rest between the same two points, each on a track of its own."""

import math

import numpy as np
from numpy.typing import NDArray
from sympy import Abs, And, Min

from sandbox import Scene, Values, when

from .tracks import arc, cycloid, line

LONGEST_RACE = 30  # s
RUN_OFF = 1e-3  # m of track beyond the finish

scene = Scene(
    "The quickest way down",
    "Pick your winner, then press Space",
    about="""Three beads slide without friction between the same two points. The straight line is the
    shortest way, but a steep start buys speed that lasts: no track at all beats the cycloid. Move the finish
    far out, and the winner dips well below it. Then add drag, and see whether the detour still pays.""",
)

scene.group("Finish", next_round=True)
width = scene.parameter("width", 3, "m", slider=(0.5, 6), valid=(0.1, 20), label="Across", symbol="w")
drop = scene.parameter("drop", 1.5, "m", slider=(0.2, 3), valid=(0.1, 8), label="Down", symbol="h")

scene.group("World")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25), valid=(0, 1000), symbol="g")
mass = scene.parameter("mass", 1, "kg", slider=(0.1, 10), valid=(0.001, 1e4), symbol="m")
damping = scene.parameter("damping", 0, "1/s", slider=(0, 3), valid=(0, 1000), symbol="b")

ready, racing = scene.phase("ready"), scene.phase("racing")
finished, stalled = scene.phase("finished", ends_round=True), scene.phase("stalled", ends_round=True)
start = scene.event("start", at_once=ready & scene.pressed, then=racing)
elapsed = scene.time - start.time

wires, finishes = {}, {}
for name, shape in (("line", line), ("arc", arc), ("cycloid", cycloid)):
    track, title = shape(width, drop), name.capitalize()
    distance = scene.coordinate(f"{name}_distance", "m", locked=~racing, label=f"{title}: distance")
    bead = scene.body(name, mass, track.point(distance))
    wires[name] = scene.wire(track.point, 0, track.length)
    scene.force("drag", bead, bead.velocity * (-damping * mass), dissipates=True)
    # Left to evaluate, SymPy would spend long in trying to prove which is the less.
    nearer_end = Min(distance, track.length + RUN_OFF - distance, evaluate=False)
    scene.constraint(f"{name}_ends", nearer_end, one_sided=True)

    to_go = track.length - distance
    is_placed_home = racing & (to_go < 0) & (to_go > -2 * RUN_OFF)  # by the hand, with time stopped
    finishes[name] = finish = scene.event(f"{name}_finish", falls=to_go, at_once=is_placed_home)
    scene.lock(distance, finish.happened)
    time = scene.keep(finish, "after", elapsed)
    scene.result(f"{name}_time", time, "s", exists=finish.happened, label=title)
    scene.readout(f"{name}_speed", Abs(scene.rate(distance)), "m/s", label=f"{title}: speed")
scene.gravity(gravity)

all_home = And(*(finish.happened for finish in finishes.values()))
end = scene.event("finish", at_once=racing & all_home, then=finished)
scene.event("time_up", falls=LONGEST_RACE - elapsed, when=racing, then=stalled)
scene.warn("stalled", stalled, f"not every bead got home in {LONGEST_RACE} s: use more gravity or less drag")
final_time = when(finished, end.time - start.time, when(stalled, LONGEST_RACE))
scene.readout("clock", when(racing, elapsed, final_time), "s")


def track_outlines(values: Values) -> dict[str, NDArray[np.float64]]:
    """The points of each track from start to finish, by the name of its bead."""
    return {name: wire.outline(values) for name, wire in wires.items()}


scene.preset("classic", "Classic", "Three ways lead to the flag. Is the shortest the quickest?")
scene.preset(
    "half_turn",
    "Half a turn of the wheel",
    "The cycloid arrives level, after π·√(h/2g) = 1.004 s.",
    params={"width": math.pi, "drop": 2},
)
scene.preset(
    "long_way",
    "Down, and up again",
    "The winner dives far below the finish, and takes less than half the line's time.",
    params={"width": 6, "drop": 0.6},
)
scene.preset(
    "syrup",
    "In syrup",
    "Drag takes the speed that a dive buys, and only the bead on the line gets home.",
    params={"width": 4, "drop": 1, "damping": 2},
)
