"""The burnout population: draw people from it, fit an equation, and score it on all of them.

Simulations fit thousands of models, so they work on plain arrays. `X` has a row for each person:
a 1, and then the predictors. An equation is an intercept, and then a slope for each predictor.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, check_size, check_whole, listed
from cvkit._engine.rrandom import RRandom
from cvkit._engine.seeds import Stream
from cvkit.models.fit import Fit

COEFFICIENTS = (0.5, 0.2, -0.4)
SEED = 189


@dataclass(frozen=True)
class Population:
    """People whose burnout depends on x1, x2 and x3. Any further predictor is noise.

    `shift` is added to everybody's burnout, `strength` multiplies the three effects, and
    `spread` is the SD of each predictor. The predictors are independent, and chance has SD 1.
    """

    shift: float = 0
    strength: float = 1
    spread: float = 1

    def true_equation(self, predictors: int = 3) -> Floats:
        """The intercept and the three real slopes, then a 0 for each further predictor."""
        slopes = [self.strength * slope for slope in COEFFICIENTS] + [0.0] * (predictors - 3)
        return np.array([self.shift, *slopes])

    def expected(self, x: ArrayLike) -> Floats:
        """The mean burnout of people with these predictors: x1, x2, x3, … in the last axis."""
        return self.shift + np.asarray(x)[..., :3] @ self.true_equation()[1:]

    def draw(self, n: int, rng: np.random.Generator, noise: int = 0) -> tuple[Floats, Floats]:
        """`X` and `y` of `n` people."""
        x = self.spread * rng.standard_normal((n, 3 + noise))
        return with_ones(x), self.expected(x) + rng.standard_normal(n)

    def true_mse(self, equations: Floats) -> Floats:
        """The MSE of an equation, or of each row of them, on endless new people.

        Chance gives 1, and each wrong coefficient adds its squared error. A slope that is left
        out counts as 0.
        """
        terms = equations.shape[-1]
        true = self.true_equation(terms - 1)
        wrong, left_out = (equations - true[:terms]) ** 2, true[terms:] @ true[terms:]
        return 1 + wrong[..., 0] + self.spread**2 * (wrong[..., 1:].sum(axis=-1) + left_out)

    def true_r2(self, equations: Floats) -> Floats:
        return 1 - self.true_mse(equations) / self.variance

    @property
    def variance(self) -> float:
        """Burnout's variance, which is the MSE of giving everybody the mean."""
        return 1 + sum((self.spread * self.strength * slope) ** 2 for slope in COEFFICIENTS)


BURNOUT = Population()
PURE_NOISE = Population(strength=0)
BEST_R2 = 1 - 1 / BURNOUT.variance  # no model can beat the true equation


def simulate(n: int = 80, noise: int = 9, seed: int | Stream = SEED) -> pd.DataFrame:
    """Draw `n` people: burnout `y`, real predictors x1 to x3, and `noise` useless ones.

    y = 0.5·x1 + 0.2·x2 − 0.4·x3 + e, where every x and e is an independent standard normal.
    Here an integer seed means R's `set.seed`, so the defaults give the worked example; pass a
    NumPy generator for speed. Changing `noise` leaves y and the other columns as they were.

    >>> import cvkit
    >>> cvkit.simulate(n=80, noise=1).head(2).round(2)
          y    x1    x2    x3    x4
    0  0.24  0.54  1.60 -0.08 -0.32
    1 -0.09  0.22 -1.19  0.20  0.68
    """
    check_whole("n", n, least=1, example=80)
    check_whole("noise", noise, least=0, example=9)
    check_size("The table", n, max(noise, 9) + 4, "Lower n or noise.")
    stream = seed if isinstance(seed, Stream) else RRandom(seed)
    first = stream.standard_normal(12 * n).reshape(12, n)
    error = stream.standard_normal(n)
    further = stream.standard_normal(max(noise - 9, 0) * n).reshape(-1, n)
    x = np.vstack([first, further])[: 3 + noise]
    y = BURNOUT.expected(x.T) + error
    return pd.DataFrame(np.vstack([y, x]).T, columns=["y", *(f"x{j + 1}" for j in range(len(x)))])


def true_r2(fit: Fit | pd.Series) -> float:
    """The R² that a fitted linear model would reach on endless new people from `simulate`.

    Give a result's `final_model`, or coefficients by name, such as statsmodels' `params`.
    The predictors are independent with variance 1, so each wrong coefficient adds its squared
    error to the MSE. Only an intercept and the plain terms x1, x2, … are allowed: no interactions
    or curves. The true coefficients give the highest possible value:

    >>> import cvkit
    >>> import pandas as pd
    >>> round(cvkit.true_r2(pd.Series({"x1": 0.5, "x2": 0.2, "x3": -0.4})), 3)
    0.31
    """
    coefficients = fit.coefficients if isinstance(fit, Fit) else fit
    if not isinstance(coefficients, pd.Series | dict):
        raise InputError(
            f"true_r2 needs a model's coefficients, but this is a {type(fit).__name__}. Give "
            "fit.params for a statsmodels fit, or result.final_model for a cvkit result."
        )
    fitted = dict(coefficients.items())
    others = [name for name in fitted if not _is_simulated(str(name))]
    if others:
        raise InputError(
            f"true_r2 knows only the terms x1, x2, … of simulate(), but the model has "
            f"{listed(others)}. Score it on a large new sample instead."
        )
    real = [fitted.pop(name, 0) for name in ("Intercept", "x1", "x2", "x3")]
    return float(BURNOUT.true_r2(np.array([*real, *fitted.values()])))


def _is_simulated(term: str) -> bool:
    return term in ("Intercept", "const") or (term[:1] == "x" and term[1:].isdigit())


def with_ones(x: ArrayLike) -> Floats:
    """`X` from one predictor or a table of them. The intercept is the slope of the ones."""
    x = np.asarray(x)
    return np.column_stack([np.ones(len(x)), x])


def arrays(data: pd.DataFrame) -> tuple[Floats, Floats]:
    """`X` and `y` of a table from `simulate`."""
    table = data.to_numpy()
    return with_ones(table[:, 1:]), table[:, 0]


def least_squares(
    X: Floats, y: ArrayLike, counts: np.ndarray | None = None, penalty: float = 0
) -> Floats:
    """The equation that fits best. A `penalty` shrinks its slopes, as in `cvkit.Ridge`.

    With `counts`, there is an equation for each row of it. A row says how often each person
    counts in that fit: 0 if held out, 1 if trained on, and more if drawn again in a resample.
    """
    y, (n, terms) = np.asarray(y), X.shape
    if counts is None:
        XtX, Xty = X.T @ X, y @ X
    else:
        products = np.einsum("ij,ik->ijk", X, X).reshape(n, -1)  # each person's part of X'X
        XtX, Xty = (counts @ products).reshape(-1, terms, terms), (counts * y) @ X
    if penalty:
        people = XtX[..., :1, :1]
        XtX = XtX + people * np.diag([0] + [penalty] * (terms - 1))
    return solve(XtX, Xty[..., None])[..., 0]


def solve(A: Floats, b: Floats) -> Floats:
    """Solve a system of equations, or a stack of them. Given X'X and X'y, this is least squares."""
    return np.asarray(np.linalg.solve(A, b), float)


def r2(y: ArrayLike, predicted: ArrayLike) -> Floats:
    """The R² of predictions, or of each row of them."""
    y = np.asarray(y)
    return 1 - ((y - np.asarray(predicted)) ** 2).mean(axis=-1) / y.var(axis=-1)
