"""Exercises for chapter 4: the worked example again, on another 80 people."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.chapters import MODEL_A, MODEL_B
from cvkit.course.exercise import WRONG_TABLE, Exercise, printed


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(seed=4000 + seed)


def _repeats(formula: str, table: pd.DataFrame) -> pd.Series:
    return cvkit.cross_validate(formula, table).scores.r2


def _drop(formula: str, table: pd.DataFrame) -> float:
    return _in_sample(formula, table) - float(_repeats(formula, table).mean())


def _ends(scores: pd.Series) -> list[float]:
    return [scores.min(), scores.max()]


def _gain(table: pd.DataFrame, smaller: str = "y ~ x1 + x3") -> float:
    # Every call deals the same default folds, so these are shared splits.
    return float(np.mean(_repeats(MODEL_A, table) - _repeats(smaller, table)))


def _in_sample(formula: str, table: pd.DataFrame) -> float:
    return float(cvkit.cross_validate(formula, table, cv=cvkit.KFold(2)).in_sample["r2"])


EXERCISES = [
    Exercise(
        lambda table: _drop(MODEL_B, table),
        "That much of B's in-sample R² did not survive a test on held-out people.",
        {
            "That is the cross-validated R² itself. Subtract it from the in-sample R².": (
                lambda table: _repeats(MODEL_B, table).mean()
            ),
            "The sign is reversed. Start from the in-sample R².": lambda table: (
                -_drop(MODEL_B, table)
            ),
            WRONG_TABLE: lambda table: _drop(MODEL_B, cvkit.simulate()),
            "That is model A's drop. Model B is 'y ~ .'.": lambda table: _drop(MODEL_A, table),
        },
        by_hand=lambda table: (
            printed(_in_sample(MODEL_B, table)) - printed(_repeats(MODEL_B, table).mean())
        ),
    ),
    Exercise(
        lambda table: _ends(_repeats(MODEL_B, table)),
        "People and model were the same each time, so this range is the luck of the shuffle.",
        {
            "Those are the scores of single folds. A repeat pools its ten folds: use scores.": (
                lambda table: _ends(cvkit.cross_validate(MODEL_B, table).fold_scores.r2)
            ),
            WRONG_TABLE: lambda table: _ends(_repeats(MODEL_B, cvkit.simulate())),
            "Put the lowest first.": lambda table: _ends(_repeats(MODEL_B, table))[::-1],
            "That is model A's range. Model B is 'y ~ .'.": lambda table: _ends(
                _repeats(MODEL_A, table)
            ),
        },
    ),
    Exercise(
        _gain,
        "Overtime has a real but weak effect. In 80 people, estimating it can cost as much as "
        "it brings, so this gain is negative in some samples.",
        {
            "That is the in-sample gain, which can never be negative. Use the scores.": (
                lambda table: _in_sample(MODEL_A, table) - _in_sample("y ~ x1 + x3", table)
            ),
            "The sign is reversed. Start from the model that has x2.": lambda table: -_gain(table),
            WRONG_TABLE: lambda table: _gain(cvkit.simulate()),
            "You dropped x3, which is support. Overtime is x2.": (
                lambda table: _gain(table, "y ~ x1 + x2")
            ),
        },
        by_hand=lambda t: (
            printed(_repeats(MODEL_A, t).mean()) - printed(_repeats("y ~ x1 + x3", t).mean())
        ),
    ),
]
