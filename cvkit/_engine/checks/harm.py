"""A quick measure of how much a doubt matters: least squares, judged by leave-one-out."""

import math
from dataclasses import dataclass, replace

import numpy as np

from cvkit._engine.arrays import Bools, Floats
from cvkit._engine.solvers.linear import Basis

TRIFLING = 0.02  # in R²
MOST_ROWS, MOST_COLUMNS = 5_000, 50
_POWERS = 10.0 ** np.arange(7)


@dataclass(frozen=True)
class Numbers:
    """The outcome, and the predictors that hold numbers, in the rows that are used."""

    y: Floats
    X: Floats
    names: list[str]

    def column(self, name: str) -> Floats:
        return self.X[:, self.names.index(name)]

    def whole(self) -> dict[str, Floats]:
        """The predictors that start with whole numbers."""
        fractional = (self.X[:20] > np.floor(self.X[:20])).any(axis=0)
        return {self.names[j]: self.X[:, j] for j in np.flatnonzero(~fractional)}

    def rows(self, which: Bools | slice) -> "Numbers":
        return replace(self, y=self.y[which], X=self.X[which])

    def r2(self, keep: str | None = None, drop: str | None = None) -> float:
        errors = self.errors(keep, drop)
        return float(1 - np.mean(errors**2) / self.y.var()) if np.ptp(self.y) else 0.0

    def errors(self, keep: str | None = None, drop: str | None = None) -> Floats:
        """From the predictors that are closest to the outcome, as many as the rows can carry."""
        X, y = filled(self.X), self.y
        order = np.argsort(-np.abs(correlations(X, y)))[: min(len(X) // 5, MOST_COLUMNS)]
        names = ({self.names[j] for j in order} | {keep}) - {drop}
        Q = Basis(X[:, [name in names for name in self.names]], intercept=True).Q
        return (y - Q @ (Q.T @ y)) / np.maximum(1 - np.sum(Q**2, axis=1), 1e-9)

    def gain(self, name: str) -> float:
        """What one predictor adds to the others."""
        some = self.rows(spread_out(len(self.y)))
        return some.r2(keep=name) - some.r2(drop=name)


def spread_out(n: int, most: int = MOST_ROWS) -> slice:
    return slice(None, None, -(-n // most))


def filled(X: Floats) -> Floats:
    known = np.isfinite(X)
    if known.all():
        return X
    return np.where(known, X, np.where(known, X, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1))


def correlations(X: Floats, y: Floats) -> Floats:
    X, y = X - X.mean(axis=0), y - y.mean()
    return y @ X / np.maximum(np.sqrt(np.einsum("ij,ij->j", X, X) * (y @ y)), 1e-300)


def is_sorted(x: Floats) -> bool:
    """Whether the values only rise or only fall, in more steps than chance would give."""
    steps = np.diff(x)
    return bool(np.all(steps >= 0) or np.all(steps <= 0)) and beyond_chance(x)


def beyond_chance(x: Floats) -> bool:
    """Whether these values can be put in over a billion different orders."""
    counts = np.unique(x, return_counts=True)[1]
    repeated = sum(math.lgamma(count + 1) for count in counts[counts > 1].tolist())
    return math.lgamma(len(x) + 1) - repeated > math.log(1e9)


def half_steps(values: Floats) -> Floats:
    """How far rounding may have moved each value: 0.005 for 3.47."""
    scaled = values[..., None] * _POWERS
    decimals = (np.abs(scaled - np.rint(scaled)) > 1e-13 * np.abs(scaled)).sum(axis=-1)
    return 0.5 * 10.0**-decimals + 1e-12 * np.abs(values)
