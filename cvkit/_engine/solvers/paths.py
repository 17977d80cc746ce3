"""The arithmetic of ridge and LASSO: several training sets and all their penalties at once.

Tuning needs thousands of tiny fits, where calling scikit-learn for each costs far more than the
fit. The tests hold these answers equal to scikit-learn's and glmnet's.
"""

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.lasso import solve_lasso

Problem = tuple[Floats, Floats]  # one training set's X and y
Path = tuple[Floats, Floats]  # the intercepts and slopes at each penalty


def fit_paths(problems: list[Problem], penalties: Floats, lasso: bool, logistic: bool) -> Path:
    """Intercepts (sets × penalties) and slopes (sets × penalties × columns) for centred Xs."""
    X, y, shares = _stack(problems)
    rotation = None
    if not lasso and X.shape[2] > X.shape[1]:  # ridge slopes lie in the span of the rows
        rotation = np.linalg.qr(X.mT)[0]
        X = X @ rotation
    intercepts, slopes = (_logistic if logistic else _linear)(X, y, shares, penalties, lasso)
    return intercepts, slopes if rotation is None else slopes @ rotation.mT


def _stack(problems: list[Problem]) -> tuple[Floats, Floats, Floats]:
    """Pad with zeros to one shape. A row's share is 1/n, or 0 for padding."""
    n, p = np.max([X.shape for X, _ in problems], axis=0)
    Xs = np.zeros((len(problems), n, max(p, 1)))
    ys, shares = np.zeros((2, len(problems), n))
    for number, (X, y) in enumerate(problems):
        Xs[number, : len(y), : X.shape[1]] = X
        ys[number, : len(y)], shares[number, : len(y)] = y, 1 / len(y)
    return Xs, ys, shares


def _linear(X: Floats, y: Floats, shares: Floats, penalties: Floats, lasso: bool) -> Path:
    means = (shares * y).sum(axis=1, keepdims=True)
    gram = X.mT @ X * shares[:, :1, None]
    xy = _times(X.mT, shares * (y - means))
    if lasso:
        slopes = solve_lasso(gram, xy, penalties, start=np.zeros_like(xy))
    else:
        values, vectors = np.linalg.eigh(gram)
        shrunk = _times(vectors.mT, xy)[:, None] / (values[:, None] + penalties[:, None])
        slopes = shrunk @ vectors.mT
    return np.repeat(means, len(penalties), axis=1), slopes


def _logistic(X: Floats, y: Floats, shares: Floats, penalties: Floats, lasso: bool) -> Path:
    """Newton's method: each step is a weighted ridge or LASSO problem."""
    intercept, slopes = np.zeros(len(X)), np.zeros((len(X), X.shape[2]))
    path = []
    for penalty in penalties:
        for turn in range(200):
            p = expit(intercept[:, None] + _times(X, slopes))
            weights, residuals = shares * np.maximum(p * (1 - p), 1e-12), shares * (y - p)
            total = weights.sum(axis=1)
            centre = _times(X.mT, weights) / total[:, None]
            centred = X - centre[:, None]
            gram = (centred.mT * weights[:, None]) @ centred
            xy = _times(gram, slopes) + _times(centred.mT, residuals)
            if lasso:
                step = solve_lasso(gram, xy, np.array([penalty]), slopes)[:, 0] - slopes
            else:
                ridged = gram + penalty * np.eye(X.shape[2])
                step = np.linalg.solve(ridged, xy[..., None])[..., 0] - slopes
            shift = residuals.sum(axis=1) / total - (centre * step).sum(axis=1)
            change = shift[:, None] + _times(X, step)
            size = (weights * change**2).sum(axis=1)
            damping = 1 / np.maximum(1, np.sqrt(size / total) / 2)  # a long step may overshoot
            damping[size > 1e-6] /= 1 + turn // 50  # and steps may go back and forth for ever
            intercept, slopes = intercept + damping * shift, slopes + damping[:, None] * step
            if size.max() < 1e-10:
                break
        else:
            raise ArithmeticError(f"the fit did not settle at penalty {penalty:.3g}. Raise it.")
        path.append((intercept, slopes))
    return np.stack([a for a, _ in path], axis=1), np.stack([b for _, b in path], axis=1)


def _times(matrices: Floats, vectors: Floats) -> Floats:
    return (matrices @ vectors[..., None])[..., 0]
