"""Rows with the same predictors tie in the final model, whatever their folds did."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cvkit
from cvkit import intervals


@pytest.mark.parametrize("levels", [2, 5])
def test_the_auc_interval_of_one_strong_rating_centres_on_the_ratings_own_auc(levels):
    rng = np.random.default_rng(levels)
    x = rng.integers(levels, size=300)
    y = 1 * (rng.random(300) < 0.2 + 0.6 * x / (levels - 1))
    result = cvkit.cross_validate("y ~ x", pd.DataFrame({"x": x, "y": y}))
    assert intervals.estimate("auc", result.evidence).centre == pytest.approx(roc_auc_score(y, x))


def test_a_model_with_no_predictor_has_an_auc_of_one_half():
    y = np.arange(60) % 3 == 0
    result = cvkit.cross_validate("y ~ 1", pd.DataFrame({"y": y}))
    assert intervals.estimate("auc", result.evidence).centre == pytest.approx(0.5)
