"""Which screen is showing, and loading the next one while this one goes on."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from sandbox.app.context import AppContext, Screen
from sandbox.app.requests import Action, Build, Play, Request, Solve
from sandbox.app.screens.gallery.screen import Gallery
from sandbox.app.screens.loading import FileWatch, import_engine, rehearse
from sandbox.app.screens.resuming import resumed
from sandbox.background.thread import in_background
from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.play.campaign import load_puzzle
from sandbox.play.scene_request import SceneRequest

if TYPE_CHECKING:  # importing these brings in SymPy, which the first frame does not wait for
    from sandbox.app.screens.play.screen import PlayScreen
    from sandbox.app.screens.workshop.free import FreeWorkshop
    from sandbox.app.screens.workshop.screen import Workshop
    from sandbox.machines.machine import Machine
    from sandbox.play.session import Session


class _Load(NamedTuple):
    screen: "Future[PlayScreen]"
    rehearsal: SkiaCanvas
    is_reload: bool


class Navigator:
    def __init__(self, context: AppContext, scene_request: SceneRequest | Build | None) -> None:
        self._context = context
        self.screen: Screen | None = None  # None until what the command line named has loaded
        self.workshop: Workshop | None = None  # the last to be shown
        self._benches: list[FreeWorkshop] = []  # kept for their undo steps; the last is the newest
        self._scene: PlayScreen | None = None  # the screen, if it is a scene
        self.age = 0.0  # s since the screen changed
        self._load: _Load | None = None
        self._watch: FileWatch | None = None
        self._wanted: Callable[[], Session] | None = None  # to be loaded after this frame
        if scene_request is None:
            self.show_gallery()
        elif isinstance(scene_request, Build):
            self._build(scene_request)
        else:
            self._wanted = lambda: resumed(context, scene_request)

    @property
    def building(self) -> "Workshop | None":
        """The screen, if it is the workshop."""
        return self.workshop if self.screen is self.workshop else None

    @property
    def playing(self) -> "PlayScreen | None":
        """The scene that is being played, or the machine that is being run."""
        return self.building.trial if self.building else self._scene

    @property
    def machine(self) -> "Machine | None":
        """The machine that is being built or played, if any."""
        if self.building:
            return self.building.history.machine if self.building.history.machine.items else None
        return self._scene.machine if self._scene else None

    @property
    def is_loading(self) -> bool:
        return bool(self._load or self._wanted)

    def has_news(self) -> bool:
        return bool(self._watch and self._watch.has_changed)

    def serve(self, request: Request) -> bool:
        match request:
            case Play(make_session):
                self._wanted, self._context.dialog = make_session, None
            case Build():
                self._build(request)
            case Action.GALLERY:
                self.show_gallery()
            case Action.CAMPAIGN:
                self._show_campaign()
            case Solve(name):
                self._solve(load_puzzle(name), name)
            case _:
                return False
        return True

    def show_gallery(self) -> None:
        if not isinstance(self.screen, Gallery):
            just_left = self._scene.session.scene.name if self._scene else ""
            self._leave_scenes_for(Gallery(self._context, just_left))

    def update(self, seconds: float, canvas: SkiaCanvas) -> None:
        """Call it after each frame is drawn, so that loading never delays the first."""
        self.age += seconds
        if wanted := self._wanted:
            self._wanted = None
            self._start(wanted, canvas.blank(), is_reload=False)
        elif self._load and self._load.screen.done():
            load, self._load = self._load, None
            canvas.adopt_layers(load.rehearsal)
            self._finish(load)
        elif self._watch and not self._load and self._watch.has_changed:
            self._watch.catch_up()
            self._start(SceneRequest(self._watch.path).session, canvas.blank(), is_reload=True)

    def show_workshop(self, workshop: "Workshop") -> None:
        self._leave_scenes_for(workshop)
        self.workshop = workshop

    def _show_campaign(self) -> None:
        from sandbox.app.screens.campaign.screen import CampaignMap

        self._leave_scenes_for(CampaignMap(self._context))

    def _solve(self, puzzle: "Machine", name: str = "") -> None:
        from sandbox.app.screens.campaign.bench import PuzzleBench

        self.show_workshop(PuzzleBench(self._context, puzzle, name))

    def _build(self, request: Build) -> None:
        from sandbox.app.screens.workshop.free import FreeWorkshop
        from sandbox.app.screens.workshop.screen import EMPTY

        if request.machine and request.machine.puzzle and not request.is_for_editing:
            self._solve(request.machine)
            return
        kept = (each for each in reversed(self._benches) if not request.machine or each.is_at(request))
        bench = next(kept, None) or FreeWorkshop(self._context, request.machine or EMPTY, request.path)
        self.show_workshop(bench)
        edited = [each for each in self._benches if each is not bench and each.history.can_undo]
        self._benches = [*edited, bench]

    def _start(
        self, make_session: "Callable[[], Session]", rehearsal: SkiaCanvas, *, is_reload: bool
    ) -> None:
        def make_screen() -> "PlayScreen":
            import_engine()
            from sandbox.app.screens.play.screen import PlayScreen

            screen = PlayScreen(make_session(), self._context)
            rehearse(screen.draw_unattended, rehearsal)
            return screen

        self._load = _Load(in_background(make_screen), rehearsal, is_reload)

    def _finish(self, load: _Load) -> None:
        try:
            playing = load.screen.result()
        except SandboxError as error:
            if not self.screen:
                raise
            if load.is_reload and self.playing:
                self.playing.mistake = f"{error}. The last good version is still running."
            else:
                self._context.notices.say(str(error), "error")
            return
        if (machine := playing.machine) and machine.puzzle and playing.session.is_live:
            playing.close()
            self._solve(machine)  # to play it as it is would give its answer away
            return
        path = playing.session.scene.path
        if load.is_reload and self.playing:
            playing.session.view, playing.view_state = self.playing.session.view, self.playing.view_state
            self._context.notices.say(f"Reloaded {path.name}", "good")
        elif not (self._watch and self._watch.path == path):
            is_users = bool(path.suffix) and not path.is_relative_to(bundled("scenes"))
            self._watch = FileWatch(path) if is_users else None
        for notice in playing.session.scene.engine.start_notices(playing.session.setup):
            self._context.notices.say(notice, "warning")
        self._scene = playing
        self._show(playing)

    def _leave_scenes_for(self, screen: Screen) -> None:
        """Show a screen that is not a scene, and drop any scene that is open or on its way."""
        self._load = self._watch = self._wanted = self._scene = None
        self._show(screen)

    def _show(self, screen: Screen) -> None:
        if self.screen:
            self.screen.close()
        self.screen, self.age, self._context.dialog = screen, 0, None
