"""The screen on which a scene is played. It needs no window, so offline rendering draws it too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import methodcaller

from sandbox.app.classroom.sheet import Sheet, split
from sandbox.app.context import AppContext
from sandbox.app.dialogs.open import OpenDialog
from sandbox.app.input import ACTIONS, FrameInput
from sandbox.app.instruments.comparison import with_data
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.map_and_optimise.dialog import MapAndOptimise
from sandbox.app.panel.beat import Beat
from sandbox.app.panel.panel import Panel
from sandbox.app.requests import Action, Apply, ChangeView, CompareWith, Request, Say, Seek, SetSwitch, Start
from sandbox.app.screens.layout import ScreenLayout
from sandbox.app.screens.play import challenge_hud, hud, result_card
from sandbox.app.screens.play.controls import Controls, allows
from sandbox.app.screens.play.pills import draw_pills
from sandbox.app.screens.play.playback import Playback
from sandbox.app.screens.play.transport import draw_transport
from sandbox.app.screens.play.undo import TuningUndo
from sandbox.app.view_state import Topic, ViewState
from sandbox.core.commands import Act, Tune
from sandbox.core.events import Event
from sandbox.core.parameters import Given, Setup
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.widgets import Ui
from sandbox.machines.machine import Machine
from sandbox.machines.playable import MachinePlayable
from sandbox.media.voices import Mix
from sandbox.play.frame import Frame
from sandbox.play.scene_request import DATA_SUFFIXES
from sandbox.play.session import Session
from sandbox.play.timeline import View
from sandbox.view.look_host import LookHost
from sandbox.view.settings import Settings
from sandbox.view.stage import Stage


class PlayScreen:
    def __init__(
        self, session: Session, context: AppContext, *, is_clean: bool = False, is_bare: bool = False
    ) -> None:
        """If `is_clean`, the stage fills the picture and cannot be clicked. If `is_bare`, it has no words."""
        self.context = context
        self.is_clean, self.is_bare = is_clean, is_bare
        self.mistake = ""  # in the scene's file, as it was last saved
        self.playback = Playback(session, self._follow)
        self.look_host = LookHost(session)
        self.view_state = ViewState(context.settings)
        self.instruments = Instruments(session.scene, context)
        self.panel = Panel(context, self.instruments)
        self.sheet = Sheet(context, self.look_host, self.instruments)
        self.camera: Camera | None = None  # as it was last drawn
        self.words_end = 0.0  # how far down the stage the heading and the warnings reach
        self._controls = Controls()
        self._undo = TuningUndo(session, context)
        self._is_scroll_stale = True  # the widgets remember that of the last screen
        self._map_and_optimise: MapAndOptimise | None = None
        self._plain_hints = hud.plain_hints(session.scene)
        self._age, self._beat = 0.0, Beat()

    @property
    def session(self) -> Session:
        return self.playback.session

    @property
    def machine(self) -> Machine | None:
        """The scene with its sliders as they are, if it is a machine."""
        scene = self.session.scene
        return scene.resolved_in(self.session.read()).machine if isinstance(scene, MachinePlayable) else None

    @property
    def offers_challenges(self) -> bool:
        return bool(self.session.scene.challenges)

    @property
    def offers_workshop(self) -> bool:
        return self.look_host.has_machine and not self.session.referee

    @property
    def is_moving(self) -> bool:
        page, playback = self.sheet.page(self.view_state), self.playback
        is_busy = self.instruments.is_busy or self.is_unfinished or bool(page and page.is_moving)
        return is_busy or playback.is_rewinding or playback.is_running

    @property
    def is_unfinished(self) -> bool:
        """Whether the last picture lacks something that is being worked out in the background."""
        page = self.sheet.page(self.view_state)
        return self.panel.is_busy or self.instruments.plotter.history.is_busy or bool(page and page.is_busy)

    def serve(self, request: Request) -> bool:
        match request:
            case Apply(command):
                self.session.apply(command)
            case Start(setup):
                self.playback.start(setup)
            case Seek(tick):
                self.playback.pause()
                self.playback.seek(tick)
            case ChangeView(edit):
                self.view_state = edit(self.view_state)
            case CompareWith(path):
                self.view_state, self.context.dialog = (
                    with_data(self.view_state, self.session.scene, path),
                    None,
                )
            case Action() if action := self._actions().get(request):
                action()
            case _:
                return False
        return True

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        """Turn the input into commands, and let time go by."""
        self._controls.update(ui, inputs, self.playback.frame(), None if self.context.dialog else self.camera)
        self.playback.hold_rewind("backspace" in self._controls.held)
        with self.context.reporting():
            self._use_controls(() if ui.typing else inputs.presses)
        if not self.context.dialog:
            with self.context.reporting():
                self.advance(self.instruments.cloud.time_allowed(seconds, self.playback.clock.speed))
        self._age += seconds
        # A key may have changed something, or asked for a screenshot.
        self._beat = Beat(self._age if self.playback.is_running and not inputs.presses else None)
        self.instruments.update(self.session)
        self.sheet.update(self.view_state, self.playback, seconds)
        if not (inputs.ui.down or inputs.held):  # a whole drag, or a key that repeats, is one step
            self._undo.note(self.playback)
        if self._is_scroll_stale:
            ui.scroll, self._is_scroll_stale = {self.view_state.tab: self.view_state.scroll}, False
        scroll, since = ui.scroll.get(self.view_state.tab, 0.0), self.instruments.cloud.since
        self.view_state = replace(self.view_state, scroll=scroll, cloud_since=since)

    def advance(self, seconds: float) -> None:
        pace = self.pace()
        self.playback.advance(seconds, pace)
        if self.playback.is_running:
            self.context.play_sound(self.mix(pace))

    def pace(self) -> float:
        """The scene's own slow motion at this moment, as a share of the chosen speed."""
        is_calm = self.context.settings.reduced_motion
        return 1 if is_calm else self.look_host.ask(lambda look: look.pace(self.playback.frame()))

    def mix(self, pace: float) -> Mix:
        """The voices of this moment."""
        return self.look_host.mix(self.playback.frame(), self.playback.clock.speed * pace)

    def as_machine(self) -> Machine | None:
        """The scene with its present set-up, as something to edit, if its look can make that."""
        session = self.session
        start = Frame(Session(session.scene, session.engine.setup_of(session.state)))
        return self.machine or self.look_host.ask(lambda look: look.as_machine(start))

    def layout(self, canvas: Canvas) -> ScreenLayout:
        return ScreenLayout.of(canvas, self.view_state.has_panel)

    def aim(self, frame: Frame, viewport: Rect, clear: Rect) -> Camera:
        """The camera. `clear` is the part of the viewport that no words cover."""
        view = self.view_state
        return self.look_host.camera(frame, viewport, clear, view.settings.reduced_motion, view.follow)

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return self.look_host.ask(lambda look: look.hints) or self._plain_hints

    def result_choices(self) -> list[result_card.Choice]:
        return result_card.usual_choices(self.playback.frame(), self.context, self.playback.is_own_run)

    def draw(self, ui: Ui) -> None:
        self._draw(ui, self.context.request)

    def draw_unattended(self, ui: Ui) -> None:
        """Draw with nobody at the controls, so that whatever the look asks for is left undone."""
        self._draw(ui, lambda request: None)

    def _draw(self, ui: Ui, ask: Callable[[Request], None]) -> None:
        layout, frame, view = self.layout(ui.canvas), self.playback.frame(), self.view_state
        whole = ui.canvas.bounds if self.is_clean else layout.stage
        viewport, beside = split(whole, ui.canvas) if view.in_classroom else (whole, whole)
        is_calm = view.settings.reduced_motion
        clear = result_card.room_left(
            ui.canvas, frame, hud.clear_part(viewport), has_buttons=not self.is_clean, is_calm=is_calm
        )
        clear = viewport.inset(hud.MARGIN) if self.is_bare else clear
        self.camera = self.aim(frame, viewport, clear)
        stage = replace(_stage(ui, self.camera, frame, view.settings, ask), is_miniature=self.is_bare)
        with ui.clipped(viewport):
            self.look_host.draw(self.instruments.for_look(stage))
            self.instruments.draw(
                stage, view, lambda body: self.look_host.ask(lambda look: look.offset(stage, body))
            )
            self.look_host.ask(lambda look: look.hand(stage))
            if not self.is_bare:
                self._draw_words(stage)
        self.sheet.draw(stage, view, beside)
        if not self.is_clean:
            if view.has_panel:
                self.panel.draw(stage, view, self.look_host, layout.panel, self._beat)
            hud.draw_panel_handle(stage, self.context, is_shown=view.has_panel)
            draw_transport(ui, layout.bar, self.playback, self.context)

    def draw_cues(self, ui: Ui) -> None:
        """What is for the player's eyes only, and stays out of videos."""
        if not self.camera or self.context.dialog:
            return
        session = self.session
        stage = _stage(ui, self.camera, self.playback.frame(), self.view_state.settings, self.context.request)
        with ui.clipped(self.camera.viewport):
            self._controls.hand.draw_cue(stage)
            if (
                session.scene.name not in self.context.progress.visited
                and session.is_live
                and not (session.referee or self.view_state.in_classroom)
            ):
                first = (session.scene.schema.shapes.bodies[-1].name, "Drag me")
                self.look_host.ask(lambda look: hud.draw_invitation(stage, *look.invitation or first))

    def close(self) -> None:
        self._undo.note(self.playback)
        self.instruments.close()
        self.sheet.close()
        if self._map_and_optimise:
            self._map_and_optimise.close()
        self._map_and_optimise = None

    def _actions(self) -> dict[Action, Callable[[], None]]:
        playback, cloud = self.playback, self.instruments.cloud
        return {
            Action.ACT: self._act,
            Action.PAUSE: playback.toggle_pause,
            Action.STEP: playback.step,
            Action.SLOWER: lambda: playback.clock.shift_speed(-1),
            Action.FASTER: lambda: playback.clock.shift_speed(1),
            Action.RESTART: self._restart,
            Action.RESET: self._reset,
            Action.UNDO: lambda: self._undo.go(playback, -1),
            Action.REDO: lambda: self._undo.go(playback, 1),
            Action.WATCH_AGAIN: playback.watch_again,
            Action.TAKE_OVER: playback.take_over,
            Action.RECENTER: lambda: setattr(self.session, "view", View()),
            Action.PANEL: self._toggle_panel,
            Action.CLOUD: lambda: cloud.toggle(self.session),
            Action.GATHER_CLOUD: cloud.start_afresh,
            Action.CLASSROOM: self._toggle_classroom,
            Action.OPEN_DATA: self._choose_data,
            Action.MAP_AND_OPTIMISE: self._toggle_map_and_optimise,
            Action.CHALLENGES: lambda: challenge_hud.open_menu(self.session, self.context),
        }

    def _draw_words(self, stage: Stage) -> None:
        scene, referee = self.session.scene, self.session.referee
        is_narrow = self.view_state.in_classroom
        figures = [] if is_narrow else [*self.look_host.ask(lambda look: look.headline(stage))]
        if referee:
            rules = referee.challenge
            beside = hud.draw_heading(
                stage, rules.title, rules.goal, [*figures[:1], challenge_hud.score_figure(stage)]
            )
            challenge_hud.draw_standing(stage, is_waiting=self.playback.is_waiting and not self.is_clean)
            clear, is_own_run = hud.clear_part(stage.camera.viewport), self.playback.is_own_run
            choices = self.result_choices() if result_card.is_shown(stage.frame) and not self.is_clean else []
            result_card.draw(stage, self.context, clear, choices, is_own_run=is_own_run)
        else:
            beside = hud.draw_heading(stage, scene.title, "" if self.is_clean else scene.tagline, figures)
        warnings = self.look_host.ask(lambda look: look.warnings(stage.frame))
        self.words_end = hud.draw_warnings(
            stage, (self.mistake, self.look_host.mistake), [*self.playback.slowness, *warnings]
        )
        if not self.is_clean:
            draw_pills(
                stage,
                self.context,
                beside,
                is_cloud_on=self.instruments.cloud.is_on,
                offers_workshop=self.offers_workshop,
                offers_challenges=self.offers_challenges,
            )
            hints = self.key_hints()
            hud.draw_footer(
                stage, self.context, [*hints, ("R", "Retry" if referee else "Restart"), ("H", "Help")]
            )

    def _use_controls(self, presses: tuple[str, ...]) -> None:
        wanted = self._controls.values(self.session)
        if any(wanted.values()):
            self.context.progress.record_visit(self.session.scene.name)
        self.playback.control(wanted)
        for key in presses:
            if key == "space" and allows(self.session, "action"):
                self._act()
            elif key not in ACTIONS:
                self.look_host.ask(methodcaller("press", key))

    def _act(self) -> None:
        self.context.progress.record_visit(self.session.scene.name)
        if self.session.scene.schema.phases and result_card.is_shown(self.playback.frame()):
            self.context.request(Action.RESTART)  # another round of this attempt would count for nothing
            return
        with self.context.reporting():
            self.session.apply(Act())

    def _follow(self, frame: Frame, events: list[Event], seconds_ago: float) -> None:
        for cue in self.look_host.ask(lambda look: list(look.sounds(frame, events))):
            self.context.play_sound(cue, seconds_ago)
        if self.look_host.ask(lambda look: look.follow(frame, events)):
            self.playback.pause()
        self.instruments.cloud.follow(self.session, self.view_state.cloud_width)
        challenge_hud.follow(self.playback, events, self.context, seconds_ago)

    def _toggle_classroom(self) -> None:
        """A challenge has only the plot. So has a machine at first, as it has no action to show."""
        view = self.view_state
        has_no_action = view.topic is Topic.ACTION and isinstance(self.session.scene, MachinePlayable)
        topic = Topic.PLOT if self.session.referee or has_no_action else view.topic
        self.view_state = replace(view, in_classroom=not view.in_classroom, topic=topic)

    def _choose_data(self) -> None:
        context, kinds = self.context, dict.fromkeys(DATA_SUFFIXES, "Measurements")
        context.dialog = OpenDialog(context, lambda path: context.request(CompareWith(path)), kinds)

    def _toggle_map_and_optimise(self) -> None:
        if not self._map_and_optimise:
            self._map_and_optimise = MapAndOptimise(
                self.playback, self.context, self.look_host.ask(lambda look: look.varied)
            )
        self.context.dialog = (
            None if self.context.dialog is self._map_and_optimise else self._map_and_optimise
        )

    def _toggle_panel(self) -> None:
        self.view_state = replace(self.view_state, has_panel=not self.view_state.has_panel)

    def _restart(self) -> None:
        self._controls.let_go()
        self.playback.restart()

    def _reset(self) -> None:
        """As if the scene had just been opened."""
        self._controls.let_go()
        self.close()
        self.context.dialog = None
        scene, referee = self.session.scene, self.session.referee
        session = Session(scene, referee.challenge.setup() if referee else Setup(), self.session.challenge)
        self.playback = Playback(session, self._follow)
        self.view_state, self.instruments = ViewState(self.context.settings), Instruments(scene, self.context)
        self.look_host, self.panel = LookHost(session), Panel(self.context, self.instruments)
        self.sheet = Sheet(self.context, self.look_host, self.instruments)
        self._is_scroll_stale = True


def _stage(ui: Ui, camera: Camera, frame: Frame, settings: Settings, ask: Callable[[Request], None]) -> Stage:
    """A stage whose means of changing things are all requests."""
    return Stage(
        ui,
        camera,
        frame,
        settings,
        tune=lambda changes: ask(Apply(Tune(dict(changes)))),
        start=lambda params, start: ask(
            Say("A challenge has its own start") if frame.challenge else _start(frame.session, params, start)
        ),
        say=lambda text: ask(Say(text)),
        act=lambda: ask(Action.ACT),
        use_imperial=lambda is_on: ask(SetSwitch("imperial", is_on)),
    )


def _start(session: Session, params: Mapping[str, Given], start: Mapping[str, Given]) -> Start:
    """A request for the session's set-up as it now is, with some changes."""
    setup = session.engine.setup_of(session.state)
    return Start(Setup({**setup.params, **params}, {**setup.start, **start}, setup.solver))
