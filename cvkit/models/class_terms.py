"""Rank terms by how well each tells unordered classes apart, whatever the classes' codes."""

import numpy as np
from scipy.special import fdtrc

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.solvers.linear import Basis


def rank_by_classes(X: Floats, y: Floats, term_of: Ints) -> Ints:
    """Best first, by the F test of Pillai's trace. For one column, that is one-way ANOVA."""
    classes = Basis(1.0 * (y[:, None] == np.unique(y)[1:]), intercept=True).Q[:, 1:]
    terms = [Basis(X[:, term_of == j], True).Q[:, 1:] for j in range(len(np.bincount(term_of)))]
    trace = np.array([np.sum((classes.T @ term) ** 2) for term in terms])
    q, df = max(classes.shape[1], 1), np.array([max(term.shape[1], 1) for term in terms])
    s = np.minimum(df, q)
    df_left = s * np.maximum(len(y) - df - 1 - q + s, 1)
    F = (trace / (df * q)) / (np.maximum(s - trace, 1e-100) / df_left)
    return np.lexsort((-F, fdtrc(df * q, df_left, F)))
