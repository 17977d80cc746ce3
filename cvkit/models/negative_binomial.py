"""Take statsmodels' NegativeBinomial all the way to its optimum, which 35 steps often miss."""

import warnings
from typing import Any

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import Basis


def negative_binomial(source: Any, exog: Floats, y: Floats) -> tuple[Any, bool]:
    """A fit like `source` to these independent columns, and whether it converged."""
    basis, root_n = Basis(exog, intercept=False), len(y) ** 0.5
    width, method = exog.shape[1], source.loglike_method
    with warnings.catch_warnings():  # of α near 0, where the fit is simply Poisson's
        warnings.simplefilter("ignore")
        # The search is reliable on uncorrelated columns of one scale.
        scaled = type(source)(y, basis.Q * root_n, loglike_method=method)
        found = scaled.fit(maxiter=500, gtol=1e-8, disp=0, skip_hessian=True)
        start = np.r_[basis.equation(found.params[:width] * root_n).slopes, found.params[width:]]
        fit = type(source)(y, exog, loglike_method=method).fit(start, maxiter=0, disp=0)
    return fit, bool(np.abs(found.mle_retvals["gopt"]).max() < 1e-4 * max(y.mean(), 1))
