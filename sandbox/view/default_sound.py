"""The sound of a scene that brings none of its own, from the motion of its bodies and springs."""

import math
from collections.abc import Iterator, Sequence

from sandbox.core.events import Event
from sandbox.core.parameters import TICK
from sandbox.core.values import Values
from sandbox.graphics.camera import WorldBox
from sandbox.media.cues import Cue
from sandbox.media.voices import Voice
from sandbox.play.frame import Frame


def impact_sounds(frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
    """A knock for each impact, louder with the speed that its impulse would give the lightest body."""
    for event in events:
        if event.kind == "impact" and isinstance(impulse := event.data.get("impulse"), float):
            lightest = min(frame.exact[f"{body.name}.mass"] for body in frame.scene.schema.shapes.bodies)
            yield Cue("impact", math.tanh(abs(impulse) / max(lightest, 1e-9) / 8))


def motion_voices(frame: Frame, view: WorldBox) -> Iterator[Voice]:
    """Speeds count against the size of the view, so that an atom and a planet are both heard."""
    shapes, now, before = frame.scene.schema.shapes, frame.exact, frame.previous
    size, middle = max(view[2] - view[0], view[3] - view[1]), (view[0] + view[2]) / 2
    if not shapes.bodies or not 0 < size < math.inf or now.round != before.round:
        return
    speeds = {body.name: math.hypot(*now.point(f"{body.name}.velocity")) for body in shapes.bodies}
    rims = {
        body: abs(math.remainder(now[f"{body.name}.angle"] - before[f"{body.name}.angle"], math.tau))
        * max(now[f"{body.name}.right"], now[f"{body.name}.top"], size / 50)
        / TICK
        for body in shapes.bodies
    }
    stretching = [
        abs(_length(now, link.name) - _length(before, link.name)) / TICK
        for link in shapes.links
        if link.kind == "spring"
    ]
    fastest = max(speeds, key=speeds.__getitem__)
    heard = {
        "air": speeds[fastest] + max((rim for body, rim in rims.items() if not body.is_round), default=0),
        "rolling": max((rim for body, rim in rims.items() if body.is_round), default=0),
        "hum": 0.6 * max(stretching, default=0),
        "scrape": 0.3 * speeds[fastest] * bool(shapes.curves),
    }
    pan = 0.6 * math.tanh(2 * (now[f"{fastest}.x"] - middle) / size)
    if math.isfinite(pan + sum(heard.values())):
        yield from (Voice(sound, speed / size, pan=pan) for sound, speed in heard.items())


def _length(values: Values, link: str) -> float:
    return math.dist(values.point(f"{link}.start"), values.point(f"{link}.end"))
