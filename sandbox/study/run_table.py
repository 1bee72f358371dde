"""The columns of a run, as they are exported: the time, the scene's quantities and the energy ledger."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from sandbox.core.playable import Playable
from sandbox.core.state import ENERGIES
from sandbox.core.values import Floats, Series
from sandbox.play.timeline import Timeline
from sandbox.study.table import writing_csv


def column_names(scene: Playable) -> list[str]:
    return ["t", *scene.schema.quantities, *(name for name in ENERGIES if name != "initial")]


def run_columns(scene: Playable, series: Series) -> dict[str, Floats]:
    """Copies, so that the rest of the series can be freed."""
    return {name: series[name].copy() for name in column_names(scene)}


def timeline_columns(scene: Playable, timeline: Timeline) -> Iterator[dict[str, Floats]]:
    """A second at a time."""
    return (run_columns(scene, scene.engine.observe(states)) for states in timeline.seconds())


def joined(parts: Iterable[Mapping[str, Floats]]) -> dict[str, Floats]:
    kept = list(parts)
    return {name: np.concatenate([part[name] for part in kept]) for name in kept[0]}


def save_timeline_csv(scene: Playable, timeline: Timeline, path: Path) -> None:
    with writing_csv(path, column_names(scene)) as add_rows:
        for columns in timeline_columns(scene, timeline):
            add_rows(columns)
