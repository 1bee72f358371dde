import pytest

from sandbox.graphics import theme, widgets
from sandbox.graphics.canvas import Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.widgets import AUTO, Column, Input, Ui

BOX = Rect(20, 0, 200, 30)
TRACK_Y, READOUT = 32, (212, 13)


class Window:
    def __init__(self, build):
        self.ui, self.canvas, self.build = Ui(), SkiaCanvas(300, 300), build
        self.frame()

    def frame(self, **events):
        with self.ui.frame(self.canvas, Input(**events)):
            return self.build(self.ui)

    def click(self, *pointer):
        return self.frame(pointer=pointer, pressed=True, released=True)

    def press(self, *keys, **events):
        return self.frame(keys=keys, **events)


def sliding(value=5.0, low=0, high=10, **options):
    return Window(lambda ui: widgets.slider(Column(ui, BOX), "s", "Mass", value, low, high, **options))


def test_a_click_within_one_frame_counts_and_leaves_the_keyboard_to_the_game():
    window = Window(lambda ui: widgets.button(ui, "b", BOX, "Fire", icon="play"))
    assert window.click(50, 10)
    assert (window.ui.cursor, window.ui.wants_keyboard) == ("hand", False)
    assert (window.ui.wants_pointer((50, 10)), window.ui.wants_pointer((50, 100))) == (True, False)


@pytest.mark.parametrize(("start", "end"), [((50, 10), (50, 99)), ((50, 99), (50, 10))])
def test_a_drag_off_or_onto_a_button_is_no_click(start, end):
    window = Window(lambda ui: widgets.button(ui, "b", BOX, "Fire"))
    window.frame(pointer=start, pressed=True, down=True)
    assert not window.frame(pointer=end, released=True)


def test_inert_widgets_take_no_input():
    def build(ui):
        with ui.inert():
            return widgets.button(ui, "b", BOX, "Fire")

    assert not Window(build).click(50, 10)


def test_keys_move_the_focus_and_work_the_widgets():
    window = Window(
        lambda ui: (
            widgets.segmented(ui, "tabs", BOX, ["a", "b", "c"], 0),
            widgets.toggle(Column(ui, BOX.moved(0, 50)), "switch", "On", False),
        )
    )
    assert window.press("right") == (0, False)
    assert window.press("tab", "right") == (1, False)
    assert window.press("tab", "enter") == (0, True)
    assert window.press("tab", "right", "right", shift=True) == (2, False)
    window.press("escape")
    assert not window.ui.wants_keyboard
    assert window.click(200, 10) == (2, False)


def test_a_slider_follows_a_drag_beyond_its_ends():
    window = sliding()
    assert window.frame(pointer=(70, TRACK_Y), pressed=True, down=True) == 2.5
    assert window.frame(pointer=(290, 200), down=True) == 10
    window.frame(pointer=(290, 200), released=True)
    assert window.frame(pointer=(100, TRACK_Y)) is None


def test_logarithmic_locked_and_untouched_sliders():
    assert sliding(1, 1, 100, logarithmic=True).click(120, TRACK_Y) == 10
    assert sliding(locked=True).click(70, TRACK_Y) is None
    assert sliding(5.01234).click(122, TRACK_Y) is None
    assert sliding(50).press("tab", "left") == 9.9


@pytest.mark.parametrize(("key", "expected"), [("enter", "98 lb"), ("tab", "98 lb"), ("escape", None)])
def test_a_typed_value_comes_back_as_text(key, expected):
    window = sliding()
    window.click(*READOUT)
    assert window.frame(text="9 lbs") is None
    assert window.ui.typing
    window.press("backspace", "home", "right", text="8")
    assert window.press(key) == expected
    assert not window.ui.typing


def test_opening_a_value_without_typing_changes_nothing():
    window = sliding(5.01234)
    window.press("tab", "enter")
    assert window.ui.typing
    assert window.press("enter") is None


def test_the_auto_badge_restores_the_formula():
    assert sliding(auto=False).click(165, 13) is AUTO
    assert sliding(auto=True).click(165, 13) is None


def test_clicking_another_field_keeps_what_was_typed():
    window = Window(lambda ui: [widgets.text_field(ui, y, BOX.moved(0, y), "old") for y in (0, 50)])
    window.click(50, 60)
    window.frame(text="new")
    assert window.click(50, 10) == [None, "new"]
    assert window.press("enter", text="next") == ["next", None]


def test_an_open_list_covers_other_widgets_and_scrolls():
    window = Window(
        lambda ui: (
            widgets.dropdown(ui, "d", BOX, [str(number) for number in range(30)], 0),
            widgets.button(ui, "b", BOX.moved(0, 40), "Below"),
        )
    )
    window.click(50, 10)
    window.frame(pointer=(50, 50), wheel=-3)
    assert window.click(50, 50) == (3, False)
    assert window.click(50, 50) == (None, True)
    window.press("tab", "enter")
    assert window.press("down", "down", "enter") == (2, False)


def test_a_column_scrolls_within_its_content_and_reveals_the_focus():
    def build(ui):
        with widgets.scrolling(ui, "panel", Rect(0, 0, 288, 100), padding=0) as column:
            return [row for row in range(20) if widgets.toggle(column, row, "Row", False)]

    window = Window(build)
    assert window.click(50, 150) == []
    window.frame(pointer=(50, 50), wheel=-100)
    assert window.click(50, 95) == [19]
    window.press("tab")
    assert window.click(50, 5) == [0]
    window.click(281, 94)
    assert window.click(50, 95) == [19]


def test_hints_that_do_not_fit_are_dropped():
    canvas, two = SkiaCanvas(300, 30), SkiaCanvas(300, 30)
    widgets.key_hints(canvas, Rect(0, 0, 200, 30), [("R", "Reset")] * 5)
    widgets.key_hints(two, Rect(0, 0, 300, 30), [("R", "Reset")] * 2)
    assert canvas.pixels.any()
    assert (canvas.pixels == two.pixels).all()
    assert not canvas.pixels[:, 200:].any()


def test_long_texts_stay_inside_their_column():
    long = "an unreasonably long piece of text " * 3

    def build(ui):
        column = Column(ui, BOX)
        widgets.heading(column, long, long)
        widgets.key_value(column, long, long)
        widgets.slider(column, "s", long, 5, 0, 10, text=long, unit=long, auto=True)
        widgets.table(column, ["", long], [[long, long]])
        widgets.stacked_bar(column, [widgets.Share(long, 1, theme.HERO, long)])
        widgets.status_pill(column, "warning", long, long)

    pixels = Window(build).canvas.pixels
    assert pixels[:, 20:220].any()
    assert not pixels[:, :19].any()
    assert not pixels[:, 221:].any()
