from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.stats.contingency import association
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeRegressor

import cvkit
from cvkit import KFold, Model, cross_validate
from cvkit.core.scores import Score
from cvkit.outcomes import KINDS
from cvkit.outcomes.base import Kind


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(240, 3)), columns=["a", "b", "noise"])
    data["g"] = rng.choice(list("uvw"), 240)
    return data.assign(y=2 * data.a + data.b + 3 * (data.g == "w") + rng.normal(0, 0.3, 240))


@pytest.mark.parametrize(
    "cv",
    [
        KFold(5, repeats=7),
        KFold(4, groups=np.arange(240) // 10),
        cvkit.LeaveOneOut(),
        cvkit.SlidingWindow(train=60, test=1),
        cvkit.Holdout(repeats=3),
    ],
)
def test_shuffling_a_term_adds_twice_its_variance(data, cv):
    result = cross_validate("y ~ .", data, cv)
    table, tested = result.importance(), data[result.predictions.notna().any(axis=1)]
    terms = {"a": 2 * tested.a, "g": 3 * (tested.g == "w"), "b": tested.b, "noise": 0 * tested.a}
    assert list(table.index) == list(terms)
    assert_allclose(table.importance, [2 * x.var() for x in terms.values()], rtol=0.12, atol=0.01)
    assert_allclose(table.shuffled - table.importance, result.scores.mse.mean(), rtol=0.03)


def test_it_agrees_with_scikit_learn_on_one_hold_out(data):
    data = data.drop(columns="g").assign(y=1 * (data.y > 1))
    result = cross_validate("y ~ .", data, cvkit.Holdout())
    [split], X = result.splits, data.drop(columns="y").to_numpy()
    fit = LogisticRegression(C=np.inf).fit(X[split.train], data.y[split.train])
    theirs = permutation_importance(
        fit,
        X[split.test],
        data.y[split.test],
        scoring="neg_brier_score",
        n_repeats=150,
        random_state=0,
    )
    ours = result.importance(500).importance[["a", "b", "noise"]]
    assert_allclose(ours, theirs.importances_mean, atol=0.015)


def test_a_predictor_of_whole_groups_counts_when_one_group_is_left_out(data):
    site = np.arange(240) // 12
    data = data.assign(size=data.noise[site].to_numpy(), y=lambda d: d["size"] + 0.1 * d.a)
    table = cross_validate("y ~ size + b", data, cvkit.LeaveOneOut(), groups=site).importance()
    assert table.importance["size"] == pytest.approx(2 * data["size"].var(), rel=0.1)


def test_what_a_model_only_memorised_has_no_importance():
    rises = []
    for seed in range(20):
        noise = pd.DataFrame(np.random.default_rng(seed).normal(size=(100, 2)), columns=["x", "y"])
        result = cross_validate(Model("y ~ x", DecisionTreeRegressor()), noise, KFold(3))
        rises.append(result.importance().importance["x"])
    assert abs(np.mean(rises)) < 0.2  # on its training rows it would be 2


@dataclass(frozen=True)
class Thirds(Kind):
    name, method, loss = "thirds", "naive Bayes", "miss"
    standard_scores = {
        "miss": Score("miss", lambda y, p: 1 - p[range(len(y)), y.astype(int)].mean())
    }
    columns = [0, 1, 2]

    def fit(self, X, y, intercept):
        return SimpleNamespace(predict=GaussianNB().fit(X, y).predict_proba)


@pytest.mark.parametrize(
    "build",
    [
        lambda d: "y ~ poly(a, 2) + a:b + noise",
        lambda d: Model("y ~ a + b + noise", impute=True, select=2),
        lambda d: cvkit.Lasso("y ~ a + b + noise", inner=3),
        lambda d: cvkit.Forest("I(y > 1) ~ a + b + noise", trees=10),
        lambda d: smf.ols("y ~ a + b + noise", d),
        lambda d: Model("third ~ a + b + noise", outcome="count"),
        lambda d: Model("third ~ a + b + noise", outcome="thirds"),
    ],
)
def test_any_model_and_kind_has_a_row_for_each_column(data, build, monkeypatch):
    monkeypatch.setitem(KINDS, "thirds", Thirds)
    data["third"], data.loc[3, "b"] = pd.qcut(data.y, 3, labels=False), np.nan
    result = cross_validate(build(data), data, KFold(3))
    table = result.importance()
    assert table.index[0] == "a" and set(table.index) == {"a", "b", "noise"}
    assert_allclose(table.shuffled - table.importance, result.scores[result.sample.kind.loss][1])


def test_correlated_predictors_are_named(data):
    data = data.assign(twin=data.a + data.noise / 3, h=data.g.where(data.b < 0.5, "u"))
    result = cross_validate("y ~ a + twin + b + g + h", data, KFold(3))
    table = result.importance()
    assert (table.closest["a"], table.closest["g"]) == ("twin", "h")
    assert table.r["a"] == pytest.approx(data.a.corr(data.twin), abs=0.005)
    assert table.r["g"] == pytest.approx(association(pd.crosstab(data.g, data.h)), abs=0.005)
    assert "Take care with 'a', 'twin'" in result.notes[-1]


def test_a_seed_keeps_its_result_and_the_plot_shows_it(data):
    result = cross_validate("y ~ .", data, KFold(3))
    table = result.importance()
    assert table.equals(result.importance(seed=1)) and not table.equals(result.importance(seed=2))
    [ax] = result.plot_importance().axes
    assert [label.get_text() for label in ax.get_yticklabels()] == list(table.index)
    assert_allclose(ax.lines[-1].get_xdata(), table.importance)


def test_edges(data):
    assert cross_validate("y ~ 1", data, KFold(3)).importance().empty
    with pytest.raises(cvkit.InputError, match="shuffles"):
        cross_validate("y ~ a", data, KFold(3)).importance(0)
    gap = cross_validate("y ~ log(c - a)", data.assign(c=data.a + np.exp(data.b)), KFold(3))
    with pytest.raises(cvkit.InputError, match="column of its own"):
        gap.importance()
