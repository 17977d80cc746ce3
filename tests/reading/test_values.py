"""What single cells mean, and what happens where the file does not say."""

from datetime import date, datetime

import pandas as pd
import pyreadstat
import pytest

import cvkit
from cvkit._engine.formulas.columns import get_column


@pytest.fixture
def column(read):
    """Read some cells as column x, and use it as a model would."""

    def column(cells, **options):
        text = "id;x\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells))
        return get_column(read(text, **options), "x")

    return column


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1\xa0234,5", "2 000", "1'000"], [1234.5, 2000, 1000]),
        (["1.234", "0.567"], [1.234, 0.567]),
        (["2,5", "3.5"], [2.5, 3.5]),
        (["−3", "１２", "(4)", "5-", "1E3", ".5"], [-3, 12, -4, -5, 1000, 0.5]),
        (["12%", "7,5 %"], [0.12, 0.075]),
        (["$5", "-$6", "7"], [5, -6, 7]),
        (["Ł5", "Ł6"], [5, 6]),
        (["20歳", "21歳", "35歳"], [20, 21, 35]),
    ],
)
def test_numbers(column, cells, numbers):
    assert column(cells).tolist() == numbers


def test_marks_for_missing(column):
    assert column(["1", "NA", "#N/A", "#NULL!", ".", " ", "2"]).dropna().tolist() == [1, 2]


def test_declared_codes(column):
    cells = ["1,5", "99", "99,0", "brak", "2"]
    assert column(cells, missing={"x": ["99", "brak"]}).dropna().tolist() == [1.5, 2]


@pytest.mark.parametrize(
    ("cells", "cause", "options", "last"),
    [
        (["1.234", "2.500"], "row 2 has '1.234'.*decimal=", {"decimal": ","}, 2500),
        (["1,234", "2,500"], "row 2 has '1,234'.*decimal=", {"decimal": ","}, 2.5),
        (["1", "ten", "3"], "'x' holds numbers, but row 3 has 'ten'", {"missing": "ten"}, 3),
        (["5%", "7", "6%"], "row 3 has '7'", {"missing": [7]}, 0.06),
        (["1", "2", "3+"], "'x': 'category'", {"types": {"x": "category"}}, "3+"),
        (
            ["01/02/2024", "03/04/2024"],
            "day_first=False",
            {"day_first": True},
            datetime(2024, 4, 3),
        ),
        (
            ["01/02/2024", "03/04/2024"],
            "day_first=True",
            {"day_first": False},
            datetime(2024, 3, 4),
        ),
        (["2024-01-02", "soon", "2024-01-03"], "'soon'", {"missing": "soon"}, datetime(2024, 1, 3)),
    ],
)
def test_a_doubt_is_named_and_an_option_settles_it(column, cells, cause, options, last):
    with pytest.raises(cvkit.InputError, match=cause):
        column(cells)
    assert column(cells, **options).iloc[-1] == last


def test_codes_for_all_columns_mix_with_codes_for_one(read):
    data = read(
        "a,b\n99,99\n-9,-9\n1,Refused\n2,REFUSED\n3,4\n", missing=[99, {"b": [-9, "refused"]}]
    )
    assert (data.a.dropna().tolist(), data.b.dropna().tolist()) == ([-9, 1, 2, 3], [4])
    assert "found in no cell" not in data.attrs["cvkit_read"]


def test_a_code_that_no_cell_holds_is_pointed_out(read):
    said = read("a,b\n8,1\n9.0,2\n", missing=["8,9", 9]).attrs["cvkit_read"]
    assert "found in no cell: '8,9'." in said


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02", "2025-01"],
        ["02.2024", "01.2025"],
        ["2/2024", "1/2025"],
        ["Feb 2024", "January 2025"],
        ["luty 2024", "styczeń 2025"],
        ["2024年2月", "2025年1月"],
    ],
)
def test_months_are_dates(column, cells):
    assert column(cells).tolist() == [datetime(2024, 2, 1), datetime(2025, 1, 1)]


@pytest.mark.parametrize("cells", [["1.2024", "2.2025"], ["12.2024", "13.2024"]])
def test_decimals_are_no_months(column, cells):
    assert column(cells).tolist() == list(map(float, cells))


def test_other_columns_settle_the_decimal_mark(read):
    assert read("a;b\n1,234;0,5\n2,500;1\n").a.tolist() == [1.234, 2.5]


def test_a_stray_word_stops_only_the_models_that_meet_it(read):
    data = read("Title\nx,z,y\n1,1,1\n2,2,3\n3,3,2\n4,4,5\n5,5,4\n6,6,6\n?!,7,7\n")
    with pytest.raises(cvkit.InputError, match="'x' holds numbers, but row 9 has"):
        cvkit.cross_validate("y ~ x", data, cv=cvkit.KFold(3))
    assert cvkit.cross_validate("y ~ z", data, cv=cvkit.KFold(3)).n == 7
    result = cvkit.cross_validate("y ~ x", data.head(6), cv=cvkit.LeaveOneOut())
    assert result.scores.r2[1] == pytest.approx(0.610501, abs=5e-7)


@pytest.mark.parametrize(
    "cell",
    ["2024-03-15", "2024/3/15", "15/03/2024", "3/15/2024", "15.03.2024", "15 Mar 2024", "15-Mar-24"]
    + ["March 15, 2024", "15 marca 2024", "2024年3月15日", "3/15/24 12:00 AM"]
    + ["2024-03-15T01:00:00+01:00", "2024/03/15 12:00:00 AM CET"],
)
def test_dates(column, cell):
    assert column([cell, ""]).dropna().tolist() == [datetime(2024, 3, 15)]


def test_excel_day_counts_are_dates_on_request(column):
    assert column(["45366"], types={"x": "date"})[0] == datetime(2024, 3, 15)


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["None", "Some", "None"], ["None", "Some"]),
        (["Yes", "yes", "YES ", "Yes", "ｙｅｓ", "No", "No", "no."], ["No", "Yes"]),
        (["AA", "Aa", "aa", "AA"], ["AA", "Aa", "aa"]),
        (["1 Yes", "2 No", "1 Yes"], ["1 Yes", "2 No"]),
    ],
)
def test_levels(column, cells, levels):
    read = column(cells)
    assert list(read.cat.categories) == levels and read.notna().all()


@pytest.mark.parametrize("cells", [["007", "07", "7"], ["12345678901234567", "12345678901234568"]])
def test_identifiers_keep_their_digits(column, cells):
    assert column(cells).tolist() == cells


@pytest.fixture
def spss(tmp_path):
    def spss(values, labels, measure, **options):
        pyreadstat.write_sav(
            pd.DataFrame({"x": values}),
            tmp_path / "data.sav",
            variable_value_labels={"x": labels} if labels else None,
            variable_measure={"x": measure},
        )
        return get_column(cvkit.read_table(tmp_path / "data.sav", **options), "x")

    return spss


@pytest.mark.parametrize(
    ("values", "labels", "measure"),
    [
        ([1, 2, 5, 7], {1: "low", 7: "high"}, "nominal"),
        ([1, 2, 5, 9], {1: "low", 9: "high"}, "scale"),
        ([-3, 0, 1, 3], {-3: "low", 3: "high"}, "scale"),
        ([0, 10, 20, 100], {0: "low", 100: "high"}, "scale"),
        ([1, 2, 3], {1: "low", 2: "middle", 3: "high"}, "ordinal"),
        (list(range(1, 10)), {n: f"step {n}" for n in range(1, 10)}, "ordinal"),
    ],
)
def test_spss_scales(spss, values, labels, measure):
    assert spss(values, labels, measure).tolist() == values


@pytest.mark.parametrize(
    ("values", "labels", "measure"),
    [
        ([1, 2, 7, 9], {1: "low", 7: "high", 9: "無回答"}, "scale"),
        ([0, 1, 10, -1], {-1: "無回答"}, "scale"),
        ([18, 50, 91, 99], {99: "無回答"}, "scale"),
        ([1, 2, 3, 50], {50: "無回答"}, "scale"),
        ([1, 2, 1, 9], {1: "f", 2: "m", 9: "無回答"}, "nominal"),
    ],
)
def test_spss_codes_apart_from_the_scale(spss, values, labels, measure):
    with pytest.raises(cvkit.InputError, match=f"無回答.*missing=.*{values[-1]}"):
        spss(values, labels, measure)
    for code in (values[-1], "無回答"):
        assert spss(values, labels, measure, missing=code).count() == 3


def test_spss_labels_with_no_measure(spss):
    with pytest.raises(cvkit.InputError, match="'x': 'category'"):
        spss([1, 2, 3], {1: "a", 2: "b", 3: "c"}, "unknown")


def test_spss_text_and_dates(spss):
    assert spss(["f", "m", "f"], {"f": "woman", "m": "man"}, "nominal")[1] == "man"
    assert spss([date(2024, 2, 1)], {}, "scale")[0] == datetime(2024, 2, 1)
