"""The app's way to keep things: videos, screenshots, clips, exports, and saved files.

Whatever needs a scene is imported when there is one, as the first frame does not wait for SymPy or PyAV.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.context import AppContext
from sandbox.app.dialogs.open import OpenDialog
from sandbox.app.recording import overlay
from sandbox.app.recording.attempts import Attempts, attempt_in, is_barely_begun
from sandbox.app.recording.export_choices import ExportChoices
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.jobs import JobResult, Jobs, failed, save_new
from sandbox.app.recording.live import LiveVideo
from sandbox.app.requests import Action, Build, CompareWith, Request, SaveChart, SavePicture, ShowFolder
from sandbox.app.screens.layout import ScreenLayout, record_rect
from sandbox.app.screens.navigator import Navigator
from sandbox.app.screens.toolbar import BUTTON_COUNT
from sandbox.app.storage.stored import StoredFile
from sandbox.errors import InputError
from sandbox.files import dated_file, user_folder
from sandbox.files.folders import show_folder
from sandbox.graphics.canvas import Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import Input, Ui
from sandbox.play.catalogue import MACHINE_SUFFIX, PICTURE_SUFFIX
from sandbox.play.scene_request import DATA_SUFFIXES

if TYPE_CHECKING:
    from sandbox.app.recording.export import Export
    from sandbox.app.screens.play.screen import PlayScreen
    from sandbox.machines.machine import Machine
    from sandbox.media.pictures import Pixels
    from sandbox.play.session import Session

_LEAST_CLIP = (1280, 720)


class Capture:
    def __init__(self, context: AppContext, navigator: Navigator) -> None:
        self._context, self._navigator = context, navigator
        self.video = LiveVideo()
        self._attempts = Attempts()
        self._choices_file: StoredFile[ExportChoices] | None = None  # until it is first needed
        self.exports: list[Export] = []
        self._saving, self._exporting = Jobs(), Jobs()
        self._wants_picture = False
        self._size = _LEAST_CLIP  # of the window, in pixels
        self._cards: list[Rect] = []

    @property
    def is_busy(self) -> bool:
        return self.video.is_busy or self._saving.is_busy or self._exporting.is_busy

    def serve(self, request: Request) -> bool:
        match request:
            case Action.RECORD:
                self.video.toggle()
            case Action.SCREENSHOT:
                self._wants_picture = True
            case SavePicture(pixels, machine):
                from sandbox.app.storage.my_machines import stem_for

                self._saving.add(partial(_save_picture, pixels, stem_for(machine.title), machine))
            case Action.CLIP:
                self._clip()
            case Action.EXPORT:
                self._ask_export()
            case overlay.CancelExport(export):
                export.cancel()
            case ShowFolder(folder):
                show_folder(folder)
            case Action.SAVE:
                self._ask_save()
            case Action.OPEN:
                self._context.dialog = OpenDialog(self._context, self.open_file)
            case Action.SAVE_TABLE | Action.SAVE_PLOTS | Action.SAVE_SHEET | SaveChart():
                self._save_measurement(request)
            case _:
                return False
        return True

    def report(self) -> None:
        """Tell the player of each file that has been finished, or has failed."""
        for result in self._results():
            self._context.notices.say(*result)
        self.exports = [export for export in self.exports if not export.is_over]

    def open_file(self, path: Path) -> None:
        """A picture opens in the workshop, and so does a machine if the player is there."""
        suffix = path.suffix.lower()
        if suffix in DATA_SUFFIXES:
            self._context.request(CompareWith(path))
            return
        if suffix == PICTURE_SUFFIX or (suffix == MACHINE_SUFFIX and self._navigator.building):
            from sandbox.machines.sharing import open_machine

            self._context.request(Build(open_machine(path), path))
            return
        playing = self._navigator.playing
        present = playing.session.scene if playing else None

        def make_session() -> "Session":
            from sandbox.app.recording.saves import open_file

            return open_file(path, present)

        self._context.open(make_session)

    def takes_press(self, events: Input) -> bool:
        """Whether a press is on one of the cards, and so not for what lies beneath it."""
        pointer = events.pointer
        return bool(events.pressed and pointer and any(card.contains(pointer) for card in self._cards))

    def take(self, ui: Ui, canvas: SkiaCanvas, now: float) -> None:
        """Call it once a frame, when the picture is whole. It then draws what must stay out of it."""
        playing = self._navigator.playing
        name = (
            playing.session.scene.name if playing else "workshop" if self._navigator.building else "gallery"
        )
        self._attempts.watch(playing.session if playing else None)
        self._size = canvas.pixels.shape[1], canvas.pixels.shape[0]
        if self._wants_picture:
            self._wants_picture = False
            with self._context.reporting():
                self._saving.add(partial(_save_picture, canvas.pixels.copy(), name, self._navigator.machine))
        self.video.stop_if_due(now)
        if self.video.is_on:
            with overlay.pointer_shown(canvas, ui.input):
                self.video.add(canvas.pixels, self._context.cues, name, now)
        self._draw(ui, now)

    def close(self, now: float, *, has_crashed: bool) -> None:
        """Finish every file, and say on the console where it went. Ctrl+C gives up the exports."""
        self.video.is_on = False
        self.video.stop_if_due(now)
        try:
            for result in self.video.results(wait=True):
                _tell(result.text)
            if has_crashed and self._navigator.playing:
                _tell(_rescue(self._navigator.playing.session).text)
            if not all(export.is_over or export.is_cancelled for export in self.exports):
                _tell("Finishing the export. Press Ctrl+C to give it up.")
            for result in self._results(wait=True):
                _tell(result.text)
        except KeyboardInterrupt:
            for export in self.exports:
                export.cancel()
            for result in self._results(wait=True):
                _tell(result.text)
            raise

    def _results(self, *, wait: bool = False) -> Iterator[JobResult]:
        sources = (self.video, self._saving, self._exporting)
        return itertools.chain.from_iterable(source.results(wait=wait) for source in sources)

    def _draw(self, ui: Ui, now: float) -> None:
        playing, canvas = self._navigator.playing, ui.canvas
        layout = playing.layout(canvas) if playing else ScreenLayout.of(canvas)
        stage = layout.stage if playing else canvas.bounds
        self._cards = []
        if self.video.recorder:
            light = record_rect(layout.bar if playing else layout.bar._replace(y=0))
            self._cards.append(light)
            if overlay.recording_light(ui, light, self.video.recorder.elapsed(now)):
                self._context.request(Action.RECORD)
        if self._context.dialog:
            return
        if playing and playing.playback.is_watching:
            width, height = overlay.REPLAY_CARD
            rect = Rect(stage.right - 16 - width, stage.bottom - 52 - height, width, height)
            self._offer(rect, overlay.replay_card(ui, rect))
        # Where they hide no result and no tool: beside the toolbar's buttons, or else at the top.
        width, height = overlay.EXPORT_CARD
        if playing:
            rect = Rect(stage.right - 24 - 32 * BUTTON_COUNT - width, stage.bottom - 43, width, height)
        else:
            rect = Rect(stage.center[0] - width / 2, 16, width, height)
        for export in self.exports:
            self._offer(rect, overlay.export_card(ui, rect, export))
            rect = rect.moved(0, (height + 6) * (-1 if playing else 1))

    def _offer(self, card: Rect, request: Request | None) -> None:
        self._cards.append(card)
        if request:
            self._context.request(request)

    def _playing(self) -> "PlayScreen":
        if not self._navigator.playing:
            first = "press Space to run the machine" if self._navigator.building else "open a scene"
            raise InputError(f"there is nothing to keep yet: {first} first")
        return self._navigator.playing

    def _clip(self) -> None:
        """A challenge's attempt, or else the last while as the window shows it, but no smaller than 720p."""
        playing = self._playing()
        session = self._runs(playing.session)[self._wanted_run(playing.session)]
        from sandbox.app.recording.export import CLIP_TICKS

        if ticks := attempt_in(session):
            choices = self._choices().content
            suffix = ".mp4" if choices.spec().is_still else choices.suffix
            self._export(
                session, replace(choices, suffix=suffix, panels=False, slow_motion=True).spec(), ticks
            )
            return
        growth = max(min(_LEAST_CLIP) / min(self._size), 1)
        width, height = (2 * round(side * growth / 2) for side in self._size)
        first = max(session.tick - CLIP_TICKS, session.timeline.first)
        spec = ExportSpec(".mp4", (width, height), is_clean=not playing.view_state.has_panel, is_paced=True)
        self._export(session, spec, (first, session.tick))

    def _runs(self, session: "Session") -> list["Session"]:
        return [session, *self._attempts.before(session)]

    def _wanted_run(self, session: "Session") -> int:
        """Just after a retry, it is the one before that the player wants to keep."""
        return int(is_barely_begun(session) and len(self._runs(session)) > 1)

    def _choices(self) -> StoredFile[ExportChoices]:
        if not self._choices_file:
            warn = partial(self._context.notices.say, status="warning")
            self._choices_file = StoredFile("export", ExportChoices.parse, warn)
        return self._choices_file

    def _export(self, session: "Session", spec: ExportSpec, ticks: tuple[int, int]) -> None:
        from sandbox.app.recording.export import Export

        if ticks[0] == ticks[1] and not spec.is_still:
            raise InputError("there is nothing to film yet: let the scene play first")
        export = Export(session, spec, ticks, self._playing().view_state)
        self._exporting.add(export.run)
        self.exports.append(export)

    def _save_measurement(self, request: Request) -> None:
        session = self._playing().session
        from sandbox.app.recording.measurements import saving_chart, saving_plots, saving_sheet, saving_table

        if isinstance(request, SaveChart):
            self._saving.add(saving_chart(session.scene, request.chart))
        elif request is Action.SAVE_TABLE:
            self._saving.add(saving_table(session))
        else:
            saving = saving_plots if request is Action.SAVE_PLOTS else saving_sheet
            self._saving.add(saving(session, self._context.settings.imperial))
            if request is Action.SAVE_SHEET:
                self._context.notices.say("Working out the build sheet. It takes a little while.")

    def _ask_export(self) -> None:
        playing = self._playing()
        from sandbox.app.dialogs.export import ExportDialog

        if isinstance(self._context.dialog, ExportDialog):
            self._context.dialog = None
            return
        runs, wanted = self._runs(playing.session), self._wanted_run(playing.session)
        self._context.dialog = ExportDialog(
            playing, runs, wanted, self._choices(), self._context, self._export
        )

    def _ask_save(self) -> None:
        session = self._playing().session
        from sandbox.app.dialogs.save import SaveDialog

        self._context.dialog = SaveDialog(session, self._context, self._saving)


def _save_picture(pixels: "Pixels", name: str, machine: "Machine | None") -> JobResult:
    from sandbox.media.still import write_png

    return save_new(
        dated_file(user_folder("pictures"), name, ".png"), lambda path: write_png(path, pixels, machine)
    )


def _rescue(session: "Session") -> JobResult:
    from sandbox.app.recording.saves import rescue

    try:
        return rescue(session)
    except Exception as error:  # it must not hide the error that ended the game
        return failed(error)


def _tell(text: str) -> None:
    with suppress(OSError):  # a closed pipe must not keep the other files from being finished
        print(text, flush=True)
