"""An outcome that counts something. Its mean is predicted. Only a model that asks gets this."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, listed
from cvkit._engine.messages import Fix
from cvkit._engine.solvers.poisson import poisson_regression
from cvkit.core.scores import SUREST, Score
from cvkit.outcomes.base import Kind, Observed, Solution
from cvkit.outcomes.number import Number


def deviances(y: Floats, predicted: Floats) -> Floats:
    """Each row's Poisson deviance. As in log loss, a floor on the prediction keeps it finite."""
    mean = np.maximum(predicted, SUREST)
    return 2 * (xlogy(y, y) - y * np.log(mean) - (y - mean))


def deviance(y: Floats, predicted: Floats) -> float:
    """The mean Poisson deviance. The true means score best, however spread out the counts are."""
    return float(deviances(y, predicted).mean())


def are_counts(y: Floats) -> np.ndarray:
    return (y >= 0) & (y == np.floor(y))


@dataclass(frozen=True)
class Count(Kind):
    name = "count"
    method = "Poisson regression"
    standard_scores = {"deviance": Score("mean deviance", deviance), **Number.standard_scores}
    loss = "deviance"

    def code(self, observed: Observed) -> Floats:
        y = super().code(observed)
        if len(others := np.unique(y[~are_counts(y) & ~np.isnan(y)])):
            raise InputError(
                f"A count is a whole number from 0 up, but {observed.label!r} has "
                f"{listed(map(observed.name, others))}. Correct those, or declare them missing.",
                Fix("If it is a measurement, use {}.", "outcome", "number"),
            )
        return y

    def fit(self, X: Floats, y: Floats, intercept: bool) -> Solution:
        return poisson_regression(X, y, intercept)
