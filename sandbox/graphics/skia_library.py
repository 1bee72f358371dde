"""Skia itself, its paths, and the paints that are worth making only once."""

import math
import struct
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import SandboxError
from sandbox.graphics.canvas import Fill, LinearGradient, Points, RadialGradient, Stroke
from sandbox.graphics.theme import Color

try:
    import skia
except ImportError as error:
    if "DLL load failed" in str(error):  # its wheel for Windows needs MSVCP140.dll, and does not carry it
        raise SandboxError(
            "drawing needs Microsoft's Visual C++ runtime: install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start again"
        ) from error
    if "libEGL" not in str(error) and "libGL" not in str(error):
        raise
    raise SandboxError(
        "drawing needs libEGL and libGL: install them with `sudo apt install libegl1 libgl1` "
        "(on Fedora, `sudo dnf install libglvnd-egl libglvnd-glx`)"
    ) from error

__all__ = [
    "COLOR_TYPE",
    "PIXEL_ORDER",
    "RGB",
    "fill_paint",
    "packed",
    "path_through",
    "skia",
    "stroke_paint",
    "text_paint",
]

# Skia has fast code for one order of bytes, chosen when it is built: RGBA on a Mac, and BGRA elsewhere.
# A new surface knows which. The binding's kN32_ColorType says RGBA on Linux too.
COLOR_TYPE = skia.Surface(1, 1).imageInfo().colorType()
PIXEL_ORDER: Literal["RGBA", "BGRA"] = "RGBA" if skia.kRGBA_8888_ColorType == COLOR_TYPE else "BGRA"
RGB = slice(0, 3) if PIXEL_ORDER == "RGBA" else slice(2, None, -1)  # picks red, green and blue from a pixel

_HAIR_WIDTH, _HAIR_INK = 2, 1.15  # the most device pixels, and pixels times opacity, that pass for a hairline
_LONGEST_MITRE = 1.2  # widths of its line: a corner of more than 67° is bevelled
_MANY_POINTS = 24
_FURTHEST = 1e38  # Skia's numbers have single precision
_PATH_FORMAT = 5  # the version of Skia's file format for paths


def packed(color: Color) -> int:
    """A colour as Skia's 32 bits of ARGB."""
    alpha = round(255 * min(max(color.alpha, 0), 1))
    return alpha << 24 | color.red << 16 | color.green << 8 | color.blue


def _new_paint(fill: Fill, opacity: float) -> Any:
    paint = skia.Paint()
    paint.setAntiAlias(True)
    if isinstance(fill, Color):
        paint.setColor(packed(fill.faded(opacity)))
        return paint
    colors, stops = [packed(color) for color in fill.colors], list(fill.stops) or None
    match fill:
        case LinearGradient(start, end):
            ends = [skia.Point(*start), skia.Point(*end)]
            paint.setShader(skia.GradientShader.MakeLinear(ends, colors, stops))
        case RadialGradient(center, radius):
            middle = skia.Point(*center)
            paint.setShader(skia.GradientShader.MakeRadial(middle, max(radius, 1e-6), colors, stops))
    paint.setAlphaf(opacity)
    paint.setDither(True)
    return paint


@lru_cache(maxsize=1024)
def text_paint(color: Color, opacity: float) -> Any:
    """Given as a shader, a colour takes Skia's vector code, which blends it two or three times as fast."""
    paint = _new_paint(color, opacity)
    paint.setShader(skia.Shaders.Color(packed(color._replace(alpha=1))))
    return paint


@lru_cache(maxsize=1024)
def fill_paint(fill: Fill, opacity: float) -> Any:
    is_blended = isinstance(fill, Color) and fill.alpha * opacity < 1
    return text_paint(fill, opacity) if is_blended else _new_paint(fill, opacity)


@lru_cache(maxsize=1024)
def stroke_paint(stroke: Stroke, opacity: float, zoom: float, is_smooth: bool = False) -> Any:
    """A pen for lengths of `zoom` device pixels. A smooth curve has mitres, which cost far the least."""
    fill, width = stroke.fill, stroke.width
    has_dots = stroke.dash and stroke.round_caps
    if isinstance(fill, Color) and not has_dots and 1 <= width * zoom <= _HAIR_WIDTH:
        # A fine, faint line looks the same as a hairline with as much ink, which costs a seventh as much.
        inked = fill.faded(width * zoom)
        fill, width = (inked, 0) if inked.alpha <= _HAIR_INK else (fill, width)
    paint = _new_paint(fill, opacity)
    paint.setStyle(skia.Paint.kStroke_Style)
    paint.setStrokeWidth(width)
    paint.setStrokeJoin(skia.Paint.kMiter_Join if is_smooth else skia.Paint.kRound_Join)
    paint.setStrokeMiter(_LONGEST_MITRE)
    paint.setStrokeCap(skia.Paint.kRound_Cap if stroke.round_caps else skia.Paint.kButt_Cap)
    if stroke.dash:
        paint.setPathEffect(skia.DashPathEffect.Make(list(stroke.dash), 0))
    return paint


def path_through(points: Points) -> Any:
    """Straight lines from each point to the next, with a gap at any point that is not finite."""
    path = skia.Path()
    if isinstance(points, np.ndarray):
        if len(points) >= _MANY_POINTS and path.readFromMemory(_serialised(points)):
            return path
        points = points.tolist()
    # A call a point is several times faster than the binding's own conversion of a list.
    move_to, line_to, is_finite = path.moveTo, path.lineTo, math.isfinite
    extend = move_to
    for x, y in points:
        if is_finite(x + y):
            extend(x, y)
            extend = line_to
        else:
            extend = move_to
    return path


def _serialised(points: NDArray[np.float64]) -> bytes:
    """A path as Skia would save it: counts, points, and a verb for each, 0 to move or 1 to draw a line."""
    fits = np.abs(points) < _FURTHEST
    if fits.all():
        verbs = b"\0".ljust(len(points), b"\1")
    else:
        is_kept = fits[:, 0] & fits[:, 1]
        verbs = np.concatenate(([False], is_kept[:-1]))[is_kept].tobytes()
        points = points.compress(is_kept, axis=0)
    header = struct.pack("4i", _PATH_FORMAT, len(verbs), 0, len(verbs))
    return header + points.astype(np.float32).tobytes() + verbs + bytes(-len(verbs) % 4)
