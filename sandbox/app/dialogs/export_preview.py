"""A small picture of what an export will hold, which can be played."""

import math
import time

import numpy as np

from sandbox.app.context import AppContext
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.app.view_state import ViewState
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.skia_library import RGB
from sandbox.graphics.widgets import Ui
from sandbox.play.session import Session

_PIXELS = (720, 400)  # at most: twice its size on the screen, as halving it keeps the text smooth
_LONGEST_FRAME = 0.1  # s


class ExportPreview:
    """The export's own renderer, with the same layout and fewer pixels."""

    def __init__(self, session: Session, spec: ExportSpec, view_state: ViewState) -> None:
        self.session, self.spec = session, spec
        shrink = min(most / side for most, side in zip(_PIXELS, spec.size, strict=True))
        self.renderer = OfflineRenderer(session.copy(), spec, view_state, shrink)
        self.moment: float | None = None  # in ticks, while it plays
        self._clock = 0.0
        self._identity = object()  # in the canvas's cache, where the preview would keep the run alive

    @property
    def is_moving(self) -> bool:
        return self.moment is not None or self.renderer.screen.is_unfinished

    def toggle(self, first: int) -> None:
        self.moment, self._clock = first if self.moment is None else None, time.monotonic()
        self.renderer.screen.playback.seek(first)

    def advance(self, last: int, context: AppContext) -> None:
        """Play on in real time, with its sound, and stop at the tick `last`."""
        if self.moment is None:
            return
        earlier, self._clock = self._clock, time.monotonic()
        screen, pace = self.renderer.screen, self.renderer.pace()
        self.moment += min(self._clock - earlier, _LONGEST_FRAME) * self.spec.speed * pace * TICKS_PER_SECOND
        screen.playback.run_to(min(self.moment, last))
        if self.spec.has_sound:
            context.cues += [*screen.context.cues, (screen.mix(pace), 0)]
        screen.context.cues.clear()
        if self.moment >= last:
            self.moment = None

    def draw(self, ui: Ui, box: Rect, tick: int) -> None:
        """At `tick`, unless it is playing."""
        width, height = self.spec.size
        shrink = min(box.width / width, box.height / height)
        rect, moment = Rect.around(box.center, width * shrink, height * shrink), self.moment
        moment = tick if moment is None else moment

        def paint(canvas: Canvas) -> None:
            self.renderer.screen.playback.seek(math.ceil(moment - 1e-6))
            pixels = self.renderer.picture_at(moment).pixels
            canvas.image(np.dstack([pixels[..., RGB], pixels[..., 3]]), rect, smooth=True)

        ui.canvas.rect(box, theme.INK, radius=6)
        if self.is_moving:  # what is cached is out of date
            self._identity = object()
            paint(ui.canvas)
        else:
            ui.canvas.cached((self._identity, tick), rect, paint, opaque=True)
        ui.canvas.rect(rect, stroke=Stroke(theme.LINE))
