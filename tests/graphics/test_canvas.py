import math
import subprocess
import sys

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import LinearGradient, Rect, Stroke
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import RGB
from sandbox.graphics.text import ellipsize, wrap
from sandbox.graphics.theme import Color, TextStyle
from sandbox.media.still import write_png

RED = Color(255, 0, 0)


@pytest.fixture(params=[1, 2])
def canvas(request):
    return SkiaCanvas(100 * request.param, 100 * request.param, request.param)


def covered(canvas):
    return canvas.pixels[..., 3].sum() / 255 / canvas.scale**2


def rgb(canvas, x, y):
    return tuple(canvas.pixels[int(y * canvas.scale), int(x * canvas.scale), RGB].tolist())


def test_shapes_cover_their_areas(canvas):
    canvas.rect(Rect(5, 5, 20, 10), RED)
    assert (covered(canvas), rgb(canvas, 5, 5), rgb(canvas, 4, 5)) == (200, (255, 0, 0), (0, 0, 0))
    canvas.circle((60, 60), 30, RED)
    assert covered(canvas) - 200 == pytest.approx(math.pi * 30**2, rel=0.01)


def test_a_polyline_breaks_at_nan(canvas):
    points = np.array([(0, 50), (20, 50), (np.nan, 50), (70, 50), (100, 50)])
    canvas.polyline(points, Stroke(RED, 2, round_caps=False))
    assert covered(canvas) == pytest.approx(2 * 50, rel=0.01)


def test_gradient_runs_from_start_to_end(canvas):
    canvas.rect(canvas.bounds, LinearGradient((0, 0), (100, 0), (theme.BLACK, RED)))
    assert rgb(canvas, 25, 50)[0] == pytest.approx(255 / 4, abs=3)


def test_clip_transform_and_opacity_end_with_their_block(canvas):
    with canvas.clip(Rect(0, 0, 100, 60)), canvas.transform((50, 50), math.pi / 2), canvas.opacity(0.2):
        canvas.rect(Rect(0, 0, 40, 10), RED)
    assert rgb(canvas, 45, 55) == (51, 0, 0)
    assert covered(canvas) == pytest.approx(0.2 * 100, rel=0.01)
    canvas.rect(Rect(90, 90, 5, 5), RED)
    assert rgb(canvas, 92, 92) == (255, 0, 0)


def test_cached_layers_are_painted_once_move_and_are_evicted(canvas):
    calls = []
    for box in (Rect(10, 10, 10, 10), Rect(50, 60, 10, 10)):
        canvas.cached("square", box, lambda layer, box=box: calls.append(layer.rect(box, RED)))
    assert (len(calls), covered(canvas), rgb(canvas, 50, 60)) == (1, 200, (255, 0, 0))
    for key in range(10):
        canvas.cached(key, canvas.bounds, lambda layer: None)
    canvas.cached("square", box, calls.append)
    assert len(calls) == 2


def test_dust_adds_up_saturates_and_keeps_to_the_clip(canvas):
    points = [(20, 20)] + [(30, 30)] * 2 + [(40, 40)] * 500 + [(80, 20), (-5, 1e30), (np.nan, np.inf)]
    with canvas.clip(Rect(0, 0, 50, 100)):
        canvas.dust(points, RED, 0.2)
    assert rgb(canvas, 30, 30)[0] == pytest.approx(2 * rgb(canvas, 20, 20)[0], abs=1)
    assert rgb(canvas, 20, 20)[0] > 50
    assert (rgb(canvas, 40, 40), rgb(canvas, 80, 20)) == ((255, 255, 255), (0, 0, 0))


def test_image_and_png_keep_their_colours(canvas, tmp_path):
    canvas.image(np.array([[(255, 0, 0, 255)], [(0, 0, 200, 255)]], np.uint8), canvas.bounds)
    write_png(tmp_path / "picture.png", canvas.pixels)
    picture = pygame.image.load(tmp_path / "picture.png")
    assert picture.get_at((0, 0)) == (255, 0, 0, 255)
    assert picture.get_at((0, picture.get_height() - 1)) == (0, 0, 200, 255)


@pytest.mark.parametrize("weight", ["regular", "medium", "semibold", "bold", "italic"])
def test_digits_have_one_width(weight):
    canvas, style = SkiaCanvas(1, 1), TextStyle(13, weight)
    assert np.ptp([canvas.measure(digit, style) for digit in "0123456789"]) < 0.02


def test_right_aligned_text_ends_at_its_anchor(canvas):
    width = canvas.text("HθH", (90, 50), align="right")
    inked = np.flatnonzero(canvas.pixels[..., 3].any(axis=0)) / canvas.scale
    assert (inked[0], inked[-1]) == pytest.approx((90 - width, 90), abs=2.1)


@given(st.text(max_size=40), st.floats(30, 200))
def test_fitted_text_fits_and_wrapping_loses_nothing(text, width):
    canvas = SkiaCanvas(1, 1)
    lines = wrap(canvas, text, theme.BODY, width)
    shortened = ellipsize(canvas, text, theme.BODY, width)
    assert all(canvas.measure(line) <= width + 1e-6 for line in [*lines, shortened])
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_camera_fits_the_box_with_y_up():
    camera = Camera.fit((0, 0, 4, 1), Rect(100, 0, 400, 300))
    assert camera.to_screen(np.array([(0.0, 0), (4, 1)])).tolist() == [[100, 200], [500, 100]]
    assert camera.visible == (0, -1, 4, 2)


@given(st.tuples(st.floats(-1e3, 1e3), st.floats(-1e3, 1e3)), st.floats(0.1, 10))
def test_camera_round_trip_and_zoom_about_a_point(point, factor):
    camera = Camera.fit((-1, 2, 3, 9), Rect(10, 20, 640, 360), margin=8)
    pixel = camera.to_screen(point)
    assert camera.zoomed(factor, pixel).to_world(pixel) == pytest.approx(point, abs=1e-9)


def test_only_the_back_end_loads_skia():
    modules = ", ".join(f"sandbox.graphics.{name}" for name in ("annotations", "effects", "plots", "widgets"))
    code = f"import sys, {modules}; print('skia' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_wash_blends_over_what_is_inside_the_clip_only(canvas):
    canvas.clear(Color(0, 0, 200))
    with canvas.clip(Rect(10, 10, 30, 30)):
        canvas.wash(RED.faded(0.25))
    for inside in ((10, 10), (39, 39)):
        assert rgb(canvas, *inside) == pytest.approx((64, 0, 150), abs=1)
    assert rgb(canvas, 9, 10) == rgb(canvas, 40, 39) == (0, 0, 200)


def test_a_held_picture_is_drawn_again_only_for_a_new_version_or_place(canvas):
    def shown(version, rect, color):
        canvas.clear(theme.BLACK)
        canvas.held("picture", version, rect, lambda: canvas.clear(color))
        assert rgb(canvas, 5, 5) == (0, 0, 0)
        return rgb(canvas, 30, 30)

    place, blue = Rect(20, 20, 30, 30), Color(0, 0, 255)
    assert shown(1, place, RED) == shown(1, place, blue) == (255, 0, 0)
    assert shown(2, place, blue) == (0, 0, 255)
    assert shown(2, place.moved(1, 0), RED) == (255, 0, 0)
