"""A few of the contraptions that `benchmarks/contraptions.py` runs by the thousand, and some with power."""

import pytest
from machinery import Trial

from tools.contraptions import powered_contraption, random_contraption


# The last four wedge themselves against the ground, with impulses far greater than their momentum.
@pytest.mark.parametrize("seed", [*range(6), 225, 349, 411, 420])
def test_a_random_contraption_holds_together_stays_out_of_things_and_gains_no_energy(seed):
    opening, depth, gain = Trial(random_contraption(seed)).wait(2).audit
    assert opening < 1e-9
    assert depth < 1e-3
    assert gain < 1e-3


@pytest.mark.parametrize("seed", [1, 2, 4, 19, 31, 45])
def test_the_ledger_of_a_powered_contraption_balances(seed):
    ledger = Trial(powered_contraption(seed)).wait(2).ledger
    assert (ledger.heat[1:] >= ledger.heat[:-1] - 1e-6).all()
    assert abs(ledger.drift).max() < 0.01 * ledger.heat[-1]
