"""Exercises for chapter 3: sixty new people, already dealt into five folds."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.chapters import MODEL_A
from cvkit.course.exercise import Exercise, printed

NEWCOMER = pd.DataFrame({"x1": [1.5], "x2": [1.0], "x3": [-1.0]})


def data(seed: int) -> pd.DataFrame:
    rng = np.random.default_rng([3, seed])
    table = cvkit.simulate(n=60, noise=0, seed=rng)
    return table.assign(fold=rng.permutation(np.arange(60) % 5 + 1))


def run(table: pd.DataFrame, formula: str = MODEL_A) -> cvkit.Result:
    return cvkit.cross_validate(formula, table, cv=cvkit.GivenFolds(table.fold))


def errors(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    return test.y - cvkit.fit(MODEL_A, train).predict(test)


def mse(train: pd.DataFrame, test: pd.DataFrame) -> float:
    return float((errors(train, test) ** 2).mean())


def without_last_round(table: pd.DataFrame) -> float:
    """The RMSE of a loop that stops a round early, and leaves fold 5's predictions at 0."""
    predicted = run(table).predictions.iloc[:, 0].mask(table.fold == 5, 0)
    return float(((table.y - predicted) ** 2).mean() ** 0.5)


def both_r2(table: pd.DataFrame, formula: str = "y ~ x1") -> list[float]:
    """Pooled and fold-averaged R², from their definitions."""
    squared = (table.y - run(table, formula).predictions.iloc[:, 0]) ** 2
    by_fold = 1 - squared.groupby(table.fold).mean() / table.y.groupby(table.fold).var(ddof=0)
    return [1 - squared.mean() / table.y.var(ddof=0), by_fold.mean()]


def forecast(train: pd.DataFrame) -> float:
    return cvkit.fit(MODEL_A, train).predict(NEWCOMER).item()


EXERCISES = [
    Exercise(
        lambda t: run(t).fold_scores.mse.iloc[1],
        "That is one round: fit without the fold, then score on it.",
        {
            "The model has seen fold 2. Fit it to train, not to the whole table.": (
                lambda t: mse(t, t[t.fold == 2])
            ),
            "The sets are swapped. Fold 2 is the test set, and the rest is for training.": (
                lambda t: mse(t[t.fold == 2], t[t.fold != 2])
            ),
            "You squared the mean error. Square first: (errors**2).mean().": (
                lambda t: errors(t[t.fold != 2], t[t.fold == 2]).mean() ** 2
            ),
            "That is the RMSE. Leave out the square root.": (
                lambda t: run(t).fold_scores.rmse.iloc[1]
            ),
        },
    ),
    Exercise(
        lambda t: run(t).scores.rmse.item(),
        "Everybody was predicted once, by a model that was fitted without them.",
        {
            "That is the MSE. Take its square root.": lambda t: run(t).scores.mse.item(),
            "You averaged five RMSEs. Pool the errors first, and take one root at the end.": (
                lambda t: run(t).averaged_scores.rmse.item()
            ),
            "Fold 5 was never predicted. range stops early, so write range(1, 6).": (
                without_last_round
            ),
            "That is in-sample. Inside the loop, fit to the training rows only.": (
                lambda t: mse(t, t) ** 0.5
            ),
        },
        by_hand=lambda t: printed(run(t).scores.mse.item()) ** 0.5,
    ),
    Exercise(
        both_r2,
        "The same predictions gave two different numbers. Always say which you report.",
        {
            "The order is reversed. Put the pooled R² first.": lambda t: both_r2(t)[::-1],
            "Those are model A's. Use workload alone: y ~ x1.": lambda t: both_r2(t, MODEL_A),
        },
    ),
    Exercise(
        forecast,
        "The folds supply the score. The model that you use is fitted to everybody.",
        {
            "That model was fitted to the chapter's table. Fit one to mine.": (
                lambda t: forecast(cvkit.simulate())
            ),
            "That model is left over from the loop's last round. Fit one to everybody.": (
                lambda t: forecast(t[t.fold != 5])
            ),
            "That model is from the round with the lowest MSE. Fit one to everybody.": (
                lambda t: forecast(t[t.fold != run(t).fold_scores.mse.argmin() + 1])
            ),
        },
    ),
]
