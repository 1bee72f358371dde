"""A short symbol for each coordinate and parameter, where the declaration gives none."""

import re

from sandbox.engines.lagrangian.declaration.system import System
from sandbox.errors import starts_with_symbol
from sandbox.units.spelling import plain_spelling

_BY_UNIT = {"kg": "m", "kg*m^2": "I", "m": "ℓ", "rad": "θ", "rad/s": "ω", "m/s": "v", "m/s^2": "a", "N": "F"}
_BY_UNIT |= {"N/m": "k", "N*m": "τ"}
_BY_WORD = {"gravity": "g", "radius": "R", "damping": "b", "amplitude": "A", "frequency": "ω"}
_LEADING_UNITS = ("kg", "kg*m^2")
_IMPLIED = {"mass", "inertia", "length", "distance", "angle", "force", "torque", "stiffness"}  # by the letter
_GREEK = {"alpha", "beta", "gamma", "delta", "theta", "phi", "psi", "chi", "omega", "rho", "mu", "xi", "eta"}


def notation(system: System) -> dict[str, str]:
    """By name, as `terms.letter` takes them. No two are alike, and they are in the order of a product."""
    symbols = {name: each.symbol for name, each in system.parameters.items() if each.symbol}
    for name, each in (system.starts | system.parameters).items():
        if name in symbols or name.endswith("_dot"):
            continue
        stem, index = _letter_and_index(name, each.unit, is_coordinate=name in system.starts)
        brief = f"{stem}_{index}" if index else stem
        symbols[name] = f"{stem}_{name}" if brief in symbols.values() else brief
    symbols = {name: "L_0" if each == "L" else each for name, each in symbols.items()}  # L is the Lagrangian
    shown = list(symbols.values())
    ordered = sorted(symbols.items(), key=lambda item: _precedence(system, item[0]))
    return {name: each if shown.count(each) == 1 else f"{each}_{name}" for name, each in ordered}


def _precedence(system: System, name: str) -> tuple[bool, bool, bool]:
    """Masses, then other coefficients, then lengths, then coordinates: m g R θ."""
    unit = plain_spelling((system.starts | system.parameters)[name].unit)
    return name in system.starts, unit not in _LEADING_UNITS, unit == "m"


def _letter_and_index(name: str, unit: str, *, is_coordinate: bool) -> tuple[str, str]:
    words = re.findall(r"[^\d_]+|\d+", name) or [name]
    if words[-1] in _BY_WORD:
        return _BY_WORD[words[-1]], " ".join(words[:-1])
    letters = [word for word in words if (len(word) == 1 and word.isalpha()) or word in _GREEK]
    if letters and (is_coordinate or "_" not in name or starts_with_symbol(name)):
        return letters[0], " ".join(word for word in words if word != letters[0])
    stem = "s" if is_coordinate and unit == "m" else _BY_UNIT.get(plain_spelling(unit), "c")
    return stem, " ".join(word for word in words if word not in _IMPLIED)
