"""Logistic regression by Newton's method, without a penalty."""

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import Linear, determined_basis

MOST_STEPS = 30  # a true optimum takes about six; under separation the slopes never settle
SETTLED = 1e-7  # change in the log odds. Newton squares it, so what is left is far smaller

SEPARATION = (
    "Separation: the predictors told the two outcomes apart perfectly, for all rows or some, so "
    "ordinary logistic slopes would be infinite. Firth's correction was used there"
)


def logistic_regression(X: Floats, y: Floats, intercept: bool) -> Linear:
    """Maximum likelihood or, where separation leaves it no answer, Firth's finite one."""
    basis = determined_basis(X, intercept)
    coefficients, settled = maximum_likelihood(basis.Q, y)
    if settled:
        return basis.equation(coefficients, logistic=True)
    coefficients, _ = maximum_likelihood(basis.Q, y, firth=True)
    return basis.equation(coefficients, logistic=True, warnings=(SEPARATION,))


def maximum_likelihood(Q: Floats, y: Floats, firth: bool = False) -> tuple[Floats, bool]:
    """The coefficients of Q's columns, and whether they settled."""
    coefficients = np.zeros(Q.shape[1])
    loss = _loss(Q, y, coefficients, firth)
    for _ in range(10 * MOST_STEPS if firth else MOST_STEPS):
        log_odds = Q @ coefficients
        p, q = expit(log_odds), expit(-log_odds)  # q is 1 - p, without rounding to 0
        residuals, weights = y * q - (1 - y) * p, p * q
        try:
            if firth:  # as if each row had half its leverage more of both outcomes
                leverage = weights * np.sum(Q @ np.linalg.inv((Q.T * weights) @ Q) * Q, axis=1)
                residuals, weights = residuals + leverage * (0.5 - p), weights * (1 + leverage)
            step = np.linalg.solve((Q.T * weights) @ Q, Q.T @ residuals)
        except np.linalg.LinAlgError:
            break
        if np.abs(Q @ step).max(initial=0) < SETTLED:
            return coefficients + step, True
        for _ in range(30):  # halve a step that overshoots
            if (lower := _loss(Q, y, coefficients + step, firth)) <= loss + 1e-10 * abs(loss):
                break
            step /= 2
        coefficients, loss = coefficients + step, lower
    return coefficients, False


def _loss(Q: Floats, y: Floats, coefficients: Floats, firth: bool) -> float:
    log_odds = Q @ coefficients
    loss = np.logaddexp(0, (1 - 2 * y) * log_odds).sum()
    if firth:
        loss -= np.linalg.slogdet((Q.T * (expit(log_odds) * expit(-log_odds))) @ Q)[1] / 2
    return float(loss)
