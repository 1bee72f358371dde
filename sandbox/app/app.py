"""The game, one frame at a time: input goes in, and a picture and its sounds come out."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from types import TracebackType
from typing import Self

from sandbox.app.clipboard import with_editing_keys
from sandbox.app.context import AppContext
from sandbox.app.dialogs.help import Help
from sandbox.app.exchange import Exchange
from sandbox.app.input import ACTIONS, FrameInput
from sandbox.app.recording.capture import Capture
from sandbox.app.requests import (
    Action,
    Build,
    PressKey,
    Request,
    Say,
    SetInterfaceSize,
    SetSwitch,
    SetVolume,
    ShowFolder,
)
from sandbox.app.screens.loading import prepare_units
from sandbox.app.screens.navigator import Navigator
from sandbox.app.screens.resuming import open_scene
from sandbox.app.storage.designs import Designs
from sandbox.app.storage.progress import PlayerProgress
from sandbox.app.storage.stored import StoredFile
from sandbox.app.storage.tunings import Tunings
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Stroke
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import Input, Ui
from sandbox.media.speaker import Speaker
from sandbox.media.voices import Mix
from sandbox.play.catalogue import scene_names
from sandbox.play.scene_request import SceneRequest
from sandbox.view.settings import Settings

_TRANSITION = 0.22  # s
_SETTLING_FRAMES = 3  # what a widget does shows in the frames after it


class App:
    """Use it in a `with` block: however that ends, videos are finished and settings are kept."""

    def __init__(self, scene_request: SceneRequest | Build | None, speaker: Speaker) -> None:
        self.context = context = AppContext()
        self._settings_file = StoredFile("settings", Settings.parse, self._warn)
        self._progress_file = StoredFile("progress", PlayerProgress.parse, self._warn)
        self._tunings_file = StoredFile("tunings", Tunings.parse, self._warn)
        self._designs_file = StoredFile("designs", Designs.parse, self._warn)
        context.tunings, context.designs = self._tunings_file.content, self._designs_file.content
        context.settings, context.progress = self._settings_file.content, self._progress_file.content
        self.ui = Ui()
        self.navigator = Navigator(context, scene_request)
        self.capture = Capture(context, self.navigator)
        self._exchange = Exchange(context, self.navigator)
        self.is_running, self.is_fullscreen = True, False
        self._speaker = speaker
        self._scene_keys = {str(number): name for number, name in enumerate(scene_names(), 1)}
        self._clicked_keys: list[PressKey] = []
        self._now: float | None = None
        self._frames_owed = _SETTLING_FRAMES
        self._changes = 0  # counts the frames in which what is behind a dialog may have changed
        self._was_stirred = True

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            if self.navigator.screen:
                self.navigator.screen.close()
            for request in self.context.requests:  # such as a design that could not be saved
                if isinstance(request, Say) and request.status == "error":
                    print(request.text, file=sys.stderr)
        finally:
            self._keep_changes(retry=True)
            self.capture.close(self._now or 0, has_crashed=isinstance(error, Exception))

    @property
    def is_moving(self) -> bool:
        """If not, no frame is needed until there is input or news."""
        navigator = self.navigator
        is_changing = navigator.is_loading or navigator.age < _TRANSITION or self._frames_owed > 0
        return (
            is_changing or self.capture.is_busy or bool(self.context.notices.shown) or self._is_front_moving
        )

    @property
    def _is_front_moving(self) -> bool:
        front = self.context.dialog or self.navigator.screen
        return bool(front and front.is_moving)

    @property
    def wants_text(self) -> bool:
        """Whether what is typed would go anywhere: into a field, a slider, or a drag's length."""
        workshop = self.navigator.building
        return self.ui.typing or self.ui.wants_digits or bool(workshop and workshop.builder.gesture)

    def has_news(self) -> bool:
        return self.navigator.has_news()

    def frame(self, canvas: SkiaCanvas, inputs: FrameInput, now: float) -> None:
        """`now` is in seconds, on any steady clock."""
        seconds = now - self._now if self._now is not None and self.is_moving else 0
        self._now = now
        while self._clicked_keys:
            clicked = self._clicked_keys.pop(0)
            inputs = inputs.with_key(clicked.key, clicked.is_new)
        is_idle = inputs == FrameInput(Input(pointer=self.ui.input.pointer))
        self._frames_owed = self._frames_owed - 1 if is_idle else _SETTLING_FRAMES
        if inputs.ui.pressed and (folder := self.context.notices.folder_at(inputs.ui.pointer)):
            self.context.request(ShowFolder(folder))
            inputs = replace(inputs, ui=replace(inputs.ui, pressed=False))  # it is not for what lies beneath
        if self._frames_owed < 1 and self._is_front_moving:
            self._frames_owed = 1  # work in the background may end just after this frame is drawn
        self._respond(inputs, seconds)
        self._count_changes(inputs)
        self._draw(canvas, inputs, now)
        self._serve_requests()
        self.capture.report()
        self._sound()
        self.context.notices.age(seconds)
        self.navigator.update(seconds, canvas)
        if not inputs.ui.down:
            self._keep_changes()

    def _count_changes(self, inputs: FrameInput) -> None:
        """Time stands still behind a dialog. Only input changes things there, at once or a frame later."""
        is_pointing = inputs == FrameInput(Input(pointer=inputs.ui.pointer))
        is_fading = self.navigator.age < _TRANSITION
        is_stirred = not is_pointing or is_fading or not self.context.dialog
        self._changes += is_stirred or self._was_stirred
        self._was_stirred = is_stirred

    def _respond(self, inputs: FrameInput, seconds: float) -> None:
        context, ui = self.context, self.ui
        had_dialog = context.dialog is not None
        self.is_running &= not inputs.closed
        if inputs.lost_focus:
            ui.let_go()
        if ui.editor:
            prepare_units()
            inputs = with_editing_keys(inputs, ui.editor, context.clipboard)
        if inputs.dropped:
            with context.reporting():
                self.capture.open_file(inputs.dropped)
        self._serve_requests()
        for key in inputs.presses:
            self._press(key)
            self._serve_requests()  # it may change what the next key means
        if self.navigator.screen:
            if had_dialog:  # the Esc that closed it means nothing more
                inputs = replace(inputs, presses=tuple(key for key in inputs.presses if key != "escape"))
            self.navigator.screen.update(ui, FrameInput() if context.dialog else inputs, seconds)
        if context.dialog:
            context.dialog.update()
        self._serve_requests()

    def _press(self, key: str) -> None:
        context, ui = self.context, self.ui
        if ui.typing and not key.startswith(("ctrl+", "alt+", "f1")):
            return
        if key == "escape" and context.dialog and ui.popup is None:
            context.request(Action.CLOSE_DIALOG)
        elif key == "escape" and ui.wants_keyboard:
            return  # it closes a list, or drops the focus
        elif (workshop := self.navigator.building) and workshop.takes_key(key):
            return
        elif key in self._scene_keys and not ui.wants_digits:
            open_scene(context, SceneRequest(self._scene_keys[key]))
        elif key in ACTIONS:
            context.request(ACTIONS[key])

    def _serve_requests(self) -> None:
        """Each goes to the first part that takes it, from the front. If none does, the player is told."""
        context, navigator = self.context, self.navigator
        while context.requests:
            parts = (context.dialog, navigator.screen, self.capture, self._exchange, navigator, self)
            request = context.requests.popleft()
            self._frames_owed, self._was_stirred = _SETTLING_FRAMES, True
            with context.reporting():
                if not any(part.serve(request) for part in parts if part):
                    first = "press Space to run the machine" if navigator.building else "open a scene"
                    context.say("That does nothing here" + ("" if navigator.playing else f": {first} first"))

    def serve(self, request: Request) -> bool:
        context = self.context
        match request:
            case Say(text, status):
                context.notices.say(text, status)
            case SetSwitch(name, is_on):
                setattr(context.settings, name, is_on)
            case SetVolume(volume):
                context.settings.volume = volume
            case SetInterfaceSize(size):
                context.settings.interface_size = size
            case PressKey():
                self._clicked_keys.append(request)
            case Action.MUTE:
                context.settings.muted = not context.settings.muted
            case Action.HELP:
                context.dialog = None if isinstance(context.dialog, Help) else Help(context, self._own_keys())
            case Action.CLOSE_DIALOG:
                context.dialog = None
            case Action.FULLSCREEN:
                self.is_fullscreen = not self.is_fullscreen
            case Action.QUIT:
                self.is_running = False
            case _:
                return False
        return True

    def _own_keys(self) -> Sequence[tuple[str, str]]:
        """Those of the workshop, while a machine is being built."""
        workshop = self.navigator.building
        return workshop.key_list if workshop and not workshop.trial else ()

    def _draw(self, canvas: SkiaCanvas, inputs: FrameInput, now: float) -> None:
        context, ui, navigator = self.context, self.ui, self.navigator
        dialog, playing = context.dialog, navigator.playing
        with ui.frame(canvas, inputs.ui):
            if dialog:
                canvas.held("behind a dialog", self._changes, canvas.bounds, self._draw_dimmed)
                dialog.draw(ui)
            else:
                self._draw_screen(is_inert=self.capture.takes_press(inputs.ui))
            ui.on_top(lambda: self.capture.take(ui, canvas, now))
        if playing and navigator.age >= _TRANSITION:
            playing.draw_cues(ui)
        stage = playing.layout(canvas).stage if playing else canvas.bounds
        top = 4 if dialog else playing.words_end if playing else 96  # clear of what is being read
        context.notices.draw(ui, stage.inset(24, 0).moved(0, top))
        if navigator.is_loading:
            center = (canvas.bounds.center[0], canvas.bounds.center[1] + 56)
            canvas.arc(center, 13, 6 * now % math.tau, 4.2, Stroke(theme.HERO, 2.5))

    def _draw_screen(self, *, is_inert: bool) -> None:
        ui, navigator = self.ui, self.navigator
        if not navigator.screen:
            _draw_splash(ui.canvas)
            return
        with ui.inert(is_inert):
            navigator.screen.draw(ui)
        if navigator.age < _TRANSITION and not self.context.settings.reduced_motion:
            ui.canvas.wash(theme.INK.faded((1 - navigator.age / _TRANSITION) ** 2))

    def _draw_dimmed(self) -> None:
        self._draw_screen(is_inert=True)
        self.ui.canvas.wash(theme.INK.faded(0.72))

    def _sound(self) -> None:
        self._speaker.set_volume(self.context.settings.volume, self.context.settings.muted)
        for cue, _ in self.context.cues:
            if isinstance(cue, Mix):
                self._speaker.sustain(cue)
            else:
                self._speaker.play(cue)
        self.context.cues.clear()

    def _keep_changes(self, *, retry: bool = False) -> None:
        self._settings_file.save_changes(retry=retry)
        self._progress_file.save_changes(retry=retry)
        self._tunings_file.save_changes(retry=retry)
        self._designs_file.save_changes(retry=retry)

    def _warn(self, text: str) -> None:
        self.context.notices.say(text, "warning")


def _draw_splash(canvas: Canvas) -> None:
    canvas.clear(theme.INK)
    canvas.text("Least Action", canvas.bounds.center, theme.TITLE.sized(40), "center")
