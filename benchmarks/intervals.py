"""Intervals and permutation tests, against mlr3inferr, cvmatrix and scikit-learn."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from cvmatrix import CVMatrix
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import permutation_test_score

import cvkit
from cvkit import KFold, intervals
from cvkit.intervals.errors import nested

from .tables import people
from .timing import InR, Race


def our_interval(data: Any, cv: Any) -> Any:
    """Every score's interval is timed. The centre and error of the MSE's are compared."""
    result = cvkit.cross_validate("y ~ .", data, cv)
    result.interval()
    return intervals.estimate("mse", result.evidence)[:2]


def cvmatrix_interval(data: Any, cv: Any) -> Any:
    """The MSE's interval alone. One fit serves both orders of two folds, as in cvkit."""
    X, y = np.c_[np.ones(len(data)), data.drop(columns="y")], data[["y"]].to_numpy()
    matrices = CVMatrix(False, False, False, False, copy=False)
    matrices.fit(X, y)
    folds = cv.draw(data).folds
    squares = np.empty((len(folds), cv.k, len(y)))
    for own, out in zip(folds, squares, strict=True):
        for i, j in [*zip(range(cv.k), range(cv.k), strict=True), *combinations(range(cv.k), 2)]:
            rows = np.flatnonzero((own == i) | (own == j))
            (XTX, XTY), _ = matrices.training_XTX_XTY(rows)
            missed = (y[rows] - X[rows] @ np.linalg.solve(XTX, XTY)).ravel()
            out[i + j - own[rows], rows] = missed**2
    shift, error = nested(squares, folds)
    return np.take_along_axis(squares, folds[:, None].astype(int), 1).mean() + shift, error


def races() -> Iterator[Race]:
    burnout, thirty = cvkit.datasets.burnout(), KFold(10, repeats=30)
    for data in (burnout, people(300, 20)):
        job = f"Interval, {len(data)} × {data.shape[1] - 1}"
        ours, theirs = (lambda f=f, d=data: f(d, thirty) for f in (our_interval, cvmatrix_interval))
        yield Race(job, "cvmatrix", 2, ours, theirs)

    def with_rs_folds() -> Any:
        return our_interval(burnout, KFold(10, repeats=30, seed=cvkit.RRandom(2)))

    peer = InR("interval", burnout)
    yield Race("Interval, 80 × 12, R's folds", "mlr3inferr", 500, with_rs_folds, peer)

    def by_sklearn() -> float:
        X, y = burnout.drop(columns="y").to_numpy(), burnout.y.to_numpy()
        options = {"cv": list(KFold().split(X)), "scoring": "neg_mean_squared_error"}
        score, *_ = permutation_test_score(LinearRegression(), X, y, n_permutations=999, **options)
        return 1 + score / y.var()

    def shuffled() -> float:
        return cvkit.permutation_test("y ~ .", burnout).score

    yield Race("Permutation test, 80 × 12, 999 shuffles", "scikit-learn", 100, shuffled, by_sklearn)

    large = people(100_000, 20)

    def run(with_interval: bool) -> float:
        result = cvkit.cross_validate("y ~ .", large)
        return result.interval().estimate["r2"] if with_interval else result.scores.r2.mean()

    job, peer_name = "A run and its interval, 100,000 × 20", "The run alone"
    yield Race(job, peer_name, 0.5, lambda: run(True), lambda: run(False))
