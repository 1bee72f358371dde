"""Products of vectors and matrices that have the same bits on every processor.

NumPy's `@` calls BLAS, which picks its order of summation, and whether to fuse a multiply with an add, by
the processor. A rattling body is chaotic, so that last bit would soon be another trajectory.
"""

import numpy as np

from sandbox.core.values import Floats


def dots(rows: Floats, vector: Floats) -> Floats:
    """Each row's scalar product with a vector."""
    return np.asarray(np.add.reduce(rows * vector, axis=-1))


def dot(one: Floats, other: Floats) -> float:
    return float(dots(one, other))


def combination(weights: Floats, rows: Floats) -> Floats:
    """The weighted sum of some rows; one such sum for each row of `weights`, if it has rows."""
    return np.asarray(np.add.reduce(weights[..., np.newaxis] * rows, axis=-2))
