"""The optimism bootstrap: estimate how much a model flatters itself, and subtract that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints, batches
from cvkit._engine.errors import InputError, check_size, check_whole, checks_options
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.prepare import Options, prepare_one
from cvkit._engine.seeds import Seed, Stream, as_stream
from cvkit.core.folds import Splits
from cvkit.core.loop import hold_out
from cvkit.core.scores import score
from cvkit.models.fit import Fit
from cvkit.models.model import Model
from cvkit.outcomes.calibration import NO_SLOPE, calibration, too_weak
from cvkit.results.display import NAMES, Shown
from cvkit.results.tables import as_table
from cvkit.splitting.base import Column

LEFT_OUT_ONLY = (
    "This model can memorise rows, and 63% of them are in each resample, so each model was "
    "tested only on the rows that its resample left out. That errs on the low side."
)


@dataclass(repr=False, eq=False)
class Optimism(Shown):
    """What `optimism` returns.

    `apparent` holds the in-sample scores. `training` and `test` have a row for each resample: its
    model's scores on that resample, and on the original rows. `final_model`, `n` and `notes` are
    as in `Result`.
    """

    apparent: pd.Series
    training: pd.DataFrame  # each resample's model, scored on that resample
    test: pd.DataFrame  # the same model, scored on the original rows
    final_model: Fit
    n: int
    notes: list[str]
    title: str

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each score: apparent, training, test, optimism and corrected."""
        known = self.training.notna() & self.test.notna()
        training, test = self.training[known].mean(), self.test[known].mean()
        table = pd.DataFrame({"apparent": self.apparent, "training": training, "test": test})
        return table.assign(optimism=training - test, corrected=self.apparent - (training - test))

    def _heading(self) -> list[str]:
        return [self.title, f"{self.n:,} rows; {len(self.test):,} bootstrap resamples"]

    def _table(self) -> pd.DataFrame:
        return self.scores.rename(index=NAMES)


@checks_options
def optimism(
    model: Any,
    data: pd.DataFrame,
    resamples: int = 200,
    *,
    seed: Seed = None,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
    n_jobs: int | None = None,
    shortcut: bool = True,
) -> Optimism:
    """Correct a model's in-sample scores by the bootstrap, as R's `rms::validate` does.

    Every step of the model is repeated on each resample. Its optimism is its score on that
    resample minus its score on the original rows. With `groups`, whole groups are resampled.
    A model that can memorise rows is tested only on the rows that the resample left out.
    The other options are those of `cross_validate`.

    It returns an `Optimism`. With no `seed` it uses 1. Resampling ignores the order of time, so
    validate a forecast with time windows instead.

    >>> import cvkit
    >>> b = cvkit.optimism("y ~ .", cvkit.datasets.burnout(), seed=cvkit.RRandom(3))
    >>> print(f"{b.scores.loc['r2', 'corrected']:.3f}")
    0.188
    """
    chosen, sample, notes = prepare_one(
        model, data, Options(groups, impute, event, missing, types, trust), resampled=True
    )
    return bootstrap(chosen, sample, resamples, as_stream(seed), notes, shortcut, n_jobs)


def bootstrap(
    model: Model,
    sample: Sample,
    resamples: int,
    stream: Stream,
    notes: list[str],
    shortcut: bool = True,
    n_jobs: int | None = None,
) -> Optimism:
    """The optimism bootstrap on rows that have been prepared."""
    check_whole("resamples", resamples, least=1, example=200)
    n, y = len(sample), sample.y
    check_size("The resamples", n, 2 * resamples, "Use fewer resamples.")
    final_model = model.fit(sample)
    drawn = _resample(n, sample.groups, resamples, stream)
    everyone: Ints = np.arange(n)
    splits = Splits(np.zeros((resamples, n), np.int8), [(rows, everyone) for rows in drawn])
    if sample.groups is None:  # so that an inner loop keeps the copies of a row together
        sample = replace(sample, groups=everyone)
    held_out = hold_out(model, sample, splits, shortcut, n_jobs)

    def scored(predictions: Floats, sets: list[Ints]) -> pd.DataFrame:
        return _score_sets(y, predictions, sets, sample.binary)

    training, tested = scored(held_out.predictions, drawn), [everyone] * resamples
    if memorises := final_model.can_memorise(sample):
        tested = [np.setdiff1d(everyone, rows) for rows in drawn]
    test = scored(held_out.predictions, [rows if len(rows) else everyone for rows in tested])
    test.loc[[len(rows) == 0 for rows in tested]] = np.nan
    apparent = scored(final_model.predict_sample(sample)[None], [everyone]).iloc[0]
    notes += held_out.notes(resamples)
    if too_weak(y, held_out.predictions, splits.folds == 0, sample.binary):
        test["slope"], notes = np.nan, [*notes, NO_SLOPE]
    undefined = (training.isna() | test.isna()).sum()
    notes += [
        f"{name} has no value in {count:,} resamples, and is averaged over the others."
        for name, count in undefined[(undefined > 0) & (undefined < resamples)].items()
    ]
    notes += [LEFT_OUT_ONLY] * memorises
    title = model.describe(sample)
    return Optimism(apparent, training, test, final_model, n, notes, title)


def _resample(n: int, groups: Ints | None, resamples: int, stream: Stream) -> list[Ints]:
    """The rows of each resample: n rows, or all the groups, drawn with replacement."""
    if groups is None:
        return list(stream.choice(n, resamples * n).reshape(resamples, n))
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    if len(members) < 2:
        raise InputError("Resampling groups needs at least 2, but there is 1. Check the column.")
    draws = stream.choice(len(members), resamples * len(members)).reshape(resamples, -1)
    return [np.concatenate([members[group] for group in draw]) for draw in draws.tolist()]


def _score_sets(y: Floats, predictions: Floats, sets: list[Ints], binary: bool) -> pd.DataFrame:
    """Score each row of predictions on its own set of rows."""
    parts = []
    for batch in batches(len(sets), len(y)):
        rows, sizes = np.concatenate(sets[batch]), np.array(list(map(len, sets[batch])))
        pairs = y[rows], predictions[batch][np.repeat(np.arange(len(sizes)), sizes), rows]
        parts.append(score(*pairs, sizes, binary) | calibration(*pairs, sizes, binary))
    return as_table(parts, pd.RangeIndex(1, len(sets) + 1, name="resample"))
