"""Exercises for chapter 7: penalties, the winning score and the nested score."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.exercise import IN_SAMPLE, Exercise

PENALTIES = [0.1, 0.2, 0.5, 1, 2]


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(seed=np.random.default_rng([7, seed]))


def kept(table: pd.DataFrame) -> int:
    slopes = cvkit.fit(cvkit.Lasso("y ~ .", penalty=0.2), table).coefficients.drop("Intercept")
    return int(np.count_nonzero(slopes))


def validate(model: cvkit.Model, table: pd.DataFrame, k: int = 10) -> cvkit.Result:
    return cvkit.cross_validate(model, table, cv=cvkit.KFold(k))


def each_penalty(table: pd.DataFrame) -> pd.Series:
    models = {str(penalty): cvkit.Ridge("y ~ .", penalty=penalty) for penalty in PENALTIES}
    return cvkit.compare(models, table, cv=cvkit.KFold(10)).summary()["r2"]


def nested(table: pd.DataFrame) -> cvkit.Result:
    return validate(cvkit.Ridge("y ~ .", penalty=PENALTIES), table)


def neighbours(
    table: pd.DataFrame, *counts: int, k: int = 10, standardize: bool = True
) -> cvkit.Result:
    from sklearn.model_selection import GridSearchCV
    from sklearn.neighbors import KNeighborsRegressor

    grid = {"n_neighbors": counts}
    search = GridSearchCV(KNeighborsRegressor(), grid, scoring="neg_mean_squared_error")
    learner = search if len(counts) > 1 else KNeighborsRegressor(*counts)
    return validate(cvkit.Model("y ~ .", learner, standardize=standardize), table, k)


EXERCISES = [
    Exercise(
        kept,
        "LASSO set the other slopes to exactly 0. Were the survivors the real predictors?",
        {
            "Do not count the intercept: it is no predictor.": lambda table: kept(table) + 1,
            "You counted the predictors that were dropped.": lambda table: 12 - kept(table),
            "That counts the zeros too. Count the list fit.kept, after cvkit.fit.": (
                lambda table: 12
            ),
            "That counts every coefficient, even the zeros. Count the list fit.kept.": (
                lambda table: 13
            ),
        },
    ),
    Exercise(
        lambda table: each_penalty(table).max(),
        "This score chose the penalty, so it is not the one to report.",
        {
            "That is the winning penalty. Give its R².": (
                lambda table: float(each_penalty(table).idxmax())
            ),
            "That is the worst of the five. With R², higher is better.": (
                lambda table: each_penalty(table).min()
            ),
            "That is the last penalty's score. Append inside the loop, then take max(scores).": (
                lambda table: each_penalty(table).iloc[-1]
            ),
            "Ridge got the whole list, and tuned itself. Give it one penalty in each round.": (
                lambda table: nested(table).scores["r2"].item()
            ),
        },
    ),
    Exercise(
        lambda table: nested(table).scores["r2"].item(),
        "This scores the whole procedure, the choice of penalty included. Report this one.",
        {
            "That is the winning score again. Give Ridge the whole list, and let it choose.": (
                lambda table: each_penalty(table).max()
            ),
            IN_SAMPLE: lambda table: nested(table).in_sample["r2"],
            "That is nested, but over cvkit's own penalties. Give penalty= the list of five.": (
                lambda table: validate(cvkit.Ridge("y ~ ."), table).scores["r2"].item()
            ),
        },
    ),
    Exercise(
        lambda table: neighbours(table, 5, 15).scores["r2"].item(),
        "The same two loops serve for any learner and any setting.",
        {
            "That is the score with 5 neighbours throughout. Let a search choose the number.": (
                lambda table: neighbours(table, 5).scores["r2"].item()
            ),
            "Standardise the predictors, so that their units do not decide who is similar.": (
                lambda table: neighbours(table, 5, 15, standardize=False).scores["r2"].item()
            ),
            IN_SAMPLE: lambda table: neighbours(table, 5, 15, k=2).in_sample["r2"],
        },
    ),
]
