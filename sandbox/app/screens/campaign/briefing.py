"""What a puzzle adds round the stage: its three stars, its supplies, its room, and help."""

import math

from sandbox.app.context import AppContext
from sandbox.app.screens.campaign.orders import PuzzleOrder
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.core.values import Values
from sandbox.graphics import shapes, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.text import label, wrap
from sandbox.graphics.widgets import Column, Ui, button, paragraph
from sandbox.machines.answers import pieces_in, puzzle_of
from sandbox.machines.machine import Machine, kind_of
from sandbox.machines.puzzle import Puzzle, Supply, edges
from sandbox.view.settings import Settings

_LEFT, _STARS_TOP = 32, 85
_NOTE_WIDTH, _NOTE_TOP, _LINE = 250, 64, 19
_SUPPLY_ROW = 22
_BACKING = theme.INK.faded(0.72)


def draw_stars(canvas: Canvas, puzzle: Puzzle, cost: float, notes: Values | None = None) -> None:
    """In a row under the goal. One turns red once it is out of reach, and all that are earned light up."""
    outcome = notes["outcome"] if notes else 0
    stars = (
        ("It works", outcome >= 0),
        (f"Cost {cost:,.0f} of {puzzle.budget:,.0f}", cost <= puzzle.budget),
        (puzzle.special, not notes or bool(notes["special"])),
    )
    x: float = _LEFT
    for words, is_in_reach in stars:
        chip = Rect(x, _STARS_TOP, canvas.measure(words, theme.BUTTON) + 38, 21)
        canvas.rect(chip, _BACKING, radius=11)
        shapes.star(canvas, (x + 14, chip.center[1]), 6.5, is_in_reach and outcome > 0)
        label(
            canvas, words, chip.moved(27, 0), theme.BUTTON.colored(theme.TEXT if is_in_reach else theme.ERROR)
        )
        x = chip.right + 6


def draw_supplies(canvas: Canvas, design: Machine, in_hand: str, settings: Settings) -> None:
    """How many of each are left, and the terms of the one in hand."""
    used = [kind_of(each) for each in pieces_in(design)]
    for number, supply in enumerate(puzzle_of(design).supplies):
        tool, is_held = TOOLS[supply.part], supply.part == in_hand
        words = f"{supply.most - used.count(supply.part)} left"
        words = f"{words}  ·  {_terms(supply, settings)}" if is_held else words
        style = theme.NOTE.colored(theme.TEXT if is_held else theme.SUBTITLE.color)
        chip = Rect(
            _LEFT,
            _STARS_TOP + 28 + (_SUPPLY_ROW + 3) * number,
            canvas.measure(words, style) + 38,
            _SUPPLY_ROW,
        )
        canvas.rect(chip, _BACKING, radius=11)
        draw_icon(
            canvas, tool.icon, (chip.x + 14, chip.center[1]), theme.HERO if is_held else theme.MUTED, 15
        )
        label(canvas, words, chip.moved(27, 0), style)


def draw_room(canvas: Canvas, camera: Camera, puzzle: Puzzle) -> None:
    left, bottom, right, top = edges(puzzle.room)
    room = Rect(*camera.to_screen((left, top)), (right - left) * camera.scale, (top - bottom) * camera.scale)
    canvas.rect(
        room.intersection(camera.viewport.inset(-9)), stroke=Stroke(theme.TEXT.faded(0.3), 1.2, (2, 6))
    )


def draw_advice(ui: Ui, words: str) -> None:
    _draw_note(ui, words, 0, Stroke(theme.LINE.faded(0.5)))


def draw_hint(ui: Ui, context: AppContext, words: str, *, has_answer: bool) -> None:
    column = _draw_note(
        ui, words or "This puzzle has no hint.", 38 * has_answer, Stroke(theme.HERO.faded(0.7))
    )
    ui.claim(Rect(column.x, _NOTE_TOP, column.width, column.y + 38 - _NOTE_TOP))
    tip = "Watch an answer. Your own design stays as it is"
    if has_answer and button(ui, PuzzleOrder.SHOW_ME, column.row(30), "Show me", icon="play", tip=tip):
        context.request(PuzzleOrder.SHOW_ME)


def _draw_note(ui: Ui, words: str, spare: float, edge: Stroke) -> Column:
    """Under the buttons at the top right. Returns what is left of it."""
    lines = len(wrap(ui.canvas, words, theme.BODY, _NOTE_WIDTH - 28))
    card = Rect(ui.canvas.bounds.right - 16 - _NOTE_WIDTH, _NOTE_TOP, _NOTE_WIDTH, _LINE * lines + 20 + spare)
    ui.canvas.rect(card, theme.PANEL.faded(0.95 if spare else 0.8), edge, 10)
    column = Column(ui, card.inset(14, 10))
    paragraph(column, words, theme.BODY)
    return column


def _terms(supply: Supply, settings: Settings) -> str:
    prices = ((supply.each, "each"), (supply.per_metre, "per metre"), (supply.per_kilogram, "per kg"))
    limits = (
        (supply.longest, "m", "up to {}"),
        (supply.heaviest, "kg", "at most {} in all"),
        (supply.strength or math.inf, "N", "breaks at {}"),
    )
    terms = ["costs " + (" and ".join(f"{price:g} {per}" for price, per in prices if price) or "nothing")]
    terms += [form.format(settings.text(value, unit, 2)) for value, unit, form in limits if value < math.inf]
    return ", ".join(terms)
