"""Exercises for chapter 2: hold-out, and the luck of one split."""

import pandas as pd

import cvkit
from cvkit.course.chapters import MODEL_A, MODEL_B
from cvkit.course.exercise import WRONG_TABLE, Exercise, printed
from cvkit.simulation import r2


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(n=90, seed=2000 + seed)


def split(table: pd.DataFrame, seed: int = 5) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training set and the test set, drawn as the chapter draws them."""
    test = table.sample(frac=1 / 3, random_state=seed)
    return table.drop(test.index), test


def score(formula: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    return float(r2(test["y"], cvkit.fit(formula, train).predict(test)))


def extremes(formula: str, table: pd.DataFrame) -> list[float]:
    scores = [score(formula, *split(table, seed)) for seed in range(1, 11)]
    return [min(scores), max(scores)]


def leaky(table: pd.DataFrame) -> float:
    """B's score on a test set that it was also fitted to."""
    return score(MODEL_B, table, split(table)[1])


def spreads(
    table: pd.DataFrame, formula: str = MODEL_A, scores: str = "fold_scores"
) -> list[float]:
    designs = [cvkit.Holdout(test, repeats=100, seed=1) for test in (9, 30)]
    return [getattr(cvkit.cross_validate(formula, table, cv), scores).r2.std() for cv in designs]


EXERCISES = [
    Exercise(
        lambda mine: score(MODEL_A, *split(mine)),
        "The model was fitted without the people who tested it.",
        {
            "The model has seen the test set. Fit it to my_train, not to mine.": (
                lambda mine: score(MODEL_A, mine, split(mine)[1])
            ),
            "That is the in-sample R² of the training set. Score the model on my_test.": (
                lambda mine: score(MODEL_A, split(mine)[0], split(mine)[0])
            ),
            "That is model B's score. Use formula_a.": (lambda mine: score(MODEL_B, *split(mine))),
            "The sets are swapped. Fit to my_train, and score on my_test.": (
                lambda mine: score(MODEL_A, *split(mine)[::-1])
            ),
        },
    ),
    Exercise(
        lambda mine: extremes(MODEL_A, mine),
        "Only the seed changed, and either score could have been the one in your thesis.",
        {
            "Put the lowest score first.": lambda mine: extremes(MODEL_A, mine)[::-1],
            "Those are model B's scores. Use formula_a.": lambda mine: extremes(MODEL_B, mine),
            "Those come from the chapter's table. Use mine in place of data.": (
                lambda mine: extremes(MODEL_A, cvkit.simulate())
            ),
            "The loop still uses formula_b and data. Change both.": (
                lambda mine: extremes(MODEL_B, cvkit.simulate())
            ),
        },
    ),
    Exercise(
        lambda mine: leaky(mine) - score(MODEL_B, *split(mine)),
        "A test set is a fair exam only if it is set aside before the model is fitted.",
        {
            "That is your colleague's score. Subtract the honest one from it.": leaky,
            "That is the honest score. Subtract it from your colleague's.": (
                lambda mine: score(MODEL_B, *split(mine))
            ),
            "The subtraction is the wrong way round: take the honest score from theirs.": (
                lambda mine: score(MODEL_B, *split(mine)) - leaky(mine)
            ),
        },
        by_hand=lambda mine: printed(leaky(mine)) - printed(score(MODEL_B, *split(mine))),
    ),
    Exercise(
        spreads,
        "Each number measures the luck of the split, and one split alone would not reveal it.",
        {
            "The order is reversed: put the test set of 9 first.": lambda mine: spreads(mine)[::-1],
            WRONG_TABLE: lambda mine: spreads(cvkit.simulate()),
            "Those are for model B. Use formula_a.": lambda mine: spreads(mine, MODEL_B),
        },
        by_hand=lambda mine: spreads(mine, scores="scores"),  # as fair a measure of that luck
    ),
]
