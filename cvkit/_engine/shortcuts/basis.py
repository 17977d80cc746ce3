"""Orthonormal columns, by the quick route where that loses no digits that matter."""

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import Basis

MOST_CONDITION = 200  # the quick route squares this, and rounding errors grow by as much


def orthonormal(X: Floats, intercept: bool) -> Floats:
    """Columns Q, with Q'Q = I, that can make the same predictions as X and the intercept."""
    if intercept and len(X) > 10 * X.shape[1] > 0:
        means = X.mean(axis=0)
        centred = X - means
        gram = centred.T @ centred
        lengths = np.sqrt(np.diag(gram))
        if np.all(lengths > 1e-3 * np.abs(means) * np.sqrt(len(X))):
            values, vectors = np.linalg.eigh(gram / np.outer(lengths, lengths))
            if values[0] * MOST_CONDITION**2 > values[-1]:
                Q = centred @ np.pad(vectors / np.sqrt(values) / lengths[:, None], ((0, 0), (1, 0)))
                Q[:, 0] = len(X) ** -0.5
                return Q
    return np.ascontiguousarray(Basis(X, intercept).Q)
