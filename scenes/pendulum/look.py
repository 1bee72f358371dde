"""The pendulum as a brass instrument, on a carriage that runs along a steel rule."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

from sandbox import Cue, Event, Figure, Frame, Look, Machine, Stage, Values, Voice, draw

from . import instrument, parts

theme = draw.theme
_WORKSHOP = draw.Color.from_hex("20233A")
_STROBE, _GHOSTS = 1 / 15, 6  # s between flashes, and how many linger
_LONGEST_STROKE = 2  # m of shaking that the view makes room for
_WHOOSH_LEAD = 0.2  # s from the start of the sound to its loudest
_EARTH = 9.81  # m/s², against which speeds and loads are heard
_QUIET_SPEED = 4.5  # m/s, below which the bob is not heard


class PendulumLook(Look):
    hints: ClassVar[Sequence[tuple[str, str]]] = (
        ("Drag", "Anchor or bob"),
        ("Arrows", "Push"),
        ("Space", "Drive"),
    )
    invitation = ("anchor", "Drag me from side to side")
    showcase = "chaos"
    varied = ("drive_frequency", "drive_amplitude")
    elbow_room = 0.18  # m that the view leaves round the swing

    def framing(self, frame: Frame) -> draw.WorldBox:
        """The whole swing. The view stays put until the anchor is left outside the middle of it."""
        calm = self.steadied(frame)
        stroke = min(_stroke(calm), _LONGEST_STROKE)
        reach = 1.08 * calm["length"] + self.elbow_room + 0.8 * stroke
        # Looking ahead makes up for the smoothing, but it would magnify the shaking.
        x = _beyond(calm["anchor_x"] + 0.45 * calm["anchor_x_dot"], 0.4 * reach)
        lead = 0.45 * max(1 - stroke / 0.05, 0)
        y = _beyond(calm["anchor_y"] + lead * calm["anchor_y_dot"], 0.1 * reach + stroke)
        return x - 1.4 * reach, y - reach, x + 1.4 * reach, y + reach

    def backdrop(self, stage: Stage) -> None:
        """The dial and the rail belong here, so that the trails pass in front of them."""
        canvas, camera, now = stage.canvas, stage.camera, stage.now
        draw.backdrop(canvas, camera, _WORKSHOP)
        middle, radius = camera.to_screen(_carriage(now)), 0.62 * now["length"] * camera.scale
        instrument.rail(canvas, camera, middle[1], _size(stage))
        instrument.dial(canvas, middle, radius)
        with canvas.opacity(max(1 - _stroke(now) / 0.05, 0)):
            instrument.sector(canvas, middle, radius, math.remainder(now["theta"], math.tau))

    def trails(self, stage: Stage) -> None:
        canvas, frame, radius, size = stage.canvas, stage.frame, bob_radius(stage), _size(stage)
        path = stage.camera.to_screen(frame.paths(["bob"], 1.4).points("bob"))
        draw.trail(canvas, path, theme.HERO.mix(instrument.BRASS_LIGHT, 0.25), 4.5 * size)
        if stage.settings.reduced_motion:
            return
        for number in range(_GHOSTS, 0, -1):
            then = frame.at(frame.t - number * _STROBE)
            if then.round == frame.exact.round:
                pin, bob = (stage.camera.to_screen(then.point(name)) for name in ("anchor", "bob"))
                color = instrument.BRASS.faded(0.3 * (1 - number / (_GHOSTS + 1)))
                canvas.line(pin, bob, draw.Stroke(color, 2.5 * size, round_caps=False))
                canvas.circle(bob, radius, color.faded(0.25), draw.Stroke(color))

    def draw(self, stage: Stage) -> None:
        canvas, now, scale, size = stage.canvas, stage.now, stage.camera.scale, _size(stage)
        middle, pin = stage.camera.to_screen(_carriage(now)), stage.at("anchor")
        instrument.carriage(canvas, middle, size, now["anchor_x"] * scale)
        if stroke := _stroke(now):
            instrument.shaker(canvas, middle, pin, min(stroke, _LONGEST_STROKE) * scale, size)
        instrument.arm(canvas, pin, stage.at("bob"), bob_radius(stage), size)

    def hand(self, stage: Stage) -> None:
        now = stage.now
        if now.held == "anchor":
            finger = stage.camera.to_screen((now["hand_x"], now["hand_y"]))
            instrument.rubber_band(stage.canvas, finger, stage.at("anchor"), _size(stage))
        else:
            super().hand(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        exact = stage.frame.exact
        degrees = abs(math.degrees(math.remainder(exact["theta"], math.tau)))
        return Figure("Angle", f"{degrees:.0f}°"), Figure("Bob speed", *stage.fixed(exact["speed"], "m/s"))

    def least_potential(self, frame: Frame) -> float:
        now = frame.exact
        return now["mass"] * now["gravity"] * (min(now["anchor_y"], 0) - now["length"])

    def voices(self, frame: Frame) -> Iterator[Voice]:
        """The air round the bob, the bearing under the rod's pull, and the drive that shakes the anchor."""
        now = frame.exact
        brisk = math.sqrt(_EARTH * now["length"])
        load = math.sqrt(abs(now["tension"]) / (_EARTH * now["mass"]))
        yield Voice("air", now["speed"] / (2 * brisk), pan=0.5 * math.sin(now["theta"]))
        yield Voice("creak", 0.06 * load * now["theta_dot"] * now["length"] / brisk, 1.3)
        yield Voice("motor", 0.25 * bool(now["drive_amplitude"]))

    def as_machine(self, start: Frame) -> Machine:
        return parts.as_machine(start.exact)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        before, now = frame.previous, frame.exact
        if now["speed"] > _QUIET_SPEED and _turns_ahead(now) != _turns_ahead(before):
            haste = math.tanh((now["speed"] - _QUIET_SPEED) / 8)
            yield Cue("whoosh", 0.08 + 0.4 * haste, 0.85 + 0.6 * haste)
        if now.held and not before.held:
            yield Cue("click", 0.3)
        if bool(now["drive_amplitude"]) != bool(before["drive_amplitude"]):
            yield Cue("latch", 0.4)


def bob_radius(stage: Stage) -> float:
    """In pixels. It goes with the cube root of the mass, as far as the rod has room."""
    metres = min(0.12 * math.cbrt(stage.now["mass"]), 0.3 * stage.now["length"])
    return max(metres * stage.camera.scale, 6)


def _size(stage: Stage) -> float:
    return min(max(stage.camera.scale / 175, 0.45), 1.3)


def _stroke(now: Values) -> float:
    """How far the drive shakes the anchor either way, in metres, once it has settled."""
    frequency = now["drive_frequency"]
    resistance = frequency * math.hypot(frequency, now["anchor_damping"])
    return now["drive_amplitude"] / resistance if resistance else 0


def _carriage(now: Values) -> draw.Point:
    """Where the anchor would be without its settled shaking."""
    frequency = now["drive_frequency"]
    phase = frequency * now["t"] + math.atan2(now["anchor_damping"], frequency)
    return now["anchor_x"], now["anchor_y"] + min(_stroke(now), _LONGEST_STROKE) * math.sin(phase)


def _beyond(place: float, slack: float) -> float:
    return math.copysign(max(abs(place) - slack, 0), place)


def _turns_ahead(now: Values) -> int:
    """It changes just before the bob goes through the bottom."""
    return math.floor((now["theta"] + _WHOOSH_LEAD * now["theta_dot"]) / math.tau)
