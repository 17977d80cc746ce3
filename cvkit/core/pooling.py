"""From held-out predictions to tables of scores: which predictions are scored together?"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from cvkit._engine import fast_scores
from cvkit._engine.arrays import Floats, Ints
from cvkit.core.loop import HeldOut, predict_baseline
from cvkit.core.scores import SUREST, auc, auc_within


def pooled_scores(held_out: HeldOut) -> pd.DataFrame:
    """A row for each repeat, which scores all its held-out predictions together.

    The score to report is the mean of these rows. Two scores need more care, below.
    """
    splits = held_out.splits
    sets = ((repeat, splits.tested(repeat)) for repeat in range(splits.repeats))
    scores = score_sets(held_out, sets, fast_scores.by_repeat(held_out))
    if "r2" in scores and splits.tests_vary:
        scores["r2"] = 1 - scores["mse"] / variance_of_tested(held_out)
    if "auc" in scores:
        scores |= pooled_aucs(held_out)
    return as_table(scores, splits.repeat_index)


def fold_scores(held_out: HeldOut) -> pd.DataFrame:
    """A row for each fold of each repeat, scored on its own."""
    sets = ((split.repeat, split.test) for split in held_out.splits)
    scores = score_sets(held_out, sets, fast_scores.by_fold(held_out))
    return as_table(scores, held_out.splits.fold_index)


def score_sets(
    held_out: HeldOut, sets: Iterable[tuple[int, Ints]], done: Mapping[str, Floats]
) -> dict[str, Floats]:
    """Each score of each set of rows. `done` has those that a shortcut has already given."""
    y, predictions, scores = held_out.sample.y, held_out.predictions, held_out.sample.kind.scores
    values: dict[str, list[float]] = {name: [] for name in scores if name not in done}
    for repeat, rows in sets if values else ():
        for name in values:
            values[name].append(scores[name].function(y[rows], predictions[repeat, rows]))
    return {name: done[name] if name in done else np.array(values[name]) for name in scores}


def as_table(scores: Mapping[str, Floats], index: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(np.transpose(list(scores.values())), index, list(scores))


def variance_of_tested(held_out: HeldOut) -> float:
    """For R² over repeated hold-outs, each of which tests other rows.

    A small test set lies close to its own mean, which would drag its R² down. So each MSE is set
    against the variance of all the rows that were ever tested, weighted as they are in the MSEs.
    """
    tested = held_out.splits.folds >= 0
    weights = (1 / tested.sum(axis=1)) @ tested / np.maximum(tested.sum(axis=0), 1)
    return float(np.cov(held_out.sample.y, aweights=weights, ddof=0)) or np.nan


def pooled_aucs(held_out: HeldOut) -> dict[str, Floats]:
    """The AUC of each repeat.

    Holding out many events lowers a fold's predictions, since its training set has few. Ranking
    rows across folds would then make a useless model look worse than chance. So, where folds are
    random, only pairs within a fold count. Where they are sites or periods, the pairs across them
    matter too, and each prediction is first measured against its own model's average.
    """
    y, splits = held_out.sample.y, held_out.splits
    if not splits.clustered:
        return {"auc": aucs_within(held_out, splits.folds)}
    averages = predict_baseline(held_out).predictions  # a logistic fit's average is the base rate
    for number, average in held_out.log.averages.items():
        averages[splits[number].repeat, splits[number].test] = average
    across = []
    for repeat in range(splits.repeats):
        rows = splits.tested(repeat)
        across.append(
            auc(y[rows], relative(held_out.predictions[repeat, rows], averages[repeat, rows]))
        )
    units = splits.folds if splits.groups is None else np.where(splits.folds < 0, -1, splits.groups)
    return {"auc": np.array(across), "auc_within": aucs_within(held_out, units)}


def aucs_within(held_out: HeldOut, labels: Ints) -> Floats:
    """For each repeat, the AUC over pairs with the same label. An untested row has the label −1."""
    y, predictions = held_out.sample.y, held_out.predictions
    if held_out.shortcut:
        return fast_scores.aucs_within(y, predictions, labels)
    pairs = zip(predictions, labels, strict=True)
    return np.array([auc_within(y[own >= 0], p[own >= 0], own[own >= 0]) for p, own in pairs])


def relative(p: Floats, average: Floats) -> Floats:
    """The odds of p over the odds of the average, as a probability: one half if they are equal."""
    above, below = p * (1 - average) + SUREST, (1 - p) * average + SUREST
    shifted = np.where(np.isclose(above, below, rtol=1e-7, atol=0), 0.5, above / (above + below))
    return pd.Series(shifted).groupby(p).transform("mean").to_numpy()  # equal p stay equal
