"""Exercises for chapter 13: take a model of American cars abroad, in part of the Auto data."""

import numpy as np
import pandas as pd

from cvkit import external_validate
from cvkit.course.practice import Answers, Right, exercise, printed
from cvkit.datasets import auto
from cvkit.simulation import least_squares, with_ones

AMERICA, JAPAN = 1, 3  # the codes of `origin`
WITH_LOGS = "mpg ~ log(weight) + log(horsepower)"


def data(seed: int) -> pd.DataFrame:
    return auto().sample(300, random_state=seed).reset_index(drop=True)


def line(cars: pd.DataFrame) -> np.ndarray:
    return least_squares(with_ones(cars.weight), cars.mpg)


def misses(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    """Observed minus predicted, for `mpg ~ weight`."""
    return test.mpg - with_ones(test.weight) @ line(train)


def rmse(errors: pd.Series) -> float:
    return float(np.sqrt(np.mean(errors**2)))


@exercise("The equation came from American cars alone, and was scored unchanged.")
def in_japan(mine: pd.DataFrame) -> Answers:
    america, japan = mine[mine.origin == AMERICA], mine[mine.origin == JAPAN]
    score = rmse(misses(america, japan))
    yield Right(score)
    in_sample, swapped = rmse(misses(japan, japan)), rmse(misses(japan, america))
    yield "That model was fitted to the Japanese cars. Fit it to the American ones.", in_sample
    with_logs = external_validate(WITH_LOGS, america, japan).scores.rmse
    yield "That is the chapter's formula. These exercises use mpg ~ weight.", with_logs
    yield "That is the MSE. Ask for rmse, its square root.", score**2
    yield "The tables are the wrong way round. The one to fit to comes first.", swapped


@exercise("Above zero, the cars go further than predicted. Below zero, less far.")
def mean_miss(mine: pd.DataFrame) -> Answers:
    america = mine[mine.origin == AMERICA]
    errors = misses(america, mine[mine.origin == JAPAN])
    yield Right(errors.mean())
    yield "The sign is reversed. Take observed minus predicted.", -errors.mean()
    own = line(america)[0]
    yield "That is the regression's own intercept. The calibration intercept is the mean miss.", own
    yield "That is the mean size of the misses. Keep their signs.", errors.abs().mean()


@exercise("One set of cars made the repair and another judged it, so this score is fair.")
def after_repair(mine: pd.DataFrame) -> Answers:
    """Learn the new level from Japanese cars before 1978, and test it on the later ones."""
    japan = mine[mine.origin == JAPAN]
    errors = misses(mine[mine.origin == AMERICA], japan)
    level, later = errors[japan.year < 78].mean(), errors[japan.year >= 78]
    yield Right(rmse(later - level), by_hand=rmse(later - printed(level)))
    in_sample = later.std(ddof=0)
    yield "You learned the level from the cars that you then scored. Use the early ones.", in_sample
    yield "That is the model before the repair. Add the new level to its predictions.", rmse(later)
    yield "That is the MSE. Take its square root.", rmse(later - level) ** 2
    yield "You moved the predictions the wrong way. Add the mean miss to them.", rmse(later + level)


@exercise("Report all three. Their differences show how much the place matters.")
def each_region(mine: pd.DataFrame) -> Answers:
    regions = [cars for _, cars in mine.groupby("origin")]
    scores = [rmse(misses(mine.drop(cars.index), cars)) for cars in regions]
    yield Right(scores)
    leaky = [rmse(misses(mine, cars)) for cars in regions]
    yield "Each region helped to fit its own model. Leave it out of the training set.", leaky
    yield "Those are MSEs. Take their square roots.", np.square(scores)


EXERCISES = [in_japan, mean_miss, after_repair, each_region]
