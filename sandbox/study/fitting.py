"""Fitting a scene to measured data, by least squares.

The sum of squares of a swinging thing has a false minimum for each swing that can be lost or gained. So the
first few points are fitted first, and their number is doubled until it is all of them. The error bars come
from the covariance s² (JᵀJ)⁻¹, where s² is the variance of the misses and J their Jacobian.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.parameters import Given, Parameter, Setup
from sandbox.core.playable import Playable
from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.study.data_file import DataColumn, read_data
from sandbox.study.measured import Measured, matched
from sandbox.study.plan import Plan, find_varied, refuse_idle
from sandbox.study.playing import MAX_KEPT_SECONDS
from sandbox.study.sampling import sampled, starting_states
from sandbox.study.ticking import warnings_of, why_it_fails
from sandbox.study.worker_pool import Cancelled, never

_STEP = 1e-6  # of a finite difference, as a share of a value's size: the square root of the solver's error
_FIRST_POINTS = 12
_PULL = 0.02  # towards the first guess, in the early stages, when the points cannot yet tell every value
_MOST_STARTS = 6  # that are fitted unasked
_LATE = 0.5  # s: data that begin later than this are taken to begin the run
_BLIND = 1e-4  # the share of a value's effect that no other value can mimic, below which it is undetermined
_POOR = 0.5  # of a quantity's swing: a larger miss is no fit
_TRIAL_RUNS, _MOST_RUNS = 8, 60  # in a stage. One that is still poor after its trial is given up.
_PATTERN = 0.35  # the correlation between neighbouring misses, above which they are not noise


@dataclass(frozen=True)
class Fit:
    """The values that fit best, in SI. The starting values that were fitted unasked come last."""

    values: dict[str, float]
    errors: dict[str, float]  # one standard error; infinite if the data do not determine the value
    rms: dict[str, float]  # of the misses, for each measured quantity
    t: Floats = field(repr=False)  # on the run's clock
    measured: dict[str, Floats] = field(repr=False)
    fitted: dict[str, Floats] = field(repr=False)
    notes: list[str]  # what has been assumed
    warnings: list[str]
    setup: Setup = field(repr=False)


def fit(
    scene: Target,
    data: str | Path | Mapping[str, ArrayLike],
    vary: Sequence[str],
    *,
    match: Mapping[str, str] | None = None,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
) -> Fit:
    """The values of `vary` with which the scene best follows a CSV file, or some arrays by name."""
    names = [vary] if isinstance(vary, str) else list(vary)
    scene, setup = SceneRequest(scene, preset, params or {}, start or {}).load(names)
    columns = read_data(Path(data)) if isinstance(data, str | Path) else _as_columns(scene, data)
    return fit_of(scene, setup, matched(scene.schema, columns, match or {}), names)


def fit_of(
    scene: Playable, setup: Setup, data: Measured, vary: Sequence[str], cancelled: Cancelled = never
) -> Fit:
    asked = find_varied(scene.schema, vary)
    refuse_idle(scene, setup, asked)
    if choices := [each.name for each in asked if each.is_discrete]:
        raise InputError(
            f"{choices[0]} is a choice, which cannot be fitted: set it to each of its values in turn"
        )
    unasked = [each for each in _starts_that_show(scene, setup, data) if each not in asked]
    notes = [*data.notes, *(["The start is fitted too, as it was not given."] if unasked else [])]
    if unasked and not 0 <= data.t[0] <= _LATE:
        notes.append(f"The run begins with the first row, at {data.t[0]:g} s on the data's clock.")
        data = replace(data, t=data.t - data.t[0])
    if not 0 <= data.t[0] <= data.t[-1] <= MAX_KEPT_SECONDS:
        raise InputError(
            f"the times must be from 0 to {MAX_KEPT_SECONDS} s, counted from the start of the run"
        )
    problem = _Problem(scene, setup, data, [*asked, *unasked], cancelled)
    return problem.report(problem.solve(), len(asked), notes)


class _Problem:
    """The unknowns are the values, each divided by its own size."""

    def __init__(
        self, scene: Playable, setup: Setup, data: Measured, settings: list[Parameter], cancelled: Cancelled
    ) -> None:
        self._scene, self._data, self._settings, self._cancelled = scene, data, settings, cancelled
        self._plan = Plan.of(setup, settings, max(data.t[-1], 1e-3))
        self._measured = np.array(list(data.values.values()))
        if (count := np.isfinite(self._measured).sum()) <= len(settings) + 1:
            raise InputError(f"{count} measurements are too few to fit {len(settings)} values")
        first = scene.starting_values(setup)
        guess = np.array([first[each.name] for each in settings])
        widths = [each.slider[1] - each.slider[0] if each.slider else 10 for each in settings]
        self._sizes = np.where(guess, np.abs(guess), np.array(widths) / 10)
        self._guess = guess / self._sizes
        self._bounds = np.array([each.valid for each in settings]).T / self._sizes
        self._swings = _swings(scene, data)
        self._spreads = self._swings[:, np.newaxis]
        self._has_settled = False  # whether the last stage ended at a minimum
        self._latest: tuple[tuple[bytes, int], Floats] | None = None

    def solve(self) -> Floats:
        unknowns: Floats = self._guess
        count, total = _FIRST_POINTS, len(self._data.t)
        if not np.isfinite(self._model(unknowns, total)[:, 0]).all():
            cause = why_it_fails(self._scene, self._plan, (unknowns * self._sizes).tolist())
            raise InputError(f"the first guess cannot be run: {cause or 'it lacks a measured value'}")
        while count < total:
            unknowns, count = self._improved(unknowns, count, _PULL, 1e-3), 2 * count
        for _ in range(min(len(self._measured), 2)):  # several quantities are weighed by their own scatter
            unknowns = self._improved(unknowns, total, 0, 1e-10)
            self._spreads = np.maximum(self._rms(unknowns, total)[:, np.newaxis], 1e-12 * self._spreads)
        return unknowns

    def report(self, unknowns: Floats, asked: int, notes: list[str]) -> Fit:
        total, names = len(self._data.t), [each.name for each in self._settings]
        misses, jacobian = self._misses(unknowns, total), self._jacobian(unknowns, total)
        scatter = math.sqrt(misses @ misses / (len(misses) - len(names)))
        errors = [scatter * _sensitivity(jacobian, place) for place in range(len(names))] * self._sizes
        rms = self._rms(unknowns, total)
        is_rough = (rms > 1e-6 * self._swings).any()  # or else it is the solver's error
        pattern = misses[1:] @ misses[:-1] / (misses @ misses) if is_rough else 0
        has_pattern = bool(pattern > max(_PATTERN, 3 / math.sqrt(total)))
        if has_pattern:
            errors *= math.sqrt((1 + pattern) / (1 - pattern))
        values, quantities = (unknowns * self._sizes).tolist(), list(self._data.values)
        return Fit(
            values=dict(zip(names, values, strict=True)),
            errors=dict(zip(names, errors.tolist(), strict=True)),
            rms=dict(zip(quantities, rms.tolist(), strict=True)),
            t=self._data.t,
            measured=self._data.values,
            fitted=dict(zip(quantities, self._model(unknowns, total)[:, 0], strict=True)),
            notes=notes,
            warnings=list(self._warnings(unknowns, errors[:asked], has_pattern)),
            setup=self._plan.setup_for(self._scene.schema, values),
        )

    def _warnings(self, unknowns: Floats, errors: Floats, has_pattern: bool) -> Iterator[str]:
        """The gravest first. `errors` are those of the values that were asked for."""
        if self._is_poor(unknowns, len(self._data.t)):
            yield "The fit is poor: check the columns, units and origin, or set a nearer first guess."
        elif not self._has_settled:
            yield "The search had not settled when it stopped: set these values, and fit again."
        yield from warnings_of(self._scene, self._plan, (unknowns * self._sizes).tolist())
        if has_pattern:
            yield (
                "The misses follow a pattern, so the scene lacks something, or the data are smoothed. "
                "The error bars are widened for that, and may still be too narrow."
            )
        for place, error in enumerate(errors):
            name = self._settings[place].name
            if math.isinf(error):
                yield f"The data do not determine {name}: it has no effect, or others can undo it."
            elif np.abs(self._bounds[:, place] - unknowns[place]).min() < 10 * _STEP:
                yield f"{name} is at the end of its range, so its error bar holds on one side only."
        if np.isinf(errors).any() and np.isfinite(errors).any():
            yield "The other values may rest on that one, whatever their error bars: set it, and fit again."

    def _is_poor(self, unknowns: Floats, count: int) -> bool:
        return bool((self._rms(unknowns, count) > _POOR * self._swings).any())

    def _improved(self, unknowns: Floats, count: int, pull: float, tolerance: float) -> Floats:
        from scipy.optimize import least_squares  # SciPy is slow to import

        def misses(x: Floats) -> Floats:
            return np.append(self._misses(x, count), pull * (x - self._guess))

        def jacobian(x: Floats) -> Floats:
            return np.vstack((self._jacobian(x, count), pull * np.eye(len(x))))

        if not np.isfinite(misses(unknowns)).all():  # it suits the early points, and fails later
            unknowns = self._guess
        low, high = self._bounds
        for runs in (_TRIAL_RUNS, _MOST_RUNS - _TRIAL_RUNS):
            found = least_squares(
                misses, unknowns, jacobian, (low, high), ftol=tolerance, xtol=tolerance, max_nfev=runs
            )
            unknowns, self._has_settled = np.asarray(found.x), found.success
            if self._has_settled or self._is_poor(unknowns, count):
                break
        return unknowns

    def _model(self, unknowns: Floats, count: int) -> Floats:
        """At the first `count` times: by quantity, by design and by time. The first design is as it is given,
        and each of the others has one value moved, for the Jacobian."""
        if self._cancelled():
            raise InputError("the fit was cancelled")
        if not self._latest or self._latest[0] != (unknowns.tobytes(), count):
            designs = unknowns + np.vstack((np.zeros(len(unknowns)), np.diag(self._steps(unknowns))))
            states = starting_states(self._scene, self._plan, (designs * self._sizes).T)
            table = sampled(self._scene.engine, states, self._data.t[:count], list(self._data.values))
            self._latest = (unknowns.tobytes(), count), table
        return self._latest[1]

    def _steps(self, unknowns: Floats) -> Floats:
        return np.where(unknowns + _STEP > self._bounds[1], -_STEP, _STEP)

    def _misses(self, unknowns: Floats, count: int) -> Floats:
        measured = self._measured[:, :count]
        weighed = (self._model(unknowns, count)[:, 0] - measured) / self._spreads
        misses: Floats = weighed[np.isfinite(measured)]
        return misses

    def _jacobian(self, unknowns: Floats, count: int) -> Floats:
        table = self._model(unknowns, count).transpose(1, 0, 2) / self._spreads
        changes = (table[1:] - table[0])[:, np.isfinite(self._measured[:, :count])]
        slopes: Floats = changes.T / self._steps(unknowns)
        return np.nan_to_num(slopes)

    def _rms(self, unknowns: Floats, count: int) -> Floats:
        """Of each quantity's misses. One that has not been measured yet has none."""
        measured = self._measured[:, :count]
        squares = np.nansum((self._model(unknowns, count)[:, 0] - measured) ** 2, axis=1)
        rms: Floats = np.sqrt(squares / np.maximum(np.isfinite(measured).sum(axis=1), 1))
        return rms


def _swings(scene: Playable, data: Measured) -> Floats:
    """How much each quantity varies. Like ones share the most, as the y of a small swing is mostly noise."""
    quantities = scene.schema.quantities
    units = np.array([quantities[name].unit if name in quantities else "m" for name in data.values])
    own = np.array([np.nanstd(each) for each in data.values.values()])
    return np.array([own[units == unit].max() or 1.0 for unit in units])


def _sensitivity(jacobian: Floats, place: int) -> float:
    """The root of a diagonal entry of (JᵀJ)⁻¹: 1 over the part of a column that no others can make up."""
    sizes = np.linalg.norm(jacobian, axis=0)
    if sizes[place] <= _BLIND**2 * sizes.max():
        return math.inf
    scaled = jacobian / np.where(sizes > _BLIND**2 * sizes.max(), sizes, np.inf)
    own, others = scaled[:, place], np.delete(scaled, place, axis=1)
    alone = float(np.linalg.norm(own - others @ np.linalg.lstsq(others, own, _BLIND)[0]))
    return 1 / (alone * float(sizes[place])) if alone > _BLIND else math.inf


def _starts_that_show(scene: Playable, setup: Setup, data: Measured) -> list[Parameter]:
    """Nobody lets a pendulum go exactly as the film begins. So the start is fitted too, unless it is given.

    These are the coordinates that change what is measured, with their rates.
    """
    schema, engine = scene.schema, scene.engine
    if schema.phases:
        return []
    first, showing = engine.read(engine.start(setup)), set()
    for name, each in schema.starts.items():
        with suppress(InputError):
            moved = engine.read(engine.start(replace(setup, start={**setup.start, name: first[name] + 0.01})))
            if not each.is_discrete and any(moved[value] != first[value] for value in data.values):
                showing.add(name.removesuffix("_dot"))
    showing -= {*schema.driven, *(name.removesuffix("_dot") for name in setup.start)}
    starts = [each for name, each in schema.starts.items() if name.removesuffix("_dot") in showing]
    return starts if len(starts) <= _MOST_STARTS else []


def _as_columns(scene: Playable, arrays: Mapping[str, ArrayLike]) -> list[DataColumn]:
    """Arrays from Python are in SI."""
    units = {name: each.unit for name, each in scene.schema.quantities.items()}
    try:
        table = np.array([np.asarray(each, float) for each in arrays.values()])
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != 2 or len(table) < 2:
        raise InputError(
            'give the data as arrays of numbers of one length, as in {"t": times, "theta": angles}'
        )
    return [DataColumn(name, units.get(name, ""), row) for name, row in zip(arrays, table, strict=True)]
