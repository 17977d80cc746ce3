"""The burnout population: draw people from it, and score a model on all of it."""

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, check_size, check_whole, listed
from cvkit._engine.rrandom import RRandom
from cvkit._engine.seeds import Stream
from cvkit.models.fit import Fit

COEFFICIENTS = (0.5, 0.2, -0.4)
SEED = 189

_SIGNAL = sum(b**2 for b in COEFFICIENTS)  # the predictors and the error all have variance 1
BEST_R2 = _SIGNAL / (_SIGNAL + 1)  # no model can beat the true equation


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
    y = np.dot(COEFFICIENTS, x[:3]) + error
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
    true = {f"x{j + 1}": b for j, b in enumerate(COEFFICIENTS)}
    mse = 1 + sum((fitted.get(name, 0) - true.get(name, 0)) ** 2 for name in fitted | true)
    return float(1 - mse / (_SIGNAL + 1))


def _is_simulated(term: str) -> bool:
    return term in ("Intercept", "const") or (term[:1] == "x" and term[1:].isdigit())
