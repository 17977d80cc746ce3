"""Another library's model is validated as it was given, or refused with the cause."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import StackingRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, TargetEncoder
from sklearn.tree import DecisionTreeClassifier
from statsmodels.miscmodels.ordinal_model import OrderedModel

import cvkit
from cvkit import InputError, Model, cross_validate

FOLDS = cvkit.KFold(4)
WINDOWS = cvkit.ExpandingWindow(train=40, test=20)


@pytest.fixture
def data(burnout):
    g = np.array(list("pqr"))[np.arange(80) % 3]
    return burnout.assign(flag=burnout.x2 > 0, yes=1 * (burnout.y > 0), g=g)


@pytest.mark.parametrize(
    "terms", ["flag/x1", "flag:x1", "flag * x1", "0 + flag + g", "flag:g", "I(x3 > 0):x1"]
)
def test_a_boolean_is_a_factor(data, terms):
    theirs, expected = smf.ols(f"y ~ {terms}", data).fit(), np.empty(80)
    for train, test in FOLDS.split(data):
        expected[test] = smf.ols(f"y ~ {terms}", data.iloc[train]).fit().predict(data.iloc[test])
    for model in (theirs, f"y ~ {terms}"):
        result = cross_validate(model, data, FOLDS)
        assert result.in_sample["r2"] == pytest.approx(theirs.rsquared)
        assert_allclose(result.predictions[1], expected, atol=1e-9)


@pytest.mark.parametrize(
    "build",
    [
        lambda d: smf.ols("y ~ x1 + x3", d, drop_cols=["x3"]),
        lambda d: smf.ols("y ~ x1 + x3", d, drop_cols=["x3"]).fit(),
        lambda d: smf.ols("y ~ x1 + x3 + x4", d).fit_regularized(alpha=0.3, refit=True),
        lambda d: smf.logit("yes ~ y + x1", d, drop_cols=["x1"]),  # with separation
        lambda d: smf.glm("y ~ x1", d, drop_cols=["Intercept"]).fit(),
    ],
)
def test_a_fit_that_the_formula_does_not_repeat_is_refused(data, build):
    with pytest.raises(InputError, match="repeat your fit"):
        cross_validate(build(data), data, FOLDS)


@pytest.mark.parametrize("impute", [False, True])
def test_a_subset_is_refused_though_missing_rows_even_the_count(data, impute):
    data.loc[:29, "x1"] = np.nan
    with pytest.raises(InputError, match="subset of 30 rows"):
        cross_validate(smf.ols("y ~ x1", data, subset=data.index < 60).fit(), data, impute=impute)
    whole = smf.ols("y ~ x1", data).fit()
    assert cross_validate(whole, data, FOLDS, impute=impute).n == (80 if impute else 50)


@pytest.mark.parametrize(
    "wrap",
    [
        FrozenEstimator,
        lambda fitted: CalibratedClassifierCV(FrozenEstimator(fitted)),
        lambda fitted: GridSearchCV(
            make_pipeline(LogisticRegression()), [{"logisticregression": [FrozenEstimator(fitted)]}]
        ),
        lambda fitted: make_pipeline(
            FunctionTransformer(fitted.predict_proba), LogisticRegression()
        ),
    ],
)
def test_a_part_that_has_seen_the_rows_is_refused(data, wrap):
    fitted = DecisionTreeClassifier().fit(data[["x4"]].to_numpy(), data.yes)
    with pytest.raises(InputError, match="frozen"):
        cross_validate(Model("yes ~ x4", wrap(fitted)), data, FOLDS)


@pytest.mark.parametrize(
    "imputer", [SimpleImputer(strategy="constant", fill_value=9), KNNImputer()]
)
def test_a_pipelines_own_imputer_is_used(data, imputer):
    data.loc[::5, "x1"] = np.nan
    pipeline = make_pipeline(imputer, LinearRegression())
    expected = cross_val_predict(pipeline, data[["x1", "x3"]], data.y, cv=FOLDS)
    for model in (Model("y ~ x1 + x3", pipeline), Model("y ~ x1 + x3 + x4", pipeline, select=2)):
        result = cross_validate(model, data, FOLDS, impute=True)
        assert_allclose(result.predictions[1], expected)
        assert "imputed by the pipeline" in result.report()


@pytest.mark.parametrize(
    ("outcome", "build"),
    [
        ("y", lambda cv: StackingRegressor([("a", LinearRegression())], cv=cv)),
        (
            "y",
            lambda cv: make_pipeline(
                make_column_transformer((TargetEncoder(cv=cv), [1]), remainder="passthrough"),
                SelectKBest(f_regression, k=2),
                LinearRegression(),
            ),
        ),
        ("yes", lambda cv: CalibratedClassifierCV(LogisticRegression(), cv=cv, ensemble=False)),
    ],
)
def test_cross_fitting_runs_under_time_windows(data, outcome, build):
    data["k"] = np.arange(80) % 3
    X, y = data[["x1", "k"]].to_numpy(), data[outcome].to_numpy()
    ours = cross_validate(Model(f"{outcome} ~ x1 + k", build(5)), data, WINDOWS).predictions[1]
    for end in (40, 60):
        fit, new = build(KFold(5)).fit(X[:end], y[:end]), X[end : end + 20]
        expected = fit.predict(new) if outcome == "y" else fit.predict_proba(new)[:, 1]
        assert_allclose(ours[end : end + 20], expected)


def test_a_target_encoder_inside_a_search_gives_the_same_result_twice(data):
    search = GridSearchCV(make_pipeline(TargetEncoder(), LinearRegression()), {}, cv=2)
    model, data = Model("y ~ k", search), data.assign(k=data.x1.round())
    assert_allclose(*(cross_validate(model, data, WINDOWS).scores for _ in range(2)))


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda d: smf.phreg("I(y + 9) ~ x1", d, status=d.yes), "censored"),
        (lambda d: sm.tsa.ARIMA(d.y, order=(1, 0, 0)).fit(), "time windows"),
        (lambda d: sm.tsa.AutoReg(d.y, 1), "time windows"),
        (lambda d: OrderedModel(pd.qcut(d.y, 3), d[["x1"]]), "ordered levels"),
        (lambda d: smf.mnlogit("I(yes + flag) ~ x1", d), "outcome='classes'"),
        (lambda d: smf.quantreg("y ~ x1", d), "nearest of those"),
        (lambda d: smf.gee("y ~ x1", "g", d), "groups="),
    ],
)
def test_each_unsupported_model_gets_its_own_advice(data, build, words):
    with pytest.raises(InputError, match=words) as refusal:
        cross_validate(build(data), data)
    assert ("groups=" in str(refusal.value)) == (words == "groups=")
