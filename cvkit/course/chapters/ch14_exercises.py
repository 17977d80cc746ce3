"""Exercises for chapter 14: from a survey with a missing-value code to a write-up."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.exercise import Exercise, printed
from cvkit.simulation import least_squares, with_ones

MODELS = {"A": "TVnews ~ age", "B": "TVnews ~ age + educ + income"}
NO_ANSWER = 99


def data(seed: int) -> pd.DataFrame:
    """300 real respondents. For practice, some incomes become 99 and some educations blank."""
    rng = np.random.default_rng(seed)
    survey = pd.read_csv(cvkit.datasets.FOLDER / "anes96.csv")
    table = survey.sample(300, random_state=rng).reset_index(drop=True)
    table["income"] = table.income.mask(rng.random(len(table)) < 0.15, NO_ANSWER)
    table["educ"] = table.educ.mask(rng.random(len(table)) < 0.08)
    return table


def _complete(table: pd.DataFrame) -> pd.DataFrame:
    return table[(table.income != NO_ANSWER) & table.educ.notna()]


def _interval(table: pd.DataFrame) -> list[float]:
    # One listed mistake leaves the 99s in, which cvkit would stop to ask about.
    difference = cvkit.compare(MODELS, table, types={"income": "number"}).differences()
    return [difference.low.item(), difference.high.item()]


def _line(table: pd.DataFrame) -> np.ndarray:
    return least_squares(with_ones(table.age), table.TVnews)


EXERCISES = [
    Exercise(
        lambda table: len(_complete(table)),
        "Report this number, how many rows were dropped, and why.",
        {
            "That is every row. Some lack a predictor of model B.": len,
            "The code 99 is still being taken for an income. Replace it first.": (
                lambda table: table.educ.count()
            ),
            "Some people also lack educ.": lambda table: (table.income != NO_ANSWER).sum(),
        },
    ),
    Exercise(
        lambda table: _interval(_complete(table)),
        "Below 0 favours A. If the interval includes 0, write that the data do not settle "
        "which is better, and give both ends.",
        {
            "The code 99 is still being taken for an income. Replace it first.": _interval,
            "That is B minus A. Name model A first.": (
                lambda table: [-end for end in reversed(_interval(_complete(table)))]
            ),
        },
    ),
    Exercise(
        lambda table: _line(_complete(table)) @ [1, 60],
        "With the intercept and the slope in print, any reader can use your model or test it.",
        {
            "That model was fitted to all the rows. Take the one from your comparison.": (
                lambda table: _line(table) @ [1, 60]
            ),
            "You left out the intercept.": lambda table: 60 * _line(_complete(table))[1],
        },
        by_hand=lambda table: printed(_line(_complete(table))) @ [1, 60],
    ),
]
