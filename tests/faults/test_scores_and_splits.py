"""Scores and splits that go wrong under default settings, each kind on two unlike inputs."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.special import expit, logit
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomTreesEmbedding
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import ShuffleSplit, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import cvkit
from cvkit import ExpandingWindow, Holdout, InputError, KFold, Model, cross_validate

A = "y ~ x1 + x2 + x3"
BY_SITE = cvkit.LeaveOneOut(groups="site")


def noise(seed, n, p):
    values = np.random.default_rng(seed).normal(size=(n, p + 1))
    return pd.DataFrame(values, columns=["y", *(f"x{j + 1}" for j in range(p))])


def sites(seed, slope=0.0):
    """12 sites that differ in their share of events. z describes a site, and x is noise."""
    rng, site = np.random.default_rng(seed), np.arange(240) // 20
    z, luck = rng.normal(size=(2, 12))[:, site]
    y = 1 * (rng.random(240) < expit(slope * z + 0.7 * luck))
    return pd.DataFrame({"y": y, "z": z, "x": rng.normal(size=240), "site": site})


class TestRepeatedHoldOuts:
    @pytest.mark.parametrize("cv", [Holdout(0.1, 200), ShuffleSplit(200, test_size=0.1)])
    def test_r2_is_what_the_mse_implies(self, burnout, cv):
        result = cross_validate(A, burnout, cv)
        assert_allclose(result.scores.r2, 1 - result.scores.mse / burnout.y.var(ddof=0))
        assert result.scores.r2.mean() == pytest.approx(0.20, abs=0.05)
        assert "worse than" not in result.report() and "all test sets" in result.report()

    def test_one_car_at_a_time_agrees_with_leave_one_out(self):
        cars = cvkit.datasets.auto()
        r2 = cross_validate("mpg ~ horsepower", cars, Holdout(1, 3000)).scores.r2.mean()
        assert r2 == pytest.approx(1 - 24.23151 / cars.mpg.var(ddof=0), abs=0.03)  # ISLR's MSE

    def test_the_mean_earns_nothing_from_groups_of_unequal_size(self):
        site = np.r_[np.zeros(100), np.arange(40) // 4 + 1]
        data = noise(0, 140, 0).mul(np.where(site, 1, 5), axis=0).assign(site=site)
        assert cross_validate("y ~ 1", data, Holdout(1, 500, groups="site")).scores.r2.mean() < 0.1


class TestFirstWindow:
    @pytest.mark.parametrize("cv", [ExpandingWindow(test=5), TimeSeriesSplit(15)])
    def test_it_can_carry_the_model(self, burnout, cv):
        result = cross_validate(A, burnout, cv)
        fits = {end: smf.ols(A, burnout[:end]).fit() for end in range(15, 80, 5)}
        expected = pd.concat(fit.predict(burnout[end : end + 5]) for end, fit in fits.items())
        assert_allclose(result.predictions[1].dropna(), expected)
        assert result.scores.r2[1] > 0 and "Skipped 2" in result.notes[0]

    def test_the_report_states_the_window_that_ran(self, burnout):
        result = cross_validate(A, burnout, ExpandingWindow(test=5))
        assert "first train 15" in repr(result) and "began with 15" in result.report()

    def test_the_rerun_script_starts_at_the_same_window(self, tmp_path):
        file, cv = cvkit.datasets.FOLDER / "burnout.csv", ExpandingWindow(test=5)
        first = cvkit.Analysis(file, {"A": A}, cv).save(tmp_path, quiet=True)
        again = subprocess.check_output([sys.executable, tmp_path / "rerun.py"], encoding="utf-8")
        assert first.report() in again and "began with 15" in again

    def test_r2_is_seldom_negative(self):
        tables = [cvkit.simulate(seed=np.random.default_rng(seed)) for seed in range(60)]
        r2 = np.array([cross_validate(A, t, ExpandingWindow(test=4)).scores.r2[1] for t in tables])
        assert np.mean(r2 < 0) < 0.15

    def test_it_counts_rows_and_suits_the_largest_model(self):
        panel = noise(0, 120, 9).assign(week=np.arange(120) % 15)  # 8 rows a week
        cv = ExpandingWindow(test=1, time="week", gap=1)
        both = cvkit.compare({"small": "y ~ x1", "large": "y ~ ."}, panel, cv)
        assert len(both["small"].splits[0].train) == 32

    @pytest.mark.parametrize(("cv", "first"), [({"test": 20}, 20), ({"test": 5, "train": 5}, 5)])
    def test_one_that_is_large_enough_or_was_chosen_is_kept(self, burnout, cv, first):
        assert len(cross_validate(A, burnout, ExpandingWindow(**cv)).splits[0].train) == first

    def test_train_is_asked_for_if_no_window_will_do(self, burnout):
        with pytest.raises(InputError, match="39 training rows.*train=35"):
            cross_validate("y ~ .", burnout[:40], ExpandingWindow(test=5))


@pytest.mark.parametrize("rows", [[0, 1], [0, 1, 2], [5, 5, 9, 9]])
def test_two_different_rows_cannot_give_13_coefficients(burnout, rows):
    with pytest.raises(InputError, match="for 13"):
        cvkit.fit("y ~ .", burnout.iloc[rows])


class TestAucAcrossGroups:
    def test_a_predictor_of_sites_earns_credit(self):
        aucs = [cross_validate("y ~ z", sites(s, 0.7), BY_SITE).scores.auc[1] for s in range(30)]
        new = pd.concat(sites(seed, 0.7) for seed in range(100, 300))
        assert np.mean(aucs) == pytest.approx(roc_auc_score(new.y, new.z), abs=0.04)

    def test_both_aucs_are_given_and_reported(self):
        data = sites(0, slope=0.7)
        result = cross_validate("y ~ z", data, BY_SITE)
        rates = [data.y[data.site != site].mean() for site in data.site]
        expected = roc_auc_score(data.y, (logit(result.predictions[1]) - logit(rates)).round(9))
        assert result.scores.auc[1] == pytest.approx(expected)
        assert result.scores.auc_within[1] == result.summary().baseline["auc"] == 0.5
        assert "across test sets" in result.report() and "its AUC was .500" in result.report()
        assert all("500" in result.report(lang) for lang in ("pl", "ja"))

    @pytest.mark.parametrize(
        "cv",
        [
            KFold(6, 2, groups="site"),
            cvkit.GivenFolds("site"),
            ExpandingWindow(test=1, time="site"),
        ],
    )
    def test_so_it_does_in_other_folds_of_whole_sites(self, cv):
        data = sites(1, slope=2)
        ours = cross_validate("y ~ z", data, cv).scores
        assert_allclose(ours.auc, roc_auc_score(data.y, data.z), atol=0.06)
        assert_allclose(ours.auc_within, 0.5)
        assert_allclose(cross_validate("y ~ z", data, cv, shortcut=False).scores, ours)

    @pytest.mark.parametrize("shortcut", [True, False])
    @pytest.mark.parametrize(
        "model", ["y ~ 1", Model("y ~ x", DummyClassifier(strategy="uniform"))]
    )
    def test_a_constant_scores_one_half(self, model, shortcut):
        for seed in range(5):
            assert (
                cross_validate(model, sites(seed), BY_SITE, shortcut=shortcut).scores.auc[1] == 0.5
            )

    @pytest.mark.parametrize(
        "estimator", [None, LogisticRegression(class_weight="balanced"), KNeighborsClassifier()]
    )
    def test_noise_scores_about_one_half(self, estimator):
        model = Model("y ~ x", estimator)
        aucs = [cross_validate(model, sites(seed), BY_SITE).scores.auc[1] for seed in range(25)]
        assert np.mean(aucs) == pytest.approx(0.5, abs=0.03)


class TestCalibrationSlope:
    @staticmethod
    def slopes(beta, binary):
        """The slopes that are given in 60 samples, and the true ones of the same models."""
        found = []
        for seed in range(60):
            data, chance = noise(seed, 100, 1), np.random.default_rng([seed, 1]).random(100)
            data["y"] = chance < expit(beta * data.x1) if binary else data.y + beta * data.x1
            result = cross_validate("y ~ x1", data, KFold(10, repeats=3))
            slope = result.calibration.slope.mean(skipna=False)
            assert np.isnan(slope) == any("no calibration slope" in note for note in result.notes)
            found.append((slope, beta / result.final_model.coefficients["x1"]))
        return pd.DataFrame(found, columns=["given", "true"]).dropna()

    @pytest.mark.parametrize(("beta", "binary"), [(0.3, True), (0.15, False)])
    def test_a_weak_model_has_none_or_a_plausible_one(self, beta, binary):
        slopes = self.slopes(beta, binary)
        assert len(slopes) < 30 and (slopes.given > 0).all()
        assert (slopes.given - slopes.true).abs().mean() < 0.4  # the largest standard error

    def test_a_strong_model_keeps_its_own(self):
        slopes = self.slopes(1.5, binary=True)
        assert len(slopes) == 60 and abs((slopes.given - slopes.true).mean()) < 0.15

    def test_the_bootstrap_gives_none_for_noise(self, burnout):
        result = cvkit.optimism("y ~ x4", burnout)
        assert np.isnan(result.scores.corrected["slope"]) and "too weak" in result.notes[0]


class TestMemorising:
    @pytest.mark.parametrize(
        ("model", "p"),
        [
            (Model("y ~ .", make_pipeline(RandomTreesEmbedding(20, max_depth=None), Ridge())), 3),
            (Model("y ~ .", Ridge()), 150),
            (cvkit.Ridge("y ~ .", penalty=0.3), 150),
        ],
    )
    def test_the_bootstrap_finds_nothing_in_noise(self, model, p):
        results = [cvkit.optimism(model, noise(seed, 80, p), 8) for seed in range(3)]
        assert np.mean([each.scores.corrected["r2"] for each in results]) < 0.05

    def test_a_linear_pipeline_keeps_the_plain_bootstrap(self, burnout):
        models = A, Model(A, make_pipeline(StandardScaler(), LinearRegression()))
        assert_allclose(*(cvkit.optimism(m, burnout, 10).scores for m in models), atol=1e-9)


@pytest.mark.parametrize(("formula", "typo"), [("count ~ x1", 9999), ("count ~ x1 + x3", 900)])
def test_a_prediction_that_overflows_names_its_row(burnout, formula, typo):
    data = burnout.assign(count=np.exp(burnout.y).round())
    new = data.rename(index="p{}".format)
    new.loc["p7", "x1"] = typo  # 900 is predicted a finite count, whose square overflows
    with pytest.raises(InputError, match="row p7"):
        cvkit.external_validate(smf.poisson(formula, data), data, new)


class TestHandMadeDummies:
    @pytest.mark.parametrize("omitted", [0, 3])
    def test_leaving_one_site_out_is_refused(self, burnout, omitted):
        site = np.arange(80) % 4
        dummies = pd.get_dummies(site, dtype=int).drop(columns=omitted).add_prefix("s")
        with pytest.raises(InputError, match="one column of categories"):
            cross_validate("y ~ .", burnout[["y", "x1"]].join(dummies).assign(site=site), BY_SITE)

    def test_so_are_sum_contrasts_in_statsmodels(self):
        cars = cvkit.datasets.auto()
        cars = cars.assign(a=cars.origin - 2, b=(cars.origin == 2) - 1 * (cars.origin == 1))
        model = smf.ols("mpg ~ a + weight + b", cars)
        with pytest.raises(InputError, match="one column of categories"):
            cross_validate(model, cars, cvkit.GivenFolds("origin"))
        assert cross_validate(model, cars, KFold(3)).scores.r2[1] > 0.6
