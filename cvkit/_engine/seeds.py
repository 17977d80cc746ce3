"""From a `seed` setting to a stream of random numbers."""

import numpy as np

from cvkit._engine.errors import check_whole
from cvkit._engine.rrandom import RRandom

Stream = np.random.Generator | RRandom
Seed = int | Stream | None

DEFAULT_SEED = 1  # fixed, so that a rerun gives the same result


def as_stream(seed: Seed) -> Stream:
    """An integer starts NumPy's stream afresh; a generator carries on from where it is."""
    if isinstance(seed, np.random.Generator | RRandom):
        return seed
    if seed is None:
        seed = DEFAULT_SEED
    check_whole("seed", seed, least=0, example=1)
    return np.random.default_rng(seed)
