"""Stored inputs, such as a challenge's solution. Unlike a replay, they are played through the real model."""

import json
from dataclasses import dataclass
from pathlib import Path

from sandbox.core.commands import COMMANDS
from sandbox.core.playable import Playable
from sandbox.files import bundled
from sandbox.play.plain_data import build, plain, read_json
from sandbox.play.session import Session


@dataclass(frozen=True)
class _Inputs:
    last_tick: int
    commands: list[tuple[int, str, object]]


def demonstration_path(scene: Playable, name: str) -> Path:
    return bundled("assets") / "demonstrations" / scene.name / f"{name}.json"


def has_demonstration(scene: Playable, name: str) -> bool:
    return demonstration_path(scene, name).is_file()


def demonstrated(scene: Playable, challenge: str) -> Session:
    """The challenge's solution, at its first tick with the rest ahead."""
    session = Session(scene, scene.challenges[challenge].setup(), challenge)
    perform(session, demonstration_path(scene, challenge))
    session.seek(0)
    return session


def perform(session: Session, path: Path) -> None:
    """Play a fresh session to the end of the inputs in a file."""
    inputs = read_json(path.read_bytes(), _Inputs)
    for tick, kind, fields in inputs.commands:
        while session.tick < tick:
            session.step()
        session.apply(build(fields, COMMANDS[kind]))
    while session.tick < inputs.last_tick:
        session.step()


def store_inputs(session: Session, path: Path) -> None:
    entries = session.timeline.commands.entries
    inputs = _Inputs(session.tick, [(tick, type(command).__name__, command) for tick, command in entries])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(plain(inputs), separators=(",", ":")) + "\n", encoding="utf-8")
