import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import RepeatedKFold, ShuffleSplit, cross_val_score

import cvkit
from cvkit.course.studies import false_positives

MODELS = {"A": "y ~ x1 + x2 + x3", "B": "y ~ x1 + x4"}
COLUMNS = [["x1", "x2", "x3"], ["x1", "x4"]]


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(
    ("cv", "test_over_train"),
    [
        (RepeatedKFold(n_splits=5, n_repeats=3, random_state=0), 16 / 64),
        (ShuffleSplit(12, train_size=50, test_size=20, random_state=0), 20 / 50),
    ],
)
def test_the_interval_and_p_agree_with_a_calculation_by_hand(burnout, cv, test_over_train, binary):
    data = burnout.assign(y=1 * (burnout.y > 0)) if binary else burnout
    logistic = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-12)
    estimator = logistic if binary else LinearRegression()
    scoring = "neg_brier_score" if binary else "neg_mean_squared_error"
    a, b = (-cross_val_score(estimator, data[x], data.y, cv=cv, scoring=scoring) for x in COLUMNS)
    mean, df = np.mean(a - b), len(a) - 1
    se = np.std(a - b, ddof=1) * np.sqrt(1 / len(a) + test_over_train)
    low, high = stats.t.interval(0.95, df, mean, se)
    p = 2 * stats.t.sf(abs(mean / se), df)

    found = cvkit.compare(MODELS, data, cv).differences().loc["A", "B"]
    expected = {"difference": mean, "low": low, "high": high, "se": se, "t": mean / se}
    assert found.to_dict() == pytest.approx(expected | {"df": df, "p": p}, rel=1e-6)


@pytest.mark.parametrize(
    "cv", [cvkit.LeaveOneOut(), cvkit.Holdout(), cvkit.ExpandingWindow(test=20)], ids=repr
)
def test_there_is_no_test_without_several_random_splits(burnout, cv):
    both = cvkit.compare(MODELS, burnout, cv)
    found = both.differences().iloc[0]
    assert found.difference == pytest.approx(both["A"].scores.mse[1] - both["B"].scores.mse[1])
    assert found.drop("difference").isna().all()


def test_the_correction_holds_false_positives_down_and_the_naive_test_does_not():
    rate = false_positives(400).rate
    assert 0.01 < rate["corrected"] < 0.05 + 2 * np.sqrt(0.05 * 0.95 / 400)
    assert rate["naive"] > 0.8
