"""Exercises for chapter 8: weekly answers from people who work in several hospitals."""

import numpy as np
import pandas as pd

from cvkit import KFold, cross_validate
from cvkit.course.chapters import MODEL_A
from cvkit.course.chapters.ch08 import diary
from cvkit.course.exercise import Exercise
from cvkit.simulation import least_squares, r2, with_ones


def data(seed: int) -> pd.DataFrame:
    """Six hospitals of eight people, each asked four times. `fold` deals the rows, not people."""
    table = diary(seed + 1000, people=48, weeks=4)
    rng = np.random.default_rng(seed)
    table.insert(0, "hospital", (table.person - 1) // 8 + 1)
    table["y"] += rng.normal(0, 0.7, 6)[table.hospital - 1]
    worst = table.groupby("person").y.mean().nlargest(int(rng.integers(5, 10))).index
    table["leave"] = table.person.isin(worst)
    table["fold"] = rng.permutation(np.arange(len(table)) % 3 + 1)
    return table


def people_on_both_sides(table: pd.DataFrame) -> int:
    return len(set(table.person[table.fold == 1]) & set(table.person[table.fold != 1]))


def left_out_r2(table: pd.DataFrame, unit: str | None) -> float:
    """Model A's pooled R², leaving out each value of `unit` in turn, or else each row."""
    X, y = with_ones(table[["x1", "x2", "x3"]]), table.y
    units, labels = pd.factorize(table[unit] if unit else table.index)
    equations = least_squares(X, y, units != np.arange(len(labels))[:, None])
    return float(r2(y, (X * equations[units]).sum(axis=1)))


def grouped_r2(table: pd.DataFrame, repeats: int) -> float:
    cv = KFold(10, repeats, groups="person")
    return cross_validate(MODEL_A, table, cv).scores.r2.mean()


GROUPED = "Those folds hold several people each. Use cvkit.LeaveOneOut"

EXERCISES = [
    Exercise(
        people_on_both_sides,
        "Each of these people is tested by a model that has already met them.",
        {
            "That counts rows. Count each person once.": lambda t: (t.fold == 1).sum(),
            "That is everybody. Count only those with rows on both sides.": lambda t: (
                t.person.nunique()
            ),
            "That is everybody tested. Keep those who also have a row in training.": lambda t: (
                t.person[t.fold == 1].nunique()
            ),
            "Training is folds 2 and 3 together. Pick its rows with != 1.": lambda t: len(
                set(t.person[t.fold == 1]) & set(t.person[t.fold == 2])
            ),
        },
    ),
    Exercise(
        lambda t: left_out_r2(t, "person"),
        "This is the score for a new person in one of these six hospitals.",
        {
            "You left out single rows, so each person's other weeks were in training.": lambda t: (
                left_out_r2(t, None)
            ),
            "You left out whole hospitals, but the question is about people.": lambda t: (
                left_out_r2(t, "hospital")
            ),
            f"{GROUPED} in place of KFold.": lambda t: grouped_r2(t, 1),
            f"{GROUPED}, which needs no repeats.": lambda t: grouped_r2(t, 5),
            f"{GROUPED} in place of the default folds.": lambda t: grouped_r2(t, 50),
        },
    ),
    Exercise(
        lambda t: left_out_r2(t, "hospital"),
        "Holding out a hospital holds out its people too, so one grouping guards against both.",
        {
            "The test person's colleagues were in training. A new hospital has none there.": (
                lambda t: left_out_r2(t, "person")
            ),
            "You left out single rows. Name a column in groups=.": lambda t: left_out_r2(t, None),
        },
    ),
    Exercise(
        lambda t: t.person[t.leave].nunique(),
        "Strata spread the cases that you have. Extra rows from the same people add no cases.",
        {
            "That counts rows, but all of a person's rows go into one fold.": lambda t: (
                t.leave.sum()
            ),
            "That counts the two values True and False. Count the people.": lambda t: 2,
            "With a fold for every person, most folds would hold no case.": lambda t: (
                t.person.nunique()
            ),
        },
    ),
]
