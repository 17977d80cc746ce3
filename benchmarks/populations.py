"""Populations for the coverage study. Each draws a table, and names two models and a design."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.signal import lfilter
from scipy.special import expit
from sklearn.ensemble import RandomForestRegressor

import cvkit

Draw = Callable[[int, np.random.Generator], pd.DataFrame]
ERRORS = {  # each has variance 1
    "normal": lambda rng, x: rng.standard_normal(len(x)),
    "skewed": lambda rng, x: rng.exponential(size=len(x)) - 1,
    "heavy-tailed": lambda rng, x: rng.standard_t(6, len(x)) / 1.5**0.5,
    "unequal": lambda rng, x: rng.standard_normal(len(x)) * np.exp(0.35 * x[:, 0] - 0.35**2),
}


def table(x: np.ndarray, r2: float, error: np.ndarray) -> pd.DataFrame:
    """x1 and x2 share the signal, and the other columns are noise."""
    y = (r2 / 2) ** 0.5 * (x[:, 0] + x[:, 1]) + (1 - r2) ** 0.5 * error
    return pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(x.shape[1])]).assign(y=y)


def numbers(n: int, rng: np.random.Generator, p: int, r2: float, errors: str) -> pd.DataFrame:
    x = rng.standard_normal((n, p))
    return table(x, r2, ERRORS[errors](rng, x))


def events(n: int, rng: np.random.Generator, p: int, slope: float, level: float) -> pd.DataFrame:
    data = table(rng.standard_normal((n, p)), 1, np.zeros(n))
    return data.assign(y=1 * (rng.random(n) < expit(level + slope * data.y)))


def classes(
    n: int, rng: np.random.Generator, p: int, k: int, slope: float, ordered: bool
) -> pd.DataFrame:
    """Classes 0 to k − 1, of unequal sizes. x1 and x2 carry the signal."""
    data = table(rng.standard_normal((n, p)), 1, np.zeros(n))
    if ordered:
        cuts = np.linspace(-2, 1, k - 1)
        return data.assign(y=np.digitize(slope * data.y + rng.logistic(size=n), cuts))
    turns = 2 * np.pi * np.arange(k) / k
    pulls = slope * data[["x1", "x2"]].to_numpy() @ np.array([np.cos(turns), np.sin(turns)])
    return data.assign(y=np.argmax(pulls - np.linspace(0, 1, k) + rng.gumbel(size=(n, k)), axis=1))


def counts(n: int, rng: np.random.Generator, slope: float, level: float, extra: float) -> Any:
    """With `extra` spread they are negative binomial: the variance is mean + extra × mean²."""
    data = table(rng.standard_normal((n, 4)), 1, np.zeros(n))
    luck = rng.gamma(1 / extra, extra, n) if extra else 1
    return data.assign(y=rng.poisson(np.exp(level + slope * data.y) * luck))


def groups(n: int, rng: np.random.Generator, size: int, r2: float) -> pd.DataFrame:
    """Half the variance of each predictor, and of the error, lies between groups."""
    group = np.repeat(np.arange(n), rng.integers(size // 2 + 1, size * 3 // 2 + 1, n))[:n]
    z = (rng.standard_normal((group[-1] + 1, 5))[group] + rng.standard_normal((n, 5))) / 2**0.5
    return table(z[:, 1:], r2, z[:, 0]).assign(group=group)


def series(n: int, rng: np.random.Generator, carry: float, r2: float) -> pd.DataFrame:
    """Each predictor, and the error, carries over from one time to the next."""
    z = lfilter([(1 - carry**2) ** 0.5], [1, -carry], rng.standard_normal((n + 50, 4)), axis=0)[50:]
    return table(z[:, 1:], r2, z[:, 0])


def diaries(n: int, rng: np.random.Generator, days: int, same: int = 0) -> pd.DataFrame:
    """People differ in level and in the slope of x1. All are new, unless `same` fixes how many."""
    person = np.arange(n) % same if same else np.arange(n) // days
    own = (np.random.default_rng(0) if same else rng).standard_normal((person.max() + 1, 2))[person]
    x = rng.standard_normal((n, 3))
    error = 0.6 * own[:, 0] + 0.3 * own[:, 1] * x[:, 0] + 0.74 * rng.standard_normal(n)
    return table(x, 0.3, error).assign(person=person if same else person + rng.integers(10**12))


def daily(n: int, rng: np.random.Generator, people: int, level: float) -> pd.DataFrame:
    """The same people in every draw, whose levels differ by `level` and whose errors carry over."""
    day, person = np.divmod(np.arange(n), people)
    luck = rng.standard_normal((n // people + 50, people))
    error = lfilter([0.75**0.5], [1, -0.5], luck, axis=0)[50:].ravel()
    error += level * np.random.default_rng(0).standard_normal(people)[person]
    return table(rng.standard_normal((n, 2)), 0.3, error).assign(person=person, day=day)


@cache
def survey(outcome: str) -> pd.DataFrame:
    """Fair's (1978) survey of 6,366 women, or the RAND experiment's 20,190 records."""
    if outcome == "visits":
        data = sm.datasets.randhie.load_pandas().data
        return (
            data.drop(columns=["mdvis", "hlthp"])
            .assign(y=np.log1p(data.mdvis))
            .rename(columns={"disea": "x1"})
        )
    data = sm.datasets.fair.load_pandas().data.assign(affairs=lambda d: 1 * (d.affairs > 0))
    other = "affairs" if outcome == "rate_marriage" else "rate_marriage"
    return data.rename(columns={outcome: "y", other: "x1"})


def real(n: int, rng: np.random.Generator, outcome: str) -> pd.DataFrame:
    data = survey(outcome)
    return data if n > 5000 else data.iloc[rng.integers(len(data), size=n)].reset_index(drop=True)


@dataclass(frozen=True)
class Population:
    """The model `y ~ .` is judged alone, and by its gain over least squares on x1."""

    name: str
    n: int
    draw: Draw
    model: Any = "y ~ ."
    options: dict[str, Any] = field(default_factory=dict)
    external: int = 0  # the size of a second table, if the model is validated on one
    effort: float = 1  # a slow model gets this share of the studies


def linear(n: int, p: int, r2: float, errors: str = "normal", note: str = "", **more: Any) -> Any:
    name = f"{p} predictors, R² {r2:g}".replace("0.", ".") + f", {errors} errors" * (
        errors != "normal"
    )
    return Population(name + note, n, partial(numbers, p=p, r2=r2, errors=errors), **more)


def yes_no(n: int, p: int, slope: float, level: float, name: str, **more: Any) -> Population:
    return Population(f"Yes/no, {name}", n, partial(events, p=p, slope=slope, level=level), **more)


def levels(n: int, p: int, k: int, slope: float, kind: str, name: str) -> Population:
    draw = partial(classes, p=p, k=k, slope=slope, ordered=kind == "ordered")
    model = cvkit.Model("y ~ .", outcome=kind)
    return Population(f"{kind.capitalize()}, {k} levels, {name}", n, draw, model, effort=1 / 3)


GROUPED, FEW = {"groups": "group"}, {"cv": cvkit.KFold(10, repeats=3)}
FOREST = RandomForestRegressor(30, min_samples_leaf=5, max_features=0.5)
BY_DAY = {"cv": cvkit.ExpandingWindow(time="day", train=8, test=1), "groups": "person"}
POPULATIONS = [
    linear(40, 3, 0),
    linear(40, 3, 0.5),
    linear(80, 12, 0),
    linear(80, 12, 0.3),
    linear(150, 30, 0.3),
    linear(300, 8, 0.05),
    linear(300, 8, 0.8),
    linear(1000, 10, 0.2),
    linear(60, 4, 0.3, "skewed"),
    linear(300, 8, 0.3, "skewed"),
    linear(150, 6, 0.3, "heavy-tailed"),
    linear(150, 6, 0.3, "unequal"),
    linear(80, 5, 0.3, note=", leave-one-out", options={"cv": cvkit.LeaveOneOut()}),
    linear(100, 5, 0.3, note=", 100 external rows", external=100),
    Population("15 groups", 150, partial(groups, size=10, r2=0.3), options=GROUPED),
    Population("50 groups", 200, partial(groups, size=4, r2=0.3), options=GROUPED),
    *(
        Population(
            f"Time, carry-over {carry}".replace("0.", "."),
            n,
            partial(series, carry=carry, r2=0.3),
            options={"cv": cv},
        )
        for n, carry, cv in [
            (150, 0.4, cvkit.ExpandingWindow(train=50, test=10)),
            (400, 0.7, cvkit.ExpandingWindow(train=100, test=20)),
        ]
    ),
    Population("Real: rating of a marriage", 150, partial(real, outcome="rate_marriage")),
    Population("Real: log visits to a doctor", 150, partial(real, outcome="visits")),
    Population("Yes/no, real: an affair", 200, partial(real, outcome="affairs")),
    yes_no(100, 4, 0, 0, "no signal"),
    yes_no(100, 4, 1.5, 0, "strong"),
    yes_no(400, 5, 1, -3.2, "6% events"),
    yes_no(1000, 5, 1, -1, "moderate", effort=0.5),
    linear(100, 20, 0.3, note=", LASSO", model=cvkit.Lasso("y ~ ."), options=FEW, effort=0.5),
    linear(100, 20, 0, note=", LASSO", model=cvkit.Lasso("y ~ ."), options=FEW, effort=0.5),
    linear(
        150, 5, 0.3, note=", forest", model=cvkit.Model("y ~ .", FOREST), options=FEW, effort=0.25
    ),
    *(
        Population(name, n, draw, f"y ~ . + ({term} | person)", FEW | options, effort=1 / 3)
        for name, n, draw, term, options in [
            ("Mixed, 20 new people", 160, partial(diaries, days=8), "1", {"groups": None}),
            ("Mixed, 50 new people", 300, partial(diaries, days=6), "x1", {"groups": None}),
            ("Mixed, 25 known people", 200, partial(diaries, days=8, same=25), "x1", {}),
        ]
    ),
    levels(100, 3, 3, 0, "classes", "no signal"),
    levels(200, 4, 4, 1, "classes", "strong"),
    levels(100, 4, 4, 0, "ordered", "no signal"),
    levels(150, 5, 5, 1.2, "ordered", "strong"),
    *(
        Population(
            f"Counts, {name}",
            n,
            partial(counts, slope=slope, level=level, extra=extra),
            cvkit.Model("y ~ .", outcome="count"),
            effort=1 / 3,
        )
        for name, n, slope, level, extra in [
            ("no signal", 80, 0, 1, 0),
            ("mostly 0", 200, 0.5, -1, 0),
            ("extra spread", 150, 0.5, 1, 0.5),
        ]
    ),
    *(
        Population(name, 600, partial(daily, people=20, level=level), model, BY_DAY, effort=1 / 3)
        for name, level, model in [
            ("Diary, 20 people, a lag", 0, "y ~ lag(y) + x1 + x2"),
            ("Diary, 20 people, a lag, mixed", 0.6, "y ~ lag(y) + x1 + x2 + (1 | person)"),
        ]
    ),
]
