"""A scene as everything above the engines sees it, whether it is written in Python or drawn as a machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sandbox.core.challenge import Challenge
from sandbox.core.engine import Engine
from sandbox.core.parameters import Given, Setup
from sandbox.core.schema import Schema
from sandbox.core.settings import read_requests
from sandbox.core.state import KEYS
from sandbox.core.values import Values
from sandbox.errors import InputError, find_name, refuse_repeat


@dataclass(frozen=True)
class Preset:
    """A named set-up."""

    name: str
    label: str
    note: str  # what to look for
    setup: Setup
    requests: Mapping[str, float]  # the set-up, as a state holds it


class Playable(ABC):
    """An engine, with the words, presets, challenges and look that make it something to play."""

    def __init__(self, title: str, tagline: str = "", *, about: str = "") -> None:
        """`about` says, in a few plain sentences, what is simulated and what to try."""
        self.title = title
        self.tagline = tagline
        self.about = " ".join(about.split())
        self.name = title  # the loader replaces it with the file's name
        self.path = Path()  # and this with the file
        self.presets: dict[str, Preset] = {}
        self.challenges: dict[str, type[Challenge]] = {}
        # A subclass of Look, if the scene draws itself. Headless runs never look inside.
        self.look: object = None
        self.obstacle: object = None  # an `Obstacle`: a machine that stands in the scene
        self.sheet: object = None  # a function that draws its build sheet, given a `Sheet`
        # From the `Run` of a trial and what its first result really was, to the parameters that follow that.
        self.calibration: Callable[[Any, float], Mapping[str, Given]] | None = None

    @property
    @abstractmethod
    def engine(self) -> Engine:
        """Its engine. The first use may take a while, to derive and to compile."""

    @property
    def schema(self) -> Schema:
        """Its engine's schema. A scene that is slow to compile gives it without compiling."""
        return self.engine.schema

    def exposing(self, given: Mapping[str, Given | None]) -> "Playable":
        """This scene, with settings by these names. Each has its value, or None if it is to be varied.

        It is for a scene with more numbers than its schema lists. Any other knows all its names already.
        """
        return self

    def starting_values(self, setup: Setup) -> dict[str, float]:
        """Every parameter and starting value of a set-up, with the defaults worked out."""
        start = self.engine.read(self.engine.start(setup))
        return {name: start[name] for name in self.schema.settings}

    def what_if(self, values: Values, changes: Mapping[str, float]) -> Values:
        """The values of an instant if some of its coordinates, rates or controls were different.

        Positions, readouts and accelerations are worked out again. Nothing is checked, and no run is changed.
        """
        fields = self.engine.fields(values.array[: len(self.schema.fields)].copy())
        for name, value in changes.items():
            fields[find_name("field of the state", name, self.schema.fields)] = value
        return self.engine.read(fields.array)

    def results_in(self, values: Values) -> dict[str, float | None]:
        """The results so far, by name. One that does not exist yet is None."""
        return self.schema.results_in(values)

    def warnings_in(self, values: Values) -> dict[str, str]:
        """The message of each warning that applies, by its kind."""
        return self.schema.warnings_in(values)

    def preset(
        self,
        name: str,
        label: str,
        note: str = "",
        *,
        params: Mapping[str, Given] | None = None,
        start: Mapping[str, Given] | None = None,
    ) -> None:
        """Add a named set-up. What it leaves out keeps its default."""
        refuse_repeat("a preset", name, self.presets)
        setup = Setup(params or {}, start or {})
        self.presets[name] = Preset(name, label, note, setup, read_requests(self.schema, setup))

    def challenge(self, challenge: type[Challenge]) -> type[Challenge]:
        """Add a challenge, harder than those before it. It can be used as a decorator."""
        schema = self.schema
        challenge.check_complete()
        refuse_repeat("a challenge", challenge.name, self.challenges)
        read_requests(schema, challenge.setup())
        for kind, names, known in (
            ("parameter", challenge.tunable, schema.parameters),
            ("body or handle", challenge.grips, schema.grips),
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
            if all(values[name] == value for name, value in preset.requests.items())
        )
        return next(matching, None)
