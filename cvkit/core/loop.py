"""The loop that defines every result: fit on the training rows, predict the test rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.shortcuts import take_shortcut
from cvkit._engine.workers import run
from cvkit.core.folds import Split, Splits
from cvkit.models.model import Model


@dataclass
class Refit:
    """What is kept of one fit."""

    predictions: Floats
    warnings: list[str]
    penalty: float | None
    kept: list[str] | None
    guessed: int
    level: float | None


@dataclass
class HeldOut:
    """Every held-out prediction, and what happened in the fits behind them."""

    predictions: Floats  # repeats × n; NaN where a row was not tested
    warnings: Counter[str] = field(default_factory=Counter)  # counted over fits
    kept: Counter[str] = field(default_factory=Counter)
    penalties: list[float] = field(default_factory=list)
    guessed: int = 0  # predictions that needed an effect which training could not show
    levels: dict[int, float] = field(default_factory=dict)  # a fit's mean on its training rows

    def check(self, model: Model, splits: Splits) -> None:
        """Refuse a score that would depend mostly on how the columns happen to be coded."""
        if self.guessed and self.guessed > np.sum(splits.folds >= 0) / 2:
            raise InputError(
                f"Training rows must show each effect, but most predictions of {model.formula!r} "
                "need one that they do not, as when each left-out site has its own dummy column. "
                "Leave such columns out, or use one column of categories in their place."
            )

    def notes(self, fits: int) -> list[str]:
        common = self.warnings.most_common()
        notes = [f"{text} (in {count:,} of {fits:,} fits)." for text, count in common[:5]]
        return notes + [f"There are {len(common) - 5:,} more such notes."] * (len(common) > 5)


def refit(model: Model, sample: Sample, split: Split, with_level: bool) -> Refit:
    """One turn of the loop. A failure stops the run: a fold left out would flatter the mean."""
    try:
        training = sample.take(split.train)
        fit = model.fit(training)
        predictions = fit.predict_sample(sample.take(split.test))
        level = fit.predict_sample(training).mean() if with_level else None
    except Exception as error:
        raise InputError(
            f"{model.formula!r} failed in fold {split.fold + 1} of repeat {split.repeat + 1}: ",
            getattr(error, "message", str(error)),
        ) from error
    penalty = fit.tuning.penalty if fit.tuning else None
    kept = fit.kept if model.selects else None
    return Refit(predictions, fit.warnings, penalty, kept, len(fit.guessed), level)


def hold_out(
    model: Model, sample: Sample, splits: Splits, shortcut: bool = True, n_jobs: int | None = None
) -> HeldOut:
    """Predict each test set from its training set."""
    held_out = HeldOut(np.full((splits.repeats, splits.n), np.nan))
    to_refit: Sequence[int] = range(len(splits))
    if shortcut:  # it fills in what it safely can, and hands back the rest
        to_refit = take_shortcut(model, sample, splits, held_out.predictions)

    def turn(number: int) -> Refit:
        return refit(model, sample, splits[number], sample.binary and splits.clustered)

    for number, done in zip(to_refit, run(turn, to_refit, n_jobs, "fits"), strict=True):
        split = splits[number]
        held_out.predictions[split.repeat, split.test] = done.predictions
        held_out.warnings.update(done.warnings)
        held_out.kept.update(done.kept)
        held_out.guessed += done.guessed
        if done.level is not None:
            held_out.levels[number] = done.level
        if done.penalty is not None:
            held_out.penalties.append(done.penalty)
    return held_out
