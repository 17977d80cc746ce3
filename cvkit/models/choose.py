"""From what a user gives as a model to a `Model`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cvkit._engine import survival
from cvkit._engine.errors import InputError
from cvkit.models.from_statsmodels import adopt, is_statsmodels
from cvkit.models.mixed import Mixed
from cvkit.models.model import Model


def as_model(given: Any, impute: bool = False, data: Any = None) -> Model:
    """`given` is a formula, a `Model`, or a statsmodels formula model or fit, on `data`."""
    survival.check_model(given)
    if isinstance(given, str):
        return Mixed.of(Model(given, impute=impute))
    if is_statsmodels(given):
        return adopt(given, impute, data)
    if not isinstance(given, Model):
        raise InputError(
            f"A model must be a formula or a cvkit model, but this is a {type(given).__name__}. "
            "Give the model first, then the data. Wrap an estimator: Model('y ~ .', estimator)."
        )
    return Mixed.of(replace(given, impute=True) if impute else given)


def scored_alike(models: Sequence[Model]) -> list[Model]:
    """statsmodels' count models fit the same either way, so they are scored as the others are."""
    either = [bool(getattr(model, "count_family", None)) for model in models]
    others = [model for model, free in zip(models, either, strict=True) if not free]
    kind = "count" if any(each.kind_asked == "count" for each in others or models) else "number"
    pairs = zip(models, either, strict=True)
    return [replace(model, outcome=kind) if free else model for model, free in pairs]
