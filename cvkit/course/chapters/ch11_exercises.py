"""Exercises for chapter 11: score the probabilities that an app gave to 300 simulated people."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import mannwhitneyu

from cvkit import KFold, cross_validate, fit
from cvkit.course.chapters.ch11 import screening
from cvkit.course.exercise import Exercise

FORMULA = "case ~ x1 + x2 + x3"


def data(seed: int) -> pd.DataFrame:
    """The app ranks people as well as anything could, but is far too sure of itself."""
    people = screening(300, share=0.2, seed=1100 + seed)
    return people[["case", "x1", "x2", "x3"]].assign(app=expit(3 * logit(people.risk) + 2))


def _brier(table: pd.DataFrame, predicted: pd.Series | np.ndarray | float) -> float:
    return float(np.mean((table.case - predicted) ** 2))


def _auc(table: pd.DataFrame, predicted: pd.Series) -> float:
    cases, others = predicted[table.case == 1], predicted[table.case == 0]
    return mannwhitneyu(cases, others).statistic / (len(cases) * len(others))


def _held_out_brier(table: pd.DataFrame, formula: str = FORMULA, repeats: int = 5) -> float:
    result = cross_validate(formula, table, KFold(10, repeats, seed=1, strata="case"))
    return result.scores.brier.mean()


EXERCISES = [
    Exercise(
        lambda t: t.case.value_counts(normalize=True)[0],
        "An app that cannot beat this accuracy may still be useful, and one that "
        "matches it may know nothing.",
        {
            "That is the base rate, the accuracy of calling everybody a case.": (
                lambda t: t.case.mean()
            ),
            "That is a percentage. Give it as a share, between 0 and 1.": (
                lambda t: 100 * (t.case == 0).mean()
            ),
            "That is the number of non-cases. Turn it into a share.": lambda t: sum(t.case == 0),
        },
    ),
    Exercise(
        lambda t: _brier(t, t.app),
        "The Brier score is the MSE of the probabilities.",
        {
            "You averaged the sizes of the misses. Square them first.": (
                lambda t: (t.case - t.app).abs().mean()
            ),
            "You turned the probabilities into yes or no. Score them as they are.": (
                lambda t: _brier(t, 1.0 * (t.app > 0.5))
            ),
            "That is the sum of the squared misses. Take their mean.": (
                lambda t: len(t) * _brier(t, t.app)
            ),
            "You averaged first and then squared. Square each miss, then average.": (
                lambda t: (t.case - t.app).mean() ** 2
            ),
            "You squared only the probability. Put brackets round the subtraction.": (
                lambda t: (t.case - t.app**2).mean()
            ),
            "Those are the squared misses, one for each person. Now take their mean.": (
                lambda t: (t.case - t.app) ** 2
            ),
            "That is the square root. The Brier score stays squared.": (
                lambda t: _brier(t, t.app) ** 0.5
            ),
        },
    ),
    Exercise(
        lambda t: [_auc(t, t.app), _auc(t, t.app)],
        "Dividing changes every probability and nobody's place in the order, so AUC cannot see it.",
        {
            "The order is unchanged, so the AUC is not divided. Divide the probabilities.": (
                lambda t: [_auc(t, t.app), _auc(t, t.app) / 10]
            ),
            "You gave yes/no calls to roc_auc_score. It needs the probabilities.": (
                lambda t: [_auc(t, 1.0 * (t.app > 0.5)), 0.5]
            ),
        },
    ),
    Exercise(
        _held_out_brier,
        "Set it beside the app's Brier score: both now come from people the model had not seen.",
        {
            "That is the in-sample Brier score, or very near it. Use result.scores.": (
                lambda t: _brier(t, fit(FORMULA, t).predict(t))
            ),
            "The dot made app a predictor too. Name x1, x2 and x3 in the formula.": (
                lambda t: _held_out_brier(t, "case ~ .")
            ),
            "That is one shuffle. Add repeats=5.": lambda t: _held_out_brier(t, repeats=1),
            "That is the baseline's score, from no predictors at all.": (
                lambda t: _held_out_brier(t, "case ~ 1")
            ),
        },
    ),
]
