"""The hand-written three-stage trebuchet in heyoka's batch mode, for designs that slide before they swing."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import heyoka
import numpy as np

from benchmarks import scipy_trebuchet as model
from sandbox.core.values import Floats

LANES = 2 * heyoka.recommended_simd_size()


class Stage:
    """An integrator that follows every lane until its guard falls through zero."""

    def __init__(self, variables: Sequence[Any], slope: Sequence[Any], guard: Any, tolerance: float) -> None:
        event = heyoka.t_event_batch(guard, direction=heyoka.event_direction.negative)
        equations, start = list(zip(variables, slope, strict=True)), np.ones((len(variables), LANES))
        self._integrator = heyoka.taylor_adaptive_batch(equations, start, tol=tolerance, t_events=[event])
        self.seconds = 0.0

    def follow(self, machines: Floats, start: Floats) -> Floats:
        integrator = self._integrator
        integrator.state[:] = start
        integrator.pars[:] = machines[: len(integrator.pars)]
        integrator.set_time(0.0)
        integrator.reset_cooldowns()
        going = np.ones(LANES, bool)
        while going.any():  # an event in one lane stops them all
            spans = np.where(going, model.LONGEST_STAGE, 0.0).tolist()
            began = time.perf_counter()
            integrator.propagate_for(spans)
            self.seconds += time.perf_counter() - began
            going &= [outcome == heyoka.taylor_outcome.success for outcome, *_ in integrator.propagate_res]
        return np.array(integrator.state)


class Trebuchet:
    def __init__(self, tolerance: float) -> None:
        machine = model.Machine(*(heyoka.par[i] for i in range(len(model.Machine._fields))))
        angles = heyoka.make_vars("arm", "hanger", "sling", "arm_rate", "hanger_rate", "sling_rate")
        shot = heyoka.make_vars("x", "y", "x_rate", "y_rate")
        swinging, _ = model.throwing(machine, angles, False, heyoka)
        self._stages = (
            Stage(angles, *model.throwing(machine, angles, True, heyoka), tolerance),
            Stage(angles, swinging, model.heading(machine, angles, heyoka)[1], tolerance),
            Stage(shot, model.flying(machine, shot, heyoka), shot[1] + machine.height, tolerance),
        )

    def ranges(self, designs: Sequence[Mapping[str, float]]) -> tuple[Floats, float]:
        """The ranges of whole batches, and the seconds spent inside heyoka: the Python around it is free."""
        slide, swing, flight = self._stages
        slide.seconds = swing.seconds = flight.seconds = 0.0
        ranges = []
        for first in range(0, len(designs), LANES):
            batch = [model.build(design) for design in designs[first : first + LANES]]
            machines, cocked = np.array(batch).T, np.array([model.cocked(each) for each in batch]).T
            released = swing.follow(machines, slide.follow(machines, cocked))
            thrown = model.projectile(model.Machine(*machines), list(released), np)
            ranges.append(flight.follow(machines, np.array(thrown))[0])
        return np.concatenate(ranges), sum(stage.seconds for stage in self._stages)
