"""The dialog that holds the map and the optimiser. It keeps its entries from one opening to the next."""

from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.map_and_optimise.fields import Fields
from sandbox.app.map_and_optimise.map_tab import MapTab
from sandbox.app.map_and_optimise.optimiser_tab import OptimiserTab
from sandbox.app.screens.play.playback import Playback
from sandbox.errors import InputError
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, segmented

_TABS = ("Map", "Optimiser")


class MapAndOptimise:
    def __init__(self, playback: Playback, context: AppContext, favourites: Sequence[str]) -> None:
        """`favourites` are the parameters to vary at first."""
        fields, scene = Fields(playback, context, favourites), playback.session.scene
        if playback.session.referee:
            raise InputError("mapping and optimising are for free play")
        if not scene.schema.abilities.live_sweeps or not fields.results or len(fields.parameters) < 2:
            raise InputError("mapping and optimising need a smooth scene with results: try `sandbox sweep`")
        first = fields.favourites if len(fields.favourites) >= 2 else fields.parameters[:2]
        self.tab = 0
        self._context = context
        self._tabs: tuple[MapTab, OptimiserTab] = (
            MapTab(fields, [fields.varied(each) for each in first[:2]]),
            OptimiserTab(fields, [fields.varied(each) for each in first]),
        )
        self._was_busy = False

    @property
    def is_moving(self) -> bool:
        return self._was_busy

    def draw(self, ui: Ui) -> None:
        was_busy = self._tabs[self.tab].is_busy
        room = dialog_frame(ui, self._context, "Map and optimise", 940, 620)
        self.tab = segmented(
            ui, "workbench tab", Rect(room.center[0] - 110, room.y - 44, 220, 32), _TABS, self.tab
        )
        self._tabs[self.tab].draw(ui, room)
        self._was_busy = was_busy or self._tabs[self.tab].is_busy  # so that the finished work is drawn

    def close(self) -> None:
        for tab in self._tabs:
            tab.close()
