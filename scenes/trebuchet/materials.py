"""What a machine is built of. The figures are typical handbook ones: a builder can give their own."""

from typing import NamedTuple

LEAD = 11_340  # kg/m³
CORD = 700  # kg/m³, of a braided cord with the air in it


class Timber(NamedTuple):
    density: float  # kg/m³, air-dry
    rupture: float  # Pa: the mean bending stress at which a small, clear, straight-grained piece breaks


TIMBERS = {
    "douglas_fir": Timber(540, 85e6),
    "spruce": Timber(390, 64e6),
    "pine": Timber(390, 59e6),
    "ash": Timber(670, 103e6),
    "oak": Timber(760, 105e6),
}
# A real board has knots and sloping grain, and may be weaker than the mean. This share of it is counted on.
SOUND_SHARE = 1 / 3

# Pa: the stress at which a round bar takes a set, or a dowel breaks.
BARS = {
    "mild_steel": 250e6,
    "alloy_steel": 650e6,
    "stainless_steel": 205e6,
    "aluminium": 240e6,
    "hardwood": SOUND_SHARE * TIMBERS["oak"].rupture,
}
