"""Ridge and LASSO, with the penalty tuned by an inner cross-validation."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, batches
from cvkit._engine.errors import InputError, check_whole, checks_options
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.solvers.linear import Linear, distinct_columns
from cvkit._engine.solvers.paths import Path, Problem, fit_paths
from cvkit.models.inner import inner_splits
from cvkit.models.model import Model
from cvkit.models.steps import Steps
from cvkit.models.tuning import RULES, Tuning
from cvkit.outcomes.base import Kind
from cvkit.splitting.base import Splitter

ONE_OUTCOME = "All training rows had the same outcome, so it was predicted with near certainty"


@checks_options
@dataclass(frozen=True)
class Penalized(Model):
    """What ridge and LASSO share."""

    shrinks = all_levels = True
    lasso: ClassVar[bool]
    estimator: None = field(default=None, init=False, repr=False)
    standardize: bool = field(default=True, init=False, repr=False)
    _: KW_ONLY
    penalty: float | Sequence[float] | None = None
    rule: str = "min"
    inner: int | Splitter = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rule not in RULES:
            raise InputError(f"rule must be 'min' or '1se', but it is {self.rule!r}.")
        if not isinstance(self.inner, Splitter):
            check_whole("inner", self.inner, least=2, example=10)
        given = np.ravel(1 if self.penalty is None else self.penalty)
        positive = given.dtype.kind in "iuf" and np.all((given > 0) & (given < np.inf))
        if not (given.size and positive):
            raise InputError(
                f"penalty must be a positive number or a list of them, but it is {self.penalty!r}. "
                "Leave it out to have it tuned."
            )

    def attach(self, sample: Sample, data: pd.DataFrame) -> Sample:
        if sample.kind.link is None:
            raise InputError(f"Ridge and LASSO cannot predict an outcome of {sample.kind.name}.")
        if not sample.layout.formula.intercept:
            raise InputError(
                f"Ridge and LASSO always have an intercept, but {self.formula!r} removes it. "
                "Leave out the - 1 or 0."
            )
        return sample

    def solve(self, X: Floats, training: Sample) -> Linear:
        penalties, logistic = self._candidates(X, training), training.kind.link == "logit"
        tuning, chosen = None, 0
        if len(penalties) > 1:
            tuning = self._tune(training, penalties)
            chosen = tuning.chosen
        # Logistic fits are found step by step, each from the fit at the penalty before.
        route = penalties[: chosen + 1][::-1][:: 3 if logistic else None][::-1]
        [(intercepts, slopes)] = self._paths([(X, training.y)], route, logistic)
        said = (ONE_OUTCOME,) if logistic and not np.ptp(training.y) else ()
        return Linear(intercepts[-1], slopes[-1], logistic, warnings=said, tuning=tuning)

    def _candidates(self, X: Floats, training: Sample) -> Floats:
        """The penalties to try, largest first."""
        if self.penalty is not None:
            return np.unique(np.asarray(self.penalty, dtype=float))[::-1]
        logistic = training.kind.link == "logit"
        count = 30 if logistic else 100
        if not self.lasso:
            return np.geomspace(1e3, 1e-4, count)
        # From the penalty that just makes every slope 0, down to almost none.
        least = 1e-6 if logistic else 1e-100  # for outcomes that no column is related to
        largest = np.abs((training.y - training.y.mean()) @ X).max(initial=least) / len(X)
        return largest * np.geomspace(1, 1e-3 if len(X) > X.shape[1] else 1e-2, count)

    def _tune(self, training: Sample, penalties: Floats) -> Tuning:
        """Score each penalty on inner folds. The steps are learned again inside each."""
        splits = inner_splits(training, self.inner)
        width, logistic = training.values.shape[1], training.kind.link == "logit"
        errors = []
        for batch in batches(len(splits), max(len(training), width) * width // 16):
            problems, tests = [], []
            for train, test in splits[batch]:
                steps = Steps()
                problems.append((steps.learn(self, training.take(train)), training.y[train]))
                tests.append((steps.apply(training.take(test)), training.y[test, None]))
            paths = self._paths(problems, penalties, logistic)
            for (intercepts, slopes), (X, y) in zip(paths, tests, strict=True):
                value = intercepts + X @ slopes.T
                loss = np.logaddexp(0, (1 - 2 * y) * value) if logistic else (y - value) ** 2
                errors.append(loss.mean(axis=0))
        sizes = np.array([len(test) for _, test in splits])
        metric = "log_loss" if logistic else "mse"
        return Tuning.from_folds(penalties, np.array(errors), sizes, self.rule, metric)

    def _paths(self, problems: list[Problem], penalties: Floats, logistic: bool) -> list[Path]:
        """Copies of a column would share its penalty, so only the first is fitted."""
        kept = [distinct_columns(X) for X, _ in problems]
        reduced = [(X[:, columns], y) for (X, y), columns in zip(problems, kept, strict=True)]
        fitted, paths = fit_paths(reduced, penalties, self.lasso, logistic), []
        for (X, _), columns, intercepts, found in zip(problems, kept, *fitted, strict=True):
            slopes = np.zeros((len(penalties), X.shape[1]))
            slopes[:, columns] = found[:, : len(columns)]
            paths.append((intercepts, slopes))
        return paths

    @property
    def selects(self) -> bool:
        return self.lasso or self.select is not None

    def method(self, kind: Kind) -> str:
        name = "LASSO" if self.lasso else "ridge"
        return f"{name} {kind.method}" if kind.link == "logit" else name


class Ridge(Penalized):
    """Regression that shrinks its slopes: it minimises MSE / 2 + penalty × Σ slope² / 2.

    For a yes/no outcome, log loss replaces MSE / 2. Predictors are standardised, and the penalty
    is tuned, inside each training set. The options are those of `Lasso`. By default it tries 100
    penalties from 1,000 to 0.0001 (30 for a yes/no outcome). scikit-learn's `alpha` is n × penalty.

    >>> import cvkit
    >>> fit = cvkit.fit(cvkit.Ridge("y ~ x1 + x2 + x3", penalty=1), cvkit.datasets.burnout())
    >>> print(f"{fit.coefficients['x1']:.2f}")
    0.25
    """

    lasso = False


class Lasso(Penalized):
    """Regression that drops weak predictors: it minimises MSE / 2 + penalty × Σ |slope|.

    For a yes/no outcome, log loss replaces MSE / 2. The penalty is glmnet's lambda. Predictors
    are standardised, and the penalty is tuned, inside each training set.

    - `penalty`: one number fixes it, and a list gives the candidates. By default there are 100
      (30 for a yes/no outcome), from the one that drops everything down to a thousandth of it; a
      hundredth if there are no more rows than columns.
    - `rule`: "min" takes the lowest inner error; "1se" the largest penalty within one standard
      error of that.
    - `inner`: how many inner folds, which follow the outer groups or time order; or a splitter.
    - `impute` and `select` work as in `Model`.

    >>> import cvkit
    >>> cvkit.fit(cvkit.Lasso("y ~ .", penalty=0.3), cvkit.datasets.burnout()).kept
    ['x1', 'x3']
    """

    lasso = True
