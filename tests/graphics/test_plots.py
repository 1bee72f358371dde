import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.plots import Axis, HeatMap, LineChart, Mark, Series, Span
from sandbox.graphics.plots.decimation import extremes, thinned, visible
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import RGB
from sandbox.graphics.ticks import decade_ticks, linear_ticks

PANEL = Rect(20, 20, 240, 150)


def test_tick_labels():
    assert [text for _, text in linear_ticks(-0.6, 1.1, 4)] == ["−0.5", "0", "0.5", "1.0"]
    assert [text for _, text in linear_ticks(0, 4e-9, 2)] == ["0", "2e−9", "4e−9"]
    assert decade_ticks(-9, 0, 2) == [(-5, "10⁻⁵"), (0, "10⁰")]


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e9))
def test_ticks_say_where_they_are(low, span):
    ticks = linear_ticks(low, low + span, 5)
    assert 2 <= len(ticks) <= 6
    for value, text in ticks:
        assert float(text.replace("−", "-")) == pytest.approx(value, abs=1e-5 * span)


def test_decimation_keeps_spikes_gaps_and_ends():
    values = np.zeros(144_001)
    values[[777, 778, 90_000]] = 5, np.nan, -5
    kept = extremes(values, 240)
    assert {0, 777, 778, 90_000, 144_000} <= set(kept)
    assert len(kept) <= 3 * 240 + 2


def drawn(points, picks):
    """The ends of each segment that is drawn."""
    pairs = [(one, other) for one, other in itertools.pairwise(picks) if min(one, other) >= 0]
    return np.moveaxis(points[np.array(pairs)], 1, 0)


def test_a_circle_that_is_gone_round_thousands_of_times_comes_to_a_few_round_loops():
    angle = np.linspace(0, 4000.3 * np.pi, 144_000)
    points = np.column_stack((np.cos(angle), np.sin(angle)))
    picks = visible(points * (1, 1000), 400, 400)
    starts, ends = drawn(points, picks)
    assert len(picks) < 3000
    assert 200 * (1 - np.hypot(*((starts + ends) / 2).T)).max() < 0.5  # pixels
    assert picks[-1] == len(points) - 1


def test_one_excursion_among_many_loops_is_kept_and_a_gap_is_not_bridged():
    angle = np.arange(100_000) / 40
    points = np.column_stack((np.cos(angle), np.sin(angle)))
    points[60_001], points[80_000], points[80_001] = (0, 0), (np.nan, 0), (0.5, 0)
    picks = visible(points, 400, 400).tolist()
    assert {60_001, 80_001} <= set(picks)
    assert picks[picks.index(80_001) - 1] == -1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("log_y", [False, True])
@pytest.mark.parametrize("y", [[], [1], [2, 2, 2], [0, 0], [np.nan] * 3, [1, np.inf, -1], [1e-300, 1e300]])
def test_awkward_data_draws_inside_its_rect(y, log_y):
    canvas = SkiaCanvas(280, 190)
    series = [Series("a", np.arange(len(y)), y), Series("b", np.arange(len(y)), y, dashed=True)]
    chart = LineChart(series, Axis("t", "s"), Axis("x"), [Mark(1, "hit")], [Span(0, 9, "slack")], log_y)
    chart.draw(canvas, PANEL, (150, 80))
    assert canvas.pixels.any()
    canvas.pixels[16:174, 16:264] = 0
    assert not canvas.pixels.any()


@pytest.mark.parametrize(("x", "expected"), [([0, 1, 2], "y 20.00 m"), ([0, 2, 1], "y 30.00 m")])
def test_the_pointer_reads_the_nearest_sample(x, expected):
    canvas, written = SkiaCanvas(280, 190), []
    canvas.text = lambda text, *_: written.append(text) or 0
    LineChart([Series("y", x, [10, 20, 30])], y_axis=Axis(unit="m")).draw(canvas, PANEL, (150, 50))
    assert expected in written


def test_a_reading_from_beyond_the_end_of_the_first_curve_has_its_own_time():
    canvas, written = SkiaCanvas(280, 190), []
    canvas.text = lambda text, *_: written.append(text) or 0
    curves = [Series("Now", [0, 1], [0, 1]), Series("Kept", [0, 9], [0, 2]), Series("Twin", [0, 9], [0, 3])]
    LineChart(curves, Axis("t", "s"), Axis(unit="m")).draw(canvas, PANEL, (250, 90))
    assert written[-5:] == ["t 1.000 s", "Now 1.000 m", "t 9.000 s", "Kept 2.000 m", "Twin 3.000 m"]


def test_a_heat_map_has_its_first_row_at_the_bottom():
    canvas, edges = SkiaCanvas(280, 190), np.array([0.0, 1])
    heat_map = HeatMap(np.array([[0, np.nan], [1, 2]]), edges, edges)
    heat_map.draw(canvas, PANEL)
    assert tuple(canvas.pixels[120, 80, RGB]) == theme.SKY[1][:3]
    assert tuple(canvas.pixels[120, 190, RGB]) == theme.INK[:3]
    cells = [heat_map.draw(canvas, PANEL, pointer) for pointer in ((80, 120), (190, 50), (5, 5))]
    assert cells == [(0, 0), (1, 1), None]


def test_a_thinned_line_keeps_its_spikes_its_gaps_and_its_shape():
    x = np.linspace(0, 240, 720)
    y = np.where(x < 120, 40 * np.sin(x / 9), 0)
    y[500], y[600] = 30, np.nan
    few = thinned(np.column_stack((x, y)))
    assert len(few) < 200
    redrawn = np.interp(x, *few.T)
    assert np.array_equal(np.isnan(redrawn), np.isnan(y))
    assert np.nanmax(np.abs(redrawn - y)) < 1
