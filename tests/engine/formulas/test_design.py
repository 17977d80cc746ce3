import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from cvkit import InputError, KFold, LeaveOneOut, cross_validate, quote


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(size=(150, 3)), columns=["y", "a", "b"])
    return numbers.assign(
        g=rng.choice(list("pqr"), 150), h=rng.choice(["u", "v"], 150), k=rng.integers(1, 4, 150)
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *(
            (same, same)
            for same in [
                "a * b", "a * g", "g * h", "g:h", "a:g", "g / a", "g + h - 1", "0 + a",
                "(a + b + g) ** 2", "a * g * h", "C(k) + np.exp(a)", "center(a):b", "1",
                "a + g:h:b", "I(a > 0) + I(g == 'q')", "C(g, Sum) + Q('a')", "a + b - b",
            ]
        ),
        ("as.factor(k) + poly(a, 2, raw=T)", "C(k) + a + np.power(a, 2)"),
        ("np.power(a, 2) + standardize(b)", "I(a**2) + b"),
        (".", "a + b + g + h + k"),
        (". - g", "a + b + h + k"),
        ("poly(a, 3)", "a + I(a**2) + I(a**3)"),
        ("I(a^2 + 1) + factor(k)", "I(a**2 + 1) + C(k)"),
        ("I(a > 0 & b < 0)", "I((a > 0) & (b < 0))"),
        ("scale(a):g", "standardize(a):g"),
    ],
)  # fmt: skip
@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_predictions_equal_a_statsmodels_loop(data, ours, theirs):
    folds = KFold(3)
    expected = np.empty(len(data))
    for train, test in folds.split(data):
        expected[test] = smf.ols(f"y ~ {theirs}", data.iloc[train]).fit().predict(data.iloc[test])
    assert_allclose(cross_validate(f"y ~ {ours}", data, folds).predictions[1], expected, atol=1e-9)


def test_coefficients_are_those_of_statsmodels(data):
    ours = cross_validate("y ~ a * g", data).final_model.coefficients
    theirs = smf.ols("y ~ a * g", data).fit().params.rename(lambda name: name.replace("T.", ""))
    assert_allclose(ours[theirs.index], theirs)


@pytest.mark.parametrize(
    "name",
    ["評価１", "Wiek (lata)", "Infant.Mortality", "C", "a`b", "a\\", "x ~ y", "1", "=1+1", "v0",
     "it's \"$\"", "log", "True", "line\nbreak", "."],
)  # fmt: skip
def test_any_column_name_works_in_backticks(tiny, name):
    table = tiny.rename(columns={"x": name})
    for term in (quote(name), f"center({quote(name)})", "."):
        result = cross_validate(f"y ~ {term}", table, LeaveOneOut())
        assert result.scores.r2[1] == pytest.approx(0.610501, abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y", "one ~"),
        ("y ~", "one ~"),
        ("y ~ a +", "cannot be read"),
        ("y ~ (a", "cannot be read"),
        ("y ~ a b", "cannot be read"),
        ("y ~ 2 * a", "cannot be read"),
        ("y ~ log(a", "cannot be read"),
        ("y ~ y + a", "both sides"),
        ("y + a ~ b", "one column"),
        ("y ~ a | g", "random term"),
        ("y ~ log(a)", "'log\\(a\\)' is nan in row"),
        ("y ~ log(g)", "holds categories"),
        ("y ~ I(g == 'z')", "no level 'z'"),
        ("y ~ poly(k, 5)", "Lower degree"),
        ("y ~ bs(a, knots=3)", "knots"),
        ("y ~ .^9", "multiplies out"),
        ("factor(a) ~ b", "Classes must recur"),
    ],
)
def test_formulas_that_cannot_be_used(data, formula, message):
    with pytest.raises(InputError, match=message):
        cross_validate(formula, data)
