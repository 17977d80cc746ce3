"""Exercises for chapter 1: fitting is not predicting."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.chapters.ch01 import three_r2s
from cvkit.course.exercise import WRONG_TABLE, Exercise, printed


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(n=60, seed=1000 + seed)


def gap(table: pd.DataFrame, predictors: int, above: str, below: str) -> float:
    scores = three_r2s(table, predictors)
    return scores[above] - scores[below]


def visitors() -> pd.DataFrame:
    return cvkit.simulate(n=200, seed=7)


def on_visitors(table: pd.DataFrame) -> float:
    return cvkit.external_validate("y ~ .", table, visitors()).scores["r2"]


def fit_and_truth(table: pd.DataFrame) -> list[float]:
    scores = three_r2s(table, 12)
    return [scores["in_sample"], scores["true"]]


EXERCISES = [
    Exercise(
        lambda mine: three_r2s(mine, 5)["in_sample"],
        "It is higher than the R² of x1 to x3 alone, although x4 and x5 are noise.",
        {
            "That is the R² of x1 to x3 alone. Add x4 and x5 to the formula.": (
                lambda mine: three_r2s(mine, 3)["in_sample"]
            ),
            "That model has x4, but not x5. Add both.": (
                lambda mine: three_r2s(mine, 4)["in_sample"]
            ),
            WRONG_TABLE: lambda mine: three_r2s(cvkit.simulate(), 5)["in_sample"],
            "That is adjusted R². The ordinary one is fit.rsquared.": (
                lambda mine: three_r2s(mine, 5)["adjusted"]
            ),
        },
    ),
    Exercise(
        lambda mine: gap(mine, 12, "in_sample", "true"),
        "That is how far the in-sample R² of this study would mislead you about new people.",
        {
            "The subtraction is the wrong way round: take the true R² from the in-sample one.": (
                lambda mine: gap(mine, 12, "true", "in_sample")
            ),
            "You subtracted adjusted R², which is not the true R². Use cvkit.true_r2.": (
                lambda mine: gap(mine, 12, "in_sample", "adjusted")
            ),
            "That is the in-sample R². Now subtract the true R² from it.": (
                lambda mine: three_r2s(mine, 12)["in_sample"]
            ),
            "That is the true R². Subtract it from the in-sample R².": (
                lambda mine: three_r2s(mine, 12)["true"]
            ),
            WRONG_TABLE: lambda mine: gap(cvkit.simulate(), 12, "in_sample", "true"),
            "That is model A's optimism. Fit formula_b.": (
                lambda mine: gap(mine, 3, "in_sample", "true")
            ),
        },
        by_hand=lambda mine: np.subtract(*printed(fit_and_truth(mine))),
    ),
    Exercise(
        on_visitors,
        "The slopes came from one group and the score from another, so this is a fair test.",
        {
            "You fitted the model to the visitors, so the score is in-sample. Fit it to mine.": (
                lambda mine: three_r2s(visitors(), 12)["in_sample"]
            ),
            "That is the score on your own people. Score the model on the visitors.": (
                lambda mine: three_r2s(mine, 12)["in_sample"]
            ),
            "That is the chapter's fit_b. Fit formula_b to mine, and score that.": (
                lambda mine: on_visitors(cvkit.simulate())
            ),
        },
    ),
    Exercise(
        lambda mine: fit_and_truth(mine.head(13)),
        "With as many coefficients as people, regression fits any outcome perfectly. "
        "The perfect fit tells you nothing about new people.",
        {
            "The order is reversed: put the in-sample R² first.": (
                lambda mine: fit_and_truth(mine.head(13))[::-1]
            ),
            "You fitted the model to the whole table. Fit it to mine.head(13).": fit_and_truth,
        },
    ),
]
