"""Every result has the same interface, and every function takes the same options."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn import metrics

import cvkit
from cvkit import InputError, KFold
from cvkit.core import scores

RUNS = {
    "Result": lambda f, d, **o: cvkit.cross_validate(f, d, KFold(4, 2), **o),
    "Comparison": lambda f, d, **o: cvkit.compare({"A": f}, d, KFold(4, 2), **o),
    "Optimism": lambda f, d, **o: cvkit.optimism(f, d, 20, **o),
    "External": lambda f, d, **o: cvkit.external_validate(f, d[:50], d[50:], **o),
    "LearningCurve": lambda f, d, **o: cvkit.learning_curve(f, d, KFold(4), sizes=[30, 50], **o),
}


@pytest.mark.parametrize("formula", ["y ~ x1 + x3", "I(y > 0) ~ x1 + x3"])
@pytest.mark.parametrize("name", RUNS)
def test_summary_plot_report_and_notes(burnout, name, formula):
    burnout.loc[0, "x1"] = np.nan
    result = RUNS[name](formula, burnout, scoring={"worst": lambda y, p: np.abs(y - p).max()})
    assert isinstance(result, getattr(cvkit, name))
    assert "worst" in [*result.summary().index, *result.summary().columns]
    assert result.plot().axes and "Dropped 1 of" in result.notes[0]
    assert "after 1 was excluded" in result.report()
    assert len({result.report(lang) for lang in ("en", "pl", "ja")}) == 3


def test_the_reports_give_the_numbers_of_r_and_statsmodels(burnout, r_values):
    rms = r_values["burnout"]["rms_validate_B_200_resamples_seed_3"][0]["index.corrected"]
    said = cvkit.optimism("y ~ .", burnout, seed=cvkit.RRandom(3)).report()
    assert f"{rms:.3f} after correction"[1:] in said
    first, second = burnout[:50], burnout[50:]
    r2 = metrics.r2_score(second.y, smf.ols("y ~ x1 + x3", first).fit().predict(second))
    assert f"{r2:.3f} (95% CI"[1:] in cvkit.external_validate("y ~ x1 + x3", first, second).report()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (scores.mse, metrics.mean_squared_error),
        (scores.rmse, metrics.root_mean_squared_error),
        (scores.mae, metrics.mean_absolute_error),
        (scores.r2, metrics.r2_score),
        (scores.brier, metrics.brier_score_loss),
        (scores.log_loss, metrics.log_loss),
        (scores.auc, metrics.roc_auc_score),
        (scores.accuracy, lambda y, p: metrics.accuracy_score(y, p > 0.5)),
    ],
)
def test_the_textbooks_scores_equal_scikit_learns(ours, theirs):
    rng = np.random.default_rng(0)
    p = rng.integers(1, 10, 200) / 10  # with ties
    y = 1.0 * (rng.random(200) < p)
    assert ours(y, p) == pytest.approx(theirs(y, p))


def test_a_score_of_your_own_is_pooled_like_the_others(burnout):
    result = cvkit.cross_validate("y ~ .", burnout, KFold(5, 3), scoring=metrics.max_error)
    assert_allclose(result.scores.max_error, result.predictions.sub(burnout.y, axis=0).abs().max())
    assert_allclose(result.fold_scores.max_error.groupby("repeat").max(), result.scores.max_error)


@pytest.mark.parametrize(
    ("scoring", "cause"),
    [("neg_r2", "a function"), (lambda y, p: y - p, "one number"), ({"r2": min}, "is taken")],
)
def test_a_score_that_cannot_work_is_refused(burnout, scoring, cause):
    with pytest.raises(InputError, match=cause):
        cvkit.cross_validate("y ~ .", burnout, scoring=scoring)


def test_a_folds_model_is_the_one_that_predicted_it(burnout):
    result = cvkit.cross_validate("y ~ x1 + x2", burnout, KFold(5, 3))
    tested = result.folds[3] == 2
    expected = smf.ols("y ~ x1 + x2", burnout[~tested]).fit()
    assert_allclose(result.fold_model(2, repeat=3).coefficients, expected.params)
    assert_allclose(result.predictions[3][tested], expected.predict(burnout[tested]))
    with pytest.raises(InputError, match="at most 5"):
        result.fold_model(6)
