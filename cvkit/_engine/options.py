"""The options that the public functions share, and the types that they take."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.checks.settle import settled
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.columns import check_table
from cvkit.core.scores import Score
from cvkit.models.model import Model
from cvkit.outcomes.base import Kind
from cvkit.splitting.base import Column, Splitter


class StatsmodelsModel(Protocol):
    def predict(self, *arguments: Any, **options: Any) -> Any: ...  # a model has it, and a fit too


class ScikitLearnSplitter(Protocol):
    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterable[tuple[Any, Any]]: ...


ModelLike = str | Model | StatsmodelsModel
CV = int | Splitter | ScikitLearnSplitter | Iterable[tuple[Any, Any]] | None
Missing = float | str | Mapping[str, Any] | Sequence[Any] | None
Types = Mapping[str, str] | None
Scorer = Callable[[Floats, Floats], float]
Scoring = Scorer | Sequence[Scorer] | Mapping[str, Scorer] | None


@dataclass(frozen=True)
class Options:
    """What the user says about the table and its scores. `cross_validate` explains each."""

    groups: Column = None
    impute: bool = False
    event: object = None
    missing: Missing = None
    types: Types = None
    trust: Sequence[str] = ()
    scoring: Scoring = None

    @property
    def group_column(self) -> Column:
        return None if self.groups is False else self.groups

    def table(self, data: pd.DataFrame) -> pd.DataFrame:
        return settled(check_table(data), self.missing, self.types)

    def with_scores(self, kind: Kind, y: Floats) -> Kind:
        """The kind of outcome, with the user's own scores added. Each is tried once."""
        if self.scoring is None:
            return kind
        given: Any = self.scoring
        if not isinstance(given, Mapping):
            functions = given if isinstance(given, list | tuple) else [given]
            names = [getattr(getattr(f, "func", f), "__name__", "<") for f in functions]
            given = {
                f"score {i + 1}" if "<" in name or names.count(name) > 1 else name: function
                for i, (name, function) in enumerate(zip(names, functions, strict=True))
            }
        for name, function in given.items():
            _try_score(name, function, kind, y)
        scores = {str(name): Score(str(name), partial(_or_nan, f)) for name, f in given.items()}
        return replace(kind, own_scores=scores)


def _try_score(name: str, function: Scorer, kind: Kind, y: Floats) -> None:
    if name in (*kind.scores, "adjusted_r2", "auc_within", "slope", "intercept"):
        raise InputError(f"A score needs a name of its own, but {name!r} is taken. Rename it.")
    predicted = np.full((len(y), *kind.shape), kind.baseline(y))
    try:
        with warnings.catch_warnings(action="ignore"):
            float(function(y.copy(), predicted if kind.shape else (predicted + y) / 2))
    except Exception as error:
        raise InputError(
            f"A score must be a function that takes outcomes and predictions and gives one number, "
            f"but {function!r} fails: {error}. Try scoring=sklearn.metrics.median_absolute_error."
        ) from error


def _or_nan(function: Scorer, y: Floats, predicted: Floats) -> float:
    """A score may have no value in a small fold, such as one with no event."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return float(function(y.copy(), predicted.copy()))
    except (ValueError, ZeroDivisionError):
        return np.nan
