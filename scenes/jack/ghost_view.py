"""The ghost as the player sees it: on the stage, and in the Measure panel."""

from collections import deque

import numpy as np

from sandbox import TICK, Frame, Stage, draw

from .ghost import WHY_THEY_PART, Ghost
from .toy import box_size, jack_size, on_screen, tips

theme = draw.theme
_PLOTTED = 12  # s


class GhostView:
    """A ghost, and what is remembered of it since it was last synchronised."""

    def __init__(self, frame: Frame) -> None:
        self.ghost = Ghost(frame.exact)
        self._earlier = self.ghost.pose
        self.partings: deque[tuple[float, float]] = deque(maxlen=round(_PLOTTED / TICK))  # s and m

    def synchronise(self, frame: Frame) -> None:
        self.ghost.synchronise(frame.exact)
        self._forget()

    def follow(self, frame: Frame) -> None:
        ghost, self._earlier = self.ghost, self.ghost.pose
        ghost.step(frame.exact)
        if ghost.synchronised_at == ghost.t:
            self._forget()
        else:
            self.partings.append((ghost.t, ghost.parted))

    def pose(self, frame: Frame) -> dict[str, float]:
        """Between two ticks, as the frame is. If time has been moved under it, the ghost starts afresh."""
        if self.ghost.t != frame.exact["t"]:
            self.synchronise(frame)
        lag = min(max((self.ghost.t - frame.t) / TICK, 0), 1)
        return {name: value + lag * (self._earlier[name] - value) for name, value in self.ghost.pose.items()}

    def show(self, stage: Stage) -> None:
        canvas, pose, (radius, width) = stage.canvas, self.pose(stage.frame), jack_size(stage)
        side = stage.now["box_side"] * stage.camera.scale
        with canvas.transform(stage.camera.to_screen((pose["box_x"], pose["box_y"])), -pose["box_angle"]):
            canvas.rect(draw.Rect.around((0, 0), side, side), stroke=draw.Stroke(theme.VELOCITY.faded(0.3)))
        centre = complex(pose["jack_x"], pose["jack_y"])
        ends = tips(stage, centre, pose["jack_angle"])
        # The whole shape twice, the second a little smaller, leaves one outline round it.
        for color, more in (
            (theme.VELOCITY.mix(theme.INK, 0.2), 0),
            (theme.INK.mix(theme.VELOCITY, 0.18), -1.3),
        ):
            for end in ends:
                canvas.line(on_screen(stage, centre), end, draw.Stroke(color, max(0.8 * width + 2 * more, 1)))
                canvas.circle(end, radius + more, color)
        self._draw_label(
            stage, on_screen(stage, centre), stage.now["prong_length"] * stage.camera.scale + radius
        )

    def panel(self, stage: Stage, column: draw.Column) -> None:
        ghost = self.ghost
        draw.key_value(column, "Apart by", stage.text(ghost.parted, "m"), theme.VELOCITY)
        times, distances = np.reshape(self.partings, (-1, 2)).T
        start = max(ghost.synchronised_at, ghost.t - _PLOTTED)
        chart = draw.LineChart(
            [draw.Series("apart", times, distances / stage.now["box_side"], theme.VELOCITY)],
            draw.Axis("Time", "s", (start, max(ghost.t, start + _PLOTTED / 2))),
            draw.Axis("Apart", "in box sides", (1e-6, 2)),
            log_y=True,
        )
        if column.ui.is_visible(rect := column.row(132, 6)):
            chart.draw(stage.canvas, rect, column.ui.input.pointer)
        draw.paragraph(column, WHY_THEY_PART, theme.NOTE)
        if ghost.escapes:
            draw.key_value(column, "Its escapes through a wall", str(ghost.escapes))
        if draw.button(column.ui, "synchronise", column.row(30, 4), "Synchronise the ghost"):
            self.synchronise(stage.frame)

    def _forget(self) -> None:
        self._earlier = self.ghost.pose
        self.partings.clear()

    def _draw_label(self, stage: Stage, centre: draw.Point, reach: float) -> None:
        """It stands above the ghost, unless the top wall would cut through it."""
        way = -1 if centre[1] - reach - 44 > stage.at("box")[1] - box_size(stage)[0] else 1
        x, y = centre[0], centre[1] + way * (reach + 28)
        stage.canvas.line((x, y - 25 * way), (x, y - 17 * way), draw.Stroke(theme.VELOCITY.faded(0.6)))
        stage.canvas.text("pymunk ghost", (x, y - 4), theme.VALUE.colored(theme.VELOCITY), "center")
        stage.canvas.text("same input", (x, y + 11), theme.NOTE, "center")
