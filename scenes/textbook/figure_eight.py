"""Three equal masses on one curve: the orbit of Moore, Chenciner and Montgomery, from Simó's start."""

import itertools

from sandbox import Scene, Vector

scene = Scene(
    "Figure of eight",
    "Can three bodies share one orbit?",
    about="""They can. With G = 1, three masses of 1 kg chase each other round a figure of eight in 6.3259 s.
    The orbit was found by minimising the action. It is stable, which is rare for three bodies: nudge one a
    little, and the eight only wobbles.""",
)
scene.group("Change, and press R", next_round=True)
nudge = scene.parameter("nudge", 0, "m", slider=(0, 0.3))
place, speed = Vector(0.97000436, -0.24308753), Vector(-0.93240737, -0.86473146)
starts = {
    "a": (place + Vector(nudge, 0), speed / -2),
    "b": (place * -1, speed / -2),
    "c": (Vector(0, 0), speed),
}

bodies = []
for name, (at, velocity) in starts.items():
    x = scene.coordinate(f"x{name}", "m", start=at.x, rate=velocity.x)
    y = scene.coordinate(f"y{name}", "m", start=at.y, rate=velocity.y)
    bodies.append(scene.body(name, 1, (x, y)))
for one, other in itertools.combinations(bodies, 2):
    scene.potential(-1 / (one.position - other.position).length)

lap = scene.event("lap", falls=bodies[-1].position.x, when=scene.time > 1)
scene.result("period", lap.time, "s", exists=lap.happened)
