"""One plain spelling for the many ways in which keyboards and word processors write a value."""

import re
import unicodedata

_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOOKALIKES = {"-": "−–‐‑", "'": "‘’′´`", '"': "“”″", "°": "º˚", "*": "·⋅∙•×", "/": "⁄∕"}
_PLAIN = str.maketrans({mark: plain for plain, marks in _LOOKALIKES.items() for mark in marks})


def plain_spelling(text: str) -> str:
    """`text` with ASCII signs and quotes, single spaces, `^` for a power and `*` for a product."""
    text = _SUPERSCRIPTS.sub(r"^\g<0>", text)
    text = _VULGAR_FRACTION.sub(r" \g<0>", text)
    # Normalising spoils some lookalikes (º becomes o) and makes others (⁻ becomes −), hence the two passes.
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN)).translate(_PLAIN)
    return " ".join(text.replace("''", '"').replace("**", "^").split())


def printed_spelling(unit: str) -> str:
    """A unit as it is printed: N·m for N*m, and m/s² for m/s^2."""
    return re.sub(r"\^(-?\d+)(?![.\d])", lambda power: power[1].translate(_RAISED), unit).replace("*", "·")
