"""Functions in a formula that learn from the training rows.

Each takes the training values and returns the function that is then applied to any rows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, check_whole

Transform = Callable[[Floats], Floats]


def center(training: Floats) -> Transform:
    mean = training.mean()
    return lambda x: x - mean


def scale(training: Floats) -> Transform:
    mean, sd = training.mean(), training.std(ddof=1) if np.ptp(training) else 1.0
    return lambda x: (x - mean) / sd


def poly(training: Floats, degree: int = 1, raw: bool = False) -> Transform:
    """Orthogonal polynomials, as in R; with `raw`, the plain powers."""
    check_whole("degree", degree, least=1, example=2)
    _check_distinct(training, degree + 1, "degree")
    if raw:
        return lambda x: np.vander(x, degree + 1, increasing=True)[:, 1:]
    standardize = scale(training)
    r = np.linalg.qr(np.vander(standardize(training), degree + 1, increasing=True), mode="r")
    mixture = (np.linalg.inv(r) * np.sign(np.diag(r)))[:, 1:]
    return lambda x: np.vander(standardize(x), degree + 1, increasing=True) @ mixture


def bs(training: Floats, df: int | None = None, degree: int = 3) -> Transform:
    """B-splines with knots at the training quantiles, as in R."""
    from scipy.interpolate import BSpline

    check_whole("degree", degree, least=1, example=3)
    df = degree if df is None else df
    check_whole("df", df, least=degree, example=degree + 1)
    knots = np.pad(_knots(training, df - degree + 2), degree, mode="edge")
    return _straight_outside(BSpline(knots, np.eye(len(knots) - degree - 1), degree), knots)


def ns(training: Floats, df: int = 1) -> Transform:
    """Natural cubic splines with knots at the training quantiles: the same curves as R's."""
    from scipy.interpolate import CubicSpline

    check_whole("df", df, least=1, example=3)
    knots = _knots(training, df + 1)
    return _straight_outside(CubicSpline(knots, np.eye(len(knots)), bc_type="natural"), knots)


def _knots(training: Floats, count: int) -> Floats:
    _check_distinct(training, count, "df")
    return np.unique(np.quantile(training, np.linspace(0, 1, count)))


def _straight_outside(spline: Any, knots: Floats) -> Transform:
    """Beyond the training range, follow the tangent: a cubic would shoot off."""

    def basis(x: Floats) -> Floats:
        inside = np.clip(x, knots[0], knots[-1])
        return (spline(inside) + spline(inside, nu=1) * (x - inside)[:, None])[:, 1:]

    return basis


def _check_distinct(training: Floats, needed: int, setting: str) -> None:
    distinct = len(np.unique(training))
    if distinct < needed:
        raise InputError(
            f"it needs {needed} different values, but the rows have {distinct}. Lower {setting}."
        )


LEARNED: dict[str, Callable] = {f.__name__: f for f in (center, scale, poly, bs, ns)}
