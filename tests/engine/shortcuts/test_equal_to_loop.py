from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import cvkit
from cvkit._engine import shortcuts
from cvkit.core import loop

FORMULAS = ["y ~ .", "y ~ a * g + b", "y ~ 0 + a + b", "y ~ 1", "y ~ a + c + I(a - c) + rare"]
SPLITTERS = [
    cvkit.KFold(2, repeats=2),
    cvkit.KFold(7, repeats=4),
    cvkit.KFold(4, repeats=2, groups="site"),
    cvkit.LeaveOneOut(),
    cvkit.LeaveOneOut(groups="site"),
    cvkit.Holdout(repeats=3),
    cvkit.SlidingWindow(train=25, test=7, gap=1),
    cvkit.ExpandingWindow(train=25, test=9),
]
LARGE = [
    cvkit.KFold(3, repeats=5),
    cvkit.KFold(2, repeats=4, strata="g"),
    cvkit.KFold(4, repeats=3, groups="site"),
    cvkit.KFold(3, repeats=3, groups=np.arange(6000) // 3),
    cvkit.Holdout(repeats=5),
]


def awkward(seed, binary, n=None):
    """Badly scaled and nearly collinear, with a rare level and a column that is nearly constant."""
    rng = np.random.default_rng(seed)
    n = n or rng.integers(60, 100)
    a, b, c, e = rng.normal(size=(4, n))
    return pd.DataFrame(
        {
            "y": a + 2 * e > 0 if binary else a + e,
            "a": a * 10.0 ** rng.integers(-6, 7),
            "b": b + 10.0 ** rng.integers(0, 6),
            "c": b + c * 10.0 ** -rng.integers(0, 6),
            "g": rng.choice(list("pqr"), n, p=[0.6, 0.37, 0.03]),
            "rare": (np.arange(n) == 3) + rng.normal(size=n) * rng.choice([0, 1e-3, 1e-6]),
            "site": rng.permutation(np.arange(n) ** 2 // (n * n // 9)),
        }
    )


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from(FORMULAS), st.sampled_from(SPLITTERS))
def test_cross_validation(seed, binary, formula, cv):
    data = awkward(seed, binary)
    fast, plain = (cvkit.cross_validate(formula, data, cv, shortcut=s) for s in (True, False))
    assert_allclose(fast.predictions, plain.predictions, rtol=1e-6, atol=1e-6)
    assert fast.notes == plain.notes
    # The same predictions, scored by the shortcut and by the textbook's functions.
    plain = cvkit.Result(replace(fast.held_out, shortcut=False), [])
    for table in ("scores", "fold_scores", "baseline_scores"):
        assert_allclose(getattr(fast, table), getattr(plain, table), rtol=1e-6, atol=1e-9)


@given(st.integers(0, 10**6), st.sampled_from([*FORMULAS, "y ~ a + c + g"]), st.sampled_from(LARGE))
def test_large_folds(seed, formula, cv):
    data = awkward(seed, binary=False, n=6000)
    fast, plain = (cvkit.cross_validate(formula, data, cv, shortcut=s) for s in (True, False))
    assert_allclose(fast.predictions, plain.predictions, rtol=1e-6, atol=1e-6)


@given(
    st.integers(0, 10**6), st.booleans(), st.sampled_from(FORMULAS), st.sampled_from([None, "site"])
)
def test_the_bootstrap(seed, binary, formula, groups):
    data = awkward(seed, binary, n=150)
    fast, plain = (
        cvkit.optimism(formula, data, 8, groups=groups, shortcut=s) for s in (True, False)
    )
    score = "brier" if binary else "mse"
    assert_allclose(fast.test[score], plain.test[score], rtol=1e-6)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(
    "cv", [*SPLITTERS[1:6], cvkit.ExpandingWindow(train=200, test=50)], ids=repr
)
def test_ordinary_data_need_no_refit(monkeypatch, binary, cv):
    monkeypatch.setattr(loop, "refit", lambda *_: pytest.fail("A fold was refitted."))
    data = cvkit.simulate(400, noise=2).assign(site=np.arange(400) % 9)
    result = cvkit.cross_validate("I(y > 0) ~ ." if binary else "y ~ .", data, cv)
    assert result.predictions.notna().any().all()


@pytest.mark.parametrize(
    ("route", "cv"),
    [
        ("without_large_folds", cvkit.KFold(3, repeats=7)),  # several passes over the rows
        ("without_large_folds", cvkit.Holdout(repeats=7)),
        ("without_large_folds", cvkit.KFold(4, repeats=3, groups="site")),  # a cell for each group
        ("without_large_folds", cvkit.Holdout(repeats=3, groups="site")),
        ("without_large_folds", cvkit.KFold(3, repeats=3, groups=np.arange(9000) // 3)),
        ("without_folds", cvkit.KFold(60)),  # more rows than columns in a fold
        (
            "without_folds",
            cvkit.LeaveOneOut(groups=np.searchsorted(np.arange(90) ** 2, np.arange(9000))),
        ),  # and fewer
        ("all_at_once", cvkit.ExpandingWindow(test=2000)),
    ],
)
def test_each_route_answers_alone(monkeypatch, route, cv):
    data = cvkit.simulate(9000, noise=9).assign(site=np.arange(9000) ** 2 // 9_000_000)
    plain = cvkit.cross_validate("y ~ . - site", data, cv, shortcut=False)
    monkeypatch.setattr(loop, "refit", lambda *_: pytest.fail("A fold was refitted."))
    for other in {"without_large_folds", "without_folds", "all_at_once"} - {route}:
        monkeypatch.setattr(shortcuts, other, None)
    fast = cvkit.cross_validate("y ~ . - site", data, cv)
    assert_allclose(fast.predictions, plain.predictions, atol=1e-9)


@pytest.mark.parametrize("n", [200, 6000])
@pytest.mark.parametrize("seed", range(5))
def test_a_near_singular_fold_with_an_outcome_far_from_zero(seed, n):
    a, b, c, e = np.random.default_rng(seed).normal(size=(4, n))
    site = np.arange(n) % 4
    data = pd.DataFrame({"y": 1e6 + a + e, "a": a, "b": a + b / 80, "c": (site == 0) + c / 300})
    cv = cvkit.LeaveOneOut(groups=site)
    fast, plain = (cvkit.cross_validate("y ~ .", data, cv, shortcut=s) for s in (True, False))
    assert_allclose(fast.predictions, plain.predictions, rtol=0, atol=2e-6)
