"""Exercises for chapter 6: leaks and their repair, on pure noise."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.exercise import IN_SAMPLE, Exercise, printed

TRAINING, TEST, EVERYONE = slice(40), slice(40, None), slice(None)


def data(seed: int) -> pd.DataFrame:
    """60 people, with an outcome and 100 items that are all unrelated."""
    values = np.random.default_rng([6, seed]).standard_normal((60, 101))
    return pd.DataFrame(values, columns=["y", *(f"item{j}" for j in range(100))])


def correlations(table: pd.DataFrame) -> pd.Series:
    return table.corr()["y"].drop("y")


def leaky(table: pd.DataFrame, keep: int = 5, repeats: int = 1) -> cvkit.Result:
    columns = ["y", *(correlations(table) ** 2).sort_values().index[-keep:]]
    return cvkit.cross_validate("y ~ .", table[columns], cv=cvkit.KFold(10, repeats=repeats))


def honest(table: pd.DataFrame, keep: int = 5, repeats: int = 1) -> cvkit.Result:
    model = cvkit.Model("y ~ .", select=keep)
    return cvkit.cross_validate(model, table, cv=cvkit.KFold(10, repeats=repeats))


def z_score(table: pd.DataFrame, rows: slice, read: Callable = float) -> float:
    item = table["item0"].to_numpy()
    return (read(item[-1]) - read(item[rows].mean())) / read(item[rows].std(ddof=1))


def validity(table: pd.DataFrame, keyed_on: slice, scored_on: slice) -> float:
    """The correlation with y of a total score, whose items are reversed to agree with y."""
    signs, people = np.sign(correlations(table.iloc[keyed_on])), table.iloc[scored_on]
    return np.corrcoef(people.drop(columns="y") @ signs, people["y"])[0, 1]


TEN_ITEMS = "You kept ten items, as the chapter did. This question asks for five."
REPEATED = "Those are repeated folds. Write cv=cvkit.KFold(10), which shuffles once."

EXERCISES = [
    Exercise(
        lambda table: leaky(table).scores["r2"].item(),
        "These items predict nothing. Any credit they earn here comes from the leak.",
        {
            IN_SAMPLE: lambda table: leaky(table).in_sample["r2"],
            TEN_ITEMS: lambda table: leaky(table, keep=10).scores["r2"].item(),
            REPEATED: lambda table: leaky(table, repeats=5).scores["r2"].mean(),
            "That is the mean of 50 repeats, the default. Write cv=cvkit.KFold(10).": (
                lambda table: leaky(table, repeats=50).scores["r2"].mean()
            ),
        },
        shows_lesson=lambda table: leaky(table).scores["r2"].item() > 0,
    ),
    Exercise(
        lambda table: honest(table).scores["r2"].item(),
        "Each training set chose its own five items. Only luck can now lift R² above 0.",
        {
            "That score still leaks. Give the model the whole table, with all its items.": (
                lambda table: leaky(table).scores["r2"].item()
            ),
            IN_SAMPLE: lambda table: honest(table).in_sample["r2"],
            TEN_ITEMS: lambda table: honest(table, keep=10).scores["r2"].item(),
            REPEATED: lambda table: honest(table, repeats=5).scores["r2"].mean(),
        },
        shows_lesson=lambda table: honest(table).scores["r2"].item() < 0,
    ),
    Exercise(
        lambda table: z_score(table, TRAINING),
        "Learn the mean and SD from the training set, then apply them unchanged.",
        {
            "You used everyone's mean and SD, so the test set took part.": (
                lambda table: z_score(table, EVERYONE)
            ),
            "You used the test set's own mean and SD. The model knows only the training scale.": (
                lambda table: z_score(table, TEST)
            ),
            "Python divides before it subtracts. Put brackets around the subtraction.": (
                lambda table: table.item0[59] - table.item0[:40].mean() / table.item0[:40].std()
            ),
        },
        by_hand=lambda table: z_score(table, TRAINING, printed),
    ),
    Exercise(
        lambda table: validity(table, TRAINING, TEST),
        "The true correlation is 0, and yours differs from it only by the luck of 20 people.",
        {
            "That is his leaky result. The test people helped to decide which items to reverse.": (
                lambda table: validity(table, EVERYONE, TEST)
            ),
            "That is the correlation among the people who set the signs. Use the test set.": (
                lambda table: validity(table, TRAINING, TRAINING)
            ),
            "The signs now come from the test people alone. Learn them from train.": (
                lambda table: validity(table, TEST, TEST)
            ),
            "You set the signs and scored the total on the whole table. Split it first.": (
                lambda table: validity(table, EVERYONE, EVERYONE)
            ),
        },
    ),
]
