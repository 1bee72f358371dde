"""Replay files: a run's states, with its set-up, events, commands and camera. They are data, never code."""

import itertools
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from sandbox.core.commands import COMMANDS
from sandbox.core.events import Event
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.core.playable import Playable
from sandbox.core.state import requested_field
from sandbox.errors import InputError
from sandbox.files import reading, replacing
from sandbox.machines.playable import MachinePlayable
from sandbox.machines.writing import machine_text
from sandbox.play.file_header import carried_scene, scene_for, scene_label
from sandbox.play.plain_data import build, plain, read_json
from sandbox.play.replay_container import (
    MAX_BYTES,
    damaged,
    pack_stretch,
    read_sections,
    unpack_stretch,
    write_sections,
)
from sandbox.play.replay_states import MAX_TICK, StateReader, field_words
from sandbox.play.session import Session
from sandbox.play.setup_file import as_declared
from sandbox.play.timeline import KEPT_SECONDS, Timeline, View

MAX_FIELDS = 500_000

_FURTHEST_VIEW = 1e12  # of the camera's pan in m, and of its zoom either way


@dataclass(frozen=True)
class _Description:
    scene: str
    challenge: str | None
    setup: Setup
    first_tick: int
    last_tick: int
    slots: list[str]  # the state's fields, under the name that files give them
    words: dict[str, list[str]]
    events: list[tuple[int, Event]]
    commands: list[tuple[int, str, object]]
    views: list[tuple[int, tuple[float, float, float]]]
    machine: str | None = None  # the text of its file

    @property
    def stretches(self) -> list[int]:
        """How many states each section holds: a second of them, and fewer in the last."""
        starts = range(self.first_tick, self.last_tick + 1, TICKS_PER_SECOND)
        return [min(TICKS_PER_SECOND, self.last_tick + 1 - start) for start in starts]


def save_replay(session: Session, path: Path) -> None:
    """Write the whole timeline. From another thread, pass `session.copy()`, taken between ticks."""
    with replacing(path) as draft, draft.open("wb") as file:
        write_replay(session, file)


def write_replay(session: Session, file: BinaryIO) -> None:
    description = _describe(session)
    text = json.dumps(plain(description), separators=(",", ":"))
    sections = itertools.chain([text.encode()], map(pack_stretch, session.timeline.stretches()))
    write_sections(file, 1 + len(description.stretches), sections)


def load_replay(path: Path, scene: Playable | None = None) -> Session:
    """A session at the replay's first tick. A replay of a user's own Python needs that scene given."""
    try:
        with reading(path) as file:
            sections = read_sections(file)
            description = _read_description(next(sections))
            session = _fresh_session(_scene_of(description, scene, path), description)
            timeline = _read_timeline(session, description, sections)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    session.timeline, session.tick, session.state = timeline, timeline.first, timeline.state(timeline.first)
    session.view = timeline.views.latest(timeline.first) or View()
    return session


def scene_of_replay(path: Path) -> str:
    """The label of its scene, which is not loaded."""
    with reading(path) as file:
        return _read_description(next(read_sections(file))).scene


def _describe(session: Session) -> _Description:
    timeline, scene = session.timeline, session.scene
    commands = timeline.commands.between(0, timeline.last - 1)  # no state has been stepped from later ones
    return _Description(
        scene=scene_label(session.scene),
        challenge=session.challenge,
        setup=as_declared(session.scene, session.setup),
        first_tick=timeline.first,
        last_tick=timeline.last,
        slots=list(session.engine.schema.fields),
        words=field_words(session.scene),
        events=timeline.events.entries,
        commands=[(tick, type(command).__name__, command) for tick, command in commands],
        views=list(timeline.views.entries),
        machine=machine_text(scene.machine) if isinstance(scene, MachinePlayable) else None,
    )


def _read_description(section: bytes) -> _Description:
    try:
        description = read_json(section, _Description)
    except InputError:
        raise
    except ValueError:
        raise damaged("its description cannot be read") from None
    first, last = description.first_tick, description.last_tick
    if not 0 <= first <= last <= MAX_TICK:
        raise damaged("its ticks are out of range")
    if last - first >= (KEPT_SECONDS + 1) * TICKS_PER_SECOND or len(description.slots) > MAX_FIELDS:
        raise InputError(
            f"the replay is too large: the limits are {KEPT_SECONDS} s and {MAX_FIELDS} values a tick"
        )
    for log in (description.events, description.commands, description.views):
        _check_order([0, *(entry[0] for entry in log), last])
    for _, (pan_x, pan_y, zoom) in description.views:
        if zoom <= 0 or max(math.hypot(pan_x, pan_y), zoom, 1 / zoom) > _FURTHEST_VIEW:
            raise damaged("its camera is out of range")
    return description


def _check_order(ticks: Sequence[int]) -> None:
    if any(earlier > later for earlier, later in itertools.pairwise(ticks)):
        raise damaged("its entries are out of order")


def _scene_of(description: _Description, given: Playable | None, path: Path) -> Playable:
    """A machine gets back the settings that it had, since they are part of its state."""
    if description.machine is None:
        return scene_for(description.scene, given, path)
    prefix = requested_field("")
    settings = (name.removeprefix(prefix) for name in description.slots if name.startswith(prefix))
    return carried_scene(description.scene, description.machine, given).exposing(dict.fromkeys(settings))


def _fresh_session(scene: Playable, description: _Description) -> Session:
    """Values that the scene has since lost are left out: the states are what is played.

    Those that its challenge has since gained are added.
    """
    setup, challenge = description.setup, scene.challenges.get(description.challenge or "")
    gained = challenge.params.items() if challenge else ()
    params = {name: value for name, value in gained if requested_field(name) not in description.slots}
    params |= {name: value for name, value in setup.params.items() if name in scene.schema.parameters}
    start = {name: value for name, value in setup.start.items() if name in scene.schema.starts}
    return Session(scene, Setup(params, start, setup.solver), description.challenge)


def _read_timeline(fresh: Session, description: _Description, sections: Iterator[bytes]) -> Timeline:
    reader = StateReader(fresh, description.slots, description.words)
    stretches, size = [], 0
    for ticks in description.stretches:
        stretches.append(reader.read(unpack_stretch(next(sections, b""), len(description.slots), ticks)))
        if (size := size + stretches[-1].size) > 2 * MAX_BYTES:  # a small file can claim a vast machine
            raise damaged("its states do not match its scene")
    timeline = Timeline.of(fresh.engine, stretches, description.first_tick)
    timeline.events.entries = description.events
    timeline.views.entries = [(tick, View(*view)) for tick, view in description.views]
    try:
        for tick, kind, fields in description.commands:
            timeline.commands.add(tick, build(fields, COMMANDS.get(kind)))
    except (ValueError, OverflowError):
        raise damaged("a command cannot be read") from None
    return timeline
