"""Exercises for chapter 10: the optimism bootstrap."""

from typing import Any

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.exercise import Exercise, printed


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(n=60, noise=7, seed=np.random.default_rng([10, seed]))


def _boot(table: pd.DataFrame, score: str = "r2", model: Any = "y ~ .") -> pd.Series:
    return cvkit.optimism(model, table, seed=1).scores.T[score]


def _resample(table: pd.DataFrame) -> pd.DataFrame:
    return table.sample(frac=1, replace=True, random_state=1)


def _r2(fitted_to: pd.DataFrame, scored_on: pd.DataFrame) -> float:
    """The R² of `y ~ .`, fitted to one table and scored on another."""
    return float(cvkit.external_validate("y ~ .", fitted_to, scored_on).scores["r2"])


def _training(table: pd.DataFrame) -> float:
    return _r2(_resample(table), _resample(table))


def _test(table: pd.DataFrame) -> float:
    return _r2(_resample(table), table)


def _chosen_beforehand(table: pd.DataFrame) -> float:
    best = table.drop(columns="y").corrwith(table["y"]).abs().nlargest(4).index
    return _boot(table[["y", *best]])["corrected"]


EXERCISES = [
    Exercise(
        lambda table: _boot(table)["corrected"],
        "The resamples measure the flattery, and you take it off your own model's score.",
        {
            "That is the optimism. Now subtract it from the apparent score.": (
                lambda table: _boot(table)["optimism"]
            ),
            "That is the test score, which still includes people who were in the resample. "
            "Use it only to find the optimism.": lambda table: _boot(table)["test"],
            "That is apparent minus test. The optimism is training minus test.": (
                lambda table: _boot(table)["apparent"] - _boot(table)["test"]
            ),
            "You subtracted both scores. Put brackets round training - test.": (
                lambda table: _boot(table)["apparent"] - _boot(table)[["training", "test"]].sum()
            ),
            "You added the optimism. It is training minus test, and it is taken away.": (
                lambda table: _boot(table)[["apparent", "optimism"]].sum()
            ),
        },
        by_hand=lambda table: printed(_boot(table)[["apparent", "training", "test"]]) @ [1, -1, 1],
    ),
    Exercise(
        lambda table: _training(table) - _test(table),
        "One resample gives a rough figure, which is why the bootstrap averages hundreds.",
        {
            "The sign is reversed. Take the score on the resample first.": (
                lambda table: _test(table) - _training(table)
            ),
            "That is the training score. Now subtract the score on mine.": _training,
            "You fitted the model to mine. Fit it to the resample, drawn.": (
                lambda table: _r2(table, _resample(table)) - _r2(table, table)
            ),
            "You tested on the chapter's data. This resample came from mine, so test on mine.": (
                lambda table: _training(table) - _r2(_resample(table), cvkit.simulate())
            ),
            "You used two models. Both scores must come from the model of the resample.": (
                lambda table: _training(table) - _r2(table, table)
            ),
            "That is the score on the original people. Subtract it from the resample's.": _test,
        },
        by_hand=lambda table: printed(_training(table)) - printed(_test(table)),
    ),
    Exercise(
        lambda table: _boot(table, "rmse")["corrected"],
        "An error is flattered by being too small, so the correction makes it larger.",
        {
            "That is the in-sample RMSE, before any correction.": (
                lambda table: _boot(table, "rmse")["apparent"]
            ),
            "That is the test column, which still flatters. Take the column called corrected.": (
                lambda table: _boot(table, "rmse")["test"]
            ),
            "That is the corrected R². Take the row called rmse.": (
                lambda table: _boot(table)["corrected"]
            ),
            "That is the corrected MSE. Take the row called rmse.": (
                lambda table: _boot(table, "mse")["corrected"]
            ),
            "You made the error smaller. Its optimism is negative, so subtracting adds.": (
                lambda table: _boot(table, "rmse")[["apparent", "optimism"]].sum()
            ),
        },
    ),
    Exercise(
        lambda table: _boot(table, model=cvkit.Model("y ~ .", select=4))["corrected"],
        "Each resample chose its own four predictors, so the choosing was charged for too.",
        {
            "You chose the four once, from all the people. Every resample must choose afresh.": (
                _chosen_beforehand
            ),
            "That model keeps every predictor. Add select=4.": (
                lambda table: _boot(table)["corrected"]
            ),
        },
    ),
]
