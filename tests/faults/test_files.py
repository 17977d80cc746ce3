"""What only a file can get wrong: its labels, formats and extra rows."""

import struct
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import cvkit
from cvkit import InputError


def read(path, **options):
    return cvkit.read_table(path, quiet=True, **options)


@pytest.fixture
def spss(tmp_path):
    def spss(table, **about):
        pyreadstat.write_sav(table, tmp_path / "table.sav", **about)
        return tmp_path / "table.sav"

    return spss


@pytest.mark.parametrize("cells", [["1", "2", "1,3"], ["2,4", "5", "1,2"]])
def test_ticked_boxes_are_no_decimals(saved, survey, cells):
    path = saved(survey.assign(media=np.resize(cells, 170)))
    with pytest.raises(InputError, match="several answers"):
        cvkit.fit("y ~ media", read(path))
    assert set(read(path, types={"media": "category"}).media) == set(cells)
    assert read(path, types={"media": "number"}).media.iloc[2] == float(cells[2].replace(",", "."))


def test_beside_other_decimal_commas_they_are_decimals(saved):
    assert read(saved('a,b\n"1,3","0,25"\n2,"1,75"\n')).a.tolist() == [1.3, 2]


@pytest.mark.parametrize("labels", ["NESW", ["Polish", "German", "Czech", "Dutch"]])
def test_an_spss_scale_whose_labels_name_categories(spss, survey, labels):
    table = survey.assign(x=np.resize([1, 2, 3, 4], 170))
    about = {"variable_measure": {"x": "scale"}}
    path = spss(table, variable_value_labels={"x": dict(enumerate(labels, 1))}, **about)
    with pytest.raises(InputError, match="whether the values of 'x' form a scale"):
        cvkit.fit("y ~ x", read(path))
    steps = ["Disagree", "Tend to disagree", "Tend to agree", "Agree"]
    path = spss(table, variable_value_labels={"x": dict(enumerate(steps, 1))}, **about)
    assert "x" in cvkit.fit("y ~ x", read(path)).coefficients


def test_a_score_that_spss_calls_nominal(spss, survey):
    table = survey.assign(score=np.arange(170) % 16)
    data = read(spss(table, variable_measure={"score": "nominal", "selfLR": "nominal"}))
    assert list(cvkit.fit("y ~ score", data).coefficients.index) == ["Intercept", "score"]
    with pytest.raises(InputError, match="form a scale"):
        cvkit.fit("y ~ selfLR", data)


@pytest.mark.parametrize("shown", ["TIME8", "DTIME11"])
def test_spss_durations(spss, shown):
    path = spss(pd.DataFrame({"t": [7200.0, 93600.0]}), variable_format={"t": shown})
    assert read(path).t.tolist() == [2, 26]


@pytest.mark.parametrize("shown", ["[h]:mm:ss", "h:mm"])
def test_excel_durations(tmp_path, shown):
    book = openpyxl.Workbook()
    for row in (["t", "y"], [2 / 24, 1], [26 / 24, 2], [1, 3]):
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = shown
    book.save(tmp_path / "table.xlsx")
    assert read(tmp_path / "table.xlsx").t.tolist() == [2, 26, 24]


def test_durations_in_text_and_in_pandas(saved, tiny):
    assert read(saved("t,y\n2:00,1\n26:30:00,2\n")).t.tolist() == [2, 26.5]
    hours = tiny.assign(x=tiny.x * timedelta(hours=1))
    assert cvkit.fit("y ~ x", hours).coefficients.equals(cvkit.fit("y ~ x", tiny).coefficients)


def test_bedtimes_are_not_taken_for_durations(saved):
    with pytest.raises(InputError, match="midnight"):
        cvkit.fit("y ~ t", read(saved("t,y\n23:30,1\n0:30,2\n22:00,4\n1:00,3\n")))


@pytest.mark.parametrize(("first", "place"), [({}, 5), ({"town": "a long name" * 2}, 8)])
def test_spss_weights_are_said_and_left_out(spss, survey, first, place):
    table = pd.DataFrame(first, survey.index).join(survey).assign(w=1 + survey.age / 7 % 1)
    raw = bytearray((path := spss(table)).read_bytes())
    struct.pack_into("<i", raw, 76, place)  # the header's weight_index
    path.write_bytes(raw)
    data = read(path).drop(columns=list(first))
    result = cvkit.cross_validate("y ~ .", data)
    assert "weights its cases by 'w'" in data.attrs["cvkit_read"] and "'w'" in result.notes[0]
    assert result.scores.r2.mean() == pytest.approx(0.308, abs=5e-4)


@pytest.mark.parametrize(
    "second", [",Response,Response", ",Response,Open-Ended Response", "who,Odpowiedź,Odpowiedź"]
)
def test_a_second_header_is_no_person(saved, second):
    rows = [f"r{i},{['Agree', 'Disagree'][i % 2]},{['Yes', 'No'][i // 5]}" for i in range(10)]
    data = read(saved("\n".join(["Respondent ID,Mood?,Sleep?", second, *rows])))
    assert len(data) == 10 and set(data["Mood?"]) == {"Agree", "Disagree"}


@pytest.mark.parametrize(
    "ends", [("1 - Very left", "7 - Very right"), ("Not at all (1)", "Entirely (7)")]
)
def test_a_scale_with_words_at_its_ends(saved, survey, ends):
    table = survey.assign(selfLR=survey.selfLR.astype(int).replace({1: ends[0], 7: ends[1]}))
    assert read(saved(table)).selfLR.tolist() == survey.selfLR.tolist()
    with pytest.raises(InputError) as stop:
        cvkit.cross_validate("y ~ .", table)
    result = cvkit.cross_validate("y ~ .", table, types=stop.value.message.fixes[0].value)
    assert result.scores.r2.mean() == pytest.approx(0.308, abs=5e-4)


@pytest.mark.parametrize("seconds", [3e11, -1e12])
def test_an_spss_date_outside_the_calendar(spss, seconds):
    day = (datetime(2024, 2, 1) - datetime(1582, 10, 14)).total_seconds()
    table = pd.DataFrame({"day": [day, seconds], "y": [1, 2]})
    data = read(spss(table, variable_format={"day": "DATE11"}))
    assert data.day[0] == datetime(2024, 2, 1)
    with pytest.raises(InputError, match="row 2 is not in the years"):
        cvkit.ExpandingWindow(test=1, time="day").draw(data)


@pytest.mark.parametrize("formula", ["y ~ total", "y ~ ."])
def test_excel_formulas_with_no_saved_value(tmp_path, formula):
    book = openpyxl.Workbook()
    for row in (["y", "x", "total"], *([i % 3, i, f"=B{i}*2"] for i in range(2, 9))):
        book.active.append(row)
    book.save(tmp_path / "table.xlsx")
    with pytest.raises(InputError, match="formulas with no saved value"):
        cvkit.fit(formula, read(tmp_path / "table.xlsx"))
