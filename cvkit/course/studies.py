"""Simulation studies that the book quotes."""

import numpy as np
import pandas as pd
from scipy.stats import ttest_rel

import cvkit

EQUALLY_GOOD = {"A": "y ~ x1", "B": "y ~ x2"}


def false_positives(data_sets: int = 500, *, slope: float = 0.5, seed: int = 1) -> pd.DataFrame:
    """How often two tests find a difference, at p < .05, between two equally good models.

    Each data set has 80 rows of y = slope·x1 + slope·x2 + e, all three independent standard
    normals. `y ~ x1` and `y ~ x2` are compared on 10 folds × 10. The "corrected" test is that of
    `differences()`; the "naive" one is a paired t-test on the ten repeats' MSEs. The table gives
    each one's `rate`, and its Monte Carlo standard error `se`.
    """

    def trial(rng: np.random.Generator) -> dict[str, float]:
        x1, x2, error = rng.standard_normal((3, 80))
        data = pd.DataFrame({"y": slope * (x1 + x2) + error, "x1": x1, "x2": x2})
        both = cvkit.compare(EQUALLY_GOOD, data, cvkit.KFold(10, repeats=10, seed=rng))
        naive = ttest_rel(both["A"].scores.mse, both["B"].scores.mse)
        return {"corrected": both.differences().p.iloc[0], "naive": naive.pvalue}

    rate = (cvkit.study(trial, data_sets, seed=seed) < 0.05).mean()
    return pd.DataFrame({"rate": rate, "se": np.sqrt(rate * (1 - rate) / data_sets)})
