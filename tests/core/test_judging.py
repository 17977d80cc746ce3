"""Scores, calibration, the bootstrap, external validation and learning curves."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.special import logit
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeRegressor

import cvkit
from cvkit import InputError, KFold, RRandom, cross_validate


def test_numeric_scores_equal_scikit_learns(burnout):
    result = cross_validate("y ~ .", burnout, KFold(7))
    y, p = burnout.y, result.predictions[1]
    scorers = [
        metrics.r2_score,
        metrics.root_mean_squared_error,
        metrics.mean_squared_error,
        metrics.mean_absolute_error,
    ]
    assert_allclose(result.scores.loc[1], [scorer(y, p) for scorer in scorers])
    baseline = cross_val_predict(DummyRegressor(), burnout, y, cv=KFold(7))
    assert_allclose(result.baseline_scores.loc[1], [scorer(y, baseline) for scorer in scorers])
    assert_allclose(result.calibration.loc[1], [np.polyfit(p - baseline, y, 1)[0], np.mean(y - p)])


def test_yes_no_scores_equal_scikit_learns_and_calibration_statsmodels(burnout):
    data = burnout.assign(y=1 * (burnout.y > 0), x1=burnout.x1.round())  # many ties
    result = cross_validate("y ~ x1", data, KFold(3))
    y, p = data.y, result.predictions[1]
    folds = [split.test for split in result.splits]
    aucs = [metrics.roc_auc_score(y[rows], p[rows].round(12)) for rows in folds]
    auc = np.average(aucs, weights=[y[rows].sum() * (1 - y[rows]).sum() for rows in folds])
    expected = metrics.brier_score_loss(y, p), metrics.log_loss(y, p), auc, np.mean((p > 0.5) == y)
    assert_allclose(result.scores.loc[1], expected)
    assert_allclose(result.fold_scores.auc, aucs)
    x = logit(p) - logit(cross_val_predict(DummyRegressor(), data, y, cv=KFold(3)))
    slope = sm.Logit(y, sm.add_constant(x.to_numpy())).fit(disp=0).params.iloc[1]
    intercept = sm.Logit(y, np.ones(80), offset=logit(p)).fit(disp=0).params.iloc[0]
    assert_allclose(result.calibration.loc[1], [slope, intercept], atol=1e-7)


@pytest.mark.parametrize("shortcut", [True, False])
def test_the_optimism_bootstrap_agrees_with_rms(burnout, r_values, shortcut):
    ours = cvkit.optimism("y ~ .", burnout, 200, seed=RRandom(3), shortcut=shortcut).scores
    rows = r_values["burnout"]["rms_validate_B_200_resamples_seed_3"]
    expected = [list(row.values())[:5] for row in rows]
    assert list(ours) == ["apparent", "training", "test", "optimism", "corrected"]
    assert_allclose(ours.loc[["r2", "mse", "slope"]], expected, rtol=0, atol=1e-8)


def test_the_bootstrap_of_a_yes_no_outcome_equals_a_loop_by_hand(burnout):
    data = burnout.assign(y=1 * (burnout.y > 0))
    ours = cvkit.optimism("y ~ x1 + x4", data, 5, seed=RRandom(1)).scores
    gaps = []
    for rows in RRandom(1).choice(80, 400).reshape(5, 80):
        fit = smf.logit("y ~ x1 + x4", data.iloc[rows]).fit(disp=0)
        own, test = (metrics.roc_auc_score(d.y, fit.predict(d)) for d in (data.iloc[rows], data))
        gaps.append(own - test)
    assert ours.loc["auc", "optimism"] == pytest.approx(np.mean(gaps))


def test_the_four_r2s(burnout, r_values):
    r = r_values["burnout"]
    row = cvkit.r2_table({"B": "y ~ ."}, burnout, cvkit.LeaveOneOut(), seed=RRandom(3)).loc["B"]
    expected = [r[key]["B"] for key in ("r2_in_sample", "r2_adjusted", "r2_leave_one_out")]
    assert_allclose(
        row, [*expected, r["rms_validate_B_200_resamples_seed_3"][0]["index.corrected"]]
    )


def test_external_validation_equals_statsmodels():
    cars = cvkit.datasets.auto()
    cars["origin"] = cars.origin.map({1: "US", 2: "Europe", 3: "Japan"})
    old, new = cars[cars.year < 78], cars[(cars.year >= 78) & (cars.origin != "Europe")].copy()
    new.loc[new.index[0], "weight"] = None
    result = cvkit.external_validate("mpg ~ center(weight) * origin", old, new)
    expected = smf.ols("mpg ~ weight * origin", old).fit().predict(new[1:])
    assert_allclose(result.predictions[1:], expected)
    assert result.scores["r2"] == pytest.approx(metrics.r2_score(new.mpg[1:], expected))
    assert result.n == len(new) - 1 and "1 row" in repr(result)


def test_external_validation_keeps_the_event_and_refuses_another_coding(burnout):
    data = burnout.assign(y=np.where(burnout.y > 0, "yes", "no"))
    only_yes = data[data.y == "yes"]
    assert (cvkit.external_validate("y ~ x1", data, only_yes).observed == 1).all()
    with pytest.raises(InputError, match="coded alike"):
        cvkit.external_validate("y ~ x1", data, burnout.assign(y=1 * (burnout.y > 0)))
    with pytest.raises(InputError, match="no column 'x1'"):
        cvkit.external_validate("y ~ x1", data, data.drop(columns="x1"))


def test_a_learning_curve_follows_the_known_error_of_least_squares():
    data = cvkit.simulate(2000, seed=np.random.default_rng(0))
    curve = cvkit.learning_curve("y ~ .", data, KFold(20, repeats=10), sizes=[30, 100]).scores
    # With p normal predictors, the expected error is σ² (1 + 1/n) (n − 2) / (n − p − 2).
    n, error = curve.index.to_numpy(), smf.ols("y ~ x1 + x2 + x3", data).fit().scale
    expected = 1 - error * (1 + 1 / n) * (n - 2) / (n - 14) / data.y.var()
    assert_allclose(curve.pooled, expected, atol=0.06)
    assert (curve.in_sample > curve.pooled).all()


def test_a_learning_curve_ends_at_plain_cross_validation(burnout):
    curve = cvkit.learning_curve("y ~ .", burnout, KFold(10)).scores
    assert curve.pooled[72] == pytest.approx(
        cross_validate("y ~ .", burnout, KFold(10)).scores.r2[1]
    )
    with pytest.raises(InputError, match="72 rows"):
        cvkit.learning_curve("y ~ .", burnout, sizes=[73])


def test_the_bootstrap_does_not_flatter_a_model_that_memorises(burnout):
    result = cvkit.optimism(cvkit.Model("y ~ x4", DecisionTreeRegressor()), burnout, 20)
    assert result.scores.loc["r2", "corrected"] < 0 and "left out" in result.notes[-1]


def test_pooling_folds_does_not_bend_the_calibration_slope(burnout):
    for outcome in ("y", "I(y > 0)"):
        assert cross_validate(f"{outcome} ~ 1", burnout).calibration.slope.isna().all()
