"""What an engine says of its scene, as plain data: the names that it takes and gives, and what it can do."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sandbox.core.parameters import Given, Parameter, Range
from sandbox.core.shapes import Shapes
from sandbox.core.state import is_set_field, requested_field
from sandbox.core.values import Rows, Values


@dataclass(frozen=True)
class Quantity:
    """A number that can be read, with the words to show beside it."""

    name: str
    unit: str
    label: str

    def read(self, given: Given) -> float:
        """A value for it in SI, from one that may have been typed with a unit."""
        return Parameter(self.name, 0, self.unit, valid=(-math.inf, math.inf)).read(given)


class Need(NamedTuple):
    """A parameter that has no effect unless a choice or a switch has some value, or such a "result:NAME"."""

    name: str
    setting: Parameter
    value: float


@dataclass(frozen=True)
class Abilities:
    """What an engine can do with its scene, beyond playing it. Where it cannot, it gives the reason."""

    no_cloud: str = ""  # it ends "This scene has no chaos cloud, because"
    cloud_members: int = 32  # as many as keep up with real time
    no_solver_choice: str = "This scene has one solver."
    may_lag: bool = False  # whether a tick can take so long that play must slow down to stay responsive
    has_lanes: bool = False  # whether an ensemble of hundreds costs little more than one run
    live_sweeps: bool = False  # whether designs run fast enough to be mapped and optimised in the window


@dataclass(frozen=True)
class Schema:
    """The description of a scene that everything above the engines works from.

    An engine observes every field, parameter and quantity under its name, the `ENERGIES`, "result:NAME" (NaN
    while it does not exist) and "warning:KIND" (0 or 1). For each grip it observes NAME.x, .y and .angle, and
    its bounds .left, .bottom, .right and .top; and then grip.x and .y, and hand.force.x and .y, for the hand.
    """

    fields: tuple[str, ...]  # the numbers of a state, in order: the `common_fields`, and the engine's own
    coordinates: tuple[str, ...]  # the fields that say where things are; the rate of each is NAME_dot
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    starts: Mapping[str, Parameter] = field(default_factory=dict)  # the starting values
    driven: tuple[str, ...] = ()  # the coordinates that move as they are told, whatever force that takes
    needs: tuple[Need, ...] = ()
    quantities: Mapping[str, Quantity] = field(default_factory=dict)  # what can be plotted and exported
    reported: tuple[str, ...] = ()  # the quantities that a run gives as its state, if not its starting values
    results: Mapping[str, Quantity] = field(default_factory=dict)
    warnings: Mapping[str, str] = field(default_factory=dict)  # by kind; each may quote {any_value:.3g}
    events: tuple[str, ...] = ()  # the kinds that can happen
    phases: tuple[str, ...] = ()  # the stages of a round, if the scene is played in rounds
    last_phases: frozenset[str] = frozenset()  # those that end it
    duration: float = 10  # s: of a run that is given no end, if it has none of its own
    buttons: tuple[str, ...] = ()
    keys: Mapping[str, str] = field(default_factory=dict)  # what "push", "twist" and "action" do, if anything
    grips: tuple[str, ...] = ()  # what the hand can hold
    shapes: Shapes = field(default_factory=Shapes)
    abilities: Abilities = Abilities()
    whole_fields: Mapping[str, Range] = field(default_factory=dict)  # the engine's flags and counts
    # Rows of a large state that the timeline need not keep exactly, since it can simulate them again:
    rounded: tuple[int, ...] = ()  # those that are drawn and plotted
    scratch: tuple[int, ...] = ()  # and those that only the solver reads
    batch_finals: frozenset[str] | None = None  # if batches skip some motion, what is still true at their end

    @cached_property
    def rows(self) -> Rows:
        """Where each field is in a state."""
        return Rows(self.fields, self.phases, self.grips)

    @cached_property
    def settings(self) -> dict[str, Parameter]:
        """All that a set-up can give: the parameters, and then the starting values."""
        return {**self.parameters, **self.starts}

    @cached_property
    def moving_rows(self) -> list[int]:
        """The rows of the time, the coordinates and their rates, which are drawn between two ticks."""
        names = ["t", *self.coordinates, *(f"{name}_dot" for name in self.coordinates)]
        return [self.rows[name] for name in names]

    @property
    def has_end(self) -> bool:
        """Whether a round can end by itself."""
        return bool(self.last_phases)

    def results_in(self, values: Values) -> dict[str, float | None]:
        """The results so far. One that does not exist yet is None, and one not asked for is left out."""
        unasked = self.unasked_in(values)
        found = {name: values[f"result:{name}"] for name in self.results if name not in unasked}
        return {name: value if math.isfinite(value) else None for name, value in found.items()}

    def warnings_in(self, values: Values) -> dict[str, str]:
        """The message of each warning that applies, by its kind."""
        raised = (kind for kind in self.warnings if values[f"warning:{kind}"])
        return {kind: self.warnings[kind].format_map(values) for kind in raised}

    def idle_in(self, requests: Values | Mapping[str, float]) -> dict[str, str]:
        """The parameters that have no effect, each with the reason, in a state or in `read_requests`."""
        unmet = self._unmet(requests).items()
        return {name: f"{name} has no effect unless {need}" for name, need in unmet if name in self.settings}

    def unasked_in(self, requests: Values | Mapping[str, float]) -> dict[str, str]:
        """The results that wait for a choice or a switch, each with the reason."""
        unmet = self._unmet(requests)
        return {
            name: f"{name} is not worked out unless {unmet[f'result:{name}']}"
            for name in self.results
            if f"result:{name}" in unmet
        }

    def _unmet(self, requests: Values | Mapping[str, float]) -> dict[str, str]:
        return {
            name: f"{setting.name} is {str(setting.write(value)).lower()}"
            for name, setting, value in self.needs
            if (requests[requested_field(setting.name)] if requests[is_set_field(setting.name)] else 0)
            != value
        }
