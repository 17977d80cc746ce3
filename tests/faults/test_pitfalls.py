"""Ways in which cross-validation goes silently wrong, each with its right value."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor

import cvkit
from cvkit import InputError, KFold, LeaveOneOut, Model, compare, cross_validate

LOO = LeaveOneOut()


def said(result, words):
    return any(words in note for note in result.notes)


class TestScores:
    # The t-test over repeats is in results/test_difference.py.

    def test_leave_one_out_has_a_pooled_r2(self, tiny):
        result = cross_validate("y ~ x", tiny, LOO)
        assert result.scores.r2[1] == pytest.approx(0.610501, abs=1e-6)
        assert 6 * result.scores.mse[1] == pytest.approx(6.816228, abs=1e-6)
        assert np.isnan(result.averaged_scores.r2[1])

    def test_r2_is_never_clipped_or_squared(self, tiny):
        assert cross_validate("y ~ 1", tiny, LOO).scores.r2[1] == pytest.approx(-0.44)
        assert cross_validate("y ~ x", tiny, LOO).baseline_scores.r2[1] == pytest.approx(-0.44)

    @pytest.mark.parametrize("shortcut", [True, False])
    def test_auc_counts_pairs_within_a_fold(self, shortcut):
        data = pd.DataFrame({"y": [0] * 10 + [1] * 10})
        for folds in (KFold(5, repeats=5, strata="y"), KFold(3, repeats=5)):
            assert_allclose(cross_validate("y ~ 1", data, folds, shortcut=shortcut).scores.auc, 0.5)
        loo = cross_validate("y ~ 1", data, LOO, shortcut=shortcut)
        assert np.isnan(loo.scores.auc[1]) and said(loo, "no AUC")

    def test_a_failed_fit_names_the_fold_and_the_cause(self, tiny):
        class NeedsTheThree(DummyRegressor):
            def fit(self, X, y):
                if 3 not in X:
                    raise RuntimeError("the 3 is gone")
                return super().fit(X, y)

        with pytest.raises(InputError, match="fold 3 of repeat 1: the 3 is gone"):
            cross_validate(Model("y ~ x", NeedsTheThree()), tiny, LOO)

    @pytest.mark.parametrize("other", ["log(y) ~ x", "x ~ y", "I(2 * y) ~ x"])
    def test_outcomes_on_different_scales_are_refused(self, tiny, other):
        with pytest.raises(InputError, match="one scale"):
            compare({"A": "y ~ x", "B": other}, tiny, LOO)


class TestRows:
    def test_models_share_the_complete_rows(self):
        data = pd.read_csv(Path(__file__).parents[1] / "files" / "clean.csv")
        models = {"A": "y ~ selfLR + age", "B": "y ~ selfLR + age + income"}
        both = compare(models, data, LOO)
        assert both["A"].n == both["B"].n == 170
        assert said(both, "Dropped 30 of 200") and said(both, "impute=True")
        assert both["B"].scores.r2[1] == pytest.approx(0.310044, abs=1e-6)
        assert compare(models, data, LOO, impute=True).n == data.y.count()

    def test_one_missing_value_under_center_loses_one_row(self):
        data = pd.DataFrame({"x": [1, 2, 3, None, 5, 6, 7, 8, 9, 10], "y": np.arange(10) % 4})
        assert cross_validate("y ~ center(x)", data, LOO).n == 9

    def test_default_folds_are_shuffled(self, burnout):
        result = cross_validate("y ~ x1 + x2 + x3", burnout.sort_values("y"))
        assert result.folds[1][:8].nunique() > 1
        assert result.scores.r2.mean() == pytest.approx(0.203, abs=0.02)

    def test_predictions_carry_the_users_index(self):
        data = pd.DataFrame({"x": [1, 2, None, 4, 9, 7]}, index=[30, 7, 7, 2, 30, 11])
        data["y"] = 2 * data.x.fillna(0)
        data["predicted"] = cross_validate("y ~ x", data, KFold(2)).predictions[1]
        assert_allclose(data.predicted, 2 * data.x)

    @staticmethod
    def near_copies(seed):
        rng = np.random.default_rng(seed)
        values = rng.normal(size=(30, 4)).repeat(5, axis=0) + rng.normal(0, 0.05, (150, 4))
        return pd.DataFrame(values, columns=list("yabc")).assign(person=np.arange(150) // 5)

    def test_groups_stop_a_neighbour_from_finding_its_own_copy(self):
        model = Model("y ~ a + b + c", KNeighborsRegressor(1))
        tables = [self.near_copies(seed) for seed in range(5)]
        assert cross_validate(model, tables[0], KFold(10), groups=False).scores.r2[1] > 0.9
        grouped = [
            cross_validate(model, t, KFold(10, groups="person")).scores.r2[1] for t in tables
        ]
        assert np.mean(grouped) < 0

    def test_groups_reach_an_estimators_own_search(self):
        search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 60]})
        data, model = self.near_copies(0), Model("y ~ a + b + c", search)
        leaky = cross_validate(model, data, KFold(2), groups=False).final_model
        honest = cross_validate(model, data, KFold(2, groups="person")).final_model
        assert leaky.estimator.best_params_ == {"n_neighbors": 1}
        assert honest.estimator.best_params_ == {"n_neighbors": 60}

    def test_groups_reach_the_bootstrap(self):
        seen = []

        class Spy(DummyRegressor):
            def fit(self, X, y):
                seen.append(np.bincount(X[:, 0].astype(int), minlength=150).reshape(30, 5))
                return super().fit(X, y)

        data = self.near_copies(0).assign(row=np.arange(150))
        cvkit.optimism(Model("y ~ row", Spy()), data, 10, groups="person")
        assert all(np.ptp(counts, axis=1).max() == 0 for counts in seen)
        assert any(counts.min() == 0 for counts in seen)

    def test_as_many_folds_as_sites_runs_once(self, burnout):
        result = cross_validate("y ~ x1", burnout.assign(site=np.arange(80) % 10), groups="site")
        assert len(result.scores) == 1 and said(result, "run once")

    @pytest.mark.parametrize("spell", [lambda d: d, lambda d: d.astype(str), lambda d: d.dt.date])
    def test_windows_count_distinct_times_in_order(self, burnout, spell):
        days = np.random.default_rng(0).permutation(np.arange(80) // 4)
        dates = pd.Series(pd.Timestamp("2023-12-25") + pd.to_timedelta(days, "D"))
        windows = cvkit.SlidingWindow(train=5, test=4, time="date", gap=1)
        result = cross_validate("y ~ .", burnout.assign(date=spell(dates)), windows)
        assert [(set(days[s.train]), set(days[s.test])) for s in result.splits] == [
            (set(range(4 * x, 4 * x + 5)), set(range(4 * x + 6, 4 * x + 10))) for x in range(3)
        ]
        assert said(result, "not tested: 8 rows")

    def test_an_index_of_dates_gives_the_order(self, burnout):
        burnout.index = pd.date_range("2024-01-01", periods=80)[::-1]
        splits = cross_validate("y ~ x1", burnout, cvkit.ExpandingWindow(test=20)).splits
        assert all(burnout.index[s.train].max() < burnout.index[s.test].min() for s in splits)

    def test_a_stray_space_does_not_split_a_person(self, tiny):
        people = ["p1", "p1 ", " p2", "p2", "p3", "p3"]
        assert cross_validate("y ~ x", tiny, LeaveOneOut(groups=people)).splits.k == 3

    def test_dates_that_could_be_read_two_ways_are_refused(self, tiny):
        data = tiny.assign(day=[f"0{d}/02/2024" for d in range(1, 7)])
        with pytest.raises(InputError, match="01/02/2024"):
            cross_validate("y ~ 1", data, cvkit.ExpandingWindow(test=2, time="day"))


class TestFormulasAndFits:
    @pytest.mark.parametrize("formula", ["y ~ g", "y ~ C(g)", "y ~ 0 + g", "y ~ C(g, Sum)"])
    @pytest.mark.parametrize("order", ["abc", "cba"])
    def test_an_unseen_level_gets_the_weighted_average(self, formula, order):
        g = pd.Categorical(list("aaabbc"), list(order))
        result = cross_validate(formula, pd.DataFrame({"g": g, "y": [1, 2, 3, 7, 9, 5]}), LOO)
        assert_allclose(result.predictions[1], [2.5, 2, 1.5, 9, 7, 4.4])
        assert said(result, "Level 'c'")

    @pytest.mark.parametrize(("term", "theirs"), [("bs", "bs(x, df=4)"), ("ns", "cr(x, df=5) - 1")])
    def test_splines_take_training_knots_and_go_straight_outside(self, term, theirs):
        x = np.r_[np.linspace(0, 3, 30) ** 2, 2.5, 10, 11, 12]
        data = pd.DataFrame({"x": x, "y": np.sin(x)})
        split = [(np.arange(30), np.arange(30, 34))]
        inside, *outside = cross_validate(f"y ~ {term}(x, df=4)", data, split).predictions[1][30:]
        fit = smf.ols(f"y ~ {theirs}", data[:30]).fit()
        at, edge, near = fit.predict(pd.DataFrame({"x": [2.5, 9, 9 - 1e-6]}))
        assert inside == pytest.approx(at)
        assert_allclose(outside, edge + (edge - near) / 1e-6 * np.array([1, 2, 3]), rtol=1e-4)

    @pytest.mark.parametrize(
        "term",
        ["I(x - x.mean())", "I(x - mean(x))", "np.cumsum(x)", "I(x[0])", "print(x)", "I([x, x])"],
    )
    def test_other_python_is_refused(self, tiny, term):
        with pytest.raises(InputError, match="only row-wise arithmetic"):
            cross_validate(f"y ~ {term}", tiny, LOO)

    def test_a_caret_squares_inside_i(self, tiny):
        assert cross_validate("y ~ I(x^2)", tiny.assign(y=tiny.x**2), LOO).scores.mse[1] < 1e-20

    @pytest.mark.parametrize("term", ["x**2", "x + x^2", "(x)^2", "log(x)**2"])
    def test_a_bare_power_gets_a_message(self, tiny, term):
        with pytest.raises(InputError, match=r"Write I\("):
            cross_validate(f"y ~ {term}", tiny, LOO)

    @pytest.mark.parametrize("shortcut", [True, False])
    @pytest.mark.parametrize("degree", [7, 10])
    def test_raw_powers_keep_their_digits(self, r_values, degree, shortcut):
        formula = "mpg ~ " + " + ".join(f"I(horsepower**{d + 1})" for d in range(degree))
        mse = cross_validate(formula, cvkit.datasets.auto(), LOO, shortcut=shortcut).scores.mse[1]
        assert mse == pytest.approx(
            r_values["auto_mse_by_degree"]["leave_one_out"][degree - 1], abs=1e-6
        )

    @pytest.mark.parametrize(
        "make", [Model, cvkit.Ridge, cvkit.Lasso, lambda formula: Model(formula, select=2)]
    )
    @pytest.mark.parametrize("binary", [False, True])
    def test_redundant_columns_change_nothing(self, burnout, make, binary):
        data = burnout[["y", "x1", "x2", "x3"]].assign(y=burnout.y > 0 if binary else burnout.y)
        padded = data.assign(copy=data.x1, rescaled=3 - 2 * data.x3, constant=0.1, zero=0)
        plain, redundant = (cross_validate(make("y ~ ."), d, KFold(4)) for d in (data, padded))
        assert_allclose(redundant.predictions, plain.predictions, atol=1e-7)

    def test_too_many_predictors_point_to_ridge(self):
        data = cvkit.simulate(n=20, noise=16)
        with pytest.raises(InputError, match="18 for 20.*Ridge"):
            cross_validate("y ~ .", data)
        assert np.isfinite(cross_validate(cvkit.Ridge("y ~ ."), data, KFold(4)).scores.r2[1])

    def test_the_dot_leaves_out_groups_and_time_and_refuses_an_id(self, burnout):
        data = burnout.assign(who=[f"p{i // 2}" for i in range(80)])
        assert cross_validate("y ~ .", data, groups="who").n_predictors == 12
        with pytest.raises(InputError, match="'who' differs in every row"):
            cross_validate("y ~ .", burnout.assign(who=[f"p{i}" for i in range(80)]))
        for given in ({"groups": data.who.to_numpy()}, {"cv": cvkit.GivenFolds("who")}):
            assert cross_validate("y ~ .", data, **given).n_predictors == 12
        with pytest.raises(InputError, match="groups='participant'"):
            cross_validate("y ~ .", data.rename(columns={"who": "participant"}))

    @pytest.mark.parametrize("name", ["id", "Unnamed: 0", "participant", "SubjectID", "Nr osoby"])
    def test_the_dot_leaves_out_row_numbers(self, burnout, name):
        result = cross_validate("y ~ .", burnout.sort_values("y").assign(**{name: range(80)}))
        assert result.n_predictors == 12 and said(result, repr(name))

    @pytest.mark.parametrize("formula", ["y ~ a * b", "y ~ a:b", "y ~ 0 + a:b"])
    def test_an_unseen_combination_gets_the_weighted_average(self, formula):
        y = [1, 2, 3, 7, 8, 9, 4, 5, 6, 50]
        data = pd.DataFrame({"a": list("aaaaaabbbb"), "b": list("uuuvvvuuuv"), "y": y})
        result = cross_validate(formula, data, LOO)
        assert result.predictions[1][9] == pytest.approx(5) and said(result, "'b:v'")

    def test_a_dummy_that_training_never_saw_is_named(self, tiny):
        assert said(cross_validate("y ~ x + c", tiny.assign(c=tiny.x == 6), LOO), "effect of 'c'")
        assert not cross_validate("y ~ x + c", tiny.assign(c=tiny.x / 3), LOO, shortcut=False).notes

    @pytest.mark.parametrize(
        ("no", "yes"),
        [("no", "yes"), ("nie", "tak"), (False, True), (1, 2), ("nein", "ja"), ("いいえ", "はい")],
    )
    def test_the_event_is_named_and_can_be_chosen(self, no, yes):
        data = pd.DataFrame({"x": range(1, 9), "y": [no, no, yes, no, yes, no, yes, yes]})
        result = cross_validate("y ~ x", data, LOO)
        assert result.final_model.coefficients["x"] == pytest.approx(0.594084, abs=1e-6)
        assert result.event == yes and f"event: {yes}" in repr(result)
        flipped = cvkit.fit("y ~ x", data, event=no)
        assert flipped.coefficients["x"] == pytest.approx(-0.594084, abs=1e-6)

    def test_separation_is_named_and_counted(self):
        data = pd.DataFrame({"x": [0] * 6 + [1] * 4, "y": [0, 1] * 3 + [1] * 4})
        result = cross_validate("y ~ x", data, LOO)
        assert said(result, "Separation") and said(result, "10 of 10 fits")
        assert np.isfinite(result.scores[["brier", "log_loss"]]).all(axis=None)
        # On a 2 × 2 table, Firth's correction adds one half to each cell.
        assert result.final_model.coefficients["x"] == pytest.approx(np.log(4.5 / 0.5), abs=1e-5)

    def test_selection_inside_the_loop_finds_nothing_in_noise(self):
        data = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 501))).rename(
            columns={0: "y"}
        )
        X = data.drop(columns="y").to_numpy()
        inside = cross_validate(Model("y ~ .", select=10), data, KFold(10))
        expected = np.empty(60)
        for split in inside.splits:
            best = SelectKBest(f_regression, k=10).fit(X[split.train], data.y[split.train])
            fit = LinearRegression().fit(best.transform(X[split.train]), data.y[split.train])
            expected[split.test] = fit.predict(best.transform(X[split.test]))
        assert inside.scores.r2[1] == pytest.approx(r2_score(data.y, expected))
        others = [
            pd.DataFrame(np.random.default_rng(seed).normal(size=(60, 501))) for seed in range(10)
        ]
        model = Model("`0` ~ .", select=10)
        assert np.mean([cross_validate(model, d, KFold(10)).scores.r2[1] for d in others]) < 0


class TestColumns:
    def test_a_stray_word_gives_column_row_and_value(self, tiny):
        with pytest.raises(InputError, match="'x' holds numbers, but row 2 has 'three'"):
            cross_validate("y ~ x", tiny.assign(x=["1", "2", "three", "4", "5", "5"]), LOO)

    def test_numbers_stored_as_text_do_not_become_dummies(self, tiny):
        with pytest.raises(InputError, match="stored as text"):
            cross_validate("y ~ x", tiny.assign(x=["1,5", "2,5"] * 3), LOO)
