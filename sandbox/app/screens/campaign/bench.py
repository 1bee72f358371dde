"""The workshop, narrowed to one puzzle."""

import hashlib
from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Build, Request, Solve
from sandbox.app.screens.campaign import briefing
from sandbox.app.screens.campaign.attempt import Attempt
from sandbox.app.screens.campaign.orders import PuzzleOrder
from sandbox.app.screens.campaign.standing import waiting
from sandbox.app.screens.workshop.chrome import Button
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.screen import Workshop
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.app.screens.workshop.trial import Trial
from sandbox.app.screens.workshop.viewpoint import Viewpoint
from sandbox.app.storage.designs import LONGEST_LINE, SHARED, Kept
from sandbox.core.keyboard import CTRL
from sandbox.core.parameters import Setup
from sandbox.errors import InputError
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.widgets import Ui
from sandbox.machines.answers import answer_in, cost_of, puzzle_of, stocked, unanswered, with_answer
from sandbox.machines.judge import PuzzleChallenge
from sandbox.machines.machine import Machine
from sandbox.machines.puzzle import Puzzle, edges
from sandbox.machines.resolve import resolve
from sandbox.machines.sharing import parse_shared, shared_line
from sandbox.machines.writing import machine_text
from sandbox.play.campaign import puzzle_names
from sandbox.play.catalogue import machine_scene
from sandbox.play.session import Session
from sandbox.view.machine.drawing import MachineDrawing


class PuzzleBench(Workshop):
    def __init__(self, context: AppContext, solved: Machine, name: str = "") -> None:
        """`solved` has the answer that Show me runs. Only the campaign's puzzles come with a `name`."""
        self._solved, self._start = solved, unanswered(solved)
        self._puzzle = puzzle_of(self._start)
        self.name = (
            name
            or SHARED + hashlib.sha256(machine_text(self._start).encode(errors="replace")).hexdigest()[:12]
        )
        self.context = context
        super().__init__(context, self._design_in(self._kept.latest), rules_of(self._puzzle))
        self.builder.tray.tool = TOOLS[self._puzzle.supplies[0].part]
        self.history.listeners.append(self._keep_latest)
        self.shows_hint = False
        self._is_showing = False  # the stored answer, in place of the player's design
        self._cost = cost_of(self.history.machine)

    @property
    def shared(self) -> Machine:
        """The puzzle, with the player's design as its answer, or until there is one with its own."""
        return self.history.machine if answer_in(self.history.machine) else self._solved

    def make_session(self, machine: Machine) -> Session:
        scene = machine_scene(self._solved if self._is_showing else machine, self.name)
        return Session(scene, Setup(), PuzzleChallenge.name)

    def make_trial(self, session: Session, home: Viewpoint) -> Trial:
        drawing = MachineDrawing(resolve(self._solved)) if self._is_showing else self.drawing
        return Attempt(session, self.context, drawing, home, is_own=not self._is_showing)

    def home(self, viewport: Rect) -> Viewpoint:
        return Viewpoint.filling(self._puzzle.framing, viewport)

    def heading(self) -> tuple[str, str]:
        return self._start.title or "A puzzle", self._puzzle.goal

    def buttons(self) -> list[Button]:
        tip = "" if self.shows_hint else "A nudge, and then an answer"  # it would lie over the hint
        buttons = [Button(PuzzleOrder.HINT, "info", tip, "Hint")]
        if (kept := self._kept).best and kept.best != kept.latest:
            tip = f"Go back to your best design: {kept.stars} of 3 stars, for {kept.cost:,.0f}"
            buttons.append(Button(PuzzleOrder.BEST, "restart", tip, "My best"))
        if self.name.startswith(SHARED):
            buttons.append(Button(PuzzleOrder.EDIT, "bar", "Open it in the workshop, answer and all", "Edit"))
        return [*buttons, Button(Action.CAMPAIGN, "left", "Back to the campaign", "Puzzles")]

    def takes_key(self, key: str) -> bool:
        return key == "escape" or super().takes_key(key)

    def serve(self, request: Request) -> bool:
        if isinstance(request, PuzzleOrder):
            self.stop()
        match request:
            case PuzzleOrder.HINT:
                self.shows_hint = not self.shows_hint
            case PuzzleOrder.SHOW_ME:
                self.shows_hint, self._is_showing = False, True
                super().serve(Order.RUN)
            case PuzzleOrder.BEST:
                self.history.commit(self._design_in(self._kept.best))
            case PuzzleOrder.NEXT:
                self.context.request(self._next())
            case PuzzleOrder.EDIT:
                self.context.request(Build(self._solved, is_for_editing=True))
            case Action.SAVE if not self.trial:
                self.context.say("Your design is kept as you build it", "good")
            case _:
                self.shows_hint &= request is not Order.RUN
                return super().serve(request)
        return True

    def stop(self) -> None:
        super().stop()
        self._is_showing = False

    def leave(self) -> None:
        if self.shows_hint:
            self.shows_hint = False
        else:
            self.context.request(Action.CAMPAIGN)

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        super().update(ui, inputs, seconds)
        trial = self.trial
        if isinstance(trial, Attempt) and trial.is_own and trial.notes["outcome"] > 0:
            stars = trial.challenge.stars_for(trial.notes["score"])
            won = Kept(best=self._kept.latest, stars=stars, cost=self._cost)
            self.context.designs.keep(self.name, self._kept.with_best_of(won))

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if isinstance(self.trial, Attempt):
            briefing.draw_stars(ui.canvas, self._puzzle, self.trial.challenge.cost, self.trial.notes)

    def draw_scenery(self, canvas: Canvas, camera: Camera) -> None:
        briefing.draw_room(canvas, camera, self._puzzle)

    def draw_notes(self, ui: Ui) -> None:
        briefing.draw_stars(ui.canvas, self._puzzle, self._cost)
        briefing.draw_supplies(
            ui.canvas, self.history.machine, self.builder.tray.tool.name, self.context.settings
        )
        if self.shows_hint:
            briefing.draw_hint(ui, self.context, self._puzzle.hint, has_answer=bool(answer_in(self._solved)))
        elif self._puzzle.advice and not self._kept.stars and not self.history.selection:
            briefing.draw_advice(ui, self._puzzle.advice)

    @property
    def _kept(self) -> Kept:
        return self.context.designs.of(self.name)

    def _design_in(self, line: str) -> Machine:
        try:
            design = parse_shared(line, "it").machine if line else self._start
            return with_answer(self._start, design) if design.puzzle else self._start
        except InputError as error:
            self.context.say(f"Your design no longer fits this puzzle: {error}", "warning")
            return self._start

    def _keep_latest(self, machine: Machine) -> None:
        self._cost = cost_of(machine)
        if len(line := shared_line(machine)) > LONGEST_LINE:
            self.context.say(f"This design is too large to be kept: {CTRL}+C copies it", "warning")
        else:
            self.context.designs.keep(self.name, replace(self._kept, latest=line))

    def _next(self) -> Request:
        """The first open puzzle after this one. The end of the campaign leads back to its map."""
        names = puzzle_names()
        later = names[names.index(self.name) :] if self.name in names else []
        due = [name for name in waiting(self.context.progress) if name in later]
        return Solve(due[0]) if due else Action.CAMPAIGN


def rules_of(puzzle: Puzzle) -> Rules:
    has_latches = "latch" in puzzle.tools
    fields = {str(each.part): (*each.adjust, *["release"] * has_latches) for each in puzzle.supplies}
    return Rules(
        tools=("erase", *fields, *puzzle.tools),
        locked=frozenset(puzzle.given or ()),
        anchors=tuple(map(edges, puzzle.anchors)),
        fields={"pin": ("release",), "weld": ("release",), **fields},
        has_fixed_world=True,
        amend=stocked,
    )
