"""Two ways to a cross-validated score's standard error. Both work on units: rows, or groups."""

import numpy as np

from cvkit._engine.arrays import Floats, Ints


def nested(shares: Floats, folds: Ints) -> tuple[float, float]:
    """The nested cross-validation of Bates, Hastie and Tibshirani (2024): a shift, and the error.

    `shares[repeat, i, unit]` comes from the fit without the unit's own fold and without fold i.
    Each fold in turn plays the new people, and shows how far a cross-validation of the others errs.
    """
    _, k, n = shares.shape
    outer = folds[:, None, :] == np.arange(k)[:, None]
    sizes, shares = outer.sum(axis=2), shares - shares.mean()
    own = np.take_along_axis(shares, folds[:, None, :].astype(int), axis=1)[:, 0]
    new = np.einsum("rin,rn->ri", outer, own) / sizes
    estimated = (shares.sum(axis=2) - new * sizes) / (n - sizes)
    luck_of_new = (np.einsum("rin,rn->ri", outer, own**2) / sizes - new**2) / (sizes - 1)
    variance = (k - 1) / k * np.mean((estimated - new) ** 2 - luck_of_new)

    count = shares.size - own.size
    inner = -own.sum() / count  # as all the shares together now add up to 0
    naive = (np.vdot(shares, shares) - np.vdot(own, own) - count * inner**2) / (count - 1) / n
    # The inner fits have fewer rows than the outer, and those fewer than the final model.
    shift = (k - 2) / k * (own.mean() - inner)
    return float(shift), float(np.clip(variance, naive, k * naive) ** 0.5)


def spread(shares: Floats, by_repeat: Floats, k: float) -> float:
    """The usual standard error, plus what comes from each unit helping to predict the others.

    That part is as large as the variance that fitting adds to a unit's share, and leaving out one
    fold in k shows 1 / (k − 1) of this. It can at most double the variance.
    """
    usual = shares.var(ddof=1)
    fitting = (k - 1) * by_repeat.var(axis=0, ddof=1).mean() if len(by_repeat) > 1 else 0
    return float(((usual + min(fitting, usual)) / len(shares)) ** 0.5)
