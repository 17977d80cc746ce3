import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import cvkit
from cvkit.studies.planning import _Logistic
from tests.intervals.test_interval import R


@pytest.mark.parametrize("case", R["riley_number"] + R["riley_yes_no"], ids=str)
def test_rileys_minimum_is_pmsampsizes(case):
    events = case.get("events")
    plan = cvkit.plan(300, case["predictors"], case["r2"], events=events, studies=1)
    assert plan.minimum_n == case["n"]


def test_the_true_r2_follows_the_known_error_of_least_squares():
    plan = cvkit.plan(n=60, predictors=8, best_r2=0.3, studies=150)
    expected = 1 - 0.7 * (1 + 1 / 60) * 58 / 50  # σ² (1 + 1/n) (n − 2) / (n − p − 2)
    assert plan.studies.truth.mean() == pytest.approx(expected, abs=0.015)
    assert plan.summary().loc["in_sample", "median"] > 0.3 > plan.summary().loc["truth", "high"]
    assert "242" in plan.report() and plan.plot().axes


def test_a_yes_no_population_has_the_share_and_the_auc_that_were_asked_for():
    population, rng = _Logistic.with_(0.2, None, 0.75), np.random.default_rng(0)
    x, noise = rng.standard_normal((2, 200_000))
    y = rng.random(len(x)) < expit(population.equation @ [x**0, x])
    assert (y.mean(), roc_auc_score(y, x)) == pytest.approx((0.2, 0.75), abs=0.004)
    fitted = population.score(np.array([0, 1, 0.8]))
    assert fitted == pytest.approx(roc_auc_score(y, x + 0.8 * noise), abs=0.004)
    plan = cvkit.plan(100, 3, events=0.2, best_auc=0.75, studies=5)
    assert len({plan.report(lang) for lang in ("en", "pl", "ja")}) == 3


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "Give best_r2"),
        ({"best_auc": 0.7}, "give events"),
        ({"best_r2": 20}, "below 1"),
        ({"best_r2": 0.6, "events": 0.05}, "at most about"),
        ({"best_r2": 0.2, "predictors": 99}, "n must be"),
    ],
)
def test_an_impossible_plan_is_refused(settings, cause):
    with pytest.raises(cvkit.InputError, match=cause):
        cvkit.plan(**{"n": 100, "predictors": 5} | settings)
