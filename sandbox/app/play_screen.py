"""The screen on which a scene is played. It needs no window, so offline rendering draws it too."""

from collections.abc import Mapping

from sandbox.app import contest
from sandbox.app.desk import Actions, Desk
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.layout import Layout
from sandbox.app.panel.panel import Panel
from sandbox.app.player import Player
from sandbox.app.signals import ACTIONS, CONTROL_KEYS, Signals
from sandbox.app.stage import hud
from sandbox.app.stage.grabbing import Hand, moved_view
from sandbox.app.stage.scenery import Scenery
from sandbox.app.stage.stage import Stage
from sandbox.app.transport import draw_transport
from sandbox.app.workbench.workbench import Workbench
from sandbox.core.parameters import Given, Setup
from sandbox.engines.lagrangian.declaration.parts import Event
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Stroke
from sandbox.graphics.widgets import Ui
from sandbox.play.commands import Act, Tune
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.play.timeline import View

_ARROWS = frozenset(("left", "right", "up", "down"))


class PlayScreen:
    def __init__(self, session: Session, desk: Desk, *, is_clean: bool = False) -> None:
        """If `is_clean`, the stage fills the picture, and nothing on it can be clicked."""
        self.desk = desk
        self.is_clean = is_clean
        self.mistake = ""  # in the scene's file, as it was last saved
        self.player = Player(session, self._follow)
        self.scenery = Scenery(session)
        self.instruments = Instruments(session.scene, desk)
        self.panel = Panel(self.player, desk, self.instruments)
        self.camera: Camera | None = None  # as it was last drawn
        self._hand = Hand()
        self._workbench: Workbench | None = None
        self._plain_hints = hud.plain_hints(session.scene)
        self._stale_keys: frozenset[str] = frozenset()  # held since before a restart
        self._held: frozenset[str] = frozenset()

    @property
    def session(self) -> Session:
        return self.player.session

    @property
    def is_moving(self) -> bool:
        is_busy = self.instruments.is_busy or self.panel.is_busy
        return is_busy or self.player.is_rewinding or not self.player.is_paused

    @property
    def actions(self) -> Actions:
        player = self.player
        return {
            "pause": player.toggle_pause,
            "step": player.step,
            "slower": lambda: player.clock.shift_speed(-1),
            "faster": lambda: player.clock.shift_speed(1),
            "restart": self._restart,
            "reset": self._reset,
            "recenter": lambda: setattr(self.session, "view", View()),
            "cloud": lambda: self.instruments.cloud.toggle(self.session),
            "workbench": self._toggle_workbench,
            "challenges": lambda: contest.open_menu(self.session, self.desk),
        }

    def update(self, ui: Ui, signals: Signals, seconds: float) -> None:
        """Turn the input into commands, and let time go by."""
        held = frozenset() if ui.typing else signals.held - _ARROWS if ui.wants_keyboard else signals.held
        self._held, self._stale_keys = held, self._stale_keys & held
        self._use_pointer(ui, signals)
        self.player.hold_rewind("backspace" in held)
        with self.desk.reporting():
            self._use_keys(held - self._stale_keys, () if ui.typing else signals.presses)
        if not self.desk.dialog:
            with self.desk.reporting():
                self.advance(self.instruments.cloud.time_allowed(seconds, self.player.clock.speed))
        self.instruments.update(self.session)

    def advance(self, seconds: float) -> None:
        is_calm = self.desk.settings.reduced_motion
        pace = 1 if is_calm else self.scenery.ask(lambda look: look.pace(self.player.frame()))
        self.player.advance(seconds, pace)

    def draw(self, ui: Ui) -> None:
        layout, frame = Layout.of(ui.canvas.bounds), self.player.frame()
        viewport = ui.canvas.bounds if self.is_clean else layout.stage
        is_calm = self.desk.settings.reduced_motion
        self.camera = self.scenery.camera(frame, viewport, hud.clear_part(viewport), is_calm)
        stage = Stage(
            ui, self.camera, frame, self.desk.settings, self._tune, self.desk.notices.say, self._act
        )
        if any(length * ui.canvas.scale % 1 for length in (*viewport, *layout.bar)):
            # An edge falls inside a pixel, where the last frame would show through.
            for part in (viewport, layout.bar):
                ui.canvas.rect(part, stroke=Stroke(theme.INK, 4 / ui.canvas.scale))
        with ui.clipped(viewport):
            self.scenery.draw(self.instruments.for_scenery(stage))
            self.instruments.draw(stage, lambda body: self.scenery.ask(lambda look: look.offset(stage, body)))
            self.scenery.ask(lambda look: look.hand(stage))
            self._draw_words(stage)
            self.instruments.draw_enlarged(stage, has_buttons=not self.is_clean)
        if not self.is_clean:
            self.panel.draw(stage, self.scenery, layout.panel)
            draw_transport(ui, layout.bar, self.player, self.desk)

    def draw_cues(self, ui: Ui) -> None:
        """What is for the player's eyes only, and stays out of videos."""
        if not self.camera or self.desk.dialog:
            return
        session = self.session
        stage = Stage(
            ui, self.camera, self.player.frame(), self.desk.settings, self._tune, self.desk.notices.say
        )
        with ui.clipped(self.camera.viewport):
            self._hand.draw_cue(stage)
            if (
                session.scene.name not in self.desk.progress.visited
                and session.is_live
                and not session.referee
            ):
                first = (session.scene.bodies[-1].name, "Drag me")
                self.scenery.ask(lambda look: hud.draw_invitation(stage, *look.invitation or first))

    def close(self) -> None:
        self.instruments.close()
        if self._workbench:
            self._workbench.close()
        self._workbench = None

    def _draw_words(self, stage: Stage) -> None:
        scene, referee = self.session.scene, self.session.referee
        figures = [*self.scenery.ask(lambda look: look.headline(stage))]
        if referee:
            rules = referee.challenge
            beside = hud.draw_heading(
                stage, rules.title, rules.goal, [*figures[:1], contest.score_figure(stage)]
            )
            contest.draw_standing(
                stage, self.desk, is_own_run=self.player.is_own_run, has_buttons=not self.is_clean
            )
        else:
            beside = hud.draw_heading(stage, scene.title, "" if self.is_clean else scene.tagline, figures)
        warnings = self.scenery.ask(lambda look: look.warnings(stage.frame))
        hud.draw_warnings(stage, (self.mistake, self.scenery.mistake), warnings)
        if not self.is_clean:
            contest.draw_menu_button(stage, self.desk, beside)
            hints = self.scenery.ask(lambda look: look.hints) or self._plain_hints
            hud.draw_footer(
                stage, self.desk, [*hints, ("R", "Retry" if referee else "Restart"), ("H", "Help")]
            )

    def _use_pointer(self, ui: Ui, signals: Signals) -> None:
        camera, pointer = self.camera, signals.ui.pointer
        if not camera or self.desk.dialog or signals.lost_focus:
            self._hand.let_go()
            return
        is_on_stage = bool(pointer and camera.viewport.contains(pointer) and not ui.wants_pointer(pointer))
        self._hand.update(self.session, camera, signals, is_on_stage)
        if is_on_stage and (signals.ui.wheel or any(signals.pan)):
            self.session.view = moved_view(self.session.view, camera, signals)

    def _use_keys(self, held: frozenset[str], presses: tuple[str, ...]) -> None:
        session = self.session
        allowed = session.referee.challenge.keys if session.referee else CONTROL_KEYS
        wanted = {
            name: float(bool(held & up) - bool(held & down)) if name in allowed else 0.0
            for name, (up, down) in CONTROL_KEYS.items()
        } | self._hand.controls
        if any(wanted.values()):
            self.desk.progress.record_visit(session.scene.name)
        self.player.control(wanted)
        for key in presses:
            if key == "space" and "action" in allowed:
                self._act()
            elif key not in ACTIONS:
                self.scenery.ask(lambda look: look.press(key))  # noqa: B023 (it is called at once)

    def _act(self) -> None:
        self.desk.progress.record_visit(self.session.scene.name)
        if self.session.scene.phases and contest.is_over(self.player.frame()):
            self.desk.request("restart")  # another round of this attempt would count for nothing
            return
        with self.desk.reporting():
            self.session.apply(Act())

    def _tune(self, changes: Mapping[str, Given | None]) -> None:
        with self.desk.reporting():
            self.session.apply(Tune(changes))

    def _follow(self, frame: Frame, events: list[Event], seconds_ago: float) -> None:
        for cue in self.scenery.ask(lambda look: list(look.sounds(frame, events))):
            self.desk.play_sound(cue, seconds_ago)
        if self.scenery.ask(lambda look: look.follow(frame, events)):
            self.player.pause()
        self.instruments.cloud.follow(self.session)
        contest.follow(self.player, events, self.desk, seconds_ago)

    def _toggle_workbench(self) -> None:
        if not self._workbench:
            self._workbench = Workbench(self.player, self.desk, self.scenery.ask(lambda look: look.varied))
        self.desk.dialog = None if self.desk.dialog is self._workbench else self._workbench

    def _restart(self) -> None:
        self._let_go()
        self.player.restart()

    def _reset(self) -> None:
        """As if the scene had just been opened."""
        self._let_go()
        self.close()
        self.desk.dialog = None
        scene, referee = self.session.scene, self.session.referee
        session = Session(scene, referee.challenge.setup() if referee else Setup(), self.session.challenge)
        self.player = Player(session, self._follow)
        self.instruments = Instruments(scene, self.desk)
        self.scenery, self.panel = Scenery(session), Panel(self.player, self.desk, self.instruments)

    def _let_go(self) -> None:
        self._hand.let_go()
        self._stale_keys = self._held
