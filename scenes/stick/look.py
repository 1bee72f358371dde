"""The stick as two lights at night, photographed with a long exposure."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from sandbox import Cue, Event, Figure, Frame, Look, Machine, Stage, Values, Voice, draw

from . import night, parts

theme = draw.theme
_ENDS = {"upper": theme.VELOCITY, "lower": theme.HERO}
_TURNS, _POINTS_PER_TURN = 15, 12
_RIBBON_SECONDS, _RIBBON_BANDS = 1.2, 5
_WHOOSH_SPEED = 7  # m/s
_LONGEST_SAG = 8  # rest lengths that the view makes room for

# For each point of the coil: how far along it is, where it is in its turn, and its share of the full width.
_SHARE = np.linspace(0, 1, _TURNS * _POINTS_PER_TURN + 1)
_NEARNESS, _SIDE = np.cos(math.tau * _TURNS * _SHARE), np.sin(math.tau * _TURNS * _SHARE)
_TAPER = np.minimum(4 * _TURNS * np.minimum(_SHARE, 1 - _SHARE), 1)
_BULGE = _TAPER * np.sin(math.pi * _SHARE)


class StickLook(Look):
    hints: ClassVar[Sequence[tuple[str, str]]] = (
        ("Drag", "Either end"),
        ("Arrows", "Push"),
        ("Space", "Kick"),
    )
    invitation = ("lower", "Fling me")
    ambience = "night"
    showcase = "classic"
    varied = ("stiffness", "stick_length")

    def framing(self, frame: Frame) -> draw.WorldBox:
        """About as far as its energy can take it, so the view is still for as long as that is kept."""
        calm = self.steadied(frame)
        depth, energy = _depth(calm), max(spare_energy(calm), 0)
        reach = max(depth + min(math.sqrt(2 * energy / calm["stiffness"]), 4 * depth), 1.27 * depth)
        rise = energy / max(_weight(calm), 1e-9) + calm["stick_length"] / 2
        top = min(max(rise - 0.8 * depth, 0.19 * depth), reach)
        return self.widened((-0.8 * reach, -reach, 0.8 * reach, top), frame, list(_ENDS))

    def backdrop(self, stage: Stage) -> None:
        night.garden(stage.canvas, stage.camera.viewport)
        night.gate(stage.canvas, stage.camera, 0.8 * _depth(stage.now), size_of(stage))

    def trails(self, stage: Stage) -> None:
        _draw_ribbon(stage)
        past, size = stage.frame.paths([*_ENDS], 2.9), size_of(stage)
        for name, color in _ENDS.items():
            path = stage.camera.to_screen(past.points(name))
            draw.trail(stage.canvas, path, color, 2.6 * size)

    def draw(self, stage: Stage) -> None:
        canvas, size = stage.canvas, size_of(stage)
        _draw_coil(stage)
        for name, color in _ENDS.items():
            draw.glow(canvas, stage.at(name), 3.8 * radius_of(stage, name), color, 0.42)
        draw.rod(canvas, stage.at("upper"), stage.at("lower"), 5.5 * size, night.MOONLIGHT)
        for name, color in _ENDS.items():
            at, radius = stage.at(name), radius_of(stage, name)
            draw.ball(canvas, at, radius, color)
            canvas.circle(at, radius + 3 * size, stroke=draw.Stroke(color.faded(0.4)))

    def headline(self, stage: Stage) -> Sequence[Figure]:
        exact = stage.frame.exact
        speed = math.hypot(*exact.point("lower.velocity"))
        return Figure("Spring", *stage.fixed(exact["r"], "m", 2)), Figure(
            "Tip speed", *stage.fixed(speed, "m/s")
        )

    def least_potential(self, frame: Frame) -> float:
        return _hanging_potential(frame.exact)

    def voices(self, frame: Frame) -> Iterator[Voice]:
        """The air round each end, and the spring, whose note rises as it is stretched."""
        now = frame.exact
        for end, pitch in (("lower", 1), ("upper", 1.3)):
            speed = math.hypot(*now.point(f"{end}.velocity"))
            yield Voice("air", speed / _WHOOSH_SPEED, pitch, 0.6 * math.tanh(now[f"{end}.x"] / 3))
        yield Voice("hum", 0.6 * now["r_dot"] / _WHOOSH_SPEED, 0.6 + math.tanh(abs(now["r"]) / 4))

    def as_machine(self, start: Frame) -> Machine:
        return parts.as_machine(start.exact)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        before, now = frame.previous, frame.exact
        was, speed = (math.hypot(*each.point("lower.velocity")) for each in (before, now))
        if was < _WHOOSH_SPEED <= speed:
            yield Cue("whoosh", 0.22, 1.1, math.tanh(now["lower.x"] / 4))
        if _hardness(now) and not _hardness(before):
            yield Cue("spring", 0.5 * math.tanh(abs(now["r_dot"]) / 6))
        if now.held and not before.held:
            yield Cue("click", 0.3)


def size_of(stage: Stage) -> float:
    """How large the fittings are drawn: about 1 in the usual view."""
    return min(max(stage.camera.scale / 125, 0.4), 1.4)


def radius_of(stage: Stage, end: str) -> float:
    """In pixels. It goes with the cube root of the mass, as far as the stick has room."""
    now = stage.now
    heaviest = max(now["mass1"], now["mass2"])
    largest = min(0.125 * math.cbrt(heaviest), 0.36 * now["stick_length"])
    return max(largest * math.cbrt(now[f"{end}.mass"] / heaviest) * stage.camera.scale, 4)


def spare_energy(now: Values) -> float:
    """How much more it has than when it hangs still, in joules."""
    return now["kinetic"] + now["potential"] - _hanging_potential(now)


def _hanging_potential(now: Values) -> float:
    on_the_spring = -_weight(now) * (now["rest_length"] + _weight(now) / (2 * now["stiffness"]))
    return on_the_spring - now["mass2"] * now["gravity"] * now["stick_length"]


def _weight(now: Values) -> float:
    return (now["mass1"] + now["mass2"]) * now["gravity"]


def _depth(now: Values) -> float:
    """How far below the beam the lower end hangs at rest."""
    sag = _weight(now) / now["stiffness"]
    return now["rest_length"] + min(sag, _LONGEST_SAG * now["rest_length"]) + now["stick_length"]


def _hardness(now: Values) -> float:
    """From 0, where the spring begins to harden, to 1, where its coils touch."""
    onset, solid = now["rest_length"] / 2, now["solid_length"]
    return max((onset - now["r"]) / (onset - solid), 0) if solid else 0


def _draw_ribbon(stage: Stage) -> None:
    """Where the stick has been, as threads that take the colour of the nearer end."""
    past = stage.frame.past(_RIBBON_SECONDS, 80)
    upper, lower = (stage.camera.to_screen(past.points(name)) for name in _ENDS)
    stations = [upper + share * (lower - upper) for share in (0, 1 / 3, 2 / 3, 1)]
    youth = 1 - (stage.frame.t - past["t"]) / _RIBBON_SECONDS
    edges = np.searchsorted(youth * _RIBBON_BANDS, range(_RIBBON_BANDS), "right").tolist()
    for band, chosen in enumerate(map(slice, edges, [*edges[1:], None]), 1):
        opacity = min(0.45 * stage.canvas.scale, 0.9) * (band / _RIBBON_BANDS) ** 1.6
        for part, color in enumerate((theme.VELOCITY, theme.POTENTIAL, theme.HERO)):
            pen = draw.Stroke(color.faded(opacity), 0, round_caps=False)
            draw.dashes(stage.canvas, stations[part][chosen], stations[part + 1][chosen], pen)


def _draw_coil(stage: Stage) -> None:
    """It narrows and turns violet as it is stretched, and bulges and glows as it hardens."""
    canvas, now, size = stage.canvas, stage.now, size_of(stage)
    start, end = stage.camera.to_screen((0, 0)), stage.at("upper")
    length, stretch, hardness = math.dist(start, end), now["r"] / now["rest_length"], _hardness(now)
    color = theme.STEEL_LIGHT.mix(theme.POTENTIAL, (stretch - 1) / 1.5).mix(theme.ERROR, 3 * hardness)
    wire = size * min(max(2.6 * (now["stiffness"] / 20) ** 0.25, 1.6), 4.5)
    first, last = (
        min(16 * size, 0.15 * length),
        length - min(radius_of(stage, "upper") + 9 * size, 0.3 * length),
    )
    radius = 19 * size / math.sqrt(1 + 0.2 * stretch**2) * (_TAPER + 0.5 * hardness * _BULGE)
    helix = np.column_stack((first + (last - first) * _SHARE + 0.22 * radius * _NEARNESS, radius * _SIDE))
    front, back = (
        np.where(half[:, np.newaxis], helix, np.nan) for half in (_NEARNESS > -0.3, _NEARNESS < 0.3)
    )
    with draw.along(canvas, start, end):
        if hardness:
            draw.glow(canvas, (length / 2, 0), 80 * size, theme.ERROR, min(1.5 * hardness, 0.8))
        canvas.polyline(back, draw.Stroke(color.mix(theme.INK, 0.5), wire, round_caps=False))
        canvas.line((0, 0), (first, 0), draw.Stroke(color, wire))
        canvas.line((last, 0), (length, 0), draw.Stroke(color, wire))
        canvas.polyline(front, draw.Stroke(color, wire))
        canvas.polyline(front, draw.Stroke(theme.WHITE.faded(0.6), 0.3 * wire))
