"""The dialog that holds the map and the optimiser. It keeps its entries from one opening to the next."""

from collections.abc import Sequence

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.map_and_optimise.fields import Fields, LoadDesign
from sandbox.app.map_and_optimise.map_tab import MapTab
from sandbox.app.map_and_optimise.optimiser_tab import OptimiserTab, StopSearch
from sandbox.app.requests import Action, Request
from sandbox.app.screens.play.playback import Playback
from sandbox.core.commands import Tune
from sandbox.errors import InputError
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, segmented_choice


class MapAndOptimise(Dialog):
    def __init__(self, playback: Playback, context: AppContext, favourites: Sequence[str]) -> None:
        """`favourites` are the parameters to vary at first."""
        fields, scene = Fields(playback, context, favourites), playback.session.scene
        if playback.session.referee:
            raise InputError("mapping and optimising are for free play")
        if not scene.schema.abilities.live_sweeps or not fields.results or len(fields.parameters) < 2:
            raise InputError("mapping and optimising need a smooth scene with results: try `sandbox sweep`")
        first = fields.favourites if len(fields.favourites) >= 2 else fields.parameters[:2]
        self._playback, self._context = playback, context
        self._map = MapTab(fields, [fields.varied(each) for each in first[:2]])
        self._optimiser = OptimiserTab(fields, [fields.varied(each) for each in first])
        self._labels: dict[MapTab | OptimiserTab, str] = {self._map: "Map", self._optimiser: "Optimiser"}
        self._tab: MapTab | OptimiserTab = self._map

    @property
    def is_moving(self) -> bool:
        return self._tab.is_busy

    def serve(self, request: Request) -> bool:
        match request:
            case LoadDesign(changes):
                self._playback.session.apply(Tune(changes))
                self._context.dialog = None
            case Action.CONFIRM:
                self._optimiser.start()
            case StopSearch():
                self._optimiser.close()
            case _:
                return False
        return True

    def update(self) -> None:
        self._map.keep_up()
        self._optimiser.keep_up()
        if self._tab is self._map:
            self._map.follow_form()

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Map and optimise", 940, 620)
        tabs = Rect(room.center[0] - 110, room.y - 44, 220, 32)
        self._tab = segmented_choice(ui, "map or optimiser", tabs, self._labels, self._tab)
        self._tab.draw(ui, room)

    def close(self) -> None:
        self._map.close()
        self._optimiser.close()
