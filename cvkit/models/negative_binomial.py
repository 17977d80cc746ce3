"""Take statsmodels' NegativeBinomial all the way to its optimum, which a plain fit often misses."""

import warnings
from typing import Any

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import Basis
from cvkit._engine.solvers.poisson import maximum_likelihood

LEAST_ALPHA = 1e-8  # statsmodels cannot take 0, at which the model is Poisson's


def negative_binomial(source: Any, exog: Floats, y: Floats) -> tuple[Any, bool]:
    """A fit like `source` to these independent columns, and whether it converged."""
    basis, root_n = Basis(exog, intercept=False), len(y) ** 0.5
    columns, method = basis.Q * root_n, source.loglike_method  # uncorrelated, and of one scale
    start, settled = maximum_likelihood(basis.Q, y)
    start = start if settled else maximum_likelihood(basis.Q, y, firth=True)[0]
    mean = np.exp(basis.Q @ start)
    excess = (y - mean) ** 2 - y  # the spread beyond Poisson's, which gives a first guess at α
    alpha = np.mean(excess / mean) if method == "nb1" else excess.sum() / np.sum(mean**2)
    params = np.r_[start / root_n, [max(alpha, LEAST_ALPHA)] * (method != "geometric")]
    converged = True
    with warnings.catch_warnings():  # of steps that overshoot; convergence is judged below
        warnings.simplefilter("ignore")
        if alpha > LEAST_ALPHA or method == "geometric":  # or else Poisson's fit is the optimum
            model = type(source)(y, columns, loglike_method=method)
            found = model.fit(params, maxiter=500, gtol=1e-8, disp=0, skip_hessian=True)
            slope = np.abs(found.mle_retvals["gopt"]).max()
            params, converged = found.params, bool(slope < 1e-4 * max(y.mean(), 1))
        params[: len(start)] = basis.equation(params[: len(start)] * root_n).slopes
        fit = type(source)(y, exog, loglike_method=method).fit(params, maxiter=0, disp=0)
    return fit, converged
