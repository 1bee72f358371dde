"""A scene: a declared system, with the words, presets and looks that make it something to play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sandbox.core.parameters import Given, Parameter, Setup
from sandbox.core.values import Values
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.declaration.variables import refuse_repeat
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.starting import read_dials
from sandbox.errors import InputError, find_name
from sandbox.play.challenge import Challenge
from sandbox.play.referee import KEYS


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    note: str  # what to look for
    setup: Setup
    dials: Mapping[str, float]  # the set-up, as a state holds it


class Scene(System):
    def __init__(self, title: str, tagline: str = "", *, about: str = "") -> None:
        """`about` says, in a few plain sentences, what is simulated and what to try."""
        super().__init__()
        self.title = title
        self.tagline = tagline
        self.about = " ".join(about.split())
        self.name = title  # the loader replaces it with the file's name
        self.path = Path()  # and this with the file
        self.presets: dict[str, Preset] = {}
        self.challenges: dict[str, type[Challenge]] = {}
        # A subclass of Look, if the scene draws itself. Headless runs never look inside.
        self.look: object = None
        self._needs: list[tuple[str, Parameter, float]] = []  # a name, and the setting that it waits for

    def needs(self, parameter: Expr, **settings: Given) -> None:
        """Say that a parameter has no effect unless some choices or switches have these values."""
        name = find_name("parameter", str(parameter), self.parameters)
        for typed, given in settings.items():
            setting = self.parameters[find_name("parameter", typed, self.parameters)]
            if not setting.is_discrete:
                raise InputError(f"{name} can need a choice or a switch, but {setting.name} is a number")
            self._needs.append((name, setting, setting.read(given)))

    def idle_in(self, dials: Values | Mapping[str, float]) -> dict[str, str]:
        """The parameters that have no effect, each with the reason, in a state or in `read_dials`."""
        return {
            name: f"{name} has no effect unless {setting.name} is {str(setting.write(value)).lower()}"
            for name, setting, value in self._needs
            if (dials[f"dial:{setting.name}"] if dials[f"set:{setting.name}"] else 0) != value
        }

    def preset(
        self,
        name: str,
        label: str,
        note: str = "",
        *,
        params: Mapping[str, Given] | None = None,
        start: Mapping[str, Given] | None = None,
    ) -> None:
        """A named set-up. What it leaves out keeps its default."""
        refuse_repeat("a preset", name, self.presets)
        setup = Setup(params or {}, start or {})
        self.presets[name] = Preset(name, label, note, setup, read_dials(self, setup))

    def challenge(self, challenge: type[Challenge]) -> type[Challenge]:
        """Add a challenge, harder than those before it. It can be used as a decorator."""
        challenge.check_complete()
        refuse_repeat("a challenge", challenge.name, self.challenges)
        read_dials(self, challenge.setup())
        for kind, names, known in (
            ("parameter", challenge.tunable, self.parameters),
            ("body or handle", challenge.grips, [grip.name for grip in self.grips]),
            ("key", challenge.keys, KEYS),
        ):
            for name in names:
                if (declared := find_name(kind, name, known)) != name:
                    raise InputError(f"write the {kind} {name!r} as it is declared: {declared!r}")
        self.challenges[challenge.name] = challenge
        return challenge

    def preset_setup(self, name: str) -> Setup:
        return self.presets[find_name("preset", name, self.presets)].setup

    def preset_in(self, values: Values) -> Preset | None:
        """The preset that a state is set to, if any."""
        matching = (
            preset
            for preset in self.presets.values()
            if all(values[slot] == value for slot, value in preset.dials.items())
        )
        return next(matching, None)

    @cached_property
    def model(self) -> Model:
        """The scene, derived and compiled. Nothing can be declared after this."""
        model = Model(self)
        self._is_sealed = True
        return model
