"""Several classes and ordered answers: 10 folds, repeated 50 times."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from statsmodels.miscmodels.ordinal_model import OrderedModel

import cvkit

from .populations import classes
from .timing import InR, Race


def folds() -> cvkit.KFold:
    return cvkit.KFold(10, repeats=50, seed=cvkit.RRandom(2))


def ours(kind: str, data: pd.DataFrame) -> Any:
    result = cvkit.cross_validate(cvkit.Model("y ~ .", outcome=kind), data, folds())
    return result.scores.log_loss.mean()


def theirs(fit: Any, data: pd.DataFrame) -> float:
    X, y, losses = data.drop(columns="y").to_numpy(), data.y.to_numpy(), []
    for train, test in folds().split(X):
        losses.append(-np.log(fit(X[train], y[train])(X[test])[np.arange(len(test)), y[test]]))
    return float(np.concatenate(losses).mean())


def scikit_learn(solver: str, X: Any, y: Any) -> Any:
    return LogisticRegression(C=np.inf, solver=solver).fit(X, y).predict_proba


def mnlogit(X: Any, y: Any) -> Any:
    fit = sm.MNLogit(y, np.insert(X, 0, 1, axis=1)).fit(disp=False)
    return lambda new: fit.predict(np.insert(new, 0, 1, axis=1))


def ordered_model(X: Any, y: Any) -> Any:
    return OrderedModel(y, X, distr="logit").fit(method="bfgs", disp=False).predict


PEERS: dict[str, dict[str, Any]] = {
    "classes": {
        "scikit-learn, lbfgs": partial(scikit_learn, "lbfgs"),
        "scikit-learn, newton-cholesky": partial(scikit_learn, "newton-cholesky"),
        "statsmodels": mnlogit,
    },
    "ordered": {"statsmodels": ordered_model},
}


def races() -> Iterator[Race]:
    for kind, package in [("classes", "nnet"), ("ordered", "MASS")]:
        for n, p, k in [(200, 5, 3), (450, 10, 4), (1500, 8, 5)]:
            data = classes(n, np.random.default_rng(n), p, k, 1, kind == "ordered")
            job, own = f"{kind.capitalize()}, {n:,} × {p}, {k} levels", partial(ours, kind, data)
            yield Race(job, package, 5, own, InR(kind, data), 1e-3)
            for peer, fit in PEERS[kind].items():
                if fit is not ordered_model or n == 200:  # it takes minutes, and MASS is quicker
                    yield Race(job, peer, 5, own, partial(theirs, fit, data), 1e-3)
