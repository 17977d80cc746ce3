"""Riley and colleagues' minimum sample sizes, as R's pmsampsize computes them.

Each is the largest of three sizes. The slopes should need shrinking by at most a tenth; R² should
be flattered by at most .05; and the spread of the errors, or the share of events, should be known
closely.
"""

from itertools import count
from math import ceil, log

SHRINKAGE, OPTIMISM = 0.9, 0.05


def for_number(p: int, r2: float) -> int:
    def shrinkage(n: int) -> float:
        in_sample = (r2 * (n - p - 1) + p) / (n - 1)
        return 1 + (p - 2) / (n * log(1 - in_sample))

    stable = next(n for n in count(p + 2) if shrinkage(n) >= SHRINKAGE)
    return max(stable, ceil(1 + p * (1 - r2) / OPTIMISM), 234 + p)


def for_yes_no(p: int, r2: float, events: float) -> int:
    """`r2` is Cox and Snell's, which cannot reach 1."""

    def size(shrinkage: float) -> int:
        return ceil(p / ((shrinkage - 1) * log(1 - r2 / shrinkage)))

    most = 1 - (events**events * (1 - events) ** (1 - events)) ** 2
    known_share = ceil((1.96 / 0.05) ** 2 * events * (1 - events))
    return max(size(SHRINKAGE), size(r2 / (r2 + OPTIMISM * most)), known_share)
