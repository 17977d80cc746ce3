"""Multinomial and proportional-odds regression on many training sets at once."""

import numpy as np

from cvkit._engine.arrays import Bools, Floats, batches
from cvkit._engine.progress import with_progress
from cvkit._engine.shortcuts.solve import solve_all
from cvkit._engine.shortcuts.weighted import MOST_STEPS, weighted_grams
from cvkit._engine.solvers.classes import maximum_likelihood
from cvkit.core.splits import Splits
from cvkit.outcomes.classes import Classes

SETTLED = 1e-5  # change in the log odds. Newton squares it


class Refits:
    """Newton's method from the full-sample fit, for each row of `counts`."""

    def __init__(self, Q: Floats, y: Floats, kind: Classes) -> None:
        k = len(kind.classes)
        self.likelihood = kind.likelihood(Q, y.astype(int), k, weighted_grams)
        self.start, self.settled = maximum_likelihood(self.likelihood, np.ones(len(y)))
        self.members, self.size = np.eye(k)[y.astype(int)], k * len(y) + len(self.start) ** 2
        self.longest_row = np.linalg.norm(Q, axis=1).max()

    def predict(self, counts: Floats, tested: Bools) -> tuple[Floats, Bools]:
        """The probabilities where `tested` is true, and which fits can be trusted."""
        likelihood = self.likelihood
        coefficients, safe = self._fit(counts)
        equations = likelihood.equations(np.where(safe[:, None], coefficients, self.start))
        log_odds = equations.reshape(-1, equations.shape[2]) @ likelihood.Q.T
        by_row = log_odds.reshape(len(counts), likelihood.k - 1, -1).swapaxes(1, 2)
        return likelihood.probabilities(by_row[tested]), safe

    def _fit(self, counts: Floats) -> tuple[Floats, Bools]:
        coefficients = np.tile(self.start, (len(counts), 1))
        safe, moving = np.zeros(len(counts), dtype=bool), np.arange(len(counts))
        whole = np.all(counts @ self.members > 0, axis=1)  # the loop sees to a missing class
        at = self.start[None]  # shared, so that the first probabilities are found only once
        with np.errstate(all="ignore"):  # a fit that runs away is not safe
            for _ in range(MOST_STEPS):
                gradient, information = self.likelihood.derivatives(at, counts)
                step, solved = solve_all(information, gradient, 0.1)
                coefficients[moving] += step
                done = np.linalg.norm(step, axis=1) * self.longest_row < SETTLED
                safe[moving[done & solved]] = True
                if done.all():
                    break
                moving, counts = moving[~done], counts[~done]
                at = coefficients[moving]
        return coefficients, safe & whole


def classes_at_once(refits: Refits, splits: Splits, out: Floats) -> list[int]:
    """Write predictions into `out`. Returns the splits that need the loop."""
    if not refits.settled:
        return list(range(len(splits)))
    unsafe = []
    for batch in with_progress(list(batches(len(splits), refits.size)), "batches"):
        numbers = np.arange(batch.start, batch.stop)
        repeats, folds = np.divmod(numbers, splits.k)
        tested = splits.folds[repeats] == folds[:, None]
        counts = 1.0 - tested
        if splits.pairs is not None:
            counts[:] = [np.bincount(splits[each].train, minlength=splits.n) for each in numbers]
        which, rows = np.nonzero(tested)
        out[repeats[which], rows], safe = refits.predict(counts, tested)
        unsafe += numbers[~safe].tolist()
    return unsafe


def classes_without_pairs(refits: Refits, splits: Splits, out: Floats) -> list[int]:
    """Write `out[repeat, i, row]`. Returns the numbers of the pairs still to be refitted."""
    first, second = np.triu_indices(splits.k, 1)
    if not refits.settled:
        return list(range(splits.repeats * len(first)))
    unsafe = []
    for batch in batches(splits.repeats * len(first), refits.size):
        numbers = np.arange(batch.start, batch.stop)
        repeats, pairs = np.divmod(numbers, len(first))
        folds, i, j = splits.folds[repeats], first[pairs], second[pairs]
        tested = (folds == i[:, None]) | (folds == j[:, None])
        which, rows = np.nonzero(tested)
        other = (i + j)[which] - folds[tested]
        out[repeats[which], other, rows], safe = refits.predict(1.0 - tested, tested)
        unsafe += numbers[~safe].tolist()
    return unsafe
