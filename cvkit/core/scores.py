"""Scores, as a textbook writes them. Each compares the outcomes `y` with their predictions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cvkit._engine.arrays import Floats, Ints

SUREST = 1e-15  # no probability counts as nearer to 0 or 1, so that log loss stays finite
ROUNDING = 1e-10  # predictions that differ by less than this share are taken as equal


class Score(NamedTuple):
    """A way to score predictions. Each kind of outcome lists the scores that suit it."""

    label: str
    function: Callable[[Floats, Floats], float]
    higher_is_better: bool = False


# For an outcome that is a number.


def mse(y: Floats, predicted: Floats) -> float:
    """The mean squared error."""
    return float(np.mean((y - predicted) ** 2))


def rmse(y: Floats, predicted: Floats) -> float:
    """Its square root, which is in the outcome's own units."""
    return mse(y, predicted) ** 0.5


def mae(y: Floats, predicted: Floats) -> float:
    """The mean absolute error."""
    return float(np.mean(np.abs(y - predicted)))


def r2(y: Floats, predicted: Floats) -> float:
    """1 − SSE/SST. It is negative if the predictions do worse than the mean of these outcomes."""
    if y.min() == y.max():
        return np.nan
    sse = np.sum((y - predicted) ** 2)
    sst = np.sum((y - y.mean()) ** 2)
    return float(1 - sse / sst)


def adjusted_r2(in_sample_r2: float, n: int, coefficients: int) -> float:
    """R² with each sum of squares divided by its degrees of freedom."""
    return 1 - (1 - in_sample_r2) * (n - 1) / (n - coefficients) if n > coefficients else np.nan


# For a yes/no outcome: y is 1 for the event and 0 otherwise, and p is the event's probability.


def brier(y: Floats, p: Floats) -> float:
    """The mean squared error of the probabilities."""
    return mse(y, p)


def log_loss(y: Floats, p: Floats) -> float:
    """The mean surprise: minus the log of the probability given to what happened."""
    of_what_happened = np.where(y == 1, p, 1 - p)
    return float(np.mean(-np.log(np.maximum(of_what_happened, SUREST))))


def accuracy(y: Floats, p: Floats) -> float:
    """The share right, if a probability above one half predicts the event."""
    return float(np.mean((p > 0.5 + ROUNDING) == y))


def auc(y: Floats, p: Floats) -> float:
    """Of all pairs of an event and a non-event, the share in which the event has the higher p.

    A tie counts one half. With no such pair, there is no AUC.
    """
    in_order, pairs = count_pairs(y, p)
    return in_order / pairs if pairs else np.nan


def auc_within(y: Floats, p: Floats, labels: Ints) -> float:
    """The same, counting only pairs that have the same label, such as the same fold."""
    counts = [count_pairs(y[labels == each], p[labels == each]) for each in np.unique(labels)]
    in_order, pairs = np.sum(counts, axis=0)
    return in_order / pairs if pairs else np.nan


def count_pairs(y: Floats, p: Floats) -> tuple[float, int]:
    """How many pairs of an event and a non-event are in the right order, and how many there are."""
    events, others = p[y == 1], np.sort(p[y == 0])
    margin = ROUNDING * np.minimum(events, 1 - events)
    below = np.searchsorted(others, events - margin, side="left")  # for each event
    below_or_tied = np.searchsorted(others, events + margin, side="right")
    tied = below_or_tied - below
    return float(np.sum(below + tied / 2)), len(events) * len(others)
