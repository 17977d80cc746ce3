"""Faster routes to the predictions of `cvkit.core.loop`. Each is tested equal to it."""

from collections.abc import Sequence

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.formulas.design import Design
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.shortcuts.basis import orthonormal
from cvkit._engine.shortcuts.classes import Refits, classes_at_once, classes_without_pairs
from cvkit._engine.shortcuts.large_folds import without_large_folds
from cvkit._engine.shortcuts.small_folds import without_folds
from cvkit._engine.shortcuts.two_folds import without_pairs
from cvkit._engine.shortcuts.weighted import FAMILIES, all_at_once
from cvkit.core.splits import Splits
from cvkit.models.model import Model
from cvkit.outcomes.base import Kind
from cvkit.outcomes.classes import Classes


def has_shortcut(model: Model, sample: Sample) -> bool:
    """Whether this is ordinary regression, on columns that no training set would change."""
    formula, link = sample.layout.formula, sample.kind.link
    if isinstance(sample.kind, Classes):
        link = "logit"
    if link is None and sample.kind.name not in FAMILIES:
        return False
    if not model.is_ordinary or model.impute or model.selects or formula.learns:
        return False
    # With an intercept, standardising changes nothing, and probabilities average to the base rate.
    return formula.intercept or not (model.standardize or link == "logit")


def orthonormal_columns(sample: Sample) -> Floats:
    return orthonormal(Design(sample).matrix(sample), sample.layout.formula.intercept)


def without_two_folds(sample: Sample, splits: Splits, out: Floats) -> list[int]:
    if isinstance(sample.kind, Classes):
        refits = Refits(orthonormal_columns(sample), sample.y, sample.kind)
        return classes_without_pairs(refits, splits, out)
    return without_pairs(
        orthonormal_columns(sample), sample.y, FAMILIES.get(sample.kind.name), splits, out
    )


def take_shortcut(model: Model, sample: Sample, splits: Splits, out: Floats) -> Sequence[int]:
    """Write predictions into `out`, and return the numbers of the splits still to be refitted."""
    if not has_shortcut(model, sample):
        return range(len(splits))
    if splits.pairs is not None and np.mean([len(t) for t, _ in splits.pairs]) < splits.n / 20:
        return range(len(splits))  # small training sets are quicker one by one
    Q, family = orthonormal_columns(sample), FAMILIES.get(sample.kind.name)
    if isinstance(sample.kind, Classes):
        return classes_at_once(Refits(Q, sample.y, sample.kind), splits, out)
    if family or splits.pairs is not None:
        return all_at_once(Q, sample.y, family, splits, out)
    rows, p = splits.n / splits.k, Q.shape[1]
    enough = 150 if splits.groups is not None else 30_000 / p  # where the two routes tie
    if rows > max(2 * p, enough) and splits.k <= 50:
        return without_large_folds(Q, sample.y, splits, out)
    return without_folds(Q, sample.y, splits, out)


def training_means(sample: Sample, splits: Splits, out: Floats) -> bool:
    """Write each row's training mean into `out`, if that is the baseline and a shortcut serves."""
    if splits.pairs is not None or type(sample.kind).baseline is not Kind.baseline:
        return False
    y = sample.y
    for predicted, folds in zip(out, splits.folds + 1, strict=True):
        sums, sizes = np.bincount(folds, y)[1:], np.bincount(folds)[1:]
        predicted[:] = np.r_[np.nan, (y.sum() - sums) / (len(y) - sizes)][folds]
    return True
