"""People as plain arrays, and the true R² of what is fitted to them."""

import numpy as np

import cvkit
from cvkit._engine.arrays import Floats
from cvkit.models.fit import Fit
from cvkit.simulation import COEFFICIENTS

PEOPLE = 80
NEW_PEOPLE = 10_000
# An equation is an intercept and twelve slopes.
TRUE_EQUATION = np.r_[0, COEFFICIENTS, np.zeros(9)]
POPULATIONS = {"Burnout": TRUE_EQUATION, "Pure noise": np.zeros(13)}


def draw_people(
    n: int, rng: np.random.Generator, population: Floats = TRUE_EQUATION
) -> tuple[Floats, Floats]:
    """Simulated people, with a column of ones for the intercept."""
    X = np.c_[np.ones(n), rng.standard_normal((n, 12))]
    return X, X @ population + rng.standard_normal(n)


def truth(equations: Floats, population: Floats = TRUE_EQUATION) -> Floats:
    """`cvkit.true_r2`, for many equations at once and for either population."""
    mse = 1 + ((equations - population) ** 2).sum(axis=-1)
    return 1 - mse / (1 + population @ population)


def on_new_people(model: Fit) -> float:
    """The true R² of any learner, measured on a crowd from the burnout population."""
    crowd = cvkit.simulate(n=NEW_PEOPLE, seed=np.random.default_rng(0))
    # The error that no model can predict is known, so it need not add its luck to the measure.
    expected = crowd[["x1", "x2", "x3"]] @ np.array(COEFFICIENTS)
    mse = 1 + ((model.predict(crowd) - expected) ** 2).mean()
    return float(1 - mse / (1 + TRUE_EQUATION @ TRUE_EQUATION))
