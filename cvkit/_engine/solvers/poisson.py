"""Poisson regression by Newton's method, without a penalty."""

from dataclasses import dataclass

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import Basis, determined_basis
from cvkit._engine.solvers.logistic import MOST_STEPS, SETTLED

ONLY_ZEROS = (
    "Separation: the predictors picked out rows whose counts were all 0, so ordinary Poisson "
    "slopes would be infinite. Firth's correction was used there"
)


@dataclass(frozen=True)
class LogLinear:
    """A fitted equation for the log of the mean count."""

    intercept: float
    slopes: Floats
    warnings: tuple[str, ...]
    basis: Basis | None  # kept if some columns were redundant

    def predict(self, X: Floats) -> Floats:
        return np.exp(self.intercept + X @ self.slopes)


def poisson_regression(X: Floats, y: Floats, intercept: bool) -> LogLinear:
    """Maximum likelihood or, where that would call a count impossible, Firth's finite answer."""
    basis = determined_basis(X, intercept)
    coefficients, settled = maximum_likelihood(basis.Q, y)
    if not settled:
        coefficients, _ = maximum_likelihood(basis.Q, y, firth=True)
    line = basis.equation(coefficients)
    return LogLinear(line.intercept, line.slopes, () if settled else (ONLY_ZEROS,), line.basis)


def maximum_likelihood(Q: Floats, y: Floats, firth: bool = False) -> tuple[Floats, bool]:
    """The coefficients of Q's columns, and whether they settled."""
    coefficients = Q.T @ np.log(y + 0.5)
    for _ in range(10 * MOST_STEPS if firth else MOST_STEPS):
        mean, counts = np.exp(Q @ coefficients), y
        try:
            inverse = np.linalg.inv((Q.T * mean) @ Q)
        except np.linalg.LinAlgError:
            break
        if firth:  # as if each count were higher by half its leverage
            counts = y + mean * np.sum(Q @ inverse * Q, axis=1) / 2
        step = inverse @ (Q.T @ (counts - mean))
        change = Q @ step
        if np.abs(change).max(initial=0) < SETTLED:
            return coefficients + step, True
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(60):  # halve a step that lowers the likelihood
                if counts @ change - mean @ np.expm1(change) >= 0:
                    break
                step, change = step / 2, change / 2
        coefficients = coefficients + step
    return coefficients, False
