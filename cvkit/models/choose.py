"""From what a user gives as a model to a `Model`."""

from dataclasses import replace
from typing import Any

from cvkit._engine.errors import InputError
from cvkit.models.from_statsmodels import adopt, is_statsmodels
from cvkit.models.mixed import Mixed
from cvkit.models.model import Model


def as_model(given: Any, impute: bool = False, data: Any = None) -> Model:
    """`given` is a formula, a `Model`, or a statsmodels formula model or fit, on `data`."""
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
