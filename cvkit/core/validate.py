"""Cross-validate one model, or compare several: table → samples → splits → predictions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, checks_options
from cvkit._engine.messages import Message
from cvkit._engine.prepare import Options, prepare_one, prepare_splits
from cvkit.core.loop import hold_out
from cvkit.models.fit import Fit
from cvkit.results.comparison import Comparison
from cvkit.results.difference import why_no_test
from cvkit.results.result import Result
from cvkit.splitting.base import Column


@checks_options
def cross_validate(
    model: Any,
    data: pd.DataFrame,
    cv: Any = None,
    *,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
    n_jobs: int | None = None,
    shortcut: bool = True,
) -> Result:
    """Estimate how well a model predicts rows that it was not fitted to.

    - `model`: a formula, `Model`, `Ridge`, `Lasso`, or a statsmodels formula model or fit.
      A formula alone means least squares, or logistic regression if the outcome has two values.
    - `data`: a pandas DataFrame, with a row for each observation.
    - `cv`: a splitter, or a number of folds. The default is 10 folds, repeated 50 times, with
      seed 1. A number of folds is repeated 50 times too.
    - `groups`: a column whose rows must stay on one side of every split. False says that the
      rows are independent, though they may not look it.
    - `impute`: fill in missing predictors inside the loop. Otherwise their rows are dropped.
    - `event`: for a yes/no outcome, the value whose probability is predicted.
    - `missing`, `types`, `trust`: your answers, if the check of the table asks. `missing={"age":
      [99]}` blanks a code, `types={"site": "category"}` or `"number"` says what a column holds,
      and `trust=["score"]` has a column used as it is, unchecked.
    - `n_jobs`: how many processes share the refits; -1 for all, and by default one. The result
      is the same.
    - `shortcut`: False refits every fold, even where algebra gives the same answer faster.

    It returns a `Result`. If rows seem to belong together and that matters, it stops to ask.
    Whatever you chose by looking at the whole table, such as the predictors, is not validated.

    >>> import cvkit
    >>> folds = cvkit.KFold(10, repeats=50, seed=cvkit.RRandom(2))
    >>> a = cvkit.cross_validate("y ~ x1 + x2 + x3", cvkit.datasets.burnout(), cv=folds)
    >>> print(f"{a.scores.r2.mean():.3f}")
    0.203
    """
    options = vars(Options(groups, impute, event, missing, types, trust))
    return compare({"": model}, data, cv, n_jobs=n_jobs, shortcut=shortcut, **options)[""]


@checks_options
def compare(
    models: Mapping[str, Any],
    data: pd.DataFrame,
    cv: Any = None,
    *,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
    n_jobs: int | None = None,
    shortcut: bool = True,
) -> Comparison:
    """Cross-validate named models on the same rows and the same splits.

    `models` is a dictionary of names and models, which must all have the same outcome. A row that
    one model cannot use is dropped for all. The options are those of `cross_validate`.

    It returns a `Comparison`. If you pick the best of many models, its score is too good.

    >>> import cvkit
    >>> both = cvkit.compare({"A": "y ~ x1 + x2 + x3", "B": "y ~ ."}, cvkit.datasets.burnout())
    >>> both.summary()[["in_sample", "r2"]].round(2)
       in_sample    r2
    A       0.28  0.21
    B       0.41  0.12
    """
    if not isinstance(models, Mapping) or not models:
        raise InputError(
            f"models must be a dictionary of names and models, but it is {models!r}. "
            "Try {'A': 'y ~ x1', 'B': 'y ~ x1 + x2'}."
        )
    chosen, samples, splits, shared = prepare_splits(
        models.values(), data, cv, Options(groups, impute, event, missing, types, trust)
    )
    results, notes = {}, list(shared)
    for name, model, sample in zip(models, chosen, samples, strict=True):
        held_out = hold_out(model, sample, splits, shortcut, n_jobs)
        held_out.check(model, splits)
        own = held_out.notes(len(splits))
        results[name] = Result(model, sample, splits, held_out, shared + own)
        notes += [Message(f"{name}: ", note) for note in own]
    missing = _missing_scores(results[name])
    for result in results.values():
        result.notes += missing
    if len(results) > 1 and (reason := why_no_test(splits)):
        notes.append(f"The difference between models has no interval or test, because {reason}.")
    return Comparison(results, notes + missing)


@checks_options
def fit(
    model: Any,
    data: pd.DataFrame,
    *,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
) -> Fit:
    """Fit a model to all usable rows, without validating it, and return the `Fit`.

    The options are those of `cross_validate`; `groups` matters only to a model that tunes itself.

    >>> import cvkit
    >>> cvkit.fit("y ~ x1 + x3", cvkit.datasets.burnout()).coefficients.round(2).to_dict()
    {'Intercept': -0.11, 'x1': 0.51, 'x3': -0.42}
    """
    chosen, sample, _ = prepare_one(
        model, data, Options(groups, impute, event, missing, types, trust)
    )
    return chosen.fit(sample)


def _missing_scores(result: Result) -> list[str]:
    """Say why a pooled score has no value. The cause lies in the splits, so models share it."""
    if result.sample.binary and np.isnan(result.scores["auc"]).any():
        return [
            "There is no AUC: it compares an event with a non-event in the same fold, and no fold "
            "of a repeat holds both. Use a few stratified folds."
        ]
    if not result.sample.binary and np.isnan(result.scores["r2"]).any():
        return [
            "There is no R² where the tested outcomes do not vary. Use RMSE, or test more rows."
        ]
    return []
