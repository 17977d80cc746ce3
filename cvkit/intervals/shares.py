"""Each score as a mean over rows, exactly or nearly, so that it has a standard error.

A row's *share* is how far it pulls the score. For the MSE, that is its own squared error.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.calibration import calibration, log_odds
from cvkit.core.scores import SUREST
from cvkit.outcomes.count import deviances


class Shares(NamedTuple):
    """A score, and each row's share in it under any predictions, one set in the last axis."""

    score: float
    of: Callable[[Floats], Floats]


LOSSES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "deviance": deviances,
    "mse": lambda y, p: (y - p) ** 2,
    "mae": lambda y, p: np.abs(y - p),
    "brier": lambda y, p: (y - p) ** 2,
    "log_loss": lambda y, p: -np.log(np.maximum(np.where(y == 1, p, 1 - p), SUREST)),
}


def of_loss(name: str, y: Floats, predicted: Floats) -> Shares:
    return Shares(float(LOSSES[name](y, predicted).mean()), lambda p: LOSSES[name](y, p))


def of_r2(y: Floats, predicted: Floats, variance: float) -> Shares:
    """A row far from the mean raises the variance too, which offsets part of its error."""
    unexplained = np.mean((y - predicted) ** 2) / variance
    offset = unexplained * (y - y.mean()) ** 2
    return Shares(float(1 - unexplained), lambda p: (offset - (y - p) ** 2) / variance)


def of_auc(y: Floats, predicted: Floats, alike: Ints | None = None) -> Shares:
    """A row's share comes from the part of the other class that it is in the right order with.

    Rows with one number in `alike` have the same predictors, so the final model ties them. Their
    held-out predictions differ, and against the truth: leaving out an event lowers its own.
    """
    event = y == 1

    def ordered(p: np.ndarray) -> Floats:
        part = np.empty(len(y))
        part[event], part[~event] = _below(p[event], p[~event]), 1 - _below(p[~event], p[event])
        return part

    def in_order(p: Floats) -> Floats:
        if alike is None:
            return ordered(p)
        ties_broken = alike * len(y) + np.unique(p, return_inverse=True)[1]
        return ordered(p) - (ordered(ties_broken) - ordered(alike))

    def shares(p: Floats) -> Floats:
        part = in_order(p)
        return (part - part[event].mean()) / np.where(event, event.mean(), 1 - event.mean())

    return Shares(float(in_order(predicted)[event].mean()), _each(shares))


def _below(values: Floats, others: Floats) -> Floats:
    """The part of the others that lie below each value. A tie counts one half."""
    others = np.sort(others)
    return (others.searchsorted(values) + others.searchsorted(values, "right")) / 2 / len(others)


def of_calibration(name: str, y: Floats, predicted: Floats, logistic: bool) -> Shares:
    """The "slope" or the "intercept": a regression coefficient, so its shares are residuals."""
    scale = log_odds if logistic else np.asarray
    fitted = float(calibration(y, predicted, np.array([len(y)]), logistic)[name][0])
    slope = fitted if name == "slope" else 1

    def shares(p: Floats) -> Floats:
        x = slope * scale(p)
        level = calibration(y, expit(x) if logistic else x, np.array([len(y)]), logistic)
        expected = x + level["intercept"][0]
        expected = expit(expected) if logistic else expected
        weights = expected * (1 - expected) if logistic else np.ones(len(y))
        lever = scale(p) - np.average(scale(p), weights=weights) if name == "slope" else 1
        return lever * (y - expected) / np.mean(weights * lever**2)

    return Shares(fitted, _each(shares))


def _each(shares: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
    return lambda predictions: np.apply_along_axis(shares, -1, predictions)
