import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import linear_model as sk
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import cvkit
from cvkit import InputError, KFold, Lasso, Ridge, cross_validate
from cvkit._engine.solvers.paths import fit_paths


def test_the_lasso_curve_agrees_with_glmnet(burnout, r_values):
    r = r_values["burnout"]["glmnet_lasso_on_folds_A"]
    folds = cvkit.GivenFolds(r_values["burnout"]["folds_seed_1"]["A"])
    tuning = cvkit.fit(Lasso("y ~ .", penalty=r["lambda"], inner=folds, rule="1se"), burnout).tuning
    assert_allclose(tuning.curve, np.transpose([r["mse"], r["se"]]), rtol=0, atol=1e-6)
    assert (tuning.best, tuning.penalty) == (r["best"], r["one_se"])


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans(), st.booleans(), st.sampled_from([1, 6, 60]))
def test_every_fit_meets_the_conditions_for_a_minimum(seed, lasso, binary, p):
    """Wide, highly correlated, tied and exactly collinear columns included."""
    rng = np.random.default_rng(seed)
    problems = []
    for n in (25, 31):
        X = rng.normal(size=(n, p)) + rng.choice([0, 10]) * rng.normal(size=(n, 1))
        X = np.sign(X) if seed % 3 == 0 else X
        X = StandardScaler().fit_transform(np.c_[X, X[:, :3].sum(axis=1)])
        y = X[:, 0] + rng.normal(size=n)
        problems.append((X, 1.0 * (y > 0) if binary else y))
    penalties = np.geomspace(1, 1e-3, rng.choice([2, 20]))
    for (X, y), intercepts, slopes in zip(
        problems, *fit_paths(problems, penalties, lasso, binary), strict=True
    ):
        value = intercepts[:, None] + slopes @ X.T
        residuals = y - (expit(value) if binary else value)
        pull, size = residuals @ X / len(y), penalties[:, None]
        assert_allclose(residuals.mean(axis=1), 0, atol=1e-7)
        wanted = np.where(slopes != 0, size * np.sign(slopes), np.clip(pull, -size, size))
        assert_allclose(pull, wanted if lasso else size * slopes, atol=1e-7)


@pytest.mark.parametrize(
    ("kind", "estimator", "factor"), [(Ridge, sk.Ridge(), 48), (Lasso, sk.Lasso(tol=1e-12), 1)]
)
def test_nested_tuning_equals_a_grid_search(burnout, kind, estimator, factor):
    penalties, inner, outer = np.array([1, 0.3, 0.1, 0.03]), KFold(5), KFold(4, seed=7)
    result = cross_validate(kind("y ~ .", penalty=penalties, inner=5), burnout, outer)
    X, y = burnout.drop(columns="y").to_numpy(), burnout.y.to_numpy()
    pipeline = make_pipeline(StandardScaler(), estimator)
    alpha = f"{pipeline.steps[1][0]}__alpha"
    for number, (train, test) in enumerate(outer.split(X)):
        search = GridSearchCV(
            pipeline, {alpha: penalties * factor}, cv=inner, scoring="neg_mean_squared_error"
        )
        chosen = penalties[search.fit(X[train], y[train]).best_index_]
        assert result.penalties.iloc[number] == chosen
        pipeline.set_params(**{alpha: chosen * (60 if kind is Ridge else 1)}).fit(
            X[train], y[train]
        )
        assert_allclose(result.predictions[1][test], pipeline.predict(X[test]), atol=1e-7)


def test_logistic_ridge_equals_scikit_learns(burnout):
    X, y = burnout.drop(columns="y"), burnout.y > 0
    theirs = make_pipeline(StandardScaler(), sk.LogisticRegression(C=1 / (60 * 0.1), tol=1e-10))
    expected = cross_val_predict(theirs, X, y, cv=KFold(4), method="predict_proba")[:, 1]
    ours = cross_validate(Ridge("I(y > 0) ~ .", penalty=0.1), burnout, KFold(4))
    assert_allclose(ours.predictions[1], expected, atol=1e-6)


def test_coefficients_are_in_the_predictors_own_units(burnout):
    data = burnout.assign(x1=100 + 15 * burnout.x1)
    fit = cvkit.fit(Lasso("y ~ x1 + x3"), data)
    by_hand = fit.coefficients["Intercept"] + data[["x1", "x3"]] @ fit.coefficients[1:]
    assert_allclose(fit.predict(data), by_hand)


def test_how_often_each_predictor_was_kept(burnout):
    result = cross_validate(Lasso("y ~ .", penalty=0.15), burnout, KFold(5, repeats=2))
    X = burnout.drop(columns="y")
    lasso = make_pipeline(StandardScaler(), sk.Lasso(0.15))
    kept = [lasso.fit(X.iloc[s.train], burnout.y[s.train])[1].coef_ != 0 for s in result.splits]
    assert_allclose(result.kept[X.columns], np.mean(kept, axis=0))


@pytest.mark.parametrize("kind", [Ridge, Lasso])
def test_the_names_of_levels_do_not_matter(burnout, kind):
    g = pd.cut(burnout.x1, 3, labels=False)
    a, b = (
        cross_validate(kind("y ~ g + x3"), burnout.assign(g=np.array(list(names))[g]), KFold(3))
        for names in ("abc", "zab")
    )
    assert_allclose(a.predictions, b.predictions, atol=1e-6)


@pytest.mark.parametrize("options", [{"penalty": 0}, {"penalty": "a"}, {"rule": "x"}, {"inner": 1}])
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Lasso("y ~ .", **options)
