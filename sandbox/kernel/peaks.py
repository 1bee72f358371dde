"""The running maxima of some quantities, found between steps from the dense output."""

from collections.abc import Callable

from sandbox.kernel.arithmetic import Number, Truth, any_of, divide, maximum
from sandbox.kernel.control import only_if
from sandbox.kernel.steppers import Numbers


def highest_in_step(
    start: Numbers, end: Numbers, at_share: Callable[[Number], Numbers], may_peak: Truth
) -> Numbers:
    """The maximum of each quantity over a step. The inside is searched only where one `may_peak` there."""

    def peak(index: int, first: Number, middle: Number, last: Number) -> Number:
        """The parabola through three values says well where the peak is, but only roughly how high."""
        rise, bend = (last - first) * 0.5, 2 * middle - first - last
        within = only_if(abs(rise) < bend, lambda: at_share(0.5 + divide(rise, 2 * bend))[index], last)
        return maximum(maximum(first, last), within)

    return only_if(may_peak, lambda: list(map(peak, range(len(start)), start, at_share(0.5), end)), end)


def is_turning(earlier_rates: Numbers, rates: Numbers) -> Truth:
    """Whether a step may hold a peak, from the mean rates over it and over the step before.

    Over the step that holds its peak, a parabola rises at most half as fast as over the one before. The
    factor of 0.7 leaves room for curves that are not quite parabolas.
    """
    return any_of(
        (earlier > 0) & (rate < 0.7 * earlier) for earlier, rate in zip(earlier_rates, rates, strict=True)
    )
