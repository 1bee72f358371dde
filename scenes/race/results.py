"""The board of times, and the podium."""

from sandbox import Stage, Values, draw

from .course import LANES, Course, Lane, boldness_of
from .theory import theory_times

theme = draw.theme

_WIDTH, _HEAD, _ROW = 214, 30, 52  # pixels
_PLACES = ("1st", "2nd", "3rd")
_STEPS = ((0, 62), (-1, 42), (1, 26))  # for each place, its side of the middle and its height in pixels


def finishers(now: Values) -> list[Lane]:
    """Those that are home, the winner first."""
    home = (lane for lane in LANES if now[f"{lane.name}_finish.count"])
    return sorted(home, key=lambda lane: now[f"{lane.name}_finish.after"])


def draw_board(stage: Stage, pick: Lane | None) -> Lane | None:
    """Before a race in free play, a click on a row picks it to win. Returns the pick as it then is."""
    canvas, now, view = stage.canvas, stage.frame.exact, stage.camera.viewport
    can_pick = not stage.frame.challenge and not now["start.count"]
    head = _HEAD if can_pick or pick else 0
    board = draw.Rect(view.right - 28 - _WIDTH, view.y + 108, _WIDTH, head + 3 * _ROW + 8)
    canvas.rect(board, theme.INK.faded(0.6), draw.Stroke(theme.TEXT.faded(0.1)), 12)
    home = finishers(now)
    if head:
        words, color = _verdict(pick, home)
        canvas.text(words, (board.x + 14, board.y + 23), theme.BUTTON.colored(color))
    theory = theory_times(now["width"], now["drop"], now["gravity"]) if now["gravity"] else {}
    for number, lane in enumerate([*home, *(lane for lane in LANES if lane not in home)]):
        row = draw.Rect(board.x + 14, board.y + head + 4 + number * _ROW, _WIDTH - 28, _ROW)
        if can_pick and _is_clicked(stage, lane, row.inset(-8, 3)):
            pick = None if lane == pick else lane
        if lane == pick:
            canvas.rect(row.inset(-8, 3), lane.color.faded(0.14), draw.Stroke(lane.color, 1.5), 8)
        elif number:
            canvas.rect(row._replace(height=1), theme.TEXT.faded(0.08))
        draw.ball(canvas, (row.x + 9, row.center[1]), 9, lane.color)
        canvas.text(lane.name.capitalize(), (row.x + 27, row.y + 23), theme.VALUE.sized(14))
        if lane in home:
            time, standing = now[f"{lane.name}_finish.after"], _PLACES[number]
        else:
            time = now["clock"]
            standing = "stuck" if now["time_up.count"] else "sliding" if now["start.count"] else "ready"
            standing = ("your pick" if lane == pick else "click to pick") if can_pick else standing
        ink = lane.color if lane in home else theme.MUTED
        canvas.text(standing, (row.x + 27, row.y + 40), theme.NOTE.colored(ink))
        canvas.text(f"{time:.3f} s", (row.right, row.y + 24), draw.TextStyle(17, "bold", ink), "right")
        if lane in home and theory:  # any sooner, it would give the winner away
            source = "no drag" if now["damping"] else "theory"
            canvas.text(f"{source} {theory[lane.name]:.3f} s", (row.right, row.y + 40), theme.NOTE, "right")
    return pick


def _is_clicked(stage: Stage, lane: Lane, row: draw.Rect) -> bool:
    response = stage.ui.interact(("pick", lane.name), row)
    if response.hovered:
        stage.canvas.rect(row, theme.TEXT.faded(0.08), radius=8)
    stage.ui.focus_ring(response, row, 8)
    return response.clicked


def _verdict(pick: Lane | None, home: list[Lane]) -> tuple[str, draw.Color]:
    if not pick:
        return "Which will win?", theme.HERO
    if not home:
        return f"You are backing the {pick.name}", theme.TEXT
    if home[0] == pick:
        return "You called it!", theme.GOAL
    return f"No: the {home[0].name} got there first", theme.HERO


def draw_podium(stage: Stage, course: Course) -> None:
    canvas, now, (left, _, right, _) = stage.canvas, stage.frame.exact, course.box
    home = finishers(now)
    base = stage.camera.to_screen((left + 0.885 * (right - left), course.floor))
    with canvas.transform(base, scale=boldness_of(stage) ** 1.3):
        for place, (side, height) in enumerate(_STEPS):
            x = 54 * side
            draw.steel_block(canvas, (x, -height / 2), 52, height)
            if not stage.is_miniature:
                canvas.text(str(place + 1), (x, 19 - height), draw.TextStyle(16, "bold"), "center")
            if place < len(home):
                age = stage.frame.t - now[f"{home[place].name}_finish.time"]
                arrived = 1 if stage.settings.reduced_motion else min(max(age / 0.3, 0), 1)
                at = (x, -height - 14 - 30 * (1 - arrived**2))
                with canvas.opacity(3 * arrived):
                    if not place:
                        draw.glow(canvas, at, 60, home[0].color)
                    draw.ball(canvas, at, 14, home[place].color)
