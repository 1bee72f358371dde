import numpy as np
import pytest

from sandbox.graphics import annotations, effects, shapes
from sandbox.graphics.backdrop import grid
from sandbox.graphics.camera import Camera
from sandbox.graphics.skia_canvas import SkiaCanvas


def ink(draw, *arguments):
    canvas = SkiaCanvas(200, 200)
    draw(canvas, *arguments)
    return canvas.pixels[..., 3]


@pytest.mark.parametrize(
    "draw",
    [
        shapes.rod,
        shapes.spring,
        shapes.rope,
        annotations.arrow,
        annotations.hand,
        lambda canvas, start, end: shapes.beam(canvas, start, end, 10),
        lambda canvas, start, end: effects.trail(canvas, np.linspace(start, end, 500)),
        lambda canvas, start, end: annotations.dotted_path(canvas, [start, end], spacing=3),
    ],
)
def test_a_link_reaches_its_end_and_may_have_no_length(draw):
    assert ink(draw, (40, 150), (160, 60))[57:64, 156:163].any()
    assert not ink(draw, (100, 100), (100, 100))[:80].any()


def test_a_rope_folded_double_hangs_by_half_its_length():
    rows = np.flatnonzero(ink(shapes.rope, (100, 20), (100, 20), 120).any(axis=1))
    assert rows[-1] == pytest.approx(80, abs=1)


@pytest.mark.parametrize("effect", [effects.flash, effects.puff])
def test_effects_depend_only_on_age_and_seed(effect):
    first, again, other = (ink(effect, (100, 100), 0.1, seed) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    assert not ink(effect, (100, 100), 2.0).any()


def test_the_grid_passes_through_round_coordinates():
    alpha = ink(lambda canvas: grid(canvas, Camera(canvas.bounds, (0.25, 0), 40)))
    assert np.flatnonzero(alpha[110, 30:180]).tolist() == [20, 60, 100, 140]
