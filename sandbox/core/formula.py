"""Equations as plain data: an engine writes them, and the Equations tab sets them in type."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True)
class Letter:
    """A variable, with its subscript, and a dot for each time derivative."""

    stem: str
    index: str = ""
    dots: int = 0


@dataclass(frozen=True)
class Numeral:
    """A number, or a constant such as π, as it is printed. With an exponent, it is times ten to that."""

    digits: str
    exponent: str = ""


@dataclass(frozen=True)
class Product:
    """Factors over factors, with a sign."""

    above: tuple["Term", ...]
    below: tuple["Term", ...] = ()
    is_negative: bool = False


@dataclass(frozen=True)
class Sum:
    terms: tuple[Product, ...]


@dataclass(frozen=True)
class Power:
    base: "Term"
    exponent: "Term"


@dataclass(frozen=True)
class Call:
    """A function of some arguments. "sqrt" and "abs" are set with their own signs."""

    name: str
    arguments: tuple["Term", ...]


@dataclass(frozen=True)
class Relation:
    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True)
class Cases:
    """Values, each with its condition. None stands for "otherwise"."""

    cases: tuple[tuple["Term", "Term | None"], ...]


Term: TypeAlias = Letter | Numeral | Product | Sum | Power | Call | Relation | Cases


class Line(NamedTuple):
    """A remark, and under it any equations, side by side."""

    words: str = ""
    equations: tuple[Relation, ...] = ()


class Page(NamedTuple):
    """The equations of a scene."""

    sections: dict[str, list[Line]]  # by their headings
    legend: dict[str, Letter]  # the letter for each coordinate and parameter that appears, by its name
