"""Solving puzzles, for the tests of the campaign."""

from sandbox.app.requests import Solve
from sandbox.core.parameters import Setup
from sandbox.play.catalogue import machine_scene
from sandbox.play.session import Session
from tools.building import Maker


def verdict(design):
    """The stars that a design earns."""
    session = Session(machine_scene(design, "puzzle"), Setup(), "puzzle")
    while not (notes := session.referee.notes(session.state))["outcome"]:
        session.step()
    return session.referee.challenge.stars_for(notes["score"]) if notes["outcome"] > 0 else 0


class Player(Maker):
    """At one of the campaign's puzzles, with the ghosts off."""

    def __init__(self, name, size=(960, 540)):
        super().__init__(size=size)
        self.go(Solve(name))
        self.workshop.shows_ghosts = False

    def go(self, request):
        self.app.context.request(request)
        self.finish_loading()

    def build(self, strokes):
        """Each is a tool and the places that it is dragged through. All must change the design."""
        for tool, *path in strokes:
            before = self.machine
            self.take(tool)
            self.drag(*path, steps=4)
            assert self.machine != before, f"{tool} at {path}: {self.notices}"

    def finish(self):
        """Let a run go on until its result card is up."""
        while not self.workshop.trial.notes["outcome"]:
            self.screen.playback.run_to(self.session.tick + 120)
            self.frame(0)
        self.play(2, rate=5)
