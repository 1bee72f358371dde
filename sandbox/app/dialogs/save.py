"""Saving the set-up, or the whole run."""

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame, is_confirmed
from sandbox.app.recording.jobs import Jobs
from sandbox.app.recording.saves import saving
from sandbox.app.requests import Action, Request
from sandbox.core.parameters import TICK
from sandbox.errors import SandboxError
from sandbox.files import dated_name, user_folder
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, heading, paragraph, segmented_choice, text_field
from sandbox.play.scene_request import REPLAY_SUFFIX, SETUP_SUFFIX
from sandbox.play.session import Session

_KINDS = {REPLAY_SUFFIX: "The whole run", SETUP_SUFFIX: "The set-up"}


class SaveDialog(Dialog):
    def __init__(self, session: Session, context: AppContext, jobs: Jobs) -> None:
        self._session, self._context, self._jobs = session, context, jobs
        self._suffix = REPLAY_SUFFIX
        self._name = dated_name(session.scene.name)
        self._refusal = ""

    def serve(self, request: Request) -> bool:
        if request is Action.CONFIRM:
            self._save()
        return request is Action.CONFIRM

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Save", 520, 344)
        column, wants_save = Column(ui, room), is_confirmed(ui, "name", "kind")
        self._suffix = segmented_choice(ui, "kind", column.row(34, 10), _KINDS, self._suffix)
        paragraph(column, self._about())
        column.y = room.y + 88
        heading(column, "Name")
        row = column.row(34, 8)
        field = row._replace(width=row.width - 58)
        if (typed := text_field(ui, "name", field, self._name)) is not None:
            self._name, self._refusal = typed, ""
        label(ui.canvas, self._suffix, row._replace(x=field.right + 8, width=50), theme.LABEL)
        with ui.clipped(Rect(room.x, column.y, room.width, 3 * 17)):
            if self._refusal:
                paragraph(column, self._refusal, theme.NOTE.colored(theme.ERROR))
            else:
                paragraph(column, f"In {user_folder('saves')}, unless you type a whole path.", theme.NOTE)
        save = Rect(room.right - 112, room.bottom - 40, 112, 36)
        if button(ui, "confirm", save, "Save", icon="save", look="primary") or wants_save:
            self._context.request(Action.CONFIRM)

    def _about(self) -> str:
        if self._suffix == SETUP_SUFFIX:
            return "The parameters as they are now, in a small text file that you can edit."
        timeline = self._session.timeline
        seconds = (timeline.last - timeline.first) * TICK
        return f"A replay of all {seconds:.1f} s, with the camera, the hand and every change of a parameter."

    def _save(self) -> None:
        try:
            self._jobs.check_room()
            self._jobs.add(saving(self._session, self._name, self._suffix, self._context.settings.imperial))
        except SandboxError as error:
            self._refusal = str(error)
        else:
            self._context.dialog = None
