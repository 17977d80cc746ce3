"""Scores for several classes. `y` numbers each row's class from 0, and `p[row]` holds the
probability of every class. Each loss is given row by row, and takes many sets of `p` at once."""

from collections.abc import Callable

import numpy as np

from cvkit._engine.arrays import Floats, Ints
from cvkit.core import scores
from cvkit.core.scores import ROUNDING, SUREST


def indicators(y: Floats, p: Floats) -> Floats:
    """What perfect probabilities would be: 1 for the row's own class, and 0 for the others."""
    return np.eye(p.shape[-1])[y.astype(int)]


def surprises(y: Floats, p: Floats) -> Floats:
    """Minus the log of the probability given to what happened."""
    return -np.log(np.maximum(p[..., np.arange(len(y)), y.astype(int)], SUREST))


def squared_errors(y: Floats, p: Floats) -> Floats:
    """Added up over the classes, so from 0 to 2."""
    return np.sum((p - indicators(y, p)) ** 2, axis=-1)


def ranked_errors(y: Floats, p: Floats) -> Floats:
    """The mean squared error of "this answer or a lower one", so a near miss costs less."""
    return np.mean(np.cumsum(p - indicators(y, p), axis=-1)[..., :-1] ** 2, axis=-1)


LOSSES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "log_loss": surprises,
    "brier": squared_errors,
    "rps": ranked_errors,
}


def log_loss(y: Floats, p: Floats) -> float:
    return float(surprises(y, p).mean())


def brier(y: Floats, p: Floats) -> float:
    return float(squared_errors(y, p).mean())


def rps(y: Floats, p: Floats) -> float:
    """The ranked probability score."""
    return float(ranked_errors(y, p).mean())


def likeliest(p: Floats) -> Ints:
    """The class with the highest probability or, in a tie, the first of them."""
    return np.argmax(p >= p.max(axis=-1, keepdims=True) - ROUNDING, axis=-1)


def accuracy(y: Floats, p: Floats) -> float:
    return float(np.mean(likeliest(p) == y))


def balanced_accuracy(y: Floats, p: Floats) -> float:
    """The share right in each class that occurs, averaged over those classes."""
    right, sizes = np.bincount(y.astype(int), likeliest(p) == y), np.bincount(y.astype(int))
    return float(np.mean(right[sizes > 0] / sizes[sizes > 0]))


def auc(y: Floats, p: Floats) -> float:
    """The AUC of each class that occurs against the rest, averaged over those classes."""
    return float(np.mean([scores.auc(1.0 * (y == j), p[:, int(j)]) for j in np.unique(y)]))
