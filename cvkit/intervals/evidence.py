"""The predictions behind an interval: which units are independent, and which refits are made."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.calibration import log_odds
from cvkit._engine.errors import InputError
from cvkit._engine.seeds import as_stream
from cvkit._engine.shortcuts import has_shortcut, without_two_folds
from cvkit.core.folds import k_fold
from cvkit.core.loop import HeldOut, predict_baseline, predict_held_out, refit
from cvkit.core.splits import Splits
from cvkit.intervals.classes import levelled_classes

LEAST_ROWS, LEAST_GROUPS, LEAST_WINDOWS, LEAST_TIMES, LEAST_EVENTS = 20, 12, 5, 8, 5
NESTED_REPEATS, SPREAD_REPEATS = 30, 3
MOST_NESTED_ROWS, MOST_WORK = 5_000, 4_000_000  # work is rows × coefficients²


@dataclass(frozen=True)
class Evidence:
    """Predictions of some rows by models that never saw them."""

    method: str  # "nested", "spread", "rows" or "blocks"
    y: Floats
    units: Ints | None  # each row's group or block of time; None if rows are independent
    predictions: Floats  # repeats × rows, and × classes if there are several
    logistic: bool
    levelled: Floats  # the same, without what leaving a fold out does to the training mean
    folds: Ints | None = None
    inner: Floats | None = None  # repeats × k × rows
    alike: Ints | None = None  # for an AUC: one number for all rows that have the same predictors

    @cached_property
    def count(self) -> int:
        return len(self.y) if self.units is None else int(self.units.max()) + 1

    @cached_property
    def error_of_mean(self) -> float:
        """The variance of the outcome's mean, which the outcome's own variance leaves out."""
        return float(self.by_unit(self.y).var(ddof=1) / self.count)

    def by_unit(self, shares: Floats) -> Floats:
        """Add up each unit's rows, so that the mean over units is the mean over rows."""
        if self.units is None:
            return shares
        order, sizes = np.argsort(self.units, kind="stable"), np.bincount(self.units)
        sums = np.add.reduceat(shares[..., order] - shares.mean(), np.cumsum(sizes) - sizes, -1)
        return sums / sizes.mean()

    @cached_property
    def rare_class(self) -> bool:
        """Whether one of several classes has too few rows for its AUC to have an interval."""
        several = self.predictions.ndim > 2
        return several and np.unique(self.y, return_counts=True)[1].min() < LEAST_EVENTS

    @cached_property
    def why_none(self) -> str | None:
        """The key of the reason why no honest interval can be given, if there is one."""
        if len(self.y) < LEAST_ROWS or not np.ptp(self.y):
            return "few_rows"
        if self.logistic and min(self.y.sum(), (1 - self.y).sum()) < LEAST_EVENTS:
            return "few_events"
        if self.rare_class and len(self.y) - np.bincount(self.y.astype(int)).max() < LEAST_EVENTS:
            return "few_events"
        if self.method == "blocks":
            return "few_windows" if self.units is None else None
        return "few_groups" if self.count < LEAST_GROUPS else None


def gather(held_out: HeldOut, may_nest: bool = True) -> Evidence:
    """What the result's own splits can show, with more refits where those are too few."""
    splits, logistic = held_out.splits, held_out.sample.kind.link == "logit"
    one_split = len(splits) == 1 or (splits.pairs is not None and not splits.random)
    if splits.time is not None or one_split or not _enough(held_out):
        return _as_tested(held_out)
    nest = may_nest and _affordable(held_out)
    again = _with_folds(held_out, NESTED_REPEATS if nest else SPREAD_REPEATS)
    inner = _inner_predictions(again) if nest else None
    some = again if again.splits.repeats <= 10 else _first(again, 10)
    levelled = _levelled(some.predictions, predict_baseline(some), logistic)
    return Evidence(
        "spread" if inner is None else "nested",
        again.sample.y,
        splits.groups,
        again.predictions,
        logistic,
        levelled,
        again.splits.folds,
        inner,
        _alike(again.sample.values) if "auc" in again.sample.kind.scores else None,
    )


def _alike(values: Floats) -> Ints | None:
    patterns, numbers = np.unique(np.nan_to_num(values, nan=np.inf), axis=0, return_inverse=True)
    return numbers if len(patterns) < len(values) else None


def _enough(held_out: HeldOut) -> bool:
    groups = held_out.splits.groups
    return len(held_out.sample) >= LEAST_ROWS and (
        groups is None or groups.max() + 1 >= LEAST_GROUPS
    )


def _as_tested(held_out: HeldOut) -> Evidence:
    """One hold-out, or time windows: the tested rows never helped to predict earlier ones."""
    splits, rows = held_out.splits, held_out.splits.tested(0)
    units: Ints | None = (
        None if splits.groups is None else np.unique(splits.groups[rows], return_inverse=True)[1]
    )
    if splits.time is not None:
        units = _blocks(splits.time[rows]) if splits.k >= LEAST_WINDOWS else None
    predictions, logistic = held_out.predictions[:1, rows], held_out.sample.kind.link == "logit"
    method = "rows" if splits.time is None else "blocks"
    return Evidence(method, held_out.sample.y[rows], units, predictions, logistic, predictions)


def _blocks(time: Ints) -> Ints | None:
    """Errors that are near in time are alike, so cut the times into a few long stretches."""
    times, place = np.unique(time, return_inverse=True)
    count = max(6, round(0.3 * len(times) ** (2 / 3)))
    return place * count // len(times) if len(times) >= LEAST_TIMES else None


def _affordable(held_out: HeldOut) -> bool:
    model, sample = held_out.model, held_out.sample
    if len(sample) > MOST_NESTED_ROWS or not has_shortcut(model, sample):
        return False
    if held_out.log.warnings.total() > len(held_out.splits) / 3:  # separation, or rare levels
        return False
    steps = 1 if sample.kind.link == "identity" else 5
    if sample.kind.columns:
        steps = 3 * len(sample.kind.columns)
    return steps * len(sample) * (model.fewest_rows(sample) / 3) ** 2 <= MOST_WORK


def _with_folds(held_out: HeldOut, repeats: int) -> HeldOut:
    """The result's own folds if they will serve, and otherwise ten new ones in each repeat."""
    splits = held_out.splits
    units = np.arange(splits.n) if splits.groups is None else splits.groups
    count = int(units.max()) + 1
    serves = (
        splits.pairs is None and splits.folds.min() >= 0 and 3 <= splits.k <= min(20, count / 2)
    )
    given = serves and not splits.random and splits.repeats > 1
    if given or (serves and splits.k >= 5 and splits.repeats >= repeats):
        return _first(held_out, splits.repeats if given else repeats)
    folds = k_fold(units, min(10, count // 2), repeats, as_stream(None))
    new = Splits(folds, random=True, groups=splits.groups)
    return predict_held_out(
        held_out.model, held_out.sample, new, held_out.shortcut, held_out.n_jobs
    )


def _first(held_out: HeldOut, repeats: int) -> HeldOut:
    splits = replace(held_out.splits, folds=held_out.splits.folds[:repeats])
    return replace(held_out, splits=splits, predictions=held_out.predictions[:repeats])


def _inner_predictions(held_out: HeldOut) -> Floats | None:
    """Each row's prediction without its own fold and fold i. A fit serves (i, j) and (j, i)."""
    model, sample, splits = held_out.model, held_out.sample, held_out.splits
    inner = np.repeat(held_out.predictions[:, None], splits.k, axis=1)
    pairs = [(r, *two) for r in range(splits.repeats) for two in combinations(range(splits.k), 2)]
    if held_out.shortcut:
        pairs = [pairs[number] for number in without_two_folds(sample, splits, inner)]
    for repeat, i, j in pairs:
        folds = splits.folds[repeat]
        both = np.where((folds == i) | (folds == j), 0, -1)
        try:
            predicted, _ = refit(model, sample, Splits(both[None]), 0)
        except InputError:  # two folds fewer leave too few rows
            return None
        rows = np.flatnonzero(both == 0)
        inner[repeat, np.where(folds[rows] == i, j, i), rows] = predicted
    return inner


def _levelled(predictions: Floats, baseline: HeldOut, logistic: bool) -> Floats:
    if predictions.ndim > 2:
        return levelled_classes(predictions, baseline.predictions, baseline.sample.y)
    overall = np.array([baseline.sample.y.mean()])
    if logistic:
        shift = np.clip(log_odds(baseline.predictions) - log_odds(overall), -3, 3)
        return expit(np.round(log_odds(predictions) - shift, 7))  # so that equal ones stay equal
    return predictions - (baseline.predictions - overall)
