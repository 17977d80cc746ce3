"""Calibration: do predictions mean what they say? Sets lie end to end, as in `sets`."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, logit

from cvkit._engine.arrays import Bools, Floats, Ints
from cvkit._engine.sets import Scores, means, variances
from cvkit.core.scores import SUREST

MOST_ERROR = 0.4  # a slope with a larger standard error is not given
NO_SLOPE = (
    "There is no calibration slope: the model is too weak, or the tested rows too few, to "
    f"estimate one with a standard error below {MOST_ERROR}."
)


def calibration(
    y: Floats, predicted: Floats, sizes: Ints, logistic: bool, baseline: Floats | None = None
) -> Scores:
    """The slope (ideally 1) and the intercept with that slope held at 1 (ideally 0).

    The slope regresses the outcome on the predictions; below 1, they are too extreme. An intercept
    below 0 means that they are too high overall. For a yes/no outcome both are in log odds.

    Holding out high outcomes lowers the training mean, which would drag a pooled slope down. So
    the slope measures each prediction from its `baseline`, the training mean, if that is given.
    """
    scale: Callable[[Floats], Floats] = log_odds if logistic else np.asarray
    x = scale(predicted) - (0 if baseline is None else scale(baseline))
    spread = variances(x, sizes)
    spread[spread < 1e-16 * variances(y, sizes)] = np.nan  # only rounding error
    if not logistic:
        slope = means((x - np.repeat(means(x, sizes), sizes)) * y, sizes) / spread
        return {"slope": slope, "intercept": means(y - predicted, sizes)}
    with np.errstate(all="ignore"):  # a set with no answer ends as NaN
        slope = _slope(y, x, sizes) + 0 * spread
        return {"slope": slope, "intercept": _intercept(y, scale(predicted), sizes)}


def too_weak(y: Floats, predictions: Floats, tested: Bools, logistic: bool) -> bool:
    """Whether the slope's standard error is too large, over the rows of `predictions`.

    A slope divides by the spread of the predictions. If that is small, the luck of the training
    sets makes up much of it, and the slope can be far below zero for a model that is right.
    """
    sizes, outcomes = tested.sum(axis=1), np.broadcast_to(y, tested.shape)[tested]
    x = log_odds(predictions[tested]) if logistic else predictions[tested]
    noise = 1 / variances(outcomes, sizes) if logistic else variances(outcomes - x, sizes)
    return not np.sqrt(np.nan_to_num(noise) / variances(x, sizes) / sizes).mean() <= MOST_ERROR


def log_odds(p: Floats) -> Floats:
    return logit(np.clip(p, SUREST, 1 - SUREST))


def _slope(y: Floats, x: Floats, sizes: Ints) -> Floats:
    """Newton's method for a logistic regression on one predictor."""
    intercept, slope = logit(means(y, sizes)), np.zeros(len(sizes))
    for _ in range(30):
        p = expit(np.repeat(intercept, sizes) + np.repeat(slope, sizes) * x)
        weights = p * (1 - p)
        weight = means(weights, sizes)
        centre = means(weights * x, sizes) / weight
        centred = x - np.repeat(centre, sizes)
        step = means(centred * (y - p), sizes) / means(weights * centred**2, sizes)
        intercept, slope = intercept + means(y - p, sizes) / weight - centre * step, slope + step
        if not np.any(np.abs(step) > 1e-7):
            break
    return np.where(np.abs(step) <= 1e-7, slope, np.nan)


def _intercept(y: Floats, x: Floats, sizes: Ints) -> Floats:
    """The shift in log odds that makes the mean prediction equal the share of events."""
    shift = np.zeros(len(sizes))
    for _ in range(60):
        p = expit(np.repeat(shift, sizes) + x)
        step = np.clip(means(y - p, sizes) / means(p * (1 - p), sizes), -1, 1)
        shift += step
        if not np.any(np.abs(step) > 1e-7):
            break
    return np.where(np.abs(step) <= 1e-7, shift, np.nan)
