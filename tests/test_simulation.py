import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error, r2_score

import cvkit
from cvkit.simulation import BEST_R2, Population, arrays, least_squares, r2


def test_the_defaults_give_rs_table(burnout):
    pd.testing.assert_frame_equal(cvkit.simulate(), burnout, rtol=0, atol=1e-10)


@pytest.mark.parametrize("noise", [0, 4, 20])
def test_noise_only_adds_or_removes_columns(noise):
    data, default = cvkit.simulate(noise=noise), cvkit.simulate()
    assert data.shape == (80, 4 + noise)
    shared = data.columns.intersection(default.columns)
    pd.testing.assert_frame_equal(data[shared], default[shared])


@pytest.mark.parametrize(("formula", "known"), [("y ~ x1 + x2 + x3", 0.299), ("y ~ .", 0.142)])
def test_true_r2_of_the_worked_example(burnout, formula, known):
    fit = cvkit.cross_validate(formula, burnout).final_model
    assert cvkit.true_r2(fit) == pytest.approx(known, abs=5e-4)
    assert pytest.approx(0.45 / 1.45) == BEST_R2


def test_true_r2_is_the_score_on_many_new_people(burnout):
    fit = smf.ols("y ~ x1 + x4 + x5", burnout).fit()
    new = cvkit.simulate(400_000, seed=np.random.default_rng(0))
    assert cvkit.true_r2(fit.params) == pytest.approx(r2_score(new.y, fit.predict(new)), abs=0.005)


def test_true_r2_refuses_terms_that_it_does_not_know(burnout):
    with pytest.raises(cvkit.InputError, match="x1:x2"):
        cvkit.true_r2(cvkit.cross_validate("y ~ x1 * x2", burnout).final_model)


def test_true_r2_of_a_whole_result_says_what_to_give():
    result = cvkit.cross_validate("y ~ x1", cvkit.simulate(), cv=5)
    with pytest.raises(cvkit.InputError, match="Result.*final_model"):
        cvkit.true_r2(result)


@pytest.mark.parametrize("people", [Population(), Population(shift=1, strength=1.5, spread=0.5)])
def test_a_populations_true_scores_are_those_on_many_of_its_people(people):
    X, y = people.draw(400_000, np.random.default_rng(0), noise=1)
    equations = np.array([[0, 0.5, 0.2, -0.4, 0], [0.7, 0.1, 0, 0, 0.6]])
    for score, true in [(mean_squared_error, people.true_mse), (r2_score, people.true_r2)]:
        assert true(equations) == pytest.approx([score(y, X @ e) for e in equations], abs=0.015)
        short = equations[1, :2]  # without x2 and x3
        assert true(short) == pytest.approx(score(y, X[:, :2] @ short), abs=0.015)


@pytest.mark.parametrize("penalty", [0, 0.3])
def test_least_squares_is_scikit_learns_on_everybody_and_on_counted_rows(burnout, penalty):
    X, y = arrays(burnout)

    def expected(rows):
        model = Ridge(penalty * len(rows)) if penalty else LinearRegression()
        model.fit(X[rows, 1:], y[rows])
        return pytest.approx([model.intercept_, *model.coef_])

    assert least_squares(X, y, penalty=penalty) == expected(np.arange(80))
    sets = [np.arange(50), np.random.default_rng(0).choice(80, 80)]
    counts = np.array([np.bincount(rows, minlength=80) for rows in sets])
    assert list(least_squares(X, y, counts, penalty)) == [expected(rows) for rows in sets]


def test_r2_is_scikit_learns_for_each_row_of_predictions(burnout):
    guesses = [burnout.x1, 0.5 * burnout.x1]
    assert r2(burnout.y, guesses) == pytest.approx([r2_score(burnout.y, g) for g in guesses])
