"""How a run ended, as JSON and as a summary for people."""

import functools
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TextIO

from sandbox.cli.console import in_unit, print_table
from sandbox.core.events import Event
from sandbox.core.playable import Playable
from sandbox.play.plain_data import plain
from sandbox.study.playing import Outcome

_HELD_IN_MEMORY = 1_000_000  # characters


class EventLog(ExitStack):
    """The events of a run, as JSON. Those of a long run wait in a temporary file, until the block ends."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[str] = Counter()
        self.first_times: dict[str, float] = {}
        self._text = self.enter_context(tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY, "w+"))  # noqa: SIM115

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            heading = {"t": event.t, "kind": event.kind}
            entry = heading | event.data | heading  # the heading comes first, and no data overrides it
            self._text.write((", " if self.counts else "") + json.dumps(plain(entry)))
            self.counts[event.kind] += 1
            self.first_times.setdefault(event.kind, event.t)

    def write_to(self, stream: TextIO) -> None:
        self._text.seek(0)
        shutil.copyfileobj(self._text, stream)


def print_outcome_json(outcome: Outcome, log: EventLog) -> None:
    """One object of strict JSON. Its events are those of the log."""
    before = {name: getattr(outcome, name) for name in ("scene", "t", "params", "state", "energy", "action")}
    warnings = [{"kind": kind, "message": message} for kind, message in outcome.warnings.items()]
    results = {name: _as_count(value) for name, value in outcome.results.items()}
    after = {"results": results, "warnings": warnings}
    print(json.dumps(plain(before)).removesuffix("}"), end=', "events": [')
    log.write_to(sys.stdout)
    print("],", json.dumps(plain(after)).removeprefix("{"))


def print_summary(scene: Playable, outcome: Outcome, log: EventLog, imperial: bool) -> None:
    shown = functools.partial(in_unit, imperial=imperial)
    print(f"{scene.title}, at t = {outcome.t:.6g} s")
    results = outcome.results.items()
    print_table("Results", [(name, shown(value, scene.schema.results[name].unit)) for name, value in results])
    state = outcome.state.items()
    units = {name: each.unit for name, each in scene.schema.quantities.items()}
    units |= {name: each.unit for name, each in scene.schema.starts.items()}
    print_table("State", [(name, shown(value, units[name])) for name, value in state])
    print_table("Energy", [(name, shown(value, "J")) for name, value in outcome.energy.items()])
    print_table("Action", [] if outcome.action is None else [("S", shown(outcome.action, "J·s"))])
    print_table("Events", [(kind, _how_often(log, kind)) for kind in log.counts])
    print_table("Warnings", list(outcome.warnings.items()))


def _as_count(value: float | None) -> float | None:
    """31 impacts, and not 31.0."""
    return int(value) if value is not None and value.is_integer() and abs(value) < 2**53 else value


def _how_often(log: EventLog, kind: str) -> str:
    when = f"at {log.first_times[kind]:.6g} s"
    return when if log.counts[kind] == 1 else f"{log.counts[kind]} times, first {when}"
