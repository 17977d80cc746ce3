"""Held-out predictions to tables of scores: pooled over a repeat, or fold by fold."""

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, batches
from cvkit.core.folds import Splits
from cvkit.core.scores import SUREST, Scores, concordant_pairs, ratio, score
from cvkit.outcomes.calibration import calibration


def pooled(y: Floats, predictions: Floats, splits: Splits, binary: bool) -> pd.DataFrame:
    """A row for each repeat, which scores all its held-out predictions together."""
    parts = []
    for repeats in batches(splits.repeats, 5 * splits.n):  # a score makes about five arrays
        part = score(*_by_repeat(y, predictions, splits, repeats), binary)
        if binary:  # different folds have different models, so only pairs within a fold count
            pairs = concordant_pairs(*_by_fold(y, predictions, splits, repeats))
            part["auc"] = ratio(*(count.reshape(-1, splits.k).sum(axis=1) for count in pairs))
        parts.append(part)
    table = as_table(parts, repeat_index(splits))
    if splits.tests_vary and not binary:  # a small test set's own variance would drag R² down
        tested = splits.folds >= 0  # a row weighs as in the MSE: more if its test sets are small
        weights = (1 / tested.sum(axis=1)) @ tested / np.maximum(tested.sum(axis=0), 1)
        table["r2"] = 1 - ratio(table["mse"], np.cov(y, aweights=weights, ddof=0))
    return table


def clustered_aucs(y: Floats, predictions: Floats, levels: Floats, splits: Splits) -> Scores:
    """For each repeat, the AUC over all pairs, and over pairs in one group (or else one fold).

    Leaving out a site with many events lowers its model's `level`, the mean probability. So each
    prediction's odds are measured against that level's, or a useless model would score below .5.
    """
    across, within = [], []
    for p, level, folds in zip(predictions, levels, splits.folds, strict=True):
        units, rows = folds if splits.groups is None else splits.groups, np.flatnonzero(folds >= 0)
        rows, sizes = rows[np.argsort(units[rows])], np.unique_counts(units[rows]).counts
        p, level = p[rows], level[rows]
        above, below = p * (1 - level) + SUREST, (1 - p) * level + SUREST
        relative = np.where(np.isclose(above, below, 1e-7, 0), 0.5, above / (above + below))
        relative = pd.Series(relative).groupby(p).transform("mean").to_numpy()  # ties stay tied
        across.append(np.ravel(concordant_pairs(y[rows], relative, np.array([len(rows)]))))
        within.append(np.sum(concordant_pairs(y[rows], p, sizes), axis=1))
    return {"auc": ratio(*np.transpose(across)), "auc_within": ratio(*np.transpose(within))}


def per_fold(y: Floats, predictions: Floats, splits: Splits, binary: bool) -> pd.DataFrame:
    """A row for each repeat and fold."""
    parts = [
        score(*_by_fold(y, predictions, splits, repeats), binary)
        for repeats in batches(splits.repeats, splits.n)
    ]
    return as_table(parts, fold_index(splits))


def calibrations(y: Floats, predictions: Floats, splits: Splits, binary: bool) -> pd.DataFrame:
    """The calibration slope and intercept of each repeat."""
    parts, means = [], training_means(y, splits) if splits.time is None else None
    for repeats in batches(splits.repeats, splits.n):
        baseline = None if means is None else _by_repeat(y, means, splits, repeats)[1]
        parts.append(calibration(*_by_repeat(y, predictions, splits, repeats), binary, baseline))
    return as_table(parts, repeat_index(splits))


def training_means(y: Floats, splits: Splits) -> Floats:
    """The baseline's predictions: for each test row, the mean outcome of its training set."""
    predictions = np.full(splits.folds.shape, np.nan)
    if splits.pairs is not None:
        for split in splits:
            predictions[split.repeat, split.test] = y[split.train].mean()
        return predictions
    for predicted, folds in zip(predictions, splits.folds + 1, strict=True):
        sums, sizes = np.bincount(folds, y)[1:], np.bincount(folds)[1:]
        predicted[:] = np.r_[np.nan, (y.sum() - sums) / (len(y) - sizes)][folds]
    return predictions


def repeat_index(splits: Splits) -> pd.Index:
    return pd.RangeIndex(1, splits.repeats + 1, name="repeat")


def fold_index(splits: Splits) -> pd.Index:
    folds = pd.RangeIndex(1, splits.k + 1, name="fold")
    return pd.MultiIndex.from_product([repeat_index(splits), folds])


def _by_repeat(
    y: Floats, predictions: Floats, splits: Splits, repeats: slice
) -> tuple[Floats, Floats, np.ndarray]:
    tested = splits.folds[repeats] >= 0
    if tested.all():  # the usual case needs no picking out
        return np.tile(y, len(tested)), predictions[repeats].ravel(), np.full(len(tested), len(y))
    outcomes = np.broadcast_to(y, tested.shape)[tested]
    return outcomes, predictions[repeats][tested], tested.sum(axis=1)


def _by_fold(
    y: Floats, predictions: Floats, splits: Splits, repeats: slice
) -> tuple[Floats, Floats, np.ndarray]:
    rows, sizes = splits.by_fold(repeats)
    repeat = np.repeat(np.arange(len(sizes)) // splits.k, sizes)
    return y[rows], predictions[repeats][repeat, rows], sizes


def as_table(parts: list[Scores], index: pd.Index) -> pd.DataFrame:
    values = np.hstack([list(part.values()) for part in parts])
    return pd.DataFrame(values.T, index, list(parts[0]))
