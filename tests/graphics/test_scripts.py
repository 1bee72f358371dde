"""Text that Inter has no letters for, which the system's fonts supply."""

import numpy as np
import pytest

from sandbox.graphics import theme
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import RGB, skia
from sandbox.graphics.text import wrap

STYLE = theme.BODY.sized(40)


def drawn(text, style=STYLE):
    for letter in filter(lambda each: each > "\u0590", text):
        if not skia.FontMgr.RefDefault().matchFamilyStyleCharacter("", skia.FontStyle(), [], ord(letter)):
            pytest.skip(f"this system has no font with {letter!a}")
    canvas = SkiaCanvas(400, 80)
    width = canvas.text(text, (10, 55), style)
    assert width == canvas.measure(text, style)
    return canvas.pixels, width


def inked_columns(pixels):
    return np.flatnonzero(pixels[..., 3].any(axis=0))


@pytest.mark.parametrize("letters", ["射程", "あり", "진자", "بم", "שם", "कल", "กม", "💥🚀"])
def test_letters_differ_as_boxes_would_not_and_lie_within_their_width(letters):
    (first, width), (second, _) = map(drawn, letters)
    assert not np.array_equal(first, second)
    assert 6 <= inked_columns(first)[0] < inked_columns(first)[-1] <= 14 + width


def test_arabic_letters_are_joined():
    columns = inked_columns(drawn("سمسم")[0])
    assert len(columns) == columns[-1] - columns[0] + 1


def test_a_hebrew_line_ends_on_the_left():
    mark, _ = drawn("!")
    line, _ = drawn("שלום!")
    end = inked_columns(mark)[-1]
    assert np.abs(line[:, :end].astype(int) - mark[:, :end]).mean() < 2


def test_a_line_takes_each_colour_that_it_is_drawn_in():
    for color in (theme.HERO, theme.GOAL):
        pixels, _ = drawn("שלום", STYLE.colored(color))
        assert tuple(pixels[pixels[..., 3] == 255][0, RGB]) == color[:3]


def test_a_line_is_not_broken_between_a_letter_and_its_vowel():
    drawn("कि")
    for width in range(60, 120, 7):
        assert all(line[0] == "क" for line in wrap(SkiaCanvas(1, 1), "की" * 12, STYLE, width))
