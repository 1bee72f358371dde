"""The canvas that Skia draws, into a NumPy array."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics.canvas import Align, Canvas, Fill, Point, Points, Rect, Stroke
from sandbox.graphics.dust import splat
from sandbox.graphics.skia_library import (
    COLOR_TYPE,
    RGB,
    fill_paint,
    packed,
    path_through,
    skia,
    stroke_paint,
)
from sandbox.graphics.theme import BODY, INK, WHITE, Color, TextStyle
from sandbox.graphics.typesetting import typeset

_SHARP = skia.SamplingOptions()
_SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear)
_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
_THIN = 5  # pixels: a sampled curve that is no wider passes for smooth, even where it turns sharply
_CACHED_SCREENS = 6  # cached layers may hold this many times the canvas's own pixels
_CACHED_LAYERS = 512
_ZOOM_STEP = 1.12  # between the scales at which a turned layer is painted


class SkiaCanvas:
    """A `Canvas` of `width` by `height` device pixels, with `scale` of them to a logical pixel.

    `pixels` has shape (height, width, 4), holds premultiplied colours in Skia's `PIXEL_ORDER`, and is always
    up to date.
    """

    def __init__(self, width: int, height: int, scale: float = 1.0) -> None:
        self.pixels: NDArray[np.uint8] = np.zeros((height, width, 4), np.uint8)
        self.scale = scale
        self.bounds = Rect(0, 0, width / scale, height / scale)
        self._surface = skia.Surface(self.pixels, COLOR_TYPE, skia.kPremul_AlphaType)
        self._skia = self._surface.getCanvas()
        self._skia.scale(scale, scale)
        self._opacity = 1.0
        self._zoom = scale  # device pixels to a unit of length, within the present transform
        self._layers: OrderedDict[Hashable, Any] = OrderedDict()  # the least recently shown comes first
        self._layer_pixels = 0
        self._held: dict[Hashable, tuple[Hashable, NDArray[np.uint8]]] = {}

    def blank(self) -> "SkiaCanvas":
        """Another of the same size and scale."""
        height, width, _ = self.pixels.shape
        return SkiaCanvas(width, height, self.scale)

    def adopt_layers(self, other: "SkiaCanvas") -> None:
        """Keep what `other` has cached, so that it need not be painted here."""
        for identity, layer in other._layers.items():
            if identity not in self._layers:
                self._keep(identity, layer)

    def clear(self, color: Color) -> None:
        self._skia.clear(packed(color))

    def wash(self, color: Color) -> None:
        pixel = skia.Surface(1, 1)  # stretching it is several times as fast as filling a rectangle
        pixel.getCanvas().clear(packed(color.faded(self._opacity)))
        self._skia.drawImageRect(pixel.makeImageSnapshot(), self._skia.getLocalClipBounds())

    def rect(
        self, rect: Rect, fill: Fill | None = None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        box = skia.Rect.MakeXYWH(*rect)
        self._draw(self._skia.drawRoundRect, fill, stroke, (box, radius, radius))

    def circle(
        self, center: Point, radius: float, fill: Fill | None = None, stroke: Stroke | None = None
    ) -> None:
        self._draw(self._skia.drawCircle, fill, stroke, (*center, radius))

    def ellipse(self, rect: Rect, fill: Fill | None = None, stroke: Stroke | None = None) -> None:
        self._draw(self._skia.drawOval, fill, stroke, (skia.Rect.MakeXYWH(*rect),))

    def line(self, start: Point, end: Point, stroke: Stroke) -> None:
        self._skia.drawLine(*start, *end, stroke_paint(stroke, self._opacity, self._zoom))

    def polyline(self, points: Points, stroke: Stroke) -> None:
        is_smooth = isinstance(points, np.ndarray) and stroke.width <= _THIN
        self._skia.drawPath(path_through(points), stroke_paint(stroke, self._opacity, self._zoom, is_smooth))

    def polygon(self, points: Points, fill: Fill | None = None, stroke: Stroke | None = None) -> None:
        path = path_through(points)
        path.close()
        self._draw(self._skia.drawPath, fill, stroke, (path,))

    def arc(self, center: Point, radius: float, start: float, sweep: float, stroke: Stroke) -> None:
        oval = skia.Rect.MakeXYWH(*Rect.around(center, 2 * radius, 2 * radius))
        self._draw(self._skia.drawArc, None, stroke, (oval, math.degrees(start), math.degrees(sweep), False))

    def text(self, text: str, at: Point, style: TextStyle = BODY, align: Align = "left") -> float:
        line = typeset(text, style.size, style.weight, style.spacing)
        left = at[0] - line.width * _SHARE_LEFT_OF_ANCHOR[align]
        line.draw(self._skia, left, at[1], style.color, self._opacity)
        return line.width

    def measure(self, text: str, style: TextStyle = BODY) -> float:
        return typeset(text, style.size, style.weight, style.spacing).width

    def image(self, rgba: NDArray[np.uint8], rect: Rect, smooth: bool = False) -> None:
        picture = skia.Image.fromarray(np.ascontiguousarray(rgba), skia.kRGBA_8888_ColorType)
        picture = picture.convert(COLOR_TYPE, skia.kPremul_AlphaType)  # or it is converted as it is stretched
        sampling = _SMOOTH if smooth else _SHARP
        self._skia.drawImageRect(picture, skia.Rect.MakeXYWH(*rect), sampling, self._image_paint())

    def dust(self, points: Points, color: Color | NDArray[np.uint8], brightness: float = 0.5) -> None:
        matrix, clip = self._skia.getTotalMatrix(), self._skia.getDeviceClipBounds()
        linear = np.array([[matrix.getScaleX(), matrix.getSkewY()], [matrix.getSkewX(), matrix.getScaleY()]])
        with np.errstate(invalid="ignore", over="ignore"):
            device = np.reshape(points, (-1, 2)) @ linear + (matrix.getTranslateX(), matrix.getTranslateY())
        rgb = np.multiply(color[:3], color.alpha) if isinstance(color, Color) else color
        light = rgb[..., RGB].astype(np.float64) * (brightness * self._opacity)
        splat(self.pixels, device, light, (clip.left(), clip.top(), clip.right(), clip.bottom()), self.scale)

    def cached(
        self,
        key: Hashable,
        rect: Rect,
        paint: Callable[[Canvas], None],
        opaque: bool = False,
        smooth: bool = False,
    ) -> None:
        box = skia.Rect.MakeXYWH(*rect)
        if rect.width <= 0 or rect.height <= 0 or self._skia.quickReject(box):
            return
        matrix = self._skia.getTotalMatrix()
        is_resampled = smooth or not matrix.isScaleTranslate() or matrix.getScaleX() < 0
        scale = round(self._zoom, 5)
        if is_resampled and scale:  # it need not be painted at every step of a zoom
            scale = self.scale * _ZOOM_STEP ** math.ceil(math.log(self._zoom / self.scale, _ZOOM_STEP) - 1e-9)
        width = max(math.ceil(rect.width * scale - 0.05), 1)
        height = max(math.ceil(rect.height * scale - 0.05), 1)
        if width * height > _CACHED_SCREENS * self._area:
            with self.clip(rect):
                paint(self)
            return
        identity = (key, width, height, scale, opaque)
        if identity not in self._layers:
            self._keep(identity, _painted_layer(SkiaCanvas(width, height, scale), rect, paint, opaque))
        self._layers.move_to_end(identity)
        layer = self._layers[identity]
        if is_resampled:
            painted = skia.Rect.MakeXYWH(rect.x, rect.y, width / scale, height / scale)
            self._skia.drawImageRect(layer, painted, _SMOOTH, self._image_paint())
            return
        corner = matrix.mapXY(rect.x, rect.y)
        self._skia.resetMatrix()
        self._skia.drawImage(layer, round(corner.x()), round(corner.y()), _SHARP, self._image_paint())
        self._skia.setMatrix(matrix)

    def held(self, key: Hashable, version: Hashable, rect: Rect, draw: Callable[[], None]) -> None:
        with self.clip(rect):
            box = self._skia.getDeviceClipBounds()
            pixels = self.pixels[box.top() : box.bottom(), box.left() : box.right()]
            identity = (
                version,
                rect,
                box.left(),
                box.top(),
                pixels.shape,
                self._skia.getTotalMatrix().get9(),
            )
            if self._opacity == 1 and key in self._held and self._held[key][0] == identity:
                pixels[:] = self._held[key][1]
            else:
                draw()
                self._held[key] = identity, pixels.copy()

    @contextmanager
    def clip(self, rect: Rect, radius: float = 0) -> Iterator[None]:
        box = skia.Rect.MakeXYWH(*rect)
        with skia.AutoCanvasRestore(self._skia):
            if radius:
                self._skia.clipRRect(skia.RRect.MakeRectXY(box, radius, radius), True)
            else:
                self._skia.clipRect(box)
            yield

    def transform(
        self, offset: Point = (0, 0), angle: float = 0, scale: float = 1
    ) -> AbstractContextManager[None]:
        return _Transform(self, offset, angle, scale)

    @contextmanager
    def opacity(self, opacity: float) -> Iterator[None]:
        before = self._opacity
        self._opacity *= min(max(opacity, 0.0), 1.0)
        try:
            yield
        finally:
            self._opacity = before

    @property
    def _area(self) -> int:
        return self.pixels.size // 4

    def _draw(
        self, draw: Callable[..., None], fill: Fill | None, stroke: Stroke | None, shape: tuple[object, ...]
    ) -> None:
        if fill is not None and not (isinstance(fill, Color) and fill.alpha == 0):
            draw(*shape, fill_paint(fill, self._opacity))
        if stroke is not None:
            draw(*shape, stroke_paint(stroke, self._opacity, self._zoom))

    def _image_paint(self) -> Any:
        return None if self._opacity == 1 else fill_paint(WHITE, self._opacity)

    def _keep(self, identity: Hashable, layer: Any) -> None:
        self._layer_pixels += layer.width() * layer.height()
        while self._layer_pixels > _CACHED_SCREENS * self._area or len(self._layers) >= _CACHED_LAYERS:
            _, oldest = self._layers.popitem(last=False)
            self._layer_pixels -= oldest.width() * oldest.height()
        self._layers[identity] = layer


class _Transform:
    """A frame has a hundred of these, and a class costs half of what a generator does."""

    def __init__(self, canvas: SkiaCanvas, offset: Point, angle: float, scale: float) -> None:
        self._canvas, self._offset, self._angle, self._scale = canvas, offset, angle, scale

    def __enter__(self) -> None:
        canvas = self._canvas
        canvas._skia.save()
        self._zoom_outside = canvas._zoom
        try:
            canvas._skia.translate(*self._offset)
            if self._angle:
                canvas._skia.rotate(math.degrees(self._angle))
            if self._scale != 1:
                canvas._skia.scale(self._scale, self._scale)
                canvas._zoom *= abs(self._scale)
        except BaseException:  # a user's look gave something that is no number
            self.__exit__()
            raise

    def __exit__(self, *details: object) -> None:
        self._canvas._skia.restore()
        self._canvas._zoom = self._zoom_outside


def _painted_layer(layer: SkiaCanvas, rect: Rect, paint: Callable[[Canvas], None], opaque: bool) -> Any:
    if opaque:
        layer.clear(INK)
    with layer.transform((-rect.x, -rect.y)):
        paint(layer)
    alpha_type = skia.kOpaque_AlphaType if opaque else skia.kPremul_AlphaType
    return skia.Image.fromarray(layer.pixels, COLOR_TYPE, alpha_type)
