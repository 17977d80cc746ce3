"""Rows and columns that must not get into a model unnoticed."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

import cvkit
from cvkit import InputError, KFold, cross_validate
from cvkit.app.command import main


def r2(formula, table, **options):
    return cross_validate(formula, table, **options).scores.r2.mean()


def doubts(formula, table, **options):
    with pytest.raises(InputError) as stop:
        cross_validate(formula, table, **options)
    return stop.value.doubts


def people(count=30, rows=4, seed=0):
    """Noise: the predictors are constant within a person, and so is most of the outcome."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(count, 13)).repeat(rows, axis=0)).add_prefix("x")
    y = table.pop("x0") + rng.normal(0, 0.4, count * rows)
    return table.assign(y=y, id=np.arange(count).repeat(rows))


def items(n=150, count=6, seed=0):
    rng = np.random.default_rng(seed)
    answers = np.clip(np.round(4 + rng.normal(size=(n, 1)) + rng.normal(size=(n, count))), 1, 7)
    return pd.DataFrame(answers.astype(int)).add_prefix("q").assign(age=rng.integers(18, 66, n))


class TestRowNumbers:
    def test_an_index_that_pandas_saved(self, run, burnout):
        score, said = run(burnout.sort_values("y", ignore_index=True).to_csv())
        assert score == pytest.approx(0.12, abs=0.02) and "row numbers" in said

    @pytest.mark.parametrize("name", ["Lp.", "No", "X", "#", "Laufende Nummer"])
    @pytest.mark.parametrize("numbers", [range(1, 81), range(580, 500, -1)])
    def test_under_any_name(self, burnout, name, numbers):
        table = burnout.sort_values("y")
        assert r2("y ~ .", table.assign(**{name: numbers})) == r2("y ~ .", table)

    def test_with_gaps_in_a_table_sorted_by_group(self, burnout):
        table = burnout.sort_values("y", key=lambda y: y > 0).assign(
            code=7 * np.arange(80) + np.arange(80) % 3
        )
        assert [each.key for each in doubts("y ~ .", table)] == ["row numbers"]
        assert r2("y ~ . - code", table) == pytest.approx(0.12, abs=0.02)

    def test_named_in_the_formula(self, burnout):
        table = burnout.sort_values("y").assign(X=range(80))
        assert "'X'" in doubts("y ~ x1 + X", table)[0]
        assert r2("y ~ x1 + X", table, trust=["X"]) > 0.9

    @pytest.mark.parametrize("name", ["nr_of_days", "days_nr"])
    def test_a_real_predictor_of_distinct_whole_values_is_kept(self, burnout, name):
        table = burnout.assign(**{name: burnout.pop("x1").rank().astype(int)})
        assert name in cvkit.fit("y ~ .", table).coefficients

    def test_years_are_kept(self, burnout):
        assert "rok" in cvkit.fit("y ~ .", burnout.assign(rok=range(1941, 2021))).coefficients


class TestSeveralRowsAPerson:
    def test_an_unused_id(self):
        table = people()
        [doubt] = doubts("y ~ . - id", table)
        assert [(fix.setting, fix.value) for fix in doubt.fixes] == [
            ("groups", "id"),
            ("groups", False),
        ]
        assert r2("y ~ .", table, groups="id") < 0 < r2("y ~ .", table, groups=False)

    @pytest.mark.parametrize("name", ["Student", "osoba", "Kürzel"])
    def test_an_id_among_the_predictors(self, run, name):
        table = people()[["y", "x1", "id"]].sample(frac=1, random_state=0)
        score, said = run(table.assign(**{name: "s" + table.pop("id").astype(str)}))
        assert score is None and f"30 different values of '{name}'" in said

    def test_a_table_pasted_twice(self, run, burnout):
        score, said = run(pd.concat([burnout, burnout]))
        assert score is None and "entered twice" in said

    def test_people_with_no_id(self):
        assert doubts("y ~ . - id", people(40, 3).assign(id=0))[0].key == "copies"

    def test_the_harm_is_measured_with_the_users_own_model(self):
        table = people(60, 3).rename(columns={"id": "participant"})
        table["x1"] += np.random.default_rng(1).normal(0, 0.001, 180)
        assert doubts(cvkit.Model("y ~ x1", KNeighborsRegressor(1)), table)

    def test_the_bootstrap_and_the_learning_curve_ask_too(self):
        for function in (cvkit.optimism, cvkit.learning_curve):
            with pytest.raises(InputError, match="groups='id'"):
                function("y ~ . - id", people())

    @pytest.mark.parametrize("spell", [str.lower, lambda id: id.replace("P", "Ｐ")])
    def test_one_id_in_two_spellings(self, spell):
        table = people().assign(id=lambda t: "P" + t.id.astype(str))
        table.loc[::4, "id"] = table.id[::4].map(spell)
        assert cvkit.LeaveOneOut(groups="id").draw(table).k == 30

    def test_rows_that_only_share_an_id_go_on(self):
        table = cvkit.simulate(400, seed=1).assign(id=np.arange(400) // 4)
        assert r2("y ~ x1 + x3", table) == r2("y ~ x1 + x3", table, groups=False)

    def test_a_few_sites_go_on(self, burnout):
        table = burnout.assign(site=np.arange(80) // 16, y=burnout.y + np.arange(80) // 16)
        assert cross_validate("y ~ x1", table).n == 80

    @pytest.mark.parametrize(
        "cv",
        [
            KFold(4, strata="person"),
            cvkit.GivenFolds(np.arange(120) % 4),
            cvkit.ExpandingWindow(train=2, test=1, time=np.arange(120) % 4),
        ],
    )
    def test_splits_that_say_what_is_meant_go_on(self, cv):
        table = people().assign(person=lambda t: "p" + t.pop("id").astype(str))
        assert cross_validate("y ~ x1 + x2 + x3 + x4 + x5 + x6", table, cv).n == 120

    def test_the_command_can_say_that_rows_are_independent(self, saved, tmp_path, capsys):
        command = ["compare", str(saved(people())), "y ~ ."]
        assert main(command) == 2 and "--groups none" in capsys.readouterr().err
        assert main([*command, "--groups", "none", "--out", str(tmp_path / "out")]) == 0
        assert "groups=False" in (tmp_path / "out" / "rerun.py").read_text(encoding="utf-8")


def with_rows(table, **rows):
    """Labelled summary rows at the end."""
    summary = pd.DataFrame({label: table.agg(how).round(2) for label, how in rows.items()}).T
    return pd.concat([table.set_axis([f"P{i}" for i in range(len(table))]), summary])


class TestSummaryRows:
    def test_an_unlabelled_row_of_sums(self, run, survey):
        score, said = run(pd.concat([survey, survey.sum().to_frame().T]))
        assert score == pytest.approx(0.308, abs=5e-4) and "Skipped as totals" in said

    def test_subtotals_between_groups(self, run, survey):
        parts = [survey[start : start + 34] for start in range(0, 170, 34)]
        rows = [each for part in parts for each in (part, part.sum().to_frame().T)]
        score, _ = run(pd.concat([*rows, survey.sum().to_frame().T]))
        assert score == pytest.approx(0.308, abs=5e-4)

    def test_a_total_under_the_header(self, run, survey):
        table = pd.concat([survey.sum().to_frame().T, survey]).set_axis(["Total", *range(170)])
        assert run(table.rename_axis("id").to_csv())[0] == pytest.approx(0.308, abs=5e-4)

    @pytest.mark.parametrize(
        "rows",
        [
            {"Sum": "sum", "N": "count"},
            {"Mean": "mean", "Min": "min", "Max": "max"},
            {"Min": "min", "Max": "max", "Mean": "mean"},
            {"M": "mean", "SD": "std"},
            {"Mittelwert": "mean", "Streuung": "std", "Anzahl": "count"},
        ],
        ids=" ".join,
    )
    def test_statistics_below_the_table(self, survey, saved, rows):
        table = with_rows(survey, **rows)
        assert len(cvkit.read_table(saved(table.to_csv()), quiet=True)) == 170
        result = cross_validate("y ~ .", table)
        assert (result.n, result.n_dropped) == (170, 0)
        assert result.scores.r2.mean() == pytest.approx(0.308, abs=5e-4)

    def test_what_describe_gives(self, burnout):
        assert r2("y ~ .", pd.concat([burnout, burnout.describe()])) == pytest.approx(
            r2("y ~ .", burnout)
        )

    def test_in_a_new_table(self, survey):
        new = pd.concat([survey[100:], survey[100:].sum().to_frame().T])
        assert cvkit.external_validate("y ~ .", survey[:100], new).n == 70

    @pytest.mark.parametrize("answer", [1, 4, 7])
    def test_a_last_person_who_always_gives_one_answer_stays(self, answer):
        table = items(count=12).drop(columns="age")
        table.iloc[-1] = answer
        assert cross_validate("q0 ~ .", table).n == 150


class TestFarValues:
    @pytest.mark.parametrize(
        ("code", "times"),
        [(-77, 3), (-88, 1), (777, 2), (888, 4), (997, 1), (999999, 1), (-1, 8), (55, 1), (45, 1)],
    )
    def test_on_a_seven_point_item(self, survey, code, times):
        clean = r2("y ~ .", survey[times:])
        survey.iloc[:times, 0] = code
        [doubt] = doubts("y ~ selfLR + age + income", survey)
        assert doubt.values == {"column": "selfLR", "codes": [code]}
        assert r2("y ~ .", survey, missing=doubt.fixes[0].value) == pytest.approx(clean)
        assert cross_validate("y ~ .", survey, types=doubt.fixes[1].value).n == 170

    def test_through_each_interface(self, run, survey):
        survey.iloc[5, 0] = -77
        score, said = run(survey)
        assert score is None and "has -77" in said

    def test_nines_in_a_yes_no_outcome(self, survey):
        survey["y"] = np.where(np.arange(170) < 4, 9, survey.y > 3)
        assert doubts("y ~ .", survey)[0].values["codes"] == [9]
        assert cross_validate("y ~ .", survey, missing={"y": [9]}).metric == "brier"

    def test_after_a_rename_and_a_merge(self, survey, saved):
        survey.iloc[:3, 0] = 99
        read = cvkit.read_table(saved(survey), quiet=True).rename(columns={"selfLR": "lean"})
        merged = read.merge(pd.DataFrame({"age": range(100), "old": np.arange(100) > 64}))
        assert doubts("y ~ lean", merged)[0].values["column"] == "lean"

    def test_in_a_new_table(self, survey):
        with pytest.raises(InputError, match="In the new table.*999"):
            cvkit.external_validate("y ~ .", survey, survey.replace({"age": {38: 999}}))

    @pytest.mark.parametrize(
        ("scale", "codes"),
        [
            (range(1000, 9000, 100), [-999]),
            (range(0, 900, 10), [-99]),
            (range(18, 90), [-9]),
            (range(46), [99, 99]),
            ([*range(18, 66)] * 2, [99] * 4),
            ([*range(11)] * 3, [77, 88, 99]),
            ([*range(1, 6)] * 9, [9, 9]),
            ([*range(1, 6)] * 9, [-9, 99]),
        ],
    )
    def test_on_other_scales(self, scale, codes):
        rng = np.random.default_rng(0)
        x = rng.permutation([*scale, *codes])
        table = pd.DataFrame({"x": x, "y": rng.normal(size=len(x))})
        assert doubts("y ~ x", table)[0].values["codes"] == sorted(set(codes))

    @pytest.mark.parametrize(
        "draw",
        [
            lambda rng: rng.integers(18, 100, 40),  # ages
            lambda rng: 100 * rng.beta(8, 1, 40),  # percentages near the ceiling
            lambda rng: rng.normal(0, 60, 40),  # changes, which may be -9 or -99
            lambda rng: rng.normal(700, 150, 40),  # reaction times, which may be 999
            lambda rng: rng.lognormal(8, 1, 40),  # incomes
            lambda rng: rng.poisson(2, 40),
        ],
    )
    def test_honest_columns_go_on(self, draw):
        rng, stops = np.random.default_rng(1), 0
        for _ in range(100):
            table = pd.DataFrame({"x": draw(rng).round(), "y": rng.normal(size=40)})
            try:
                cvkit.fit("y ~ x", table)
            except InputError:
                stops += 1
        assert stops <= 1


class TestTheOutcomeAmongItsPredictors:
    def test_a_scale_and_its_items(self, run):
        table = items()
        score, said = run(table.assign(y=table.filter(like="q").mean(axis=1).round(2)))
        assert score is None and "'q0', 'q1', 'q2', 'q3', 'q4', 'q5' seem" in said

    def test_one_item_of_a_scale_with_a_reversed_one(self):
        table = items().assign(y=lambda t: t.q0 + t.q1 + t.q2 + (8 - t.q3))
        assert doubts("y ~ age + q1 + q5", table)[0].values["columns"] == ["q1"]
        assert cross_validate("y ~ age + q5", table).n == 150
        assert cross_validate("q0 ~ q1 + q2", table).n == 150

    def test_an_item_and_its_scale(self):
        table = items().assign(scale=lambda t: t.filter(like="q").mean(axis=1))
        assert doubts("q0 ~ age + scale", table)[0].values["columns"] == ["scale"]

    @pytest.mark.parametrize(
        "made",
        [
            lambda y: ((y - y.mean()) / y.std()).round(2),
            lambda y: np.exp(-y),
            lambda y: y > y.median(),
            lambda y: pd.qcut(y, 3, labels=["low", "middle", "high"]).astype(str),
        ],
    )
    def test_a_column_made_from_it(self, burnout, made):
        [doubt] = doubts("y ~ .", burnout.assign(z=made(burnout.y)))
        assert doubt.values["columns"] == ["z"]

    def test_strata_made_from_it(self, burnout):
        table, cv = burnout.assign(fifth=pd.qcut(burnout.y, 5, labels=False)), KFold(strata="fifth")
        assert doubts("y ~ .", table, cv=cv)[0].values["columns"] == ["fifth"]
        assert r2("y ~ . - fifth", table, cv=cv) < 0.25

    def test_a_diagnosis_cut_from_a_score(self):
        table = items().assign(total=lambda t: t.q0 + t.q1 + t.q2)
        assert doubts("case ~ total + age", table.assign(case=table.total > 13))

    def test_a_change_may_be_predicted_from_its_start(self, burnout):
        assert cross_validate("gain ~ x1", burnout.assign(gain=burnout.y - burnout.x1)).n == 80


class TestSurveyMetadata:
    QUALTRICS = ["Progress", "Duration (in seconds)", "LocationLatitude", "LocationLongitude"]

    @pytest.mark.parametrize("names", [QUALTRICS, ["seed", "lastpage"]])
    def test_it_is_left_out_and_listed(self, run, survey, names):
        rng = np.random.default_rng(0)
        added = {name: rng.integers(1, 10**4, 170) for name in names}
        added |= {"Sent": pd.date_range("2024-03-01", periods=170, freq="7h"), "Q9_TEXT": np.nan}
        score, said = run(survey.assign(**added, Mail=[f"{i}@example.org" for i in range(170)]))
        assert score == pytest.approx(0.308, abs=5e-4)
        assert all(f"'{name}'" in said.partition("Left out")[2] for name in [*added, "Mail"])

    def test_a_lone_column_of_such_a_name_is_a_measurement(self, survey):
        assert cross_validate("y ~ .", survey.rename(columns={"age": "Progress"})).n_predictors == 3


class TestCodesAsAmounts:
    @pytest.mark.parametrize(
        ("codes", "effects"),
        [([1, 15, 90, 102], [0, 1.5, -1, 1]), (range(1, 9), [2, -2, 2, 0, 3, -2, 2, -2])],
    )
    def test_codes_in_no_order(self, run, survey, codes, effects):
        which = np.random.default_rng(0).integers(len(codes), size=170)
        y = survey.y + np.take(effects, which)
        table = survey.assign(language=np.take(codes, which), y=y)
        score, said = run(table)
        assert score is None and "codes for categories" in said
        as_factor = r2("y ~ . - language + C(language)", table)
        assert r2("y ~ .", table, types={"language": "category"}) == pytest.approx(as_factor)

    def test_doses_with_a_peak_are_amounts(self, survey):
        dose = np.resize([0, 5, 10, 50, 100], 170)
        assert cross_validate("y ~ .", survey.assign(dose=dose, y=survey.y + (dose == 50))).n == 170


def test_all_doubts_come_at_once():
    table = people().assign(word=[*range(119), "x"], item=[99, *[1, 2, 3, 4, 5, 6, 7] * 17])
    keys = [each.key for each in doubts("y ~ .", table.assign(copy=2 * table.y))]
    assert keys == ["stray word", "far values", "outcome among predictors", "several rows a person"]


@pytest.mark.parametrize(
    ("event", "other"),
    [
        ("depressed", "not depressed"),
        ("Smoker", "Non-smoker"),
        ("employed", "unemployed"),
        ("chory", "niechory"),
        ("relapse", "no relapse"),
        ("喫煙", "非喫煙"),
    ],
)
def test_the_event_is_the_value_that_is_not_negated(burnout, event, other):
    table = burnout.assign(y=np.where(burnout.y > 0, event, other))
    assert cross_validate("y ~ x1", table, KFold()).event == event
