"""Lines of text: in Inter, and in the system's fonts for the scripts that Inter lacks."""

import itertools
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple, Protocol

from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.graphics.skia_library import skia, text_paint
from sandbox.graphics.theme import WHITE, Color, Weight

_FACES = {
    "regular": "Regular",
    "medium": "Medium",
    "semibold": "SemiBold",
    "bold": "Bold",
    "italic": "Italic",
}
_UNBOUNDED = 1e6  # pixels: room enough that a line is never broken
# Between these, a line takes its direction from its first letter, by Unicode's bidirectional algorithm.
_ISOLATE, _END_OF_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


class Line(Protocol):
    @property
    def width(self) -> float: ...

    def draw(self, canvas: Any, x: float, y: float, color: Color, opacity: float) -> None:
        """On Skia's own canvas, with the left end of the baseline at x and y."""


@lru_cache(maxsize=4096)
def typeset(text: str, size: float, weight: Weight, spacing: float) -> Line:
    text = text.encode(errors="replace").decode()  # a file name can hold lone surrogates
    font = _font(size, weight)
    glyphs = font.textToGlyphs(text) if text else []
    if 0 in glyphs and _unicode():
        return _ShapedLine(text, size, weight)
    if not text:
        return _PlainLine(None, 0.0)
    *places, end = itertools.accumulate((width + spacing for width in font.getWidths(glyphs)), initial=0.0)
    return _PlainLine(skia.TextBlob.MakeFromPosTextH(text, places, 0, font), end - spacing)


class _PlainLine(NamedTuple):
    """One glyph of Inter for each character, from left to right."""

    blob: Any
    width: float

    def draw(self, canvas: Any, x: float, y: float, color: Color, opacity: float) -> None:
        if self.blob is not None:
            canvas.drawTextBlob(self.blob, x, y, text_paint(color, opacity))


class _ShapedLine:
    """A Skia paragraph, which HarfBuzz shapes and ICU orders. It has no spacing, which breaks joins."""

    def __init__(self, text: str, size: float, weight: Weight) -> None:
        self._text = "".join(
            " " if unicodedata.category(each) in ("Cc", "Zl", "Zp") else each for each in text
        )
        self._size, self._fonts = size, _font_set(weight)
        self._families = self._fonts.families_for(self._text)
        self._ink = (WHITE, 1.0)
        self._paragraph = self._laid_out()
        self.width: float = self._paragraph.MaxIntrinsicWidth

    def draw(self, canvas: Any, x: float, y: float, color: Color, opacity: float) -> None:
        if (color, opacity) != self._ink:  # a paragraph holds its own paint
            self._ink = (color, opacity)
            self._paragraph = self._laid_out()
        self._paragraph.paint(canvas, x, y - self._paragraph.AlphabeticBaseline)

    def _laid_out(self) -> Any:
        style = skia.textlayout.TextStyle()
        style.setFontFamilies(self._families)
        style.setFontSize(self._size)
        style.setForegroundPaint(text_paint(*self._ink))
        whole = skia.textlayout.ParagraphStyle()
        whole.setTextStyle(style)
        builder = skia.textlayout.ParagraphBuilder.make(whole, self._fonts.collection, _unicode())
        builder.addText(f"{_ISOLATE}{self._text}{_END_OF_ISOLATE}")
        paragraph = builder.Build()
        paragraph.layout(_UNBOUNDED)
        return paragraph


class _FontSet:
    """Inter at one weight, and those of the system's fonts that have been needed beside it."""

    def __init__(self, weight: Weight) -> None:
        self._inter = _typeface(weight)
        self._provider = skia.textlayout.TypefaceFontProvider()
        self._provider.registerTypeface(self._inter, "Inter")
        self.collection = skia.textlayout.FontCollection()
        self.collection.setDefaultFontManager(self._provider)
        self._borrowed: dict[str, Any] = {}

    def families_for(self, text: str) -> list[str]:
        """Inter, and then as few others as cover the text, so that a word is not split between two fonts."""
        chosen = {"Inter": self._inter}
        for character in dict.fromkeys(text):
            is_covered = any(face.unicharToGlyph(ord(character)) for face in chosen.values())
            if not is_covered and (face := self._borrow(character)):
                chosen[face.getFamilyName()] = face
        return list(chosen)

    def _borrow(self, character: str) -> Any:
        if unicodedata.category(character) == "Cf":  # joiners and marks of direction are not drawn
            return None
        # For a pictograph, that language asks for the font in colour.
        languages = ["und-Zsye"] if ord(character) >= 0x1F000 and not character.isalpha() else []
        face = _system_fonts().matchFamilyStyleCharacter(
            "", self._inter.fontStyle(), languages, ord(character)
        )
        if face and (family := face.getFamilyName()) not in self._borrowed:
            self._borrowed[family] = face
            self._provider.registerTypeface(face, family)
        return face


_font_set = cache(_FontSet)


@cache
def _system_fonts() -> Any:
    """Scanning them takes time, so it waits for the first character that needs one."""
    return skia.FontMgr.RefDefault()


@cache
def _unicode() -> Any:
    """None on Windows if Skia's icudtl.dat has been lost."""
    return skia.Unicodes.ICU.Make()


@cache
def _typeface(weight: Weight) -> Any:
    path = bundled("assets") / "fonts" / f"Inter-{_FACES[weight]}.ttf"
    # The empty manager reads fonts from memory without first scanning those of the system.
    manager = skia.FontMgr.New_Custom_Empty()
    typeface = manager.makeFromData(skia.Data.MakeWithCopy(path.read_bytes())) if path.is_file() else None
    if typeface is None:
        raise SandboxError(f"the font {path} is missing or damaged: install Least Action again")
    return typeface


@lru_cache(maxsize=128)
def _font(size: float, weight: Weight) -> Any:
    font = skia.Font(_typeface(weight), size)
    # Unhinted, so that a line of text has the same logical width at every scale.
    font.setHinting(skia.FontHinting.kNone)
    font.setLinearMetrics(True)
    font.setSubpixel(True)
    font.setEdging(skia.Font.Edging.kAntiAlias)
    return font
