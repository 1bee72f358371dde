"""Pictures that are drawn in the place of a part. Each is within ±10 of the origin, with y down."""

from collections.abc import Callable

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.machines.parts import Costume
from sandbox.view.machine.finishes import BRASS, FINISHES, IRON, STEEL, around

_CREAM, _SHADOW, _BLACK, _PINK, _RED, _GREEN = map(
    Color.from_hex, ("F7F1E6", "D9CDBA", "2B2633", "EFA3A8", "C8503F", "2F6B55")
)
_STONE = FINISHES["stone"]
_INK = Stroke(theme.INK, 0.25)


def draw_costume(canvas: Canvas, costume: Costume, half_size: Point) -> None:
    """About the origin. Each is drawn for its usual shape, and is made as large as the part has room for."""
    paint, (across, down) = _COSTUMES[costume]
    with canvas.transform((0, 0), 0, min(half_size[0] / across, half_size[1] / down)):
        paint(canvas)


def _mirrored(half: list[Point]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


def _cow(canvas: Canvas) -> None:
    for x, tone in ((-4.6, _SHADOW), (3.4, _SHADOW), (-6.8, _CREAM), (1.4, _CREAM)):
        canvas.rect(Rect(x, 1, 1.6, 5.4), tone, _INK)
        canvas.rect(Rect(x, 5.9, 1.6, 1), _BLACK)
    canvas.polyline([(-8, -4.4), (-9.3, -2.5), (-9.3, 0.8)], Stroke(_CREAM, 0.5))
    canvas.ellipse(Rect(-9.9, 0.2, 1.2, 2), _BLACK)
    canvas.circle((-2.4, 2.6), 1.5, _PINK, _INK)
    canvas.rect(Rect(-8.4, -6.2, 14.4, 8.8), _CREAM, _INK, 3.4)
    for patch in (Rect(-7, -5.2, 4.4, 3.8), Rect(-3.4, -1.2, 3, 2.6), Rect(1.2, -4.6, 3, 4.6)):
        canvas.ellipse(patch, _BLACK)
    canvas.rect(Rect(-0.45, -6.2, 0.9, 8.8), _RED)
    for side in (-1, 1):
        canvas.line((7 + 1.1 * side, -5.4), (7 + 1.7 * side, -6.7), Stroke(BRASS.light, 0.7))
        canvas.ellipse(Rect.around((7 + 2.1 * side, -4.5), 1.8, 1.1), _BLACK)
    canvas.ellipse(Rect.around((7, -3), 4.2, 5.6), _CREAM, _INK)
    canvas.ellipse(Rect.around((7, -1), 3.9, 2.5), _PINK, _INK)
    for side in (-1, 1):
        canvas.circle((7 + 0.9 * side, -3.6), 0.4, _BLACK)
        canvas.circle((7 + 0.7 * side, -1), 0.25, _BLACK)


def _sign(canvas: Canvas) -> None:
    canvas.polyline([(-6.5, -5.5), (0, -10), (6.5, -5.5)], Stroke(IRON, 0.6))
    canvas.rect(Rect(-9, -5.8, 18, 15.8), theme.TIMBER_DARK, _INK, 1.5)
    canvas.rect(Rect(-7.8, -4.6, 15.6, 13.4), _GREEN, Stroke(BRASS.base, 0.35), 1)
    canvas.circle((2.8, 2.9), 2.1, stroke=Stroke(BRASS.light, 0.9))
    canvas.rect(Rect(-4, -1, 6.6, 8), BRASS.base, radius=0.7)
    for x in (-3.2, -0.8, 1.7):
        canvas.circle((x, -1.2), 1.6, _CREAM)


def _churn(canvas: Canvas) -> None:
    canvas.polygon(
        _mirrored([(3.8, -10), (3.8, -8.4), (2.8, -7.6), (2.8, -6), (5.8, -2.6), (5.8, 10)]),
        STEEL.light,
        _INK,
    )
    canvas.rect(Rect(2.6, -2.4, 3, 12.2), STEEL.base.faded(0.6))
    for y in (-2.6, 8.4):
        canvas.rect(Rect(-5.8, y, 11.6, 1.1), STEEL.dark)
    canvas.rect(Rect(-5.8, 1.6, 11.6, 3.4), _RED)


def _cheese(canvas: Canvas) -> None:
    canvas.circle((0, 0), 10, _RED, _INK)
    canvas.circle((0, 0), 8.8, Color.from_hex("F6D365"))
    for number, place in enumerate((*around(5, 5.6), (0.8, -0.6))):
        canvas.circle(place, 0.9 + 0.45 * (number % 3), BRASS.base)


def _bell(canvas: Canvas) -> None:
    canvas.circle((0, -8.4), 1.4, stroke=Stroke(BRASS.dark, 0.8))
    canvas.circle((0, 8.4), 1.6, IRON)
    side: list[Point] = [(2, -7.4), (4, -6.4), (5.2, -4), (5.8, 1), (7.2, 4.6), (9.8, 7), (9.8, 8.2)]
    canvas.polygon(_mirrored(side), BRASS.base, _INK)
    canvas.polyline([(-2.8, -5), (-3.6, -3), (-4.2, 1.4), (-5.4, 4.4)], Stroke(BRASS.light, 1))
    canvas.line((-8.4, 6.4), (8.4, 6.4), Stroke(BRASS.dark, 0.5))


def _piano(canvas: Canvas) -> None:
    wood, dark = Color.from_hex("6B3328"), Color.from_hex("47201C")
    canvas.rect(Rect(-9.4, -8.4, 18.8, 16.2), wood, _INK)
    canvas.rect(Rect(-10, -8.75, 20, 1.1), dark, _INK)
    for panel in (Rect(-8, -6.6, 16, 4.6), Rect(-7, 2.6, 14, 4)):
        canvas.rect(panel, dark, radius=0.4)
    canvas.rect(Rect(-2.2, -5.4, 4.4, 3.6), _CREAM)
    canvas.rect(Rect(-10, -1.4, 20, 3.2), dark, _INK)
    canvas.rect(Rect(-9, -1, 18, 1.9), _CREAM)
    for key in range(1, 21):
        if key % 7 not in (0, 3):
            canvas.rect(Rect(-9.25 + key * 18 / 21, -1, 0.5, 1.15), _BLACK)
    for x in (-9.6, 8.2):
        canvas.rect(Rect(x, 1.8, 1.4, 6.95), wood, _INK)
    for x in (-1.4, 0, 1.4):
        canvas.circle((x, 7.8), 0.45, BRASS.light)


def _egg(canvas: Canvas) -> None:
    canvas.polygon([(x * (0.78 + 0.012 * y), y) for x, y in around(40, 10)], _CREAM, _INK)
    for place in ((3, 4), (-3.6, 2), (1.4, -4.4), (4.4, -0.4), (-1.2, 6.6)):
        canvas.circle(place, 0.55, _SHADOW)


def _clock(canvas: Canvas) -> None:
    canvas.rect(Rect(-6.9, -10, 13.8, 20), theme.TIMBER_DARK, _INK)
    canvas.rect(Rect(-6, -9.2, 12, 18.4), _BLACK, Stroke(BRASS.dark, 0.15), 0.8)
    canvas.circle((0, 0), 4.6, _CREAM, Stroke(BRASS.base, 0.4))
    for inner, outer in zip(around(12, 3.5), around(12, 4.1), strict=True):
        canvas.line(inner, outer, Stroke(_BLACK, 0.18))
    for hand in ((-2, -1.3), (2.8, -1.7)):
        canvas.line((0, 0), hand, Stroke(_BLACK, 0.25))


def _bowl(canvas: Canvas) -> None:
    for x in (-4, 0, 4):
        canvas.polyline([(x, -3), (x + 1, -5.2), (x - 1, -7.4), (x, -9.6)], Stroke(_CREAM.faded(0.5), 0.7))
    canvas.polygon(_mirrored([(10, -1), (9, 3), (6.6, 6.2), (3.4, 7.8), (4.4, 9.4)]), _CREAM, _INK)
    canvas.ellipse(Rect.around((0, -1), 19.6, 3), _RED, Stroke(_CREAM, 0.6))


def _grille(canvas: Canvas) -> None:
    for step in range(6):
        x = -8.5 + 3.4 * step
        canvas.polygon(
            [(x - 0.5, -10), (x + 0.5, -10), (x + 0.5, 8), (x, 10), (x - 0.5, 8)], STEEL.base, _INK
        )
    for step in range(5):
        canvas.rect(Rect(-9.3, -10 + 3.9 * step, 18.6, 1), STEEL.light, _INK)


def _statue(canvas: Canvas) -> None:
    canvas.rect(Rect(-1.78, 2, 3.56, 8), _STONE.dark)
    for y in (2, 9.2):
        canvas.rect(Rect(-1.78, y, 3.56, 0.8), _STONE.base)
    canvas.polygon(_mirrored([(0.5, -6.9), (1.7, -6.2), (1.75, -3.4), (1.2, -2.8), (1.7, 2)]), _STONE.base)
    canvas.polyline([(-1.2, -4.8), (0, -3.8), (1.2, -4.8)], Stroke(_STONE.light, 0.5))
    canvas.line((0, -4.4), (0, 1.8), Stroke(_STONE.dark, 0.3))
    canvas.circle((0, -7.8), 1.05, _STONE.light)
    canvas.polygon(_mirrored([(0, -10), (0.5, -9.2), (1.15, -9.9), (1, -8.4)]), BRASS.base)


def _crown(canvas: Canvas) -> None:
    canvas.polygon(_mirrored([(0, -7.5), (4.4, 0), (10, -5.5), (8, 7.5)]), BRASS.light, _INK)
    for x in (-4.6, 0, 4.6):
        canvas.circle((x, 4.2), 1.3, _RED)


# Each with the half-width and the half-height that it fills.
_COSTUMES: dict[Costume, tuple[Callable[[Canvas], None], Point]] = {
    "cow": (_cow, (10, 6.9)),
    "sign": (_sign, (9, 10)),
    "churn": (_churn, (5.8, 10)),
    "cheese": (_cheese, (10, 10)),
    "bell": (_bell, (10, 10)),
    "piano": (_piano, (10, 8.75)),
    "egg": (_egg, (10, 10)),
    "clock": (_clock, (6.9, 10)),
    "bowl": (_bowl, (10, 10)),
    "grille": (_grille, (9.3, 10)),
    "statue": (_statue, (1.78, 10)),
    "crown": (_crown, (10, 7.5)),
}
