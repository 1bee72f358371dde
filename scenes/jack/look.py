"""How the jack in its box looks and sounds."""

import importlib
from collections.abc import Iterable, Sequence
from typing import ClassVar

from sandbox import Cue, Event, Figure, Frame, Look, Scene, Stage, Voice, draw

from . import strikes, toy
from .framing import view_of
from .ghost_view import GhostView
from .impacts import FAINT, impacts_in, knocks
from .playroom import draw_playroom
from .verdict import draw_verdict
from .voices import voices


class JackLook(Look):
    hints: ClassVar[Sequence[tuple[str, str]]] = (
        ("Drag", "Hold"),
        ("Space", "Shake"),
        ("Arrows", "Push"),
        ("Q E", "Spin"),
    )
    invitation = ("corner", "Grab and shake")
    showcase = "rattle"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        importlib.import_module("pymunk")  # now, while the scene loads, or the first impact would drop frames
        self.wants_ghost = self.labels_impacts = self.pauses_on_impact = False
        self._ghost_view: GhostView | None = None

    def framing(self, frame: Frame) -> draw.WorldBox:
        return view_of(frame)

    def backdrop(self, stage: Stage) -> None:
        draw_playroom(stage.canvas, stage.camera.viewport)
        toy.draw_back(stage)

    def trails(self, stage: Stage) -> None:
        path = stage.camera.to_screen(stage.frame.past(0.45, 110).points("jack"))
        draw.trail(stage.canvas, path, width=2 if stage.is_miniature else 3)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        counts = {"Knocks": stage.frame.exact["impacts"]}
        if disputed := stage.frame.exact["disagreements"]:
            counts["Disputed"] = disputed
        return [Figure(title, f"{count:,.0f}") for title, count in counts.items()]

    def measure_panel(self, stage: Stage, column: draw.Column) -> None:
        draw_verdict(stage, column)
        self.labels_impacts = draw.toggle(column, "label impacts", "Label each impact", self.labels_impacts)
        self.pauses_on_impact = draw.toggle(
            column, "pause on impact", "Pause on impact", self.pauses_on_impact
        )
        draw.divider(column)
        self.wants_ghost = draw.toggle(column, "ghost", "Show pymunk ghost (G)", self.wants_ghost)
        if ghost_view := self.ghost_view(stage.frame):
            ghost_view.panel(stage, column)

    def voices(self, frame: Frame) -> Iterable[Voice]:
        return voices(frame.exact)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        return knocks(frame, events)

    def follow(self, frame: Frame, events: Sequence[Event]) -> bool:
        if ghost_view := self.ghost_view(frame):
            ghost_view.follow(frame)
        return self.pauses_on_impact and any(
            each.strength(frame.exact) >= FAINT for each in impacts_in(events)
        )

    def press(self, key: str) -> None:
        self.wants_ghost ^= key == "g"

    def ghost_view(self, frame: Frame) -> GhostView | None:
        """The ghost, which is made afresh each time that it is turned on."""
        self._ghost_view = (self._ghost_view or GhostView(frame)) if self.wants_ghost else None
        return self._ghost_view

    def draw(self, stage: Stage) -> None:
        toy.draw_tether(stage)
        toy.draw_torque(stage)
        toy.draw_walls(stage)
        if ghost_view := self.ghost_view(stage.frame):
            ghost_view.show(stage)
        toy.draw_jack(stage)
        impacts = strikes.recent(stage)
        strikes.draw_flashes(stage, impacts)
        if not (self.labels_impacts or self.pauses_on_impact):
            impacts = [each for each in impacts if each.is_disputed]
        if impacts and not stage.is_miniature and not stage.frame.challenge:
            strikes.draw_caption(stage, impacts[-1] if self.pauses_on_impact else strikes.featured(impacts))
