"""Fit any scikit-learn estimator or pipeline. scikit-learn is imported only when one is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine import survival
from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.sample import Layout, Sample
from cvkit._engine.seeds import DEFAULT_SEED
from cvkit.models.inner import inner_splits
from cvkit.outcomes.classes import Classes, Seen

NO_PROBABILITIES = "The classifier gives no probabilities, so its answers were scored as 0 or 1"


@dataclass(frozen=True)
class Fitted:
    """An estimator that predicts one number a row, or a probability for each class."""

    estimator: Any
    layout: Layout | None  # set if it picks columns itself
    classifies: bool
    seen: Seen | None = None  # set if there are several classes

    def predict(self, X: Floats) -> Floats:
        if self.seen and NO_PROBABILITIES in self.warnings:
            answers = np.reshape(self.call("predict", X), (-1, 1))
            return self.seen.complete(1.0 * (answers == self.estimator.classes_))
        if self.seen:
            return self.seen.complete(self.call("predict_proba", X))
        if self.classifies and not self.warnings:
            # A training set may hold one class only, so find the event's column by its label.
            return self.call("predict_proba", X) @ self.estimator.classes_
        return np.ravel(self.call("predict", X))

    def call(self, method: str, X: Floats, *more: Any) -> Any:
        try:
            return getattr(self.estimator, method)(self._table(X), *more)
        except ValueError as error:
            raise InputError(f"{type(self.estimator).__name__} says: {error}") from error

    def _table(self, X: Floats) -> Floats | pd.DataFrame:
        if self.layout is None:
            return X
        table = pd.DataFrame(X, columns=list(self.layout.position))
        for name, levels in self.layout.levels.items():
            labels = table[name].map(dict(enumerate(levels))).astype(object)
            table[name] = labels.mask(table[name] >= len(levels), "a new level")
        return table

    @property
    def warnings(self) -> tuple[str, ...]:
        hard = self.classifies and not hasattr(self.estimator, "predict_proba")
        return (NO_PROBABILITIES,) * hard + (self.seen.warnings if self.seen else ())


@dataclass(frozen=True)
class Template:
    """An unfitted estimator, with what was found out about it once, not in every fold."""

    estimator: Any
    searches: dict[str, Any]  # its `cv` settings
    by_name: bool
    imputes: bool
    classifies: bool

    @classmethod
    def of(cls, estimator: Any) -> "Template":
        from sklearn.base import clone, is_classifier
        from sklearn.compose import ColumnTransformer
        from sklearn.model_selection import KFold

        parts = list(_parts(estimator))
        for part in (estimator, *parts):
            survival.check_model(part)
        for part in parts:
            if hasattr(part, "__self__") or clone(part) is part:  # it would survive a refit
                raise InputError(
                    "Every part of a model must be fitted afresh to each training set, but this "
                    "one holds a frozen or already fitted part, which may have seen the test "
                    "rows. Put the unfitted estimator in its place."
                )
        methods = {"fit", "predict", "get_params"}
        if isinstance(estimator, type) or not methods <= set(dir(type(estimator))):
            raise InputError(
                f"The estimator must be a scikit-learn model, but it is {estimator!r}. "
                "Try RandomForestRegressor(), with its brackets."
            )
        estimator = clone(estimator)
        settings = estimator.get_params()
        unseeded = [key for key in _ending(settings, "random_state") if settings[key] is None]
        estimator.set_params(**dict.fromkeys(unseeded, DEFAULT_SEED))  # so that a rerun agrees
        searches = _ending(settings, "cv")
        for key in searches:
            if getattr(settings[key], "random_state", 0) is None:
                settings[key].random_state = DEFAULT_SEED  # clone made this a copy
        # A search within a search sees other rows, so only the outermost can take our splits.
        outer = [key for key in searches if sum(key.startswith(k[:-2]) for k in searches) == 1]
        for key in set(searches) - set(outer):  # a TargetEncoder shuffles, and takes no seed
            if isinstance(k := settings[key], int) and f"{key[:-2]}shuffle" in settings:
                estimator.set_params(**{key: KFold(k, shuffle=True, random_state=DEFAULT_SEED)})
        return cls(
            estimator,
            {key: settings[key] for key in outer},
            by_name=any(isinstance(part, ColumnTransformer) for part in parts),
            imputes=any("Imputer" in type(part).__name__ for part in parts),
            classifies=is_classifier(estimator),
        )

    @property
    def name(self) -> str:
        stages = getattr(self.estimator, "steps", [("", self.estimator)])
        return " + ".join(type(stage).__name__ for _, stage in stages)

    def fit(self, X: Floats, training: Sample) -> Fitted:
        from sklearn.base import clone

        estimator = clone(self.estimator)
        structured = training.groups is not None or training.time is not None
        for key, cv in self.searches.items():
            owner = estimator.get_params().get(key.rpartition("__")[0], estimator)
            five_folds = cv is None and not type(owner).__name__.startswith("Ridge")  # else LOO
            # Left alone, an inner search would ignore groups and time, and would not shuffle.
            if structured or isinstance(cv, Integral) or five_folds:
                k = int(cv) if isinstance(cv, Integral) else getattr(cv, "n_splits", 5)
                owner.set_params(cv=inner_splits(training, k, _cross_fits(owner)))
        layout = training.layout if self.by_name else None
        seen = training.kind.seen(training.y) if isinstance(training.kind, Classes) else None
        fitted = Fitted(estimator, layout, self.classifies, seen)
        fitted.call("fit", X, training.y.astype(int) if fitted.classifies else training.y)
        return fitted


def _ending(settings: dict[str, Any], name: str) -> list[str]:
    return [key for key in settings if key.rpartition("__")[2] == name]


def _parts(value: Any) -> Iterator[Any]:
    """Every estimator, or method of one, at any depth: also in lists of steps and in grids."""
    if hasattr(getattr(value, "__self__", value), "get_params") and not isinstance(value, type):
        yield value
        value = value.get_params(deep=False) if hasattr(value, "get_params") else ()
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _parts(each)


def _cross_fits(owner: Any) -> bool:
    """Whether it wants a held-out value for every row, as stacking does, and not a score."""
    makes_columns = hasattr(owner, "transform") and not hasattr(owner, "scoring")
    return makes_columns or getattr(owner, "ensemble", None) is False
