"""Choosing among a scene's challenges, and free play."""

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame, is_confirmed
from sandbox.app.screens.resuming import open_scene
from sandbox.core.challenge import Challenge
from sandbox.core.playable import Playable
from sandbox.errors import in_words
from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Point, Rect
from sandbox.graphics.text import label, wrap
from sandbox.graphics.widgets import Ui, button, scrolling
from sandbox.play.demonstration import demonstrated, has_demonstration
from sandbox.play.scene_request import SceneRequest

_ROW, _GAP = (44, 72), 4  # rows shrink from the greater height to fit the window, and then scroll
_FRAME, _EDGES = 126, 24  # the height of all but the rows, and the least room above and below the sheet


class ChallengeMenu(Dialog):
    def __init__(self, scene: Playable, context: AppContext, series: str = "") -> None:
        """With a `series`, it lists only those challenges."""
        self._scene, self._context = scene, context
        self._title = in_words(series) if series else scene.title
        self._challenges = challenges_in(scene, series)

    def draw(self, ui: Ui) -> None:
        scene = self._scene
        share = (ui.canvas.bounds.height - _FRAME - _EDGES) // len(self._challenges)
        row = min(max(share - _GAP, _ROW[0]), _ROW[1])
        height = _FRAME + (row + _GAP) * len(self._challenges)
        room = dialog_frame(ui, self._context, f"{self._title}: challenges", 760, height)
        self._use_keys(ui)
        with scrolling(ui, "challenges", room.inset(-20, 0), 20, 2) as column:
            for challenge in self._challenges:
                self._draw_row(ui, column.row(row, _GAP), challenge)
            if button(ui, "free play", column.row(36), "Free play"):
                open_challenge(scene, None, self._context)

    def _use_keys(self, ui: Ui) -> None:
        """The arrows choose a challenge. With none chosen, Enter plays the first that is not yet won."""
        scene, context = self._scene, self._context
        names = [each.name for each in self._challenges]
        due = next(
            (name for name in names if context.progress.best_score(scene.name, name) is None), names[0]
        )
        if step := ui.input.keys.count("down") - ui.input.keys.count("up"):
            chosen = next((name for name in names if ui.focus in (("play", name), ("show", name))), None)
            at = names.index(due) if chosen is None else names.index(chosen) + step
            ui.focus = ("play", names[at % len(names)])
        if is_confirmed(ui):
            open_challenge(scene, due, context)

    def _draw_row(self, ui: Ui, row: Rect, challenge: type[Challenge]) -> None:
        canvas, scene, context, name = ui.canvas, self._scene, self._context, challenge.name
        canvas.rect(row, theme.INK.mix(theme.PANEL, 0.3), radius=10)
        best = context.progress.best_score(scene.name, name)
        draw_stars(canvas, (row.x + 56, row.center[1] - 9), stars_earned(scene, challenge, context), 10)
        words = (
            "Not yet won" if best is None else f"Best {challenge.score_text(best, context.settings.imperial)}"
        )
        label(canvas, words, Rect(row.x + 4, row.center[1] + 3, 104, 18), theme.TICK, "center")
        width = row.width - 116 - 190
        lines = wrap(canvas, challenge.goal, theme.NOTE, width)[:2] if row.height >= 54 else [challenge.goal]
        text = Rect(row.x + 116, row.center[1] - 13 - 8 * len(lines), width, 22)
        label(canvas, challenge.title, text, theme.VALUE.sized(14.5))
        for number, line in enumerate(lines):
            label(canvas, line, text.moved(0, 21 + 16 * number), theme.NOTE)
        play = Rect(row.right - 88, row.center[1] - 16, 72, 32)
        if button(ui, ("play", name), play, "Play", look="primary"):
            open_challenge(scene, name, context)
        if has_demonstration(scene, name) and button(
            ui, ("show", name), play.moved(-88, 0).inset(-6, 0), "Show me"
        ):
            context.open(lambda: demonstrated(scene, name))


def open_challenge(scene: Playable, name: str | None, context: AppContext) -> None:
    """With no name, free play."""
    open_scene(context, SceneRequest(scene), name)


def stars_earned(scene: Playable, challenge: type[Challenge], context: AppContext) -> int:
    best = context.progress.best_score(scene.name, challenge.name)
    return 0 if best is None else challenge.stars_for(best)


def challenges_in(scene: Playable, series: str = "") -> list[type[Challenge]]:
    """A series is the challenges whose names begin with its word."""
    return [each for name, each in scene.challenges.items() if name.startswith(series)]


def stars_in(scene: Playable, context: AppContext, series: str = "") -> tuple[int, int]:
    """How many stars are earned in a scene, or in a series of its challenges, and how many there are."""
    challenges = challenges_in(scene, series)
    return sum(stars_earned(scene, each, context) for each in challenges), 3 * len(challenges)


def draw_stars(canvas: Canvas, center: Point, earned: int, radius: float) -> None:
    for number in range(3):
        shapes.star(canvas, (center[0] + (number - 1) * 2.5 * radius, center[1]), radius, number < earned)
