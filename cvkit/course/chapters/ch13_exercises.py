"""Exercises for chapter 13: take a model of American cars abroad, in part of the Auto data."""

import numpy as np
import pandas as pd

from cvkit import external_validate
from cvkit.course.exercise import Exercise, printed
from cvkit.datasets import auto
from cvkit.simulation import least_squares, with_ones

WITH_LOGS = "mpg ~ log(weight) + log(horsepower)"


def data(seed: int) -> pd.DataFrame:
    return auto().sample(300, random_state=seed).reset_index(drop=True)


def _line(cars: pd.DataFrame) -> np.ndarray:
    return least_squares(with_ones(cars.weight), cars.mpg)


def _misses(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    """Observed minus predicted, for `mpg ~ weight`."""
    return test.mpg - with_ones(test.weight) @ _line(train)


def _rmse(misses: pd.Series) -> float:
    return float(np.sqrt(np.mean(misses**2)))


def _from(cars: pd.DataFrame, origin: int) -> pd.DataFrame:
    return cars[cars.origin == origin]


def _in_japan(cars: pd.DataFrame) -> pd.Series:
    return _misses(_from(cars, 1), _from(cars, 3))


def _after_repair(cars: pd.DataFrame, sign: int = 1) -> float:
    """Learn the new level from Japanese cars before 1978, and test it on the later ones."""
    misses, early = _in_japan(cars), _from(cars, 3).year < 78
    return _rmse(misses[~early] - sign * misses[early].mean())


def _later(cars: pd.DataFrame) -> pd.Series:
    return _in_japan(cars)[_from(cars, 3).year >= 78]


def _each_region(cars: pd.DataFrame, leave_out: bool = True) -> list[float]:
    return [
        _rmse(_misses(cars[cars.origin != origin] if leave_out else cars, _from(cars, origin)))
        for origin in (1, 2, 3)
    ]


EXERCISES = [
    Exercise(
        lambda t: _rmse(_in_japan(t)),
        "The equation came from American cars alone, and was scored unchanged.",
        {
            "That model was fitted to the Japanese cars. Fit it to the American ones.": (
                lambda t: _rmse(_misses(_from(t, 3), _from(t, 3)))
            ),
            "That is the chapter's formula. These exercises use mpg ~ weight.": (
                lambda t: external_validate(WITH_LOGS, _from(t, 1), _from(t, 3)).scores.rmse
            ),
            "That is the MSE. Ask for rmse, its square root.": (lambda t: _rmse(_in_japan(t)) ** 2),
            "The tables are the wrong way round. The one to fit to comes first.": (
                lambda t: _rmse(_misses(_from(t, 3), _from(t, 1)))
            ),
        },
    ),
    Exercise(
        lambda t: _in_japan(t).mean(),
        "Above zero, the cars go further than predicted. Below zero, less far.",
        {
            "The sign is reversed. Take observed minus predicted.": lambda t: -_in_japan(t).mean(),
            "That is the regression's own intercept. The calibration intercept is the mean miss.": (
                lambda t: _line(_from(t, 1))[0]
            ),
            "That is the mean size of the misses. Keep their signs.": (
                lambda t: _in_japan(t).abs().mean()
            ),
        },
    ),
    Exercise(
        _after_repair,
        "One set of cars made the repair and another judged it, so this score is fair.",
        {
            "You learned the level from the cars that you then scored. Use the early ones.": (
                lambda t: _later(t).std(ddof=0)
            ),
            "That is the model before the repair. Add the new level to its predictions.": (
                lambda t: _rmse(_later(t))
            ),
            "That is the MSE. Take its square root.": (lambda t: _after_repair(t) ** 2),
            "You moved the predictions the wrong way. Add the mean miss to them.": (
                lambda t: _after_repair(t, sign=-1)
            ),
        },
        by_hand=lambda t: _rmse(_later(t) - printed(_in_japan(t).drop(_later(t).index).mean())),
    ),
    Exercise(
        _each_region,
        "Report all three. Their differences show how much the place matters.",
        {
            "Each region helped to fit its own model. Leave it out of the training set.": (
                lambda t: _each_region(t, leave_out=False)
            ),
            "Those are MSEs. Take their square roots.": lambda t: np.square(_each_region(t)),
        },
    ),
]
