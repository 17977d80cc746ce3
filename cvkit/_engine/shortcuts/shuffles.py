"""Least squares on many outcomes at once. On fixed splits, predictions are linear in y."""

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.shortcuts.solve import MOST_GROWTH
from cvkit.core.splits import Splits


def shuffled_r2(Q: Floats, Y: Floats, splits: Splits) -> Floats | None:
    """The pooled R² for each row of Y. None unless every row is tested, and each fit is sound."""
    if splits.pairs is not None or splits.folds.min() < 0:
        return None
    residuals = np.ascontiguousarray((Y - Y @ Q @ Q.T).T)
    squares = np.zeros(len(Y))
    for split in splits:
        Qf, ef = Q[split.test], residuals[split.test]
        left = np.eye(Q.shape[1]) - Qf.T @ Qf  # Q'Q over the training rows
        if np.linalg.eigvalsh(left).min(initial=1) < 1 / MOST_GROWTH:
            return None
        errors = ef + np.linalg.solve(left, Qf.T).T @ (Qf.T @ ef)
        squares += np.einsum("ij,ij->j", errors, errors)
    return 1 - squares / splits.repeats / splits.n / Y[0].var()
