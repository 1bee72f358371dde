"""An ensemble of a smooth system, with a member in each lane of the processor."""

import functools

import numpy as np

from sandbox.core.commands import Act, Command, Press, Tune, UseSolver
from sandbox.core.engine import Engine, Ensemble
from sandbox.core.values import Floats
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.state_fields import motion_fields, moving_fields
from sandbox.engines.lagrangian.stepping.batch import tick_together
from sandbox.kernel.native import Kernel, Record, batch_lanes


class LaneEnsemble(Ensemble):
    """A command is worked out once, for the middle member. So members that take any must share a set-up."""

    def __init__(self, engine: Engine, model: Model, states: Floats) -> None:
        system, count = model.system, states.shape[1]
        self.engine, self._model, self._middle = engine, model, count // 2
        self._grip_motion = tuple(
            each for grip in system.grips for each in (*grip.position, *system.velocity(grip.position))
        )
        # A column for each member. Below the states is room for the values of formulas.
        self._table = np.zeros((len(states) + len(self._grip_motion) + len(motion_fields(system)), count))
        self.members = self._table[: len(states)]
        self.members[:] = states
        discrete = (name for name, each in engine.schema.parameters.items() if each.is_discrete)
        self._choices = [name for name in discrete if not np.ptp(self.row(name))]  # that all members share
        own = {*moving_fields(system), "initial"}
        self._is_shared = np.array([name not in own for name in model.names])

    def apply(self, command: Command) -> None:
        system = self._model.system
        before = self.members[:, self._middle].copy()
        after = self.engine.apply(before, command)
        match command:
            case Press(label):
                self._kick(label)
            case Act() if system.space_button:
                self._kick(system.space_button.label)
            case Act():
                self.row("@pressed")[:] = 1
            case UseSolver():
                self.row("@step")[:] = self.engine.fields(after)["@step"]
            case Tune():
                self._unsettle()
        changed = self._is_shared & (after != before)
        self.members[changed] = after[changed, np.newaxis]

    def tick(self, until: Floats | None = None) -> None:
        """With `until`, each member stops at its own time within the tick."""
        now = self.engine.fields(self.members[:, self._middle])
        folded = self._choices if now.held else [*self._choices, "@grip"]
        tick_together(self._model, self.members, tuple((name, now[name]) for name in folded), until)

    def grip_motion(self) -> Floats:
        return self._evaluate(self._grip_motion)

    def _kick(self, label: str) -> None:
        """A button's formulas for rates, each worked out from the member's own state."""
        system = self._model.system
        button = next(each for each in system.buttons if each.label == label)
        rates = {name: value for name, value in button.changes.items() if name not in system.parameters}
        if rates:
            self.members[[self._model.rows[name] for name in rates]] = self._evaluate(tuple(rates.values()))
        self._unsettle()

    def _unsettle(self) -> None:
        """Have the next tick begin by bringing each member back onto the constraints."""
        if self._model.system.constraints:
            self.row("@unsettled")[:] = 1

    def _evaluate(self, formulas: tuple[Expr, ...]) -> Floats:
        _formula_kernel(self._model, formulas)(self._table)
        return self._table[len(self.members) :][: len(formulas)]


@functools.lru_cache(maxsize=16)
def _formula_kernel(model: Model, formulas: tuple[Expr, ...]) -> Kernel:
    named = {f"@formula{number}": formula for number, formula in enumerate(formulas)}
    return kernel_of(_evaluated, model.equations, named, names=[*model.names, *named], lanes=batch_lanes())


def _evaluated(equations: Equations, formulas: dict[str, Expr], record: Record) -> Record:
    evaluate = ForwardDynamics(equations, record).evaluate
    return {name: evaluate(formula) for name, formula in formulas.items()}
