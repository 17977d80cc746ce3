"""The difference between two models, with Nadeau and Bengio's corrected interval and test."""

import numpy as np
from scipy.special import stdtr, stdtrit

from cvkit.results.result import Result


def difference(a: Result, b: Result) -> dict[str, float]:
    """A's error minus B's, over the folds: MSE, or the Brier score. Below 0 favours A.

    Training sets overlap, so folds are not independent. The plain variance of the mean, s² / J,
    shrinks to nothing as repeats are added. The correction adds s² × test rows / training rows.
    """
    splits, loss = a.splits, a.sample.kind.loss
    differences = (a.fold_scores[loss] - b.fold_scores[loss]).to_numpy()
    tested, df = splits.by_fold(slice(None))[1], len(splits) - 1
    if splits.groups is not None or not splits.random:  # folds may differ a lot in size
        differences = differences * tested / tested.mean()
    if splits.groups is not None:  # repeats cannot add to the number of independent groups
        df = min(df, int(splits.groups.max()))
    mean = differences.mean()
    if splits.time is not None or len(splits) == 1 or not splits.random:
        return {"difference": mean} | dict.fromkeys(("low", "high", "se", "t", "df", "p"), np.nan)
    trained = splits.n - tested if splits.pairs is None else [len(s.train) for s in splits]
    se = np.sqrt((1 / len(splits) + tested.mean() / np.mean(trained)) * differences.var(ddof=1))
    # Two spellings of one model differ by rounding error, which is no evidence.
    same = np.abs(differences).max() <= 1e-9 * a.fold_scores[loss].mean()
    t = 0.0 if same else mean / max(se, 1e-300)
    reach = stdtrit(df, 0.975) * se
    interval = {"difference": mean, "low": mean - reach, "high": mean + reach}
    return interval | {"se": se, "t": t, "df": df, "p": 2 * stdtr(df, -abs(t))}
