"""Poisson regression, 10 folds × 50, against R's glm.fit, scikit-learn and statsmodels."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import PoissonRegressor

import cvkit
from cvkit.outcomes.count import deviance

from .tables import people
from .timing import InR, Race


def folds() -> cvkit.KFold:
    return cvkit.KFold(10, repeats=50, seed=cvkit.RRandom(2))


def ours(data: pd.DataFrame) -> Any:
    model = cvkit.Model("y ~ .", outcome="count")
    return cvkit.cross_validate(model, data, folds()).scores.deviance


def loop(fit: Callable[[Any, Any], Any], data: pd.DataFrame) -> list[float]:
    """A peer's quickest route: arrays, with the intercept as a column."""
    X, y = sm.add_constant(data.drop(columns="y").to_numpy()), data.y.to_numpy()
    predicted = np.empty((50, len(y)))
    for split in folds().draw(data):
        predicted[split.repeat, split.test] = fit(X[split.train], y[split.train]).predict(
            X[split.test]
        )
    return [deviance(y, each) for each in predicted]


PEERS = {
    "scikit-learn": PoissonRegressor(alpha=0, fit_intercept=False, solver="newton-cholesky").fit,
    "statsmodels": lambda X, y: sm.Poisson(y, X).fit(disp=0, skip_hessian=True),
}


def races() -> Iterator[Race]:
    for n, p in [(130, 4), (450, 10), (1700, 14)]:
        data = people(n, p)
        data["y"] = np.random.default_rng(n).poisson(np.exp(0.5 + data.y / 2))
        job, own = f"Poisson, {n:,} × {p}", partial(ours, data)
        for name, fit in PEERS.items():
            yield Race(job, name, 5, own, partial(loop, fit, data), tolerance=1e-3)
        yield Race(job, "glm.fit", 5, own, InR("counts", data), tolerance=1e-5)
