"""A grid of designs, filled in from coarse to fine."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.parameters import Given, Setup
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.study.batch import Progress, Runner, check_size
from sandbox.study.outcomes import Batch, Layout, figures
from sandbox.study.plan import Plan, find_varied, read_bounds, refuse_idle
from sandbox.study.table import side_by_side
from sandbox.study.ticking import why_it_fails
from sandbox.study.worker_pool import Cancelled, never

_STRIDES = (1, 2, 4, 8, 16)  # of the grids that are filled in, the last of them first


class Sweep:
    """A grid of designs. Making it is quick. One thread may `fill` it while another reads `batch`."""

    def __init__(
        self,
        scene: Playable,
        setup: Setup,
        ranges: Mapping[str, tuple[Given, Given, int]],
        until: float | str | None = None,
    ) -> None:
        """`ranges` has the lowest value, the highest and the number of values for each varied name."""
        self.scene = scene
        self.varied_settings = find_varied(scene.schema, ranges)
        refuse_idle(scene, setup, self.varied_settings)
        self.shape = tuple(count for _, _, count in ranges.values())
        for setting, count in zip(self.varied_settings, self.shape, strict=True):
            if count < 2:
                raise InputError(f"a sweep of {setting.name} needs at least 2 values, not {count}")
        self.size = math.prod(self.shape)
        check_size(self.size)
        self.axes = {
            setting.name: np.linspace(*read_bounds(setting, low, high), count)
            for setting, (low, high, count) in zip(self.varied_settings, ranges.values(), strict=True)
        }
        self._plan = Plan.of(setup, self.varied_settings, until)
        self._layout = Layout(scene.schema, self._plan)
        self._table = self._layout.blank(self.size)
        self._is_done = np.zeros(self.size, bool)
        self.done = 0  # it changes whenever `batch` would

    def fill(
        self, progress: Progress | None = None, cancelled: Cancelled = never, spare_cores: int = 0
    ) -> None:
        """Run the designs that are still missing, until all are done or `cancelled()` is true."""
        strides = np.zeros(self.shape, np.int8)
        for stride in _STRIDES:
            strides[(slice(None, None, stride),) * len(self.shape)] = stride
        order = np.argsort(-strides.ravel(), kind="stable")
        order = order[~self._is_done[order]]
        places = zip(self.axes.values(), np.unravel_index(order, self.shape), strict=True)
        designs = np.array([axis[place] for axis, place in places])
        with Runner(self.scene, self._plan, spare_cores) as runner:
            for where, outcomes in runner.stream(designs, cancelled):
                self._table[:, order[where]] = outcomes
                self._is_done[order[where]] = True  # only now may a reader look
                self.done += outcomes.shape[1]
                if progress:
                    progress(self.done, self.size)

    def batch(self) -> Batch:
        """Arrays with an axis for each varied name. A design not yet run shows a coarser neighbour."""
        table = self._table if self.done == self.size else self._preview()
        grids = np.meshgrid(*self.axes.values(), indexing="ij", copy=False)
        return self._layout.batch(dict(zip(self.axes, grids, strict=True)), table.reshape(-1, *self.shape))

    def setup_at(self, *place: int) -> Setup:
        """The set-up of the design at a position along each axis."""
        design = [axis.item(index) for axis, index in zip(self.axes.values(), place, strict=True)]
        return self._plan.setup_for(self.scene.schema, design)

    def columns(self, figure: Quantity) -> dict[str, ArrayLike]:
        """A table with a row for each design. It has `figure`, and the results or else the final values."""
        batch = self.batch()
        names = (*(batch.results or figures(self.scene.schema)), figure.name)
        results = {name: batch[name] for name in names}
        kinds = np.full(self.shape, "", object)
        for kind, raised in batch.warnings.items():
            kinds[raised] = [f"{earlier} {kind}".lstrip() for earlier in kinds[raised]]
        words = {"warnings": kinds, "failure": batch.failures}
        table = side_by_side(varied=batch.varied, result=results, status=words)
        return {name: np.ravel(values) for name, values in table.items()}

    def first_failure(self) -> str:
        """Its cause in words, or an empty string."""
        batch = self.batch()
        if not batch.failed.any():
            return ""
        design = [values.item(batch.failed.argmax()) for values in batch.varied.values()]
        return why_it_fails(self.scene, self._plan, design)

    def _preview(self) -> Floats:
        sources = np.full(self.shape, -1)
        for stride in reversed(_STRIDES):
            corners = np.ix_(*(np.arange(count) // stride * stride for count in self.shape))
            nearest = np.ravel_multi_index(corners, self.shape)
            sources = np.where(self._is_done[nearest], nearest, sources)
        table = self._table.take(sources.ravel(), axis=1)
        table[:, sources.ravel() < 0] = self._layout.blank(1)
        return table
