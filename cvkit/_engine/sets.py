"""The scores of `cvkit.core.scores`, for many sets at once. Each is tested equal to it.

The sets lie end to end in `y` and `predicted`, and `sizes` gives their lengths.
"""

import numpy as np

from cvkit._engine.arrays import Floats, Ints
from cvkit.core.scores import ROUNDING, SUREST
from cvkit.outcomes.count import deviances

Scores = dict[str, Floats]


def numeric_scores(y: Floats, predicted: Floats, sizes: Ints) -> Scores:
    """R² is 1 − SSE/SST. It can be negative, and has no value where y does not vary."""
    errors = np.abs(y - predicted)
    mse = means(errors**2, sizes)
    r2 = 1 - mse / variances(y, sizes)
    return {"r2": r2, "rmse": np.sqrt(mse), "mse": mse, "mae": means(errors, sizes)}


def count_scores(y: Floats, predicted: Floats, sizes: Ints) -> Scores:
    return {"deviance": means(deviances(y, predicted), sizes)} | numeric_scores(y, predicted, sizes)


def yes_no_scores(y: Floats, predicted: Floats, sizes: Ints) -> Scores:
    """Accuracy takes a probability above one half as predicting the event."""
    of_what_happened = np.where(y == 1, predicted, 1 - predicted)
    return {
        "brier": means((y - predicted) ** 2, sizes),
        "log_loss": means(-np.log(np.maximum(of_what_happened, SUREST)), sizes),
        "auc": ratio(*concordant_pairs(y, predicted, sizes)),
        "accuracy": means(1.0 * ((predicted > 0.5 + ROUNDING) == y), sizes),
    }


def concordant_pairs(y: Floats, predicted: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """Of the pairs of an event and a non-event: how many are in the right order, and all.

    A tie counts one half. Predictions that differ only by rounding error are tied.
    """
    starts = np.cumsum(sizes) - sizes
    order = np.argsort(predicted)
    sets = np.repeat(np.arange(len(sizes), dtype=np.min_scalar_type(len(sizes))), sizes)
    order = order[np.argsort(sets[order], kind="stable")]
    y, p = y[order], predicted[order]
    new_value = np.r_[True, np.diff(p) > ROUNDING * np.minimum(p, 1 - p)[1:]]
    new_value[starts] = True
    first = np.flatnonzero(new_value)
    tied = np.diff(first, append=len(y))
    ranks = np.repeat(first + (tied + 1) / 2, tied)
    events = np.add.reduceat(y, starts)
    rank_sums = np.add.reduceat(ranks * y, starts) - events * starts
    return rank_sums - events * (events + 1) / 2, events * (sizes - events)


def means(values: Floats, sizes: Ints) -> Floats:
    return np.add.reduceat(values, np.cumsum(sizes) - sizes) / sizes


def variances(y: Floats, sizes: Ints) -> Floats:
    """SST / n of each set; NaN where y is constant."""
    shifted = y - np.repeat(y[np.cumsum(sizes) - sizes], sizes)  # exactly 0 if constant
    variance = means(shifted**2, sizes) - means(shifted, sizes) ** 2
    return np.where(variance > 0, variance, np.nan)


def ratio(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole > 0, whole, np.nan)
