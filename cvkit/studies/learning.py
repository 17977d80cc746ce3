"""Learning curves: how well a model predicts when it is trained on fewer rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Ints
from cvkit._engine.errors import InputError, check_size, check_whole, checks_options
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.prepare import Options, prepare_splits
from cvkit._engine.progress import with_progress
from cvkit._engine.seeds import as_stream
from cvkit.core.folds import Splits
from cvkit.core.loop import hold_out
from cvkit.models.model import Model
from cvkit.models.steps import Steps
from cvkit.results import tables
from cvkit.results.display import NAMES, Shown
from cvkit.splitting.base import Column
from cvkit.splitting.folds import KFold

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class LearningCurve(Shown):
    """What `learning_curve` returns.

    `scores` has a row for each training size: `in_sample`, then the `pooled` mean over repeats
    with its `lowest` and `highest`.
    """

    scores: pd.DataFrame
    metric: str
    unit: str  # what the sizes count
    notes: list[str]
    title: str

    def plot(self) -> "Figure":
        """In-sample and cross-validated scores against the training size."""
        from cvkit.plots import plot_learning_curve

        return plot_learning_curve(self)

    def _heading(self) -> list[str]:
        return [self.title, f"{NAMES[self.metric]} by the number of training {self.unit}"]

    def _table(self) -> pd.DataFrame:
        return self.scores.rename(columns={"in_sample": "in-sample", "pooled": "CV pooled"})


@checks_options
def learning_curve(
    model: Any,
    data: pd.DataFrame,
    cv: Any = None,
    *,
    sizes: Sequence[int] | None = None,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
    n_jobs: int | None = None,
) -> LearningCurve:
    """Cross-validate with each training set cut down to each of `sizes`, on the same test sets.

    Sizes count rows, drawn at random; or whole groups; or, with time windows, the latest times.
    By default there are up to six, ending at the smallest training set, and `cv` is 10 folds × 10.
    The other options are those of `cross_validate`.

    It returns a `LearningCurve`. No size may exceed the smallest training set, so the curve shows
    a trend and cannot say what a larger study would score.

    >>> import cvkit
    >>> curve = cvkit.learning_curve("y ~ .", cvkit.datasets.burnout(), sizes=[30, 70])
    >>> bool(curve.scores.pooled[30] < 0 < curve.scores.pooled[70])
    True
    """
    if sizes is not None and (np.ndim(sizes) != 1 or not len(sizes)):
        raise InputError(f"sizes must be a list, but it is {sizes!r}. Try sizes=[20, 40, 60].")
    cv = KFold(10, repeats=10) if cv is None else cv
    [chosen], [sample], splits, notes = prepare_splits(
        [model], data, cv, Options(groups, impute, event, missing, types, trust)
    )
    check_size("The training sets", splits.n, len(splits), "Use fewer folds or repeats.")
    unit, units = _units(splits)
    stream = as_stream(None)
    queues = [np.unique(units[split.train])[::-1] for split in splits]
    if splits.time is None:
        queues = [queue[stream.permutation(len(queue))] for queue in queues]
    most = min(map(len, queues))

    metric, rows = "brier" if sample.binary else "r2", {}
    sizes = _default_sizes(chosen, sample, units, most) if sizes is None else sizes
    for size in with_progress(sizes, "sizes"):
        check_whole("size", size, least=1, example=most)
        if size > most:
            raise InputError(f"Training sets have {most} {unit}, but a size is {size}. Lower it.")
        pairs = [
            (split.train[np.isin(units[split.train], queue[:size], kind="table")], split.test)
            for split, queue in zip(splits, queues, strict=True)
        ]
        smaller = replace(splits, pairs=pairs)
        try:
            held_out = hold_out(chosen, sample, smaller, n_jobs=n_jobs)
        except InputError as error:
            raise InputError(f"With sizes as small as {size}: ", error.message) from error
        scores = tables.pooled(sample.y, held_out.predictions, smaller, sample.binary)[metric]
        own = _in_sample(chosen, sample, [train for train, _ in pairs[:20]], n_jobs)[metric]
        rows[size] = [own.mean(), scores.mean(skipna=False), scores.min(), scores.max()]
        notes += [f"Size {size}: {note}" for note in held_out.notes(len(splits))]
    table = pd.DataFrame.from_dict(
        rows, "index", None, ["in_sample", "pooled", "lowest", "highest"]
    )
    title = chosen.describe(sample)
    return LearningCurve(table.sort_index().rename_axis("size"), metric, unit, notes, title)


def _units(splits: Splits) -> tuple[str, Ints]:
    if splits.time is not None:
        return "times", splits.time
    return ("rows", np.arange(splits.n)) if splits.groups is None else ("groups", splits.groups)


def _default_sizes(model: Model, sample: Sample, units: Ints, most: int) -> list[int]:
    """Start where ordinary regression has two rows for each coefficient."""
    least = max(most / 6, 2)
    if model.is_ordinary:
        width = Steps().learn(model, sample).shape[1]
        rows_per_unit = len(units) / (units.max() + 1)
        least = max(least, 2 * (width + 1) / rows_per_unit)
    else:
        least = max(least, sample.layout.gap + 2)  # tuning needs two times beyond the gap
    return np.unique(np.linspace(min(least, most), most, 6).round().astype(int)).tolist()


def _in_sample(model: Model, sample: Sample, sets: list[Ints], n_jobs: int | None) -> pd.DataFrame:
    """Score the model of each training set on that same set."""
    folds = np.where([np.isin(np.arange(len(sample)), rows) for rows in sets], 0, -1)
    splits = Splits(folds, [(rows, rows) for rows in sets])
    fitted = hold_out(model, sample, splits, n_jobs=n_jobs).predictions
    return tables.per_fold(sample.y, fitted, splits, sample.binary)
