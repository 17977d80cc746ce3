import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeRegressor

from cvkit import InputError, KFold, Model, cross_validate, fit

FOLDS = KFold(4)


@pytest.fixture
def data(burnout):
    count = np.exp(burnout.y).round()
    return burnout.assign(yes=1 * (burnout.y > 0), count=count, w=np.exp(burnout.x5))


@pytest.mark.parametrize(
    "estimator",
    [
        DecisionTreeRegressor(random_state=0),
        make_pipeline(StandardScaler(), KNeighborsRegressor()),
        make_pipeline(make_column_transformer(("passthrough", ["x3"])), LinearRegression()),
    ],
)
def test_an_estimator_gives_what_cross_val_predict_does(data, estimator):
    expected = cross_val_predict(estimator, data[["x1", "x3"]], data.y, cv=FOLDS)
    assert_allclose(
        cross_validate(Model("y ~ x1 + x3", estimator), data, FOLDS).predictions[1], expected
    )


def test_a_column_transformer_gets_the_tables_own_columns(data):
    data["g"] = np.array(list("abc"))[np.digitize(data.x1, [-0.5, 0.5])]
    encoder = make_column_transformer((OneHotEncoder(), ["g"]), ("passthrough", [1]))
    pipeline = make_pipeline(encoder, LinearRegression())
    expected = cross_val_predict(pipeline, data[["g", "x3"]], data.y, cv=FOLDS)
    ours = cross_validate(Model("y ~ g + x3", pipeline), data, FOLDS)
    assert_allclose(ours.predictions[1], expected)


def test_weights_survive_separation(data):
    data["rare"], data["w"] = 1 * (data.index == 0), 1 + 9 * data.yes
    model = smf.glm("yes ~ x1 + rare", data, family=sm.families.Binomial(), var_weights=data.w)
    assert_allclose(fit(model, data).predict(data), model.fit().predict(data), atol=1e-6)


def test_a_classifier_gives_the_probability_of_the_chosen_event(data):
    expected = cross_val_predict(
        GaussianNB(), data[["x1"]], data.yes, cv=FOLDS, method="predict_proba"
    )
    for event in (0, 1):
        result = cross_validate(Model("yes ~ x1", GaussianNB()), data, FOLDS, event=event)
        assert_allclose(result.predictions[1], expected[:, event])
    assert "no probabilities" in cross_validate(Model("yes ~ x1", SVC()), data, FOLDS).notes[0]
    with pytest.raises(InputError, match="two-valued"):
        cross_validate(Model("count ~ x1", GaussianNB()), data)


def test_an_unseeded_forest_gives_the_same_result_twice(data):
    forest = RandomForestRegressor(3)
    first, again = (cross_validate(Model("y ~ x1", forest), data, FOLDS) for _ in range(2))
    assert first.scores.equals(again.scores) and forest.random_state is None


def test_our_steps_equal_a_pipelines_and_its_own_imputer_keeps_the_rows(data):
    data.loc[::7, "x1"] = np.nan
    pipeline = make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsRegressor())
    expected = cross_val_predict(pipeline, data[["x1", "w"]], data.y, cv=FOLDS)
    ours = Model("y ~ x1 + w", KNeighborsRegressor(), impute=True, standardize=True)
    for model in (ours, Model("y ~ x1 + w", pipeline)):
        assert_allclose(cross_validate(model, data, FOLDS).predictions[1], expected)


@pytest.mark.parametrize(
    "build",
    [
        lambda d: smf.ols("y ~ x1 * x2", d),
        lambda d: smf.ols("yes ~ x1", d),
        lambda d: smf.wls("y ~ x1", d, weights=d.w),
        lambda d: smf.glm("count ~ x1", d, family=sm.families.Poisson(), var_weights=d.w),
        lambda d: smf.glm("yes ~ x1", d, family=sm.families.Binomial(sm.families.links.CLogLog())),
        lambda d: smf.logit("yes ~ x1 + x3", d),
        lambda d: smf.probit("yes ~ x1 + x3", d),
        lambda d: smf.poisson("count ~ x1", d),
    ],
)
def test_a_statsmodels_family_and_weights_are_honoured(data, build):
    data.loc[5, "x1"] = np.nan
    complete, expected = data.dropna(), data.y * np.nan
    for train, test in FOLDS.split(complete):
        expected.update(build(complete.iloc[train]).fit().predict(complete.iloc[test]))
    for given in (build(data), build(data).fit()):
        assert_allclose(cross_validate(given, data, FOLDS).predictions[1], expected, atol=1e-7)


def test_plain_logistic_regression_equals_statsmodels(data):
    ours, theirs = (
        cross_validate(m, data, FOLDS) for m in ("yes ~ x1 + x3", smf.logit("yes ~ x1 + x3", data))
    )
    assert_allclose(ours.predictions, theirs.predictions, atol=1e-9)


@pytest.mark.parametrize(
    ("build", "name"),
    [
        (lambda d: smf.rlm("y ~ x1", d), "RLM"),
        (lambda d: smf.poisson("count ~ x1", d, offset=d.x2), "offset"),
        (lambda d: smf.poisson("count ~ x1", d, exposure=d.w), "exposure"),
        (lambda d: smf.glm("y ~ x1", d, freq_weights=d.yes + 1), "freq_weights"),
        (lambda d: smf.ols("y ~ x1", d).fit_regularized(alpha=1), "regularized"),
        (lambda d: smf.glm("y ~ x1 + x2", d).fit_constrained("x1 = x2"), "constraints"),
        (lambda d: smf.ols("y ~ x1", d, subset=d.x2 > 0), "subset"),
        (lambda d: smf.wls("y ~ x1", d[::-1].reset_index(), weights=d.w.values), "own weight"),
        (lambda d: sm.OLS(d.y, d.x1), "no formula"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(data, build, name):
    with pytest.raises(InputError, match=name):
        cross_validate(build(data), data, FOLDS)
