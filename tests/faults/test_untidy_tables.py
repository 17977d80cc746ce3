"""Options in combination, on tables as they come: with gaps, odd indexes and mixed types."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn.model_selection import TimeSeriesSplit

import cvkit
from cvkit import ExpandingWindow, InputError, KFold, Model, cross_validate
from cvkit.models.inner import inner_splits

WINDOWS = ExpandingWindow(train=10, test=5)


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    a, b, e = rng.normal(size=(3, 120))
    f, g = rng.choice(list("pqr"), 120), rng.choice(list("uv"), 120)
    t = rng.permutation(120) // 4
    return pd.DataFrame({"y": a + b / 2 + e, "a": a, "b": b, "f": f, "g": g, "t": t})


def days(data):
    return pd.Timestamp("2024-01-01") + pd.to_timedelta(data.t, "D")


def never_trains_on_the_future(splits, t):
    return all(t.iloc[split.train].max() < t.iloc[split.test].min() for split in splits)


class TestImputing:
    def test_an_interaction_of_factors_counts_the_filled_rows(self, data):
        gaps = (data.f == data.f.mode()[0]) & (data.g == "u")  # only filling restores this cell
        data = pd.concat([data, data[data.f.eq(data.f.mode()[0]) & ~gaps].iloc[[0] * 30]])
        gaps = gaps.reindex(data.index)
        fit = cvkit.fit("y ~ f * g", data.assign(f=data.f.mask(gaps)), impute=True)
        assert_allclose(fit.predict(data), smf.ols("y ~ f * g", data).fit().fittedvalues)
        assert fit.warnings == []

    def test_an_infinite_value_is_named_in_its_own_row(self, data):
        data.loc[[0, 20], "a"] = np.nan, np.inf
        with pytest.raises(InputError, match="in row 20"):
            cvkit.fit("y ~ a", data, impute=True)


class TestTime:
    @pytest.mark.parametrize(
        "index",
        [
            lambda day: day.dt.date,
            lambda day: day.astype(str),
            lambda day: day.astype("category"),
            lambda day: day.dt.to_period("D"),
            lambda day: day.dt.tz_localize("CET"),
            lambda day: day - day.min(),
            lambda day: pd.MultiIndex.from_arrays([day.index // 30, day]),
            lambda day: day.astype(object).mask(day.index < 60, day.dt.date),
        ],
    )
    def test_any_dates_in_the_index_order_the_rows(self, data, index):
        splits = WINDOWS.draw(data.set_axis(index(days(data))))
        assert len(splits) == 4 and never_trains_on_the_future(splits, data.t)

    def test_the_report_does_not_call_an_index_of_dates_the_order_of_the_rows(self, data):
        said = cross_validate("y ~ a", data.set_axis(days(data)), WINDOWS).report()
        assert "ordered in time" in said and "order given" not in said

    def test_other_labels_leave_the_rows_in_order(self, data):
        splits = WINDOWS.draw(data.set_axis([f"{2120 - row}-07a" for row in data.index]))
        assert list(splits[0].test) == [10, 11, 12, 13, 14]

    def test_a_date_missing_from_the_index_is_refused(self, data):
        with pytest.raises(InputError, match="lacks one in 1 row"):
            WINDOWS.draw(data.set_axis(days(data).mask(data.index == 3)))

    def test_the_gap_of_a_time_series_split_reaches_the_inner_loop(self, data):
        sample = cross_validate("y ~ a", data, TimeSeriesSplit(3, gap=5)).sample
        assert {test.min() - train.max() for train, test in inner_splits(sample, 4)} == {6}

    def test_default_sizes_leave_room_to_tune(self, data):
        cv = ExpandingWindow(train=12, test=8, gap=2, time="t")
        assert cvkit.learning_curve(cvkit.Ridge("y ~ a"), data, cv).scores.index[0] == 4


def test_a_learning_curve_names_the_size_that_failed(data):
    with pytest.raises(InputError, match="as small as 3"):
        cvkit.learning_curve("y ~ a + b + I(a * b)", data, sizes=[50, 3])


def test_an_id_is_one_group_as_a_number_or_as_text(data):
    ids = [(int, float, str)[row % 3](t) for row, t in enumerate(data.t)]
    assert cvkit.LeaveOneOut(groups="id").draw(data.assign(id=ids)).k == 30


def test_selection_looks_past_any_number_of_copies(data):
    table = data[["y", "b"]].assign(**{f"a{j}": data.a * j for j in range(1, 9)})
    kept = cvkit.fit(Model("y ~ .", select=2), table).kept
    assert len(kept) == 2 and "b" in kept


def test_a_penalised_fit_to_one_outcome_says_so(data):
    result = cross_validate(cvkit.Ridge("y ~ a"), data.assign(y=data.index == 4), KFold(3))
    assert "same outcome" in result.notes[0] and "1 of 3 fits" in result.notes[0]


@pytest.mark.parametrize("seed", [6, 14, 23])
def test_a_lasso_can_train_on_a_window_with_no_event(data, seed):
    table = data.sample(14, random_state=seed).assign(y=np.arange(14) == 13)
    result = cross_validate(cvkit.Lasso("y ~ f * g"), table, ExpandingWindow(train=7, test=7))
    assert result.predictions[1].max() < 1e-6


def test_a_logistic_lasso_settles_with_rare_events_in_rare_cells():
    sizes = [17, 12, 12, 14, 7, 11, 9, 9, 3, 2, 1, 3]
    events = [2, 1, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0]
    cell = np.repeat(np.arange(len(sizes)), sizes)
    y = np.concatenate([np.arange(size) < count for size, count in zip(sizes, events, strict=True)])
    table = pd.DataFrame({"y": y, "cell": cell})
    fit = cvkit.fit(cvkit.Lasso("y ~ C(cell)", inner=5), table)
    # At the optimum, the error's pull on a standardised column is at most the penalty.
    dummies = pd.get_dummies(cell).to_numpy(float)
    pulls = (y - fit.predict(table).to_numpy()) @ (dummies / dummies.std(axis=0)) / len(y)
    assert np.abs(pulls).max() == pytest.approx(fit.tuning.penalty, abs=1e-6)


@pytest.mark.parametrize("values", [[False, True], ["no", "yes"]])
class TestBinomialFamily:
    def test_an_outcome_that_is_not_a_number(self, data, values):
        data["y"] = np.take(values, data.y > 0)
        model = smf.glm("y ~ a", data, family=sm.families.Binomial())
        theirs, ours = (cross_validate(each, data, KFold(3)) for each in (model, "y ~ a"))
        assert_allclose(theirs.predictions, ours.predictions, atol=1e-7)

    def test_it_is_refused_where_the_link_would_be_turned_round(self, data, values):
        data["y"] = np.take(values, data.y > 0)
        model = smf.glm("y ~ a", data, family=sm.families.Binomial(sm.families.links.CLogLog()))
        with pytest.raises(InputError, match="numbers 0 and 1"):
            cross_validate(model, data, KFold(3))


class TestOddColumns:
    def test_they_do_no_harm_if_unused(self, data):
        odd = pd.concat([data.assign(items=[[1, 2]] * 120), data[["t"]]], axis=1)
        assert cross_validate("y ~ a", odd, groups=data.t.to_numpy()).n == 120

    def test_lists_are_refused(self, data):
        with pytest.raises(InputError, match="'items' holds lists"):
            cross_validate("y ~ .", data.assign(items=[[1, 2]] * 120))

    def test_two_ids_of_one_name_are_refused(self, data):
        table = data.assign(id=data.index)
        with pytest.raises(InputError, match="several are 'id'"):
            cross_validate("y ~ .", pd.concat([table, table[["id"]]], axis=1))


def test_a_study_needs_a_function():
    with pytest.raises(InputError, match="must be a function"):
        cvkit.study({"r2": 0.2}, runs=3)
