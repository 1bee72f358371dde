"""The picture on the gallery's leading card: a catapult that is drawn, bar by bar."""

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.machines.edits import put
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, NamedPoint, Weight
from sandbox.machines.resolve import resolve
from sandbox.view.machine.drawing import MachineDrawing

_STROKES: tuple[tuple[Point, Point], ...] = (
    ((-0.35, 0), (0.2, 1.3)),
    ((0.75, 0), (0.2, 1.3)),
    ((0.6, 0.9), (-0.9, 2.4)),
)
_WEIGHTS = (((0.6, 0.9), 250.0), ((-0.9, 2.4), 25.0))
_STEP, _REST = 0.9, 3.0  # s for each part, and to look at the whole
FINISHED = _STEP * (len(_STROKES) + len(_WEIGHTS))


def draw_building(canvas: Canvas, rect: Rect, seconds: float) -> None:
    machine, pointer = _built(seconds % (FINISHED + _REST) / _STEP)
    drawing, scale = MachineDrawing(resolve(machine)), min(rect.width / 2.6, rect.height / 3.2)
    camera = Camera(rect, (-0.05, 0.38 * rect.height / scale), scale)
    with canvas.clip(rect):
        drawing.draw_setting(canvas, camera)
        drawing.draw(canvas, camera)
        x, y = camera.to_screen(pointer)
        canvas.circle((x, y), 13, theme.GOAL.faded(0.15), Stroke(theme.GOAL, 2))
        draw_icon(canvas, "select", (x + 11, y + 15), theme.TEXT, 22)


def _built(steps: float) -> tuple[Machine, Point]:
    """The machine after so many steps, and where the pointer then is."""
    machine, pointer = Machine(floor=0.0), _STROKES[0][0]
    for number, (start, end) in enumerate(_STROKES[: int(steps) + 1]):
        share = 1 - max(1 - 1.3 * (steps - number) - 0.02, 0) ** 2
        pointer = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        ends = [NamedPoint(f"at {x:.3f} {y:.3f}", (x, y), ground=y == 0) for x, y in (start, pointer)]
        bar = Bar(f"bar{number}", ends=(ends[0].name, ends[1].name), width=0.09)
        machine = put(machine, *ends, bar)
    for number, (place, mass) in enumerate(_WEIGHTS[: max(int(steps) + 1 - len(_STROKES), 0)]):
        machine, pointer = put(machine, Weight(f"weight{number}", at=place, mass=mass)), place
    return machine, pointer
