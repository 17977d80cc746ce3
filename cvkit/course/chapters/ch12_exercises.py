"""Exercises for chapter 12: two kinds of luck, learning curves and the corrected comparison."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.chapters import MODEL_A, MODEL_B
from cvkit.course.exercise import Exercise, printed


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(n=70, noise=9, seed=np.random.default_rng([12, seed]))


def _spread(table: pd.DataFrame) -> float:
    return float(cvkit.cross_validate(MODEL_B, table).scores["r2"].std())


def _curve(table: pd.DataFrame) -> pd.DataFrame:
    return cvkit.learning_curve(MODEL_B, table, sizes=[30, 60]).scores


def _gain(table: pd.DataFrame, column: str) -> float:
    return float(_curve(table)[column].diff().iloc[-1])


def _interval(table: pd.DataFrame, first: str, second: str) -> list[float]:
    row = cvkit.compare({"first": first, "second": second}, table).differences().iloc[0]
    return [row["low"], row["high"]]


def _range_of_repeats(table: pd.DataFrame) -> list[float]:
    both = cvkit.compare({"A": MODEL_A, "mean": "y ~ 1"}, table)
    gaps = both["A"].scores["mse"] - both["mean"].scores["mse"]
    return [gaps.min(), gaps.max()]


def _corrected_se(table: pd.DataFrame, ratio: float = 1 / 4) -> float:
    """The package's standard error for 5 folds × 20, rescaled to a test-to-training `ratio`."""
    both = cvkit.compare({"A": MODEL_A, "B": MODEL_B}, table, cvkit.KFold(5, repeats=20))
    return float(both.differences()["se"].iloc[0] * np.sqrt((0.01 + ratio) / (0.01 + 1 / 4)))


EXERCISES = [
    Exercise(
        lambda table: _spread(table) / np.sqrt(50),
        "That is all the luck of the split that is left. The luck of the sample is not in it.",
        {
            "That is the spread of single repeats. Their mean is steadier: divide by √50.": _spread,
            "You used the number of people. This is a mean of 50 repeats, so divide by √50.": (
                lambda table: _spread(table) / np.sqrt(len(table))
            ),
            "Divide by the square root of the number of repeats, not by the number itself.": (
                lambda table: _spread(table) / 50
            ),
        },
        by_hand=lambda table: printed(_spread(table)) / np.sqrt(50),
    ),
    Exercise(
        lambda table: _gain(table, "pooled"),
        "The test sets stayed the same, so the change comes from the amount of training alone.",
        {
            "That is the change in the in-sample score. Use the column called pooled.": (
                lambda table: _gain(table, "in_sample")
            ),
            "That is the score at 60. Subtract the score at 30.": (
                lambda table: _curve(table)["pooled"][60]
            ),
            "The sign is reversed. Take the score at 60 first.": (
                lambda table: -_gain(table, "pooled")
            ),
        },
        by_hand=lambda table: printed(_curve(table)["pooled"]).diff().iloc[-1],
    ),
    Exercise(
        lambda table: _interval(table, MODEL_A, "y ~ 1"),
        "If both ends are below 0, you have evidence that model A beats guessing the mean.",
        {
            "The models are the other way round. Name model A first.": (
                lambda table: _interval(table, "y ~ 1", MODEL_A)
            ),
            "That is the range over repeats, which is no interval. Use differences().": (
                _range_of_repeats
            ),
            "That compares A with B. The rival here is y ~ 1.": (
                lambda table: _interval(table, MODEL_A, MODEL_B)
            ),
        },
    ),
    Exercise(
        _corrected_se,
        "Nearly all of it comes from the second term, which no number of repeats can shrink.",
        {
            "That is the ordinary standard error. Add the second term under the root.": (
                lambda table: _corrected_se(table, 0)
            ),
            "You left out the square root. Put both fractions inside np.sqrt( ).": (
                lambda table: _corrected_se(table) * np.sqrt(1 / 100 + 1 / 4)
            ),
            "J counts every fold of every repeat, not just the repeats. Use len(gaps).": (
                lambda table: _corrected_se(table) * np.sqrt((1 / 20 + 1 / 4) / (1 / 100 + 1 / 4))
            ),
            "You divided the test set by the whole sample. Divide it by the training set.": (
                lambda table: _corrected_se(table, 1 / 5)
            ),
            "1/9 is the ratio for ten folds. With five, one is tested and four are trained on.": (
                lambda table: _corrected_se(table, 1 / 9)
            ),
        },
        by_hand=lambda table: printed(10 * _corrected_se(table, 0)) * np.sqrt(1 / 100 + 1 / 4),
    ),
]
