"""The workshop's screen, which switches between building a machine and running it."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Request, SetSwitch
from sandbox.app.screens.layout import BAR_HEIGHT, ScreenLayout
from sandbox.app.screens.workshop import chrome
from sandbox.app.screens.workshop.builder import Builder
from sandbox.app.screens.workshop.chrome import Button
from sandbox.app.screens.workshop.forecast import Forecaster
from sandbox.app.screens.workshop.hints import Coach
from sandbox.app.screens.workshop.history import History
from sandbox.app.screens.workshop.keys import ARROWS, BUILDING_KEYS, KEY_LIST, SHARED_KEYS
from sandbox.app.screens.workshop.picture import Picture
from sandbox.app.screens.workshop.properties import Card
from sandbox.app.screens.workshop.requests import Edit, Insert, Order, TakeTool
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.tools.catalogue import PAN, SELECT, TOOLS
from sandbox.app.screens.workshop.trial import ZOOM_NOTCHES, Trial
from sandbox.app.screens.workshop.viewpoint import Viewpoint
from sandbox.background.thread import in_background
from sandbox.core.keyboard import CTRL
from sandbox.core.parameters import Setup
from sandbox.errors import InputError
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Rect
from sandbox.graphics.widgets import Ui
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Part
from sandbox.play.catalogue import machine_scene
from sandbox.play.session import Session
from sandbox.view.machine.drawing import MachineDrawing

EMPTY = Machine(floor=0.0)
_PATIENCE = 0.6  # s that a run may take to start before the player is told why
_COMPILING = "Starting. The very first run takes longer, as the engine is compiled"
_PAN_STEP = 40  # pixels for a press of an arrow


class Workshop:
    """The editor's screen. A puzzle gives it `rules`, and overrides how it is framed, run and labelled."""

    key_list: tuple[tuple[str, str], ...] = KEY_LIST

    def __init__(self, context: AppContext, machine: Machine = EMPTY, rules: Rules | None = None) -> None:
        self.context = context
        self.history = History(machine, rules or Rules())
        self.builder = Builder(context, self.history)
        self.forecaster = Forecaster()
        self.trial: Trial | None = None  # while it runs
        self.shows_ghosts = True
        self._picture, self._card = Picture(self.builder, context.settings, self.draw_scenery), Card(context)
        self.coach = Coach(context.progress)
        self.history.listeners.append(self.coach.hear)
        self._viewport = Rect(0, 0, 1280, 720 - BAR_HEIGHT)  # as it was last drawn
        self._viewpoint: Viewpoint | None = None  # until the first drawing
        self._starting: Future[Session] | None = None
        self._started = 0.0  # when it was asked for
        self._is_panning = False
        self._is_pointing = False  # at the stage, and not at a widget

    @property
    def camera(self) -> Camera:
        """That of building."""
        return (self._viewpoint or self.home(self._viewport)).camera(self._viewport)

    @property
    def drawing(self) -> MachineDrawing:
        """That of the machine as it is shown."""
        return self._picture.drawing

    @property
    def shared(self) -> Machine:
        """What Ctrl+C copies."""
        return self.history.machine

    @property
    def is_busy(self) -> bool:
        """Whether a forecast or the start of a run is on its way."""
        return bool(self._starting) or self.forecaster.is_busy

    @property
    def is_moving(self) -> bool:
        return self.trial.is_moving if self.trial else self.is_busy

    def make_session(self, machine: Machine) -> Session:
        """It is called on another thread."""
        return Session(machine_scene(replace(machine, title=self.heading()[0]), "workshop"), Setup())

    def make_trial(self, session: Session, home: Viewpoint) -> Trial:
        return Trial(session, self.context, self.drawing, home)

    def home(self, viewport: Rect) -> Viewpoint:
        """The view at the start."""
        return self._fitted()

    def leave(self) -> None:
        """What Esc does when there is nothing left to drop, if `takes_key` has kept it from the gallery."""

    def heading(self) -> tuple[str, str]:
        """The title, and the line that says what to do."""
        return self.history.machine.title or "Workshop", self.coach.line(self.history.machine)

    def buttons(self) -> list[Button]:
        """For the top right."""
        return []

    def draw_notes(self, ui: Ui) -> None:
        """Whatever lies over the stage while building, under the card of properties."""

    def draw_card(self, ui: Ui) -> None:
        self._card.draw(ui, self.camera, self.builder.bench(self.camera))

    def draw_scenery(self, canvas: Canvas, camera: Camera) -> None:
        """Whatever should stand, unmoving, between the setting and the machine while it is built."""

    def takes_key(self, key: str) -> bool:
        """Whether a key means something else here than in the rest of the game."""
        if key in SHARED_KEYS or (key.isdigit() and (key != "0" or not self.trial)):
            return True
        if self.trial:
            return key == "escape"
        if key == "escape":
            return self._can_drop
        return key in BUILDING_KEYS or (self.builder.gesture is not None and not key.startswith("ctrl+"))

    def serve(self, request: Request) -> bool:
        if request is Order.RUN:
            self._toggle_run()
            return True
        if self.trial and (
            request in (Action.UNDO, Action.REDO) or isinstance(request, Edit | Insert | TakeTool)
        ):
            self.stop()
        if self.trial:
            return self.trial.serve(request)
        history, builder = self.history, self.builder
        match request:
            case TakeTool(name):
                builder.tray.tool = SELECT if builder.tray.tool.name == name == PAN.name else TOOLS[name]
                self._deselect()
            case Edit(change, run, selection):
                history.commit(change(history.machine), run)
                history.select(history.selection if selection is None else selection)
            case Insert(machine, at):
                builder.insert(self.camera, machine, at or self.camera.center)
            case Order.DELETE | Order.DUPLICATE | Order.MIRROR | Order.TURN:
                builder.rearrange(request, self.camera)
            case Order() | Action() if action := self._actions().get(request):
                action()
            case _:
                return False
        return True

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        with self.context.reporting():
            if not ui.typing:
                self._use_keys(ui, inputs)
            if self._starting and self._starting.done():
                starting, self._starting = self._starting, None
                self.trial = self.make_trial(starting.result(), Viewpoint.of(self.camera))
            if self.trial:
                self.trial.update(ui, inputs, seconds)
            elif not self._starting:
                self._use_pointer(ui, inputs)
        if self.shows_ghosts and not (self.trial or self._starting):
            self.forecaster.want(self.builder.shown, None if self._picture.is_large else self.drawing)
        else:
            self.forecaster.want(None)

    def draw(self, ui: Ui) -> None:
        stage, _, bar = ScreenLayout.of(ui.canvas, has_panel=False)
        self._viewport = stage
        self._viewpoint = self._viewpoint or self.home(stage)
        if self.trial:
            self.trial.draw(ui)
            self._draw_running(ui, self.trial, bar)
        else:
            self._draw_building(ui, stage, bar)

    def close(self) -> None:
        """It can be shown again, with its design and all its undo steps."""
        self.stop()
        self.builder.gesture = None
        self.forecaster.want(None)

    @property
    def _can_drop(self) -> bool:
        builder, has_card = self.builder, self.history.selection or self._card.shows_world
        return bool(builder.gesture or has_card or builder.tray.tool is not SELECT)

    def _actions(self) -> dict[Request, Callable[[], None]]:
        history, builder, card = self.history, self.builder, self._card
        return {
            Action.UNDO: builder.drop if builder.gesture else history.undo,
            Action.REDO: builder.drop if builder.gesture else history.redo,
            Action.RECENTER: self._fit,
            Order.FIT: self._fit,
            Order.ZOOM_IN: lambda: self._zoom(ZOOM_NOTCHES),
            Order.ZOOM_OUT: lambda: self._zoom(-ZOOM_NOTCHES),
            Order.SNAPPING: lambda: setattr(builder, "is_snapping", not builder.is_snapping),
            Order.GHOSTS: lambda: setattr(self, "shows_ghosts", not self.shows_ghosts),
            Order.MORE: lambda: setattr(card, "shows_more", not card.shows_more),
            Order.WORLD: self._toggle_world,
            Order.DESELECT: self._deselect,
            Order.SELECT_ALL: builder.select_all,
        }

    def _use_keys(self, ui: Ui, inputs: FrameInput) -> None:
        builder, is_building = self.builder, not (self.trial or self._starting)
        for key in inputs.presses:
            if key == "escape" and not ui.wants_keyboard:
                self._escape()
            elif builder.gesture or (key.isdigit() and ui.focus is not None):
                continue  # it is being typed
            elif key.isdigit() and is_building:
                builder.tray.press(key)
                self._deselect()
            elif request := SHARED_KEYS.get(key) or (BUILDING_KEYS.get(key) if is_building else None):
                self.context.request(request)
        for key in inputs.ui.keys if is_building and not (builder.gesture or ui.wants_keyboard) else ():
            if key in ARROWS and self.history.selection and not builder.is_choosing:
                builder.nudge(self.camera, *ARROWS[key])
            elif key in ARROWS:
                self._pan(-_PAN_STEP * ARROWS[key][0], _PAN_STEP * ARROWS[key][1])

    def _use_pointer(self, ui: Ui, inputs: FrameInput) -> None:
        builder, events, before = self.builder, inputs.ui, ui.input.pointer
        pointer, is_on_stage = events.pointer, self._is_on_stage(ui, events.pointer)
        self._is_pointing = is_on_stage
        if inputs.lost_focus or self.context.dialog:
            builder.gesture = None
        if events.pressed:
            self.history.end_run()
        if self._is_panning and pointer and before:
            self._pan(pointer[0] - before[0], pointer[1] - before[1])
        is_press = events.pressed and is_on_stage
        self._is_panning = events.down and (self._is_panning or (is_press and builder.tray.tool is PAN))
        if pointer and is_on_stage:
            self._pan(*inputs.pan)
            if events.wheel and not builder.scroll(self.camera, self.camera.to_world(pointer), events.wheel):
                self._zoom(events.wheel, pointer)
        if builder.tray.tool is PAN or builder.preview or ui.typing:  # a click that ends typing does no more
            return
        self._card.shows_world &= not is_press
        design = self.history.machine
        builder.point(self.camera, events, is_on_stage)
        if self.history.machine is not design:
            self.coach.follow("reshape" if builder.tray.tool is SELECT else builder.tray.tool.name)

    def _is_on_stage(self, ui: Ui, pointer: Point | None) -> bool:
        return bool(pointer and self._viewport.contains(pointer) and not ui.wants_pointer(pointer))

    def _escape(self) -> None:
        if self.trial or self._starting:
            self.stop()
        elif self._card.shows_world:
            self._card.shows_world = False
        elif self._can_drop:
            self.builder.drop()
        else:
            self.leave()

    def _deselect(self) -> None:
        self.history.select(())
        self._card.shows_world = False

    def _toggle_world(self) -> None:
        is_shown = self._card.shows_world
        self._deselect()
        self._card.shows_world = not (is_shown or self.history.rules.has_fixed_world)

    def _toggle_run(self) -> None:
        if self.trial or self._starting:
            self.stop()
        elif not self.drawing.resolved.solids:
            raise InputError("there is nothing to run yet: drag to draw a bar")
        else:
            self.builder.gesture = None
            self.coach.follow("run")
            self._started = time.monotonic()
            self._starting = in_background(self.make_session, self.history.machine)

    def stop(self) -> None:
        if self.trial:
            self._picture.last_run = self.trial.paths()
            self.trial.close()
        self.trial = self._starting = None

    def _fitted(self) -> Viewpoint:
        drawing, machine = self.drawing, self.builder.shown
        if not machine.all(Part):
            return Viewpoint((0.0, machine.floor or 0.0))
        return Viewpoint.showing(drawing.bounds(drawing.start.poses), self._viewport, machine.floor)

    def _fit(self) -> None:
        """A second time, it goes back to the view at the start."""
        whole = self._fitted()
        self._viewpoint = self.home(self._viewport) if self._viewpoint == whole else whole

    def _pan(self, across: float, down: float) -> None:
        if self._viewpoint and (across or down):
            self._viewpoint = self._viewpoint.panned(across, down)

    def _zoom(self, notches: float, about: Point | None = None) -> None:
        if self._viewpoint:
            self._viewpoint = self._viewpoint.zoomed(notches, self._viewport, about)

    def _draw_building(self, ui: Ui, stage: Rect, bar: Rect) -> None:
        context, builder, history, camera = self.context, self.builder, self.history, self.camera
        forecast = self.forecaster.latest if self.shows_ghosts else None
        pointer = ui.input.pointer if self._is_pointing or builder.gesture else None
        with ui.clipped(stage):
            self._picture.draw(ui, camera, pointer, forecast)
        corner = self.buttons()
        if not history.rules.has_fixed_world:
            corner.append(Button(Order.WORLD, "world", "Gravity, the floor and the wind (W)", "World"))
        switches = [
            Button(Action.UNDO, "undo", f"Undo ({CTRL}+Z)", enabled=history.can_undo),
            Button(Action.REDO, "redo", f"Redo ({CTRL}+Y)", enabled=history.can_redo),
            Button(Order.SNAPPING, "magnet", "Snapping (S)", is_on=builder.is_snapping),
            Button(Order.GHOSTS, "ghost", "Ghosts of what will happen (G)", is_on=self.shows_ghosts),
        ]
        with ui.inert(builder.gesture is not None):
            right = chrome.draw_buttons(ui, context, Rect(0, 20, stage.right - 16, 32), corner)
            title, line = self.heading()
            is_slow = self._starting is not None and time.monotonic() > self._started + _PATIENCE
            chrome.draw_heading(ui, stage._replace(width=right), title, _COMPILING if is_slow else line)
            chrome.draw_figures(ui, stage, forecast, context.settings)
            chrome.draw_run_button(ui, context, bar, is_running=False)
            slot = chrome.draw_tray(ui, context, bar, builder.tray, [*switches, *chrome.app_buttons(context)])
            chrome.draw_kin(ui, context, stage, builder.tray, slot, builder.tray.tip(self.history.machine))
            pan = Button(TakeTool(PAN.name), "pan", "Pan (or the arrows)", is_on=builder.tray.tool is PAN)
            chrome.draw_zoom(ui, context, stage, [pan])
        self.draw_notes(ui)
        if not builder.gesture:
            self.draw_card(ui)

    def _draw_running(self, ui: Ui, trial: Trial, bar: Rect) -> None:
        context, shows_loads = self.context, self.context.settings.loads
        switches = [
            Button(
                SetSwitch("loads", not shows_loads),
                "loads",
                "Loads: blue pulls, red pushes",
                is_on=shows_loads,
            ),
        ]
        chrome.draw_run_button(ui, context, bar, is_running=True)
        chrome.draw_zoom(ui, context, trial.layout(ui.canvas).stage.moved(0, -40), switches)
