"""What a batch gives out for each design, by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sandbox.core.schema import Quantity, Schema
from sandbox.core.state import ENERGIES, Fault
from sandbox.core.values import Floats
from sandbox.errors import find_name, in_words
from sandbox.study.plan import Plan

FAILURES = ("", *(fault.name.lower() for fault in Fault if fault))  # by the number in a design's "@fault"


@dataclass(frozen=True)
class Batch:
    """Arrays with an entry for each design, in SI. What does not exist, or belongs to a failure, is NaN."""

    varied: dict[str, Floats]
    results: dict[str, Floats]
    final: dict[str, Floats]  # the time, coordinates, rates, readouts and energies at the end
    warnings: dict[str, NDArray[np.bool_]]  # by kind
    faults: Floats  # positions in FAILURES
    samples: dict[str, Floats] = field(default_factory=dict, repr=False)  # with a last axis for chosen times

    @property
    def failures(self) -> NDArray[np.object_]:
        """The name of each design's failure, or an empty string."""
        return np.array(FAILURES, object).take(self.faults.astype(int))

    @property
    def failed(self) -> NDArray[np.bool_]:
        return self.faults > 0

    @property
    def warned(self) -> NDArray[np.bool_]:
        warned = np.zeros(self.faults.shape, bool)
        for raised in self.warnings.values():
            warned |= raised
        return warned

    def __getitem__(self, name: str) -> Floats:
        """A result, or a final value as `final_<name>`."""
        known = {f"final_{key}": values for key, values in self.final.items()} | self.results
        return known[find_name("result", name, known)]

    def troubles(self) -> dict[str, int]:
        """How many designs have each warning and each failure, with the commonest first."""
        counts = {kind: int(raised.sum()) for kind, raised in self.warnings.items()}
        counts |= {name: int((self.faults == number).sum()) for number, name in enumerate(FAILURES) if name}
        return {name: counts[name] for name in sorted(counts, key=lambda name: -counts[name]) if counts[name]}


class Layout:
    """A table of outcomes has a row for each of `rows`, and a column for each design."""

    def __init__(self, schema: Schema, plan: Plan) -> None:
        self._schema, self._results = schema, plan.results(schema)
        self._finals = _finals(schema)
        self.rows = [
            "@fault",
            *(f"warning:{kind}" for kind in schema.warnings),
            *(f"result:{name}" for name in self._results),
            *self._finals,
        ]

    def blank(self, count: int) -> Floats:
        table = np.zeros((len(self.rows), count))
        table[1 + len(self._schema.warnings) :] = np.nan
        return table

    def tidy(self, table: Floats) -> Floats:
        """The same table, with nothing left of a failed design but its fault."""
        table[1:, table[0] > 0] = self.blank(1)[1:]
        table[np.isinf(table)] = np.nan
        return table

    def batch(self, varied: Mapping[str, Floats], table: Floats) -> Batch:
        row = dict(zip(self.rows, table, strict=True))
        return Batch(
            dict(varied),
            {name: row[f"result:{name}"] for name in self._results},
            {name: row[name] for name in self._finals},
            {kind: row[f"warning:{kind}"] > 0 for kind in self._schema.warnings},
            row["@fault"],
        )


def figures(schema: Schema) -> dict[str, Quantity]:
    """All that can be plotted, optimised or limited: the results, and then the final values."""
    finals = (
        Quantity(f"final_{each.name}", each.unit, f"{each.label} at the end")
        for each in _finals(schema).values()
    )
    return {**schema.results, **{each.name: each for each in finals if each.name not in schema.results}}


def find_figure(schema: Schema, typed: str) -> Quantity:
    known = figures(schema)
    return known[find_name("result", typed, known)]


def _finals(schema: Schema) -> dict[str, Quantity]:
    """Where a scene lets batches skip some coordinates, only what they do follow is true at the end."""
    known = dict(schema.quantities) | {
        name: Quantity(name, "J", f"{in_words(name)} energy") for name in ENERGIES
    }
    if schema.batch_finals is not None:
        known = {name: each for name, each in known.items() if name in schema.batch_finals}
    return known | {"t": Quantity("t", "s", "Time")}
