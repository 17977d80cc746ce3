"""Exercises for chapter 9: a hospital's monthly burnout score, which drifts."""

import numpy as np
import pandas as pd

from cvkit.course.exercise import Exercise, printed
from cvkit.simulation import least_squares, with_ones

MONTHS = 72
UNSORTED = "The rows are not in date order. Name the column with time=."


def data(seed: int) -> pd.DataFrame:
    """Burnout `y` and workload `x1` for the months 0 to 71, with the rows out of order."""
    rng = np.random.default_rng(seed)
    x1, error, steps = rng.standard_normal((3, MONTHS))
    y = 0.5 * x1 + 0.3 * error + 0.3 * steps.cumsum()
    table = pd.DataFrame({"month": range(MONTHS), "y": y, "x1": x1})
    return table.sample(frac=1, random_state=rng, ignore_index=True)


def windows_rmse(
    table: pd.DataFrame, test: int, *, gap: int = 0, sliding: bool = True, by_month: bool = True
) -> float:
    """The pooled RMSE of y ~ x1, with a first training window of 24 months."""
    x1, y = (table.sort_values("month") if by_month else table)[["x1", "y"]].to_numpy().T
    X, misses = with_ones(x1), []
    for end in range(24, MONTHS - gap - test + 1, test):
        train, ahead = slice(end - 24 if sliding else 0, end), slice(end + gap, end + gap + test)
        misses.append(y[ahead] - X[ahead] @ least_squares(X[train], y[train]))
    return float(np.sqrt(np.mean(np.square(misses))))


def no_change_rmse(table: pd.DataFrame, first: int = 24, *, by_month: bool = True) -> float:
    """The RMSE of forecasting that each month, from `first` on, will be like the one before."""
    ordered = table.sort_values("month") if by_month else table
    return float(np.sqrt((ordered.y.diff()[ordered.month >= first] ** 2).mean()))


EXERCISES = [
    Exercise(
        lambda t: [6 * 3, 6 * 3 + 24 - 1, 6 * 3 + 24, 6 * 3 + 24 + 6 - 1],
        "The test months begin just after the training months end.",
        {
            "Count the first month too: 24 months from month 0 end at month 23.": (
                lambda t: [18, 42, 42, 48]
            ),
            "That window expands. A sliding one drops its oldest months.": (
                lambda t: [0, 41, 42, 47]
            ),
            "That window has moved only twice. Move it once more.": lambda t: [12, 35, 36, 41],
            "That window has moved four times. Go back by one move.": lambda t: [24, 47, 48, 53],
            "Months 42 to 48 are seven months. The test window holds six.": (
                lambda t: [18, 41, 42, 48]
            ),
        },
    ),
    Exercise(
        lambda t: windows_rmse(t, 1),
        "Every forecast was made one month ahead, from the latest two years.",
        {
            UNSORTED: lambda t: windows_rmse(t, 1, by_month=False),
            "That window expands, but the hospital keeps only 24 months.": lambda t: windows_rmse(
                t, 1, sliding=False
            ),
            "That is the MSE. Ask for .scores.rmse.": lambda t: windows_rmse(t, 1) ** 2,
        },
    ),
    Exercise(
        no_change_rmse,
        "If a model cannot beat this on the same months, it has not earned its keep.",
        {
            "Score months 24 to 71 only, as the windows did.": lambda t: no_change_rmse(t, 1),
            "Sort by month first: the row above is not the month before.": lambda t: no_change_rmse(
                t, by_month=False
            ),
            "That is the MSE. Take its square root, with ** 0.5.": lambda t: no_change_rmse(t) ** 2,
            "Month 24 has lost its forecast. Shift first, and drop the early months afterwards.": (
                lambda t: no_change_rmse(t, 25)
            ),
        },
        by_hand=lambda t: printed(no_change_rmse(t) ** 2) ** 0.5,
    ),
    Exercise(
        lambda t: windows_rmse(t, 3, gap=2, sliding=False),
        "The training window, the gap and the test window each copy one fact about the job.",
        {
            "The two latest months are not yet known. Leave a gap.": lambda t: windows_rmse(
                t, 3, sliding=False
            ),
            "That window slides, but the hospital now keeps all its records.": lambda t: (
                windows_rmse(t, 3, gap=2)
            ),
            "The plan covers three months, so the test window must too.": lambda t: windows_rmse(
                t, 1, gap=2, sliding=False
            ),
            UNSORTED: lambda t: windows_rmse(t, 3, gap=2, sliding=False, by_month=False),
        },
    ),
]
