"""`Scene`, the public builder of a scene that is written in Python."""

from functools import cached_property

from sandbox.core.parameters import Given, Setup
from sandbox.core.playable import Playable
from sandbox.core.schema import Need, Schema
from sandbox.core.settings import read_requests
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.engine import LagrangianEngine
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.schema import schema_of
from sandbox.engines.lagrangian.starting import resolve
from sandbox.engines.lagrangian.state_fields import state_fields
from sandbox.errors import InputError, find_name


class Scene(System, Playable):
    """A mechanical system that is being declared, and can then be played."""

    def __init__(self, title: str, tagline: str = "", *, about: str = "", long_steps: bool = False) -> None:
        """`about` says, in a few plain sentences, what is simulated and what to try.

        `long_steps` lets batches take steps longer than a tick, which is far faster. It promises that there
        is nothing brief for them to miss, such as a narrow hill in a potential.
        """
        System.__init__(self)
        Playable.__init__(self, title, tagline, about=about)
        self.long_steps = long_steps
        self._needs: list[Need] = []

    def needs(self, parameter: Expr, **settings: Given) -> None:
        """Say that a parameter has no effect unless some choices or switches have these values.

        Given a result's name instead, it leaves that result out of reports until they have.
        """
        is_result = isinstance(parameter, str) and parameter in self.results
        name = f"result:{parameter}" if is_result else find_name("parameter", str(parameter), self.parameters)
        for typed, given in settings.items():
            setting = self.parameters[find_name("parameter", typed, self.parameters)]
            if not setting.is_discrete:
                raise InputError(f"{name} can need a choice or a switch, but {setting.name} is a number")
            self._needs.append(Need(name, setting, setting.read(given)))

    @cached_property
    def engine(self) -> LagrangianEngine:
        """The scene, derived and compiled. Nothing can be declared after this."""
        engine = LagrangianEngine(Model(self), schema_of(self, self._needs))
        self._is_sealed = True
        return engine

    @property
    def model(self) -> Model:
        """The compiled system inside the engine."""
        return self.engine.model

    @property
    def schema(self) -> Schema:
        return self.engine.schema if self._is_sealed else schema_of(self, self._needs)

    def starting_values(self, setup: Setup) -> dict[str, float]:
        record = dict.fromkeys(state_fields(self), 0.0) | read_requests(self, setup)
        values = resolve(self, dict(record), [*self.parameters, *self.starts])
        return {name: float(value) for name, value in values.items()}  # type: ignore[arg-type]
