"""A run of a design for a puzzle, under the referee."""

from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Request
from sandbox.app.screens.campaign.orders import PuzzleOrder
from sandbox.app.screens.play import hud
from sandbox.app.screens.play.result_card import Choice
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.trial import Trial
from sandbox.app.screens.workshop.viewpoint import Viewpoint
from sandbox.core.values import Values
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui
from sandbox.machines.judge import PuzzleChallenge
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.machine.drawing import MachineDrawing


class Attempt(Trial):
    """A trial of a puzzle. One that is not the player's own shows the stored answer, and earns nothing."""

    def __init__(
        self, session: Session, context: AppContext, drawing: MachineDrawing, home: Viewpoint, is_own: bool
    ) -> None:
        super().__init__(session, context, drawing, home)
        self.is_own = is_own

    @property
    def challenge(self) -> PuzzleChallenge:
        assert self.session.referee and isinstance(self.session.referee.challenge, PuzzleChallenge)
        return self.session.referee.challenge

    @property
    def notes(self) -> Values:
        assert self.session.referee
        return self.session.referee.notes(self.session.state)

    @property
    def offers_challenges(self) -> bool:
        return False

    def serve(self, request: Request) -> bool:
        return request is not Action.CHALLENGES and super().serve(request)

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        """Run was the first move, so the clock waits for no other."""
        self.playback.is_waiting, self.playback.is_own_run = False, self.is_own
        super().update(ui, inputs, seconds)

    def aim(self, frame: Frame, viewport: Rect, clear: Rect) -> Camera:
        """It draws back as the result card rises, so that the card hides nothing."""
        whole = hud.clear_part(viewport)
        camera = super().aim(frame, viewport, clear)
        return camera.zoomed(clear.height / whole.height, (whole.center[0], whole.y))

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [hint for hint in super().key_hints() if hint[0] != "Drag"]

    def result_choices(self) -> list[Choice]:
        def choice(words: str, request: Request, is_bright: bool = False) -> Choice:
            return Choice(words.lower(), words, lambda: self.context.request(request), is_bright=is_bright)

        if not self.is_own:
            return [choice("Watch again", Action.WATCH_AGAIN), choice("Your turn", Order.RUN, True)]
        is_won = self.notes["outcome"] > 0
        last = choice("Next", PuzzleOrder.NEXT, True) if is_won else choice("Hint", PuzzleOrder.HINT)
        return [choice("Build", Order.RUN, not is_won), choice("Save clip", Action.CLIP), last]

    def should_follow(self, sees_all: bool) -> bool:
        """The view stays on the room, unless the puzzle reaches beyond that."""
        return not sees_all
