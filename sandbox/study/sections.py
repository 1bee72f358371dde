"""Poincaré sections, and the bifurcation diagrams that they make when a parameter is varied."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.parameters import Given, Setup
from sandbox.core.playable import Playable
from sandbox.core.values import Floats
from sandbox.errors import InputError, SimulationError, find_name
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.study.batch import read_designs
from sandbox.study.plan import Plan
from sandbox.study.playing import read_since, read_until
from sandbox.study.sampling import MOST_SAMPLES, Sampler, starting_states
from sandbox.study.ticking import why_it_fails
from sandbox.study.triggers import Cut, describe_cut, read_trigger
from sandbox.study.worker_pool import Cancelled, never

USUAL_SECONDS = 200


@dataclass(frozen=True)
class Section:
    """Arrays with an entry for each point, design by design and then in order of time."""

    arrays: dict[str, Floats] = field(repr=False)  # t, each quantity, and each name that is varied
    on: str  # when the points were taken, in words
    warnings: list[str]
    trigger: Cut = field(repr=False)

    def __getitem__(self, name: str) -> Floats:
        return self.arrays[find_name("value", name, self.arrays)]


def section(
    scene: Target,
    varied: Mapping[str, ArrayLike] | None = None,
    *,
    on: float | str | None = None,
    since: float | str = 0,
    until: float | str = USUAL_SECONDS,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
    tolerance: float | str | None = None,
) -> Section:
    """The state each time that `on` comes round, for one run or for a design for each of `varied`."""
    request = SceneRequest(scene, preset, params or {}, start or {}, tolerance=tolerance)
    return section_of(*request.load(varied or ()), varied or {}, on, since, until)


def section_of(
    scene: Playable,
    setup: Setup,
    varied: Mapping[str, ArrayLike],
    on: float | str | None,
    since: float | str,
    until: float | str,
) -> Section:
    first, last = read_since("since", since), read_until(until) or 0
    if last <= first:
        raise InputError("until must be later than since")
    settings, designs = read_designs(scene.schema, varied) if varied else ([], np.empty((0, 1)))
    plan = Plan.of(setup, settings, until)
    designs = designs.reshape(len(settings), designs[:1].size or 1)
    states = starting_states(scene, plan, designs)
    sampler = Sampler(scene.engine, states)
    if sampler.failed.all():
        raise InputError(why_it_fails(scene, plan, designs[:, 0].tolist()))
    trigger = read_trigger(scene.engine, states[:, ~sampler.failed], on)
    names = ["t", *scene.schema.quantities]
    table = np.hstack([np.empty((1 + len(names), 0)), *points(sampler, trigger, first, last, names)])
    members, *columns = table[:, np.argsort(table[0], kind="stable")]
    arrays = dict(zip(names, columns, strict=True))
    for name, values in zip(plan.names, designs, strict=True):
        arrays[f"varied_{name}" if name in names else name] = values[members.astype(int)]
    when = describe_cut(scene.schema, trigger)
    warnings = [] if table.size else [f"There is no point: nothing is seen {when}."]
    if sampler.failed.any():
        cause = why_it_fails(scene, plan, designs[:, sampler.failed.argmax()].tolist())
        if not varied:
            raise SimulationError(cause)
        warnings.append(f"{sampler.failed.sum():,} designs failed, and lack some points. The first: {cause}")
    return Section(arrays, when, warnings, trigger)


def points(
    sampler: Sampler, trigger: Cut, first: int, last: int, names: list[str], cancelled: Cancelled = never
) -> Iterator[Floats]:
    """Tables of the points after the tick `first`: a row for the member, and one for each name."""
    count = 0
    for members, seen in sampler.samples(trigger, last, cancelled):
        if (is_kept := seen["@tick"] >= first).any():
            yield (table := np.array([members, *(seen[name] for name in names)])[:, is_kept])
            if (count := count + table.size) > MOST_SAMPLES:
                raise InputError(
                    f"that is more than {MOST_SAMPLES:,} numbers: take fewer designs or less time"
                )
