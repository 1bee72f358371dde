"""A few of the contraptions that `benchmarks/contraptions.py` runs by the thousand."""

import pytest
from machinery import Trial

from tools.contraptions import random_contraption


# The last four wedge themselves against the ground, with impulses far greater than their momentum.
@pytest.mark.parametrize("seed", [*range(8), 225, 349, 411, 420])
def test_a_random_contraption_holds_together_stays_out_of_things_and_gains_no_energy(seed):
    opening, depth, gain = Trial(random_contraption(seed)).wait(2).audit
    assert opening < 1e-9
    assert depth < 1e-3
    assert gain < 1e-3
