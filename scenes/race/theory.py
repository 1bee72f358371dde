"""The times that mathematics gives for the three tracks, with no drag, apart from any simulation."""

import math

import numpy as np

_TURNS = np.linspace(0.01, math.tau - 0.01, 8000)
_RATIOS = (_TURNS - np.sin(_TURNS)) / (1 - np.cos(_TURNS))
_QUARTER = (np.arange(400) + 0.5) / 400 * math.pi / 2


def wheel(width: float, drop: float) -> tuple[float, float]:
    """The radius of the wheel that draws the cycloid, and how far it turns."""
    turn = float(np.interp(width / drop, _RATIOS, _TURNS))
    return drop / (1 - math.cos(turn)), turn


def theory_times(width: float, drop: float, gravity: float) -> dict[str, float]:
    """`gravity` must be positive."""
    chord, sweep = math.hypot(width, drop), 2 * math.atan2(width, drop)
    # The arc needs ∫ dθ/√(sin θ). With θ = sweep·sin² u, the integrand is smooth.
    integral = (
        math.pi / 2 * np.mean(sweep * np.sin(2 * _QUARTER) / np.sqrt(np.sin(sweep * np.sin(_QUARTER) ** 2)))
    )
    radius, turn = wheel(width, drop)
    return {
        "line": chord * math.sqrt(2 / (gravity * drop)),
        "arc": chord / math.sqrt(4 * width * gravity) * float(integral),
        "cycloid": turn * math.sqrt(radius / gravity),
    }
