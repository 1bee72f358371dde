"""One page of PDF, as a canvas. It stays lines and text, so it prints sharply and to scale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import skia

A4, LETTER = (595.28, 841.89), (612.0, 792.0)  # in points, of which 72 make an inch
_DOTS_PER_POINT = 1200 / 72  # so fine that no line is taken for a hairline, which printers draw as they like


class _PageCanvas(SkiaCanvas):
    """It has no pixels, so `dust` and `held` are not for it."""

    def __init__(self, page: object, width: float, height: float) -> None:
        super().__init__(1, 1, _DOTS_PER_POINT)
        self._skia, self.bounds = page, Rect(0, 0, width, height)


@contextmanager
def pdf_page(path: Path, size: tuple[float, float], title: str) -> Iterator[Canvas]:
    """A canvas whose lengths are points. The file is written when the block ends."""
    stream = skia.DynamicMemoryWStream()
    document = skia.PDF.MakeDocument(stream, Title=title.encode(errors="replace").decode())
    try:
        yield _PageCanvas(document.beginPage(*size), *size)
    finally:
        document.close()
    path.write_bytes(bytes(stream.detachAsData()))
