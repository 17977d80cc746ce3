"""Names for the kinds of array that the package passes around, and the size of a batch."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

BATCH = 100_000  # numbers at a time: few calls to NumPy, yet small enough to stay in the cache


def batches(count: int, size_of_one: int) -> Iterator[slice]:
    """Cut `count` items into slices that each hold about `BATCH` numbers."""
    step = max(1, BATCH // max(1, size_of_one))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))
