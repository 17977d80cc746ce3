"""The loop that defines every result: fit to the training rows, and predict the test rows.

A `Sample` is the usable rows of a table, as numbers: `y` is the outcome, `kind` says what sort of
outcome that is, and `take(rows)` picks some rows. A `Model` is a recipe: `model.fit(sample)` learns
everything from that sample alone, imputation and tuning included, and returns a `Fit`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.log import Log, naming_the_fold
from cvkit._engine.shortcuts import take_shortcut, training_means
from cvkit._engine.workers import run
from cvkit.core.splits import Splits
from cvkit.models.model import Model


@dataclass(frozen=True)
class HeldOut:
    """The table of held-out predictions, from which every score is computed."""

    model: Model
    sample: Sample
    splits: Splits
    predictions: Floats  # predictions[repeat, row]; NaN where that row was not tested
    log: Log  # what happened in the fits, such as the penalties that they chose
    shortcut: bool
    n_jobs: int | None


def predict_held_out(
    model: Model, sample: Sample, splits: Splits, shortcut: bool = True, n_jobs: int | None = None
) -> HeldOut:
    """Predict each test set from its training set."""
    predictions, log = blank_predictions(sample, splits), Log()
    numbers: Sequence[int] = range(len(splits))
    if shortcut:  # it fills in what it safely can, and hands back the other splits
        numbers = take_shortcut(model, sample, splits, predictions)

    # `run` is like Python's `map`, but can share the work among processes.
    answers = run(partial(refit, model, sample, splits), numbers, n_jobs, "fits")
    for number, (predicted, entry) in zip(numbers, answers, strict=True):
        split = splits[number]
        predictions[split.repeat, split.test] = predicted
        log.add(entry)
    return HeldOut(model, sample, splits, predictions, log, shortcut, n_jobs)


def refit(model: Model, sample: Sample, splits: Splits, number: int) -> tuple[Floats, Log]:
    """One turn of the loop. The test rows play no part in the fit."""
    split = splits[number]
    training, test = sample.take(split.train), sample.take(split.test)
    with naming_the_fold(model, split):  # a failure stops the run: a lost fold would flatter it
        fit = model.fit(training)
        predicted = fit.predict_sample(test)
        return predicted, Log.of(fit, model, training, splits, number)


def predict_baseline(held_out: HeldOut) -> HeldOut:
    """The same splits, predicted with no predictors: usually by the training rows' mean."""
    sample, splits = held_out.sample, held_out.splits
    predictions = blank_predictions(sample, splits)
    if not (held_out.shortcut and training_means(sample, splits, predictions)):
        for split in splits:
            predictions[split.repeat, split.test] = sample.kind.baseline(sample.y[split.train])
    return replace(held_out, predictions=predictions, log=Log())


def blank_predictions(sample: Sample, splits: Splits) -> Floats:
    return np.full((splits.repeats, splits.n, *sample.kind.shape), np.nan)
