"""Least squares, and the linear equation that it and its relatives produce."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import qr
from scipy.special import expit

from cvkit._engine.arrays import Bools, Floats, Ints
from cvkit._engine.errors import InputError
from cvkit._engine.messages import Fix

# A column is redundant if earlier ones leave less than this share of its length unexplained.
# Rounding leaves about 1e-15, and a real tenth power of horsepower about 1e-6.
REDUNDANT = 1e-11


@dataclass(frozen=True)
class Linear:
    """A fitted equation. If `logistic`, it gives the log odds."""

    intercept: float
    slopes: Floats
    logistic: bool = False
    rank: int | None = None  # free coefficients, where no penalty shrinks them
    warnings: tuple[str, ...] = ()
    tuning: Any = None
    basis: "Basis | None" = None  # kept if some columns were redundant

    def predict(self, X: Floats) -> Floats:
        value = self.intercept + X @ self.slopes
        return expit(value) if self.logistic else value


class Basis:
    """Orthonormal columns Q that can make the same predictions as X and the intercept.

    Fitting on Q loses no digits, however X is scaled, and redundant columns drop out.
    """

    def __init__(self, X: Floats, intercept: bool) -> None:
        self.intercept = intercept
        self.means = X.mean(axis=0) if intercept else np.zeros(X.shape[1])
        lengths = np.sqrt(np.einsum("ij,ij->j", X, X))
        columns = np.empty((len(X), intercept + X.shape[1]), order="F")
        columns[:, :intercept] = 1
        np.subtract(X, self.means, out=columns[:, int(intercept) :])
        self.Q, self.R = qr(columns, mode="economic", overwrite_a=True, check_finite=False)
        self.kept = _independent(self.R, REDUNDANT * np.r_[np.ones(int(intercept)), lengths])
        self.dropped = np.delete(np.arange(columns.shape[1]), self.kept)
        if len(self.dropped):
            rotation, R = np.linalg.qr(self.R[:, self.kept])
            self._recipes = np.linalg.solve(R, rotation.T @ self.R[:, self.dropped])
            self.Q, self.R = self.Q @ rotation, R

    def unknown_effects(self, X: Floats) -> tuple[Ints, Bools]:
        """The columns that were redundant in training but not here, and the rows that show it."""
        columns = np.column_stack([np.ones((len(X), int(self.intercept))), X - self.means])
        kept, dropped = columns[:, self.kept], columns[:, self.dropped]
        allowed = 1e-6 * np.abs(kept).max(axis=0, initial=0) @ np.abs(self._recipes)
        allowed += 1e-9 * np.abs(X[:, self.dropped - self.intercept]).max(axis=0) + 1e-12
        differs = np.abs(dropped - kept @ self._recipes) > allowed
        return self.dropped[differs.any(axis=0)] - self.intercept, differs.any(axis=1)

    def equation(self, on_q: Floats, logistic: bool = False, **details: Any) -> Linear:
        """Turn coefficients of Q's columns into an intercept and slopes of X's."""
        coefficients = np.zeros(self.intercept + len(self.means))
        coefficients[self.kept] = np.linalg.solve(self.R, on_q)
        slopes = coefficients[int(self.intercept) :]
        intercept = coefficients[0] - self.means @ slopes if self.intercept else 0.0
        basis = self if len(self.dropped) else None
        return Linear(intercept, slopes, logistic, len(self.kept), basis=basis, **details)


def least_squares(X: Floats, y: Floats, intercept: bool) -> Linear:
    """The equation with the least sum of squared errors."""
    basis = determined_basis(X, intercept)
    return basis.equation(basis.Q.T @ y)


def determined_basis(X: Floats, intercept: bool) -> Basis:
    """The basis of X, unless there are too few rows to tell its columns apart."""
    basis = Basis(X, intercept)
    rank = len(basis.kept)
    if rank < intercept + X.shape[1]:
        different = len(np.unique(X, axis=0))  # in two rows, any columns look like copies
        needed = intercept + (len(distinct_columns(X)) if different > 2 else X.shape[1])
        if needed > len(X) or (needed > rank and rank == different > len(X) / 2):
            raise InputError(
                f"Regression needs at least as many different training rows as coefficients, but "
                f"there are {min(rank, len(X))} for {needed}. Use fewer predictors.",
                Fix("Or try {}.", "method", "Ridge"),
            )
    return basis


def distinct_columns(X: Floats) -> Ints:
    """The columns that vary and are no rescaled copy of an earlier one."""
    centred = X - X.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    varying = np.flatnonzero(lengths > REDUNDANT * np.linalg.norm(X, axis=0))
    # Copies cast the same shadow on any direction, so sorting by shadow puts them side by side.
    shadows = np.abs(np.cos(np.arange(len(X)) ** 2.0) @ centred)[varying] / lengths[varying]
    order = np.argsort(shadows)
    runs = np.cumsum(np.diff(shadows[order], prepend=-1) > 1e-9)
    keep = np.ones(X.shape[1], dtype=bool)
    for run in np.flatnonzero(np.bincount(runs) > 1):
        alike = np.sort(varying[order[runs == run]])
        unit = centred[:, alike] / lengths[alike]
        keep[alike] = ~np.triu(np.abs(unit.T @ unit) > 1 - 1e-13, k=1).any(axis=0)
    return varying[keep[varying]]


def _independent(R: Floats, tolerances: Floats) -> Ints:
    """Going left to right as R's lm does, the columns that add something new."""
    if R.shape[0] == R.shape[1] and np.all(np.abs(np.diag(R)) > tolerances):
        return np.arange(R.shape[1])
    directions = np.zeros((min(R.shape), len(R)))
    kept: list[int] = []
    for j, rest in enumerate(R.T):
        known = directions[: len(kept)]
        for _ in range(2):  # the second pass removes what rounding left behind
            rest = rest - (known @ rest) @ known
        if len(kept) < len(directions) and np.linalg.norm(rest) > tolerances[j]:
            directions[len(kept)] = rest / np.linalg.norm(rest)
            kept.append(j)
    return np.array(kept, dtype=int)
