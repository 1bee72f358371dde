"""The palette and the text styles. Each colour has one meaning."""

from typing import Literal, NamedTuple


class Color(NamedTuple):
    """An sRGB colour: channels from 0 to 255, and opacity from 0 to 1."""

    red: int
    green: int
    blue: int
    alpha: float = 1.0

    @classmethod
    def from_hex(cls, digits: str) -> "Color":
        """The colour written as `FFB454` or `#FFB454`."""
        red, green, blue = bytes.fromhex(digits.removeprefix("#"))
        return cls(red, green, blue)

    def faded(self, opacity: float) -> "Color":
        """This colour with its opacity multiplied by `opacity`."""
        return Color(self.red, self.green, self.blue, self.alpha * opacity)

    def mix(self, other: "Color", share: float) -> "Color":
        """The colour that lies `share` of the way from this one to `other`."""
        share = min(max(share, 0.0), 1.0)
        return Color(
            round(self.red + (other.red - self.red) * share),
            round(self.green + (other.green - self.green) * share),
            round(self.blue + (other.blue - self.blue) * share),
            self.alpha + (other.alpha - self.alpha) * share,
        )


def _colors(names: str) -> tuple[Color, ...]:
    return tuple(map(Color.from_hex, names.split()))


BLACK, WHITE = _colors("000000 FFFFFF")
INK, PANEL, RAISED, LINE = _colors("0C0E16 12151F 1B2030 2A3046")
TEXT, MUTED = _colors("F1EFE9 939BB4")
HERO = Color.from_hex("FFB454")  # also the active control
VELOCITY = Color.from_hex("5CC8F0")  # also the ghost
POTENTIAL = Color.from_hex("A394FF")
GOAL = Color.from_hex("6FE0B0")  # also agreement
ERROR = Color.from_hex("FF6B6B")  # also recording
CONTROL = Color.from_hex("7580A6")  # the filled part of a control at rest
TIMBER_LIGHT, TIMBER, TIMBER_DARK = _colors("E0A468 B9773F 8A522D")
STEEL_LIGHT, STEEL, STEEL_DARK = _colors("8793B8 58638A 3B4466")
SKY = _colors("12152E 25244D 523566 A5526F E8836B FFB877")  # from the zenith down
SOIL = Color.from_hex("1D1A36")
SERIES = (HERO, VELOCITY, POTENTIAL, GOAL, ERROR, TEXT)  # for curves with no meaning of their own

Weight = Literal["regular", "medium", "semibold", "bold", "italic"]


class TextStyle(NamedTuple):
    """How text is set. `size` and the extra `spacing` between letters are in pixels."""

    size: float
    weight: Weight = "regular"
    color: Color = TEXT
    spacing: float = 0.0

    def colored(self, color: Color) -> "TextStyle":
        return TextStyle(self.size, self.weight, color, self.spacing)

    def sized(self, size: float) -> "TextStyle":
        return TextStyle(size, self.weight, self.color, self.spacing)

    def baseline(self, middle: float) -> float:
        """The baseline that centres capitals and digits, which are 0.727 em tall, on `middle`."""
        return middle + 0.3635 * self.size


TITLE = TextStyle(26, "bold", spacing=-0.3)
SUBTITLE = TextStyle(14, color=MUTED.mix(TEXT, 0.2))
HEADING = TextStyle(10.5, "semibold", MUTED, spacing=1.1)  # for capitals
BODY = TextStyle(13, color=TEXT.mix(MUTED, 0.15))
LABEL = TextStyle(13, "medium", TEXT.mix(MUTED, 0.2), spacing=-0.1)
VALUE = TextStyle(13, "semibold")
BUTTON = TextStyle(12.5, "semibold")
NOTE = TextStyle(12, color=MUTED)
TICK = TextStyle(11, color=MUTED)

KEY_VALUE_HEIGHT = 24  # pixels: a row with a name and its value
