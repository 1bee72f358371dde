"""The best design within bounds and limits, confirmed by running it as the window would."""

import bisect
import functools
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from sandbox.core.parameters import Given, Setup
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.errors import InputError, NoDesignError
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.study.batch import Progress, Runner
from sandbox.study.goal import PENALTY, Goal
from sandbox.study.outcomes import Batch, Layout, figures
from sandbox.study.plan import Plan, find_varied, read_bounds, refuse_idle, refuse_unasked
from sandbox.study.rounding import rounded_designs
from sandbox.study.search import GENERATIONS, search
from sandbox.study.ticking import tick_designs, why_it_fails
from sandbox.study.worker_pool import Cancelled, never
from sandbox.units import display_unit
from sandbox.units.writing import MOST_DIGITS

MOST_GENERATIONS = 10_000
MOST_VARIED = 32
_PRICE_OF_ROUNDING = 1e-3  # the share of the best value that may be given up for fewer digits


@dataclass(frozen=True)
class Optimum:
    """The best design that a search found, and its results."""

    design: dict[str, float]  # the varied values, in SI
    figure: Quantity  # the result that was asked for,
    value: float  # and its value
    results: dict[str, float | None]
    setup: Setup  # the design, with all that was not varied
    tried: int  # designs


def optimize(
    scene: Target,
    bounds: Mapping[str, tuple[Given, Given]],
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    target: Mapping[str, Given] | None = None,
    limits: Mapping[str, Given] | None = None,
    at_least: Mapping[str, Given] | None = None,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
    solver: str | None = None,
    step: float | str | None = None,
    tolerance: float | str | None = None,
    until: float | str | None = None,
    seed: int = 0,
    generations: int = GENERATIONS,
    progress: Progress | None = None,
    cancelled: Cancelled = never,
) -> Optimum:
    """The best design that has no warning and keeps each result within `limits` and `at_least`.

    It raises NoDesignError if it finds none, or none that meets the target.
    """
    request = SceneRequest(scene, preset, params or {}, start or {}, solver, step, tolerance)
    scene, setup = request.load(bounds)
    goal = Goal(
        scene.schema, maximize=maximize, minimize=minimize, target=target, limits=limits, at_least=at_least
    )
    optimizer = Optimizer(scene, setup, bounds, goal, until, seed=seed, generations=generations)
    return optimizer.run(progress, cancelled)


class Optimizer:
    """One search. Making it is quick, and refuses bad input. `run` does the work, once, in any thread."""

    def __init__(
        self,
        scene: Playable,
        setup: Setup,
        bounds: Mapping[str, tuple[Given, Given]],
        goal: Goal,
        until: float | str | None = None,
        *,
        seed: int = 0,
        generations: int = GENERATIONS,
        imperial: bool = False,
    ) -> None:
        """With `imperial`, it answers in round inches and pounds, and says in feet how near it came."""
        self._imperial = imperial
        self.varied_settings = find_varied(scene.schema, bounds)
        refuse_idle(scene, setup, self.varied_settings)
        refuse_unasked(scene, setup, [goal.figure.name, *goal.limited])
        if len(bounds) > MOST_VARIED:
            raise InputError(f"at most {MOST_VARIED} values can be varied at once, not {len(bounds)}")
        if not 1 <= generations <= MOST_GENERATIONS:
            raise InputError(f"generations must be from 1 to {MOST_GENERATIONS:,}, not {generations}")
        if seed < 0:
            raise InputError(f"the seed must be 0 or more, not {seed}")
        self._bounds = [
            read_bounds(setting, *each)
            for setting, each in zip(self.varied_settings, bounds.values(), strict=True)
        ]
        self._scene, self._goal, self._seed, self._generations = scene, goal, seed, generations
        self._plan = Plan.of(setup, self.varied_settings, until)
        self._layout = Layout(scene.schema, self._plan)
        self._tried: list[Floats] = []  # for each generation: a row of costs, and a row for each varied name
        self._troubles: Counter[str] = Counter()
        self._least_cost = np.inf

    def run(self, progress: Progress | None = None, cancelled: Cancelled = never) -> Optimum:
        """Once `cancelled()` is true it stops searching, and answers with the best so far."""
        with Runner(self._scene, self._plan) as runner:

            def cost(designs: Floats) -> Floats:
                return self._judge(designs, self._outcomes(runner, designs, cancelled))

            def is_over(share: float) -> bool:
                if progress:
                    progress(share, 1)
                return cancelled() or self._goal.cannot_be_bettered(self._least_cost)

            search(
                cost,
                self._bounds,
                seed=self._seed,
                generations=self._generations,
                first=self._present_design(),
                is_over=is_over,
            )
        return self._confirmed(cancelled())

    def _present_design(self) -> list[float] | None:
        try:
            values = self._scene.engine.read(self._scene.engine.start(self._plan.setup))
        except InputError:  # the varied values may mend it
            return None
        return [values[name] for name in self._plan.names]

    def _judge(self, designs: Floats, batch: Batch) -> Floats:
        costs = self._goal.costs(batch)
        self._tried.append(np.vstack([costs, designs]))
        self._troubles.update(batch.troubles())
        self._least_cost = min(self._least_cost, costs.min())
        return costs

    def _confirmed(self, was_stopped: bool) -> Optimum:
        """The best design tends to touch a limit or a warning, where ticks and long steps can disagree."""
        tried = np.hstack(self._tried)
        tried = tried[:, np.argsort(tried[0], kind="stable")]
        ticked = functools.cache(lambda rank: self._ticked(tried[1:, rank]))
        candidates = sum(map(self._goal.is_met, tried[0].tolist()))
        rank = _first(candidates, lambda rank: self._goal.is_met(self._goal.costs(ticked(rank)).item()))
        if rank is None and was_stopped:
            raise NoDesignError("the search was stopped before it found a design")
        if rank is None:
            raise NoDesignError(self._why_none(tried[0, 0], tried[1:, 0]))
        design, batch = tried[1:, rank].tolist(), ticked(rank)
        if self._imperial:
            design, batch = self._rounded(design, batch)
        return Optimum(
            design=dict(zip(self._plan.names, design, strict=True)),
            figure=self._goal.figure,
            value=batch[self._goal.figure.name].item(),
            results={
                name: None if np.isnan(each[0]) else each.item() for name, each in batch.results.items()
            },
            setup=self._plan.setup_for(self._scene.schema, design),
            tried=tried.shape[1],
        )

    def _rounded(self, design: list[float], batch: Batch) -> tuple[list[float], Batch]:
        """The design with the fewest digits that is as sound and all but as good, and its outcome."""
        goal, best = self._goal, self._goal.costs(batch).item()
        worst = best + _PRICE_OF_ROUNDING * (abs(best) if goal.target is None else 1)
        with Runner(self._scene, self._plan) as runner:
            for digits in range(3, MOST_DIGITS + 1):
                designs = rounded_designs(self.varied_settings, self._bounds, design, digits)
                likeliest = designs[:, goal.costs(self._outcomes(runner, designs, never)).argmin()]
                cost = goal.costs(ticked := self._ticked(likeliest)).item()
                if goal.is_met(cost) and cost <= worst:
                    return likeliest.tolist(), ticked
        return design, batch

    def _outcomes(self, runner: Runner, designs: Floats, cancelled: Cancelled) -> Batch:
        table = self._layout.blank(designs.shape[1])
        for where, outcomes in runner.stream(designs, cancelled):
            table[:, where] = outcomes
        return self._layout.batch({}, table)

    def _ticked(self, design: Floats) -> Batch:
        return self._layout.batch({}, tick_designs(self._scene, self._plan, design[:, np.newaxis]))

    def _why_none(self, cost: float, nearest: Floats) -> str:
        goal, known = self._goal, figures(self._scene.schema)

        def amount(name: str, value: float) -> str:
            unit = display_unit(known[name].unit, self._imperial)
            return f"{name} = {value / unit.factor:.6g} {unit.symbol}".rstrip()

        if cost == np.inf:
            commonest = ", ".join(name for name, _ in self._troubles.most_common(3))
            missing = f"has no {' or no '.join(dict.fromkeys([goal.figure.name, *goal.limited]))}"
            trouble = f"has a warning or fails ({commonest})" if commonest else missing
            cause = why_it_fails(self._scene, self._plan, nearest.tolist())
            return f"every design that was tried {trouble}: {cause or 'change the bounds or the set-up'}"
        if goal.is_met(cost):
            return "no design held up when run tick by tick: if the motion is chaotic, try a shorter time"
        batch = self._ticked(nearest)
        if cost >= PENALTY:
            reached = ", ".join(amount(name, batch[name].item()) for name in goal.limited)
            return f"no design keeps within the limits (the nearest has {reached}): widen them or the bounds"
        assert goal.target is not None
        name = goal.figure.name
        wanted, reached = amount(name, goal.target), amount(name, batch[name].item())
        advice = "widen the bounds or the limits" if goal.limited else "widen the bounds"
        return f"the target {wanted} was not reached (the nearest sound design has {reached}): {advice}"


def _first(count: int, holds: Callable[[int], bool]) -> int | None:
    """An early rank that `holds`, in few tries: it strides ever further down, and then bisects back."""
    untried, rank = 0, 0
    while rank < count:
        if holds(rank):
            return bisect.bisect_left(range(count), True, untried, rank, key=holds)
        untried, rank = rank + 1, rank + 1 + rank // 2
    return None
