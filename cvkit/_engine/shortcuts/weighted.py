"""Any training sets at once, each written as a row of weights: how often it holds each row.

This serves the bootstrap, time windows, learning curves and all logistic and Poisson regression.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Bools, Floats, batches
from cvkit._engine.progress import with_progress
from cvkit._engine.shortcuts.solve import solve_all
from cvkit._engine.solvers import logistic, poisson
from cvkit.core.splits import Splits

MOST_STEPS = 12  # from the full-sample fit; a split that needs more goes to the loop

Grams = Callable[[Floats], Floats]


class Family(NamedTuple):
    """A regression that is fitted by Newton's method."""

    solve: Callable[[Floats, Floats], tuple[Floats, bool]]
    mean: Callable[[Floats], Floats]  # from the equation's value
    variance: Callable[[Floats], Floats]  # from the mean
    usual_variance: Callable[[Floats], float]  # from the outcomes


def _mean_count(logs: Floats) -> Floats:
    """One that is too vast to score is NaN, which hands its split to the loop."""
    return np.exp(logs if logs.max(initial=0) < 300 else np.where(logs < 300, logs, np.nan))


FAMILIES = {  # by the kind of outcome
    "yes/no": Family(logistic.maximum_likelihood, expit, lambda p: p * (1 - p), lambda y: 0.1),
    "count": Family(poisson.maximum_likelihood, _mean_count, lambda mean: mean, np.mean),
}


def all_at_once(
    Q: Floats, y: Floats, family: Family | None, splits: Splits, out: Floats
) -> list[int]:
    """Write predictions into `out`. Returns the splits that need the loop."""
    start, settled = family.solve(Q, y) if family else (Q.T @ y, True)
    if not settled:
        return list(range(len(splits)))
    grams, unsafe = weighted_grams(Q), []
    for batch in with_progress(list(batches(len(splits), 4 * len(Q) + Q.shape[1] ** 2)), "batches"):
        numbers = np.arange(batch.start, batch.stop)
        repeats, folds = np.divmod(numbers, splits.k)
        tested = splits.folds[repeats] == folds[:, None]
        counts = 1.0 - tested if splits.pairs is None else _counts(splits, numbers)
        fit = partial(weighted_newton, family) if family else _linear
        coefficients, safe = fit(Q, y, counts, start, grams)
        which, rows = np.nonzero(tested)
        values = (coefficients @ Q.T)[tested]
        out[repeats[which], rows] = family.mean(values) if family else values
        unsafe += numbers[~safe].tolist()
    return unsafe


def _counts(splits: Splits, numbers: np.ndarray) -> Floats:
    return np.array(
        [np.bincount(splits[each].train, minlength=splits.n) for each in numbers], float
    )


def weighted_grams(Q: Floats) -> Grams:
    """A function from rows of weights to each one's Q'WQ."""
    n, p = Q.shape
    if n * p * p > 4_000_000:
        return lambda weights: np.array([(R := Q * np.sqrt(w)[:, None]).T @ R for w in weights])
    i, j = np.triu_indices(p)
    products, place = Q[:, i] * Q[:, j], np.empty((p, p), dtype=int)
    place[i, j] = place[j, i] = np.arange(len(i))
    return lambda weights: (weights @ products).take(place, axis=1)


def _linear(
    Q: Floats, y: Floats, counts: Floats, start: Floats, grams: Grams
) -> tuple[Floats, Bools]:
    shift, safe = solve_all(grams(counts), (counts * (y - Q @ start)) @ Q)
    return start + shift, safe


def weighted_newton(
    family: Family, Q: Floats, y: Floats, counts: Floats, start: Floats, grams: Grams
) -> tuple[Floats, Bools]:
    coefficients = np.tile(start, (len(counts), 1))
    safe, moving = np.zeros(len(counts), dtype=bool), np.arange(len(counts))
    p, scale = family.mean(Q @ start), family.usual_variance(y)
    longest_row = np.linalg.norm(Q, axis=1).max()
    for _ in range(MOST_STEPS):
        step, solved = solve_all(grams(counts * family.variance(p)), (counts * (y - p)) @ Q, scale)
        coefficients[moving] += step
        done = np.linalg.norm(step, axis=1) * longest_row < 100 * logistic.SETTLED
        safe[moving[done & solved]] = True
        if done.all():
            break
        moving, counts = moving[~done], counts[~done]
        p = family.mean(coefficients[moving] @ Q.T)
    return coefficients, safe
