"""Exercises for chapter 5: a very small sample, of 25 cars drawn from the Auto data."""

import numpy as np
import pandas as pd

import cvkit
from cvkit.course.exercise import Exercise, printed

LINE = "mpg ~ weight"


def data(seed: int) -> pd.DataFrame:
    return cvkit.datasets.auto().sample(25, random_state=np.random.default_rng([5, seed]))


def leave_one_out(cars: pd.DataFrame, formula: str = LINE) -> cvkit.Result:
    return cvkit.cross_validate(formula, cars, cv=cvkit.LeaveOneOut())


def curves(cars: pd.DataFrame, column: str = "weight") -> list[cvkit.Result]:
    return [leave_one_out(cars, f"mpg ~ poly({column}, {degree})") for degree in (1, 2, 3)]


def extreme_car(cars: pd.DataFrame) -> tuple[float, float]:
    """The ordinary and the held-out error of the car whose weight is furthest from the mean."""
    label = (cars.weight - cars.weight.mean()).abs().idxmax()
    car = cars.loc[[label]]
    with_it, without = (
        (car.mpg - cvkit.fit(LINE, train).predict(car)).item() for train in (cars, cars.drop(label))
    )
    return with_it, without


def kernel_mse(cars: pd.DataFrame, column: str = "weight", own_vote: bool = False) -> float:
    """Kernel regression with a bandwidth of 300, car by car."""
    errors = []
    for label in cars.index:
        train = cars if own_vote else cars.drop(label)
        votes = np.exp(-0.5 * ((train[column] - cars[column][label]) / 300) ** 2)
        errors.append(cars.mpg[label] - np.average(train.mpg, weights=votes))
    return float(np.mean(np.square(errors)))


EXERCISES = [
    Exercise(
        lambda t: leave_one_out(t).scores.rmse.item(),
        "Nothing was shuffled, so anyone with these cars gets this very number.",
        {
            "That is the MSE. The question asks for its root, the RMSE.": (
                lambda t: leave_one_out(t).scores.mse.item()
            ),
            "That uses all the cars. Use mine in place of cars.": (
                lambda t: leave_one_out(cvkit.datasets.auto()).scores.rmse.item()
            ),
            "That uses horsepower. Predict from weight.": (
                lambda t: leave_one_out(t, "mpg ~ horsepower").scores.rmse.item()
            ),
            "That is in-sample. Look in .scores.": lambda t: leave_one_out(t).in_sample["rmse"],
            "That is the mean of the one-car folds' RMSEs. Use the pooled .scores.": (
                lambda t: leave_one_out(t).scores.mae.item()
            ),
        },
    ),
    Exercise(
        lambda t: extreme_car(t)[1],
        "The check refitted the line without that car, and got what you got from one fit.",
        {
            "That is the ordinary residual. Divide it by 1 - hat.": lambda t: extreme_car(t)[0],
            "You multiplied by 1 - hat. Divide, since leaving a car out enlarges its error.": (
                lambda t: extreme_car(t)[0] ** 2 / extreme_car(t)[1]
            ),
            "The sign is reversed. An error is observed minus predicted.": (
                lambda t: -extreme_car(t)[1]
            ),
        },
        by_hand=lambda t: printed(extreme_car(t)[0]) / printed(np.divide(*extreme_car(t))),
    ),
    Exercise(
        lambda t: [curve.scores.mse.item() for curve in curves(t)],
        "With so few cars, another sample could well pick another degree.",
        {
            "Those are in-sample, so they can only fall. Look in .scores.": (
                lambda t: [curve.in_sample["mse"] for curve in curves(t)]
            ),
            "Those use horsepower. Put weight in the formula.": (
                lambda t: [curve.scores.mse.item() for curve in curves(t, "horsepower")]
            ),
            "Those are RMSEs. The question asks for MSEs.": (
                lambda t: [curve.scores.rmse.item() for curve in curves(t)]
            ),
        },
    ),
    Exercise(
        kernel_mse,
        "The check left out each car in turn, and got what you got from one fit.",
        {
            "That is in-sample. Divide the residuals by 1 - hat before you square them.": (
                lambda t: kernel_mse(t, own_vote=True)
            ),
            "That uses horsepower. Give the kernel mine.weight.": (
                lambda t: kernel_mse(t, "horsepower")
            ),
        },
    ),
]
