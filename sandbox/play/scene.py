"""A scene: a declared system, with the words, presets and looks that make it something to play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sandbox.errors import find_name
from sandbox.mechanics.model import Model
from sandbox.mechanics.parameters import Given, Setup
from sandbox.mechanics.starting import read_dials
from sandbox.mechanics.system import System
from sandbox.play.challenge import Challenge


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    note: str  # what to look for
    setup: Setup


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
        # A graphics.Look, if the scene draws itself. Headless runs never look inside.
        self.look: object = None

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
        setup = Setup(params or {}, start or {})
        read_dials(self, setup)
        self.presets[name] = Preset(name, label, note, setup)

    def preset_setup(self, name: str) -> Setup:
        return self.presets[find_name("preset", name, self.presets)].setup

    @cached_property
    def model(self) -> Model:
        """The scene, derived and compiled. Nothing can be declared after this."""
        return Model(self)
