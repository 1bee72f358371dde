"""Whether an impact obeys Newton's restitution and Coulomb's friction, at the contacts that pymunk found.

For a jack wedged on several rough tips these laws can have more than one solution, and then two correct
solvers need not agree.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from .twin import Build, Touch


def is_lawful(
    build: Build,
    touches: Sequence[Touch],
    before: Sequence[float],
    after: Sequence[float],
    restitution: float,
    friction: float,
) -> bool:
    change = np.subtract(after, before)
    slack = 1e-7 * max(1.0, np.abs(change).max())
    pushes = []  # the edges of the cone of impulses that the laws allow
    for touch in touches:
        normal, tangent = np.array(touch)
        excess, slip = normal @ after + restitution * (normal @ before), tangent @ after
        if excess < -slack:
            return False
        if excess < slack:
            pushes += [normal + way * friction * tangent for way in (-1, 1) if way * slip < slack]
    if not pushes:
        return False
    masses = [*[build.box_mass] * 2, build.box_inertia, *[build.jack_mass] * 2, build.jack_inertia]
    # Two bodies have three relative freedoms, so whatever lies in the cone is a sum of three of its edges.
    triples = np.array(list(itertools.combinations_with_replacement(np.divide(pushes, masses), 3)))
    shares = np.maximum(change @ np.linalg.pinv(triples, rcond=1e-8), 0)
    misses = np.einsum("ij,ijk->ik", shares, triples) - change
    return bool(np.abs(misses).max(axis=1).min() < slack)
