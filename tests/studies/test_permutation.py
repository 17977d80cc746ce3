import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_predict

import cvkit
from benchmarks.populations import groups, series
from cvkit import KFold, permutation_test


@pytest.mark.parametrize("shortcut", [True, False])
def test_each_shuffle_scores_as_in_scikit_learn(burnout, shortcut):
    result = permutation_test("y ~ x4 + x5", burnout, shuffles=19, seed=3, shortcut=shortcut)
    rng, y = np.random.default_rng(3), burnout.y.to_numpy()
    outcomes = [y] + [y[rng.permutation(80)] for _ in range(19)]
    X = burnout[["x4", "x5"]]
    real, *rest = (
        r2_score(y, cross_val_predict(LinearRegression(), X, y, cv=KFold())) for y in outcomes
    )
    assert_allclose([result.score, *result.shuffled], [real, *rest])
    assert result.p == (1 + np.sum(np.array(rest) >= real)) / 20


def test_selection_is_rerun_so_that_it_finds_no_signal_in_noise():
    def p(seed):
        table = pd.DataFrame(np.random.default_rng(seed).normal(size=(40, 60))).add_prefix("x")
        return permutation_test(cvkit.Model("x0 ~ .", select=3), table, KFold(4), shuffles=19).p

    assert np.mean([p(seed) for seed in range(10)]) > 0.3


@pytest.mark.parametrize(
    ("draw", "options"),
    [
        (lambda rng, r2: groups(120, rng, size=5, r2=r2), {"groups": "group", "cv": KFold(4)}),
        (
            lambda rng, r2: series(120, rng, carry=0.7, r2=r2),
            {"cv": cvkit.ExpandingWindow(train=40, test=20)},
        ),
    ],
)
def test_dependent_rows_raise_no_false_alarm_and_signal_is_still_found(draw, options):
    def alarms(r2, runs):
        tables = (draw(np.random.default_rng(seed), r2) for seed in range(runs))
        return np.mean(
            [permutation_test("y ~ .", t, shuffles=19, **options).p <= 0.05 for t in tables]
        )

    assert alarms(r2=0, runs=60) < 0.14 and alarms(r2=0.6, runs=10) > 0.6


def test_for_a_yes_no_outcome_a_lower_score_is_better(burnout):
    data = burnout.assign(y=burnout.y > 0)
    result = permutation_test("y ~ x1 + x3", data, KFold(5, strata="y"), shuffles=39)
    assert result.p == 1 / 40 and result.score < result.shuffled.min()
    assert "p = .025" in result.report() and result.plot().axes
    assert len({result.report(lang) for lang in ("en", "pl", "ja")}) == 3
