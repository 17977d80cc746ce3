"""The form's behaviour, without a browser."""

import io
import tempfile
from datetime import datetime

import pandas as pd
import pytest

import cvkit
from cvkit.app.form.form import Form
from tools import ROOT

FILES = ROOT / "tests" / "files"


def upload(form, name, content=None):
    content = memoryview((FILES / name).read_bytes() if content is None else content)
    details = {"type": "", "size": len(content), "last_modified": datetime.now()}
    form.upload.value = [{"name": name, "content": content, **details}]


def fill_in(form, name, content=None, predictors=("selfLR", "age", "income")):
    upload(form, name, content)
    form.outcome.value, form.folds.label = "y", "leave-one-out"
    form.models.children[0].choose(set(predictors))


def press(form, label):
    buttons = [*form.run_fixes.children, *form.file_fixes.children, *form.reading.undo.children]
    next(button for button in buttons if button.description == label).click()


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    form = Form()
    fill_in(form, "clean.csv")
    yield form
    assert not list(tmp_path.iterdir()), "A copy of the upload was left behind."
    assert not form.upload.value


def test_an_ambiguous_code_is_named_and_can_be_settled(form):
    fill_in(form, "survey_undeclared99.sav")
    form.run()
    assert all(
        part in form.result.value for part in ('role="alert"', "2 questions", "99 is missing")
    )
    assert "--missing" not in form.result.value + form.was_read.value
    press(form, "99 is missing in selfLR")
    press(form, "99 is missing in income")
    assert "170 rows" in form.result.value
    assert "<td>0.310</td>" in form.result.value
    press(form, "Undo: 99 is missing in income")
    form.run()
    assert "99 is labelled" in form.result.value
    upload(form, "clean.csv")
    assert form.reading.options() == {}
    assert form.reading.controls["decimal"].label == "detect"


@pytest.mark.parametrize(
    "change",
    [
        lambda form: setattr(form.outcome, "value", "age"),
        lambda form: setattr(form.groups, "value", "site"),
        lambda form: setattr(form.folds, "index", 1),
        lambda form: setattr(form.lang, "value", "ja"),
        lambda form: setattr(form.impute, "value", True),
        lambda form: setattr(form.reading.controls["missing"], "value", "99"),
        lambda form: setattr(form.models.children[0].method, "label", "ridge"),
        lambda form: form.models.children[1].choose({"age"}),
        lambda form: upload(form, "clean.csv"),
    ],
)
def test_any_change_removes_the_result(form, change):
    form.result.value = "an earlier result"
    change(form)
    assert form.result.value == ""


def test_an_unreadable_upload_hides_the_last_file(form):
    upload(form, "broken.xlsx", b"PK\x03\x04 no workbook")
    assert 'role="alert"' in form.was_read.value
    assert "no fault of yours" not in form.was_read.value
    assert form.steps.layout.display == "none"


def test_a_sheet_can_be_chosen_by_a_button(form, burnout):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        burnout.to_excel(writer, sheet_name="Wave (1)", index=False)
        burnout[:50].to_excel(writer, sheet_name="Wave (2)", index=False)
    upload(form, "waves.xlsx", workbook.getvalue())
    press(form, "Sheet: Wave (1)")
    assert "80 rows" in form.was_read.value


def test_add_all_leaves_out_the_id_the_outcome_and_the_groups(form):
    form.models.children[1].add_all()
    form.groups.value = "site"
    assert set(form.columns) - set(form.models.children[1].chosen.options) == {"id", "y", "site"}


def test_an_unfinished_form_says_what_is_missing(form):
    form.models.children[0].choose(set())
    form.run()
    assert "No model has a predictor" in form.result.value
    form.outcome.index = 0
    form.run()
    assert "Choose the outcome" in form.result.value


def test_a_crash_is_shown_in_the_form(form, monkeypatch):
    monkeypatch.setattr(cvkit.Analysis, "save", lambda *_, **__: 1 / 0)
    form.run()
    assert "ZeroDivisionError" in form.result.value


def test_the_book_gets_directions_in_place_of_the_form(monkeypatch, capsys):
    monkeypatch.setenv("CVKIT_BOOK", "1")
    cvkit.course.form()
    assert "python run.py lab" in capsys.readouterr().out


def test_another_encoding_can_be_chosen_by_a_button(form):
    upload(form, "a.csv", "año;y\n1;2\n3;4\n".encode("cp1252"))
    press(form, "Encoding: cp1252")
    assert form.columns == ["año", "y"]


def test_a_mixed_model_uses_the_column_that_is_kept_together(form):
    form.models.children[0].method.label = "mixed model"
    form.run()
    assert 'role="alert"' in form.result.value and "Keep together by" in form.result.value
    form.groups.value = "site"
    form.run()
    assert "(1 | site)" in form.result.value and "new groups" in form.result.value
