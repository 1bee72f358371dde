"""Working out what a design will do. It is done in another process, so that it takes no time from a frame."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from sandbox.background.process import Channel
from sandbox.core.parameters import TICK, Setup
from sandbox.core.values import Floats, Series, Values
from sandbox.errors import SandboxError
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import NamedPoint, Part
from sandbox.machines.resolve import Resolved, resolve
from sandbox.machines.settings import Result
from sandbox.play.catalogue import machine_scene
from sandbox.study.improve import FINAL, LONGEST
from sandbox.view.machine.readout import Readout
from sandbox.view.machine.snapshot import Snapshot

_SAMPLE = 4 * TICK  # s between the points of a path
_BATCH = 16  # samples that are observed together
_HORIZON = 4.0  # s. For its results, a machine is followed for its whole duration, within a limit
_MOST_GHOSTS, _MOST_SILHOUETTES = 7, 130
_GHOST_GAP = 0.3  # of the machine's size: how far something moves from one ghost to the next
_GHOST_WAIT = 1.0  # s after which much less will do
_RIM = np.exp(1j * np.linspace(0, math.tau, 13))


class Outlook(NamedTuple):
    """What a machine will do if nothing is touched, as far as that has been worked out."""

    ghosts: tuple[Snapshot, ...] = ()
    wireframe: Floats = np.empty((0, 2))  # the ghosts as thin lines, with NaN between one and the next
    paths: tuple[Floats, ...] = ()  # of what is traced
    breaks: tuple[Point, ...] = ()  # where things give way
    results: tuple[tuple[str, float | None, str], ...] = ()  # each with its label, value and unit
    problem: str = ""  # that ends it early, or makes it untrustworthy


def serve(parent: Channel) -> None:
    """For each machine it sends outlooks, for as long as each is answered with True, and then None."""
    with suppress(EOFError):
        while True:
            for outlook in outlooks(parent.receive()):
                parent.send(outlook)
                if not parent.receive():
                    break
            parent.send(None)


def traced(machine: Machine) -> list[str]:
    return [each.name for each in machine.items if isinstance(each, Part | NamedPoint) and each.trace]


def outlooks(machine: Machine) -> Iterator[Outlook]:
    """Ever longer ones, by the engine that will run the machine."""
    outlook, results = Outlook(), machine.all(Result)
    try:
        engine = machine_scene(machine).engine
        state = engine.start(Setup())
        start, schema, breaks = engine.read(state), engine.schema, list[Point]()
        strobe = _Strobe(resolve(machine), start)
        paths = {name: [np.array([start.point(name)])] for name in traced(machine)}
        horizon = min(machine.duration, LONGEST) if results else _HORIZON
        samples = math.ceil(horizon / _SAMPLE)
        for first in range(0, samples, _BATCH):
            states = []
            for sample in range(first + 1, min(first + _BATCH, samples) + 1):
                state, events = engine.advance(state, min(sample * _SAMPLE, horizon))
                states.append(state)
                places = (event.data["point"] for event in events if event.kind == "break")
                breaks += [(place[0], place[1]) for place in places if isinstance(place, list)]
            seen = engine.observe(np.column_stack(states))
            strobe.see(seen)
            for name, path in paths.items():
                path.append(seen.points(name))
            now = seen.at(len(states) - 1)
            found, figures = schema.results_in(now), []
            for each in results:
                so_far = "" if each.measure in FINAL else f" in {now['t']:.3g} s"
                quantity = schema.results[each.name]
                figures.append((quantity.label + so_far, found[each.name], quantity.unit))
            whole = tuple(np.concatenate(path) for path in paths.values())
            problem = outlook.problem or schema.warnings_in(now).get("drifting", "")
            outlook = Outlook(
                tuple(strobe.ghosts), strobe.wireframe, whole, tuple(breaks), tuple(figures), problem
            )
            yield outlook
            is_settled = all(each.measure in FINAL and found[each.name] is not None for each in results)
            if is_settled and any(each.measure == "range" for each in results):
                return  # every shot has landed
    except SandboxError as error:
        yield outlook._replace(problem=str(error))


class _Strobe:
    """It keeps the moments that are far enough apart to be told from each other."""

    def __init__(self, resolved: Resolved, start: Values) -> None:
        self.ghosts: list[Snapshot] = []
        self.wireframe: Floats = np.empty((0, 2))
        self._solids, self._readout = resolved.solids, Readout(resolved.mechanism, start.rows)
        self._poses, self._time = self._readout.snapshot(start).poses, 0.0
        lines = self._lines(self._poses)
        self._gap = _GHOST_GAP * (np.nanmax(lines, axis=0) - np.nanmin(lines, axis=0)).max()
        self._reaches = np.array([max(math.hypot(*corner) for corner in it.outline) for it in self._solids])
        self._most = min(max(_MOST_SILHOUETTES // len(self._solids), 1), _MOST_GHOSTS)

    def see(self, seen: Series) -> None:
        for index, t in enumerate(seen["t"].tolist()):
            if len(self.ghosts) == self._most or t > _HORIZON:
                return
            snapshot = self._readout.snapshot(seen.at(index))
            x, y, angle = (snapshot.poses - self._poses).T
            moved = (np.hypot(x, y) + abs(angle) * self._reaches).max()
            if moved > self._gap / (10 if t - self._time > _GHOST_WAIT else 1):
                self.ghosts.append(snapshot)
                self.wireframe = np.vstack((self.wireframe, self._lines(snapshot.poses)))
                self._poses, self._time = snapshot.poses, t

    def _lines(self, poses: Floats) -> Floats:
        lines = []
        for solid, (x, y, angle) in zip(self._solids, poses.tolist(), strict=True):
            corners = np.array([complex(*corner) for corner in solid.outline])
            closed = corners + solid.radius * _RIM if len(corners) == 1 else np.append(corners, corners[:1])
            line = corners if len(corners) == 2 else closed
            lines += [complex(x, y) + np.exp(1j * angle) * line, np.array([complex(math.nan, math.nan)])]
        points = np.concatenate(lines)
        return np.column_stack((points.real, points.imag))
