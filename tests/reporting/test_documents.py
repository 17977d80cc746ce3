"""The Word file, the figure and the BibTeX."""

import re
import subprocess
import sys

import docx
import pytest

import cvkit
from cvkit.reporting.documents import write_documents

DATA = cvkit.datasets.burnout()
AWKWARD = ["<b>=1+1 $a^$ `'\"", "Zażółć\a", "燃え尽き"]


@pytest.mark.parametrize(
    ("lang", "heading"), [("en", "Table 1"), ("pl", "Tabela 1"), ("ja", "表1")]
)
def test_documents(tmp_path, lang, heading):
    """A letter that the figure's fonts lack would raise a warning, and so fail this test."""
    formulas = ["y ~ x1 + x2 + x3", "y ~ .", "y ~ 1"]
    results = cvkit.compare(dict(zip(AWKWARD, formulas, strict=True)), DATA, cvkit.KFold(5, 2))
    write_documents(results, tmp_path, lang)

    document = docx.Document(tmp_path / "report.docx")
    body = document.paragraphs[1]
    assert body.text == results.report(lang)
    assert {run.text for run in body.runs if run.italic} == {"R", "F", "p"}
    assert 'w:eastAsia="MS Mincho"' in body.style.element.xml
    assert heading in [each.text for each in document.paragraphs]
    rows = [[cell.text for cell in row.cells] for row in document.tables[0].rows[2:]]
    assert [row[0] for row in rows] == [AWKWARD[0], "Zażółć\\x07", AWKWARD[2]]
    assert rows[1][1:4] == ["80", "12", "0,408" if lang == "pl" else ".408"]
    assert "408" in document.inline_shapes[0]._inline.docPr.get("descr")

    listed = [each.text for each in document.paragraphs if each.style.name == "Bibliography"]
    assert [entry.partition(",")[0] for entry in listed] == ["Bates", "Stone", "Yarkoni"]
    keys = re.findall(r"@article\{(\w+),", (tmp_path / "references.bib").read_text("utf-8"))
    assert keys == ["bates2024", "stone1974", "yarkoni2017"]

    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")
    svg = (tmp_path / "figure.svg").read_text("utf-8")
    assert {"en": "In-sample", "pl": "W próbie", "ja": "標本内"}[lang] in svg
    assert "IPAexGothic" in svg


def test_an_undefined_score_is_a_dash_and_no_file_is_replaced(tmp_path):
    result = cvkit.cross_validate("y ~ x1", DATA, cvkit.Holdout(1))
    write_documents(result, tmp_path, "en")
    assert docx.Document(tmp_path / "report.docx").tables[0].cell(2, 4).text == "—"
    with pytest.raises(cvkit.InputError, match="already holds"):
        write_documents(result, tmp_path, "pl")


def test_the_note_spells_out_each_formula_in_plain_names(tmp_path):
    data = DATA[["y", "x1", "x2"]].set_axis(["my y", "Age (years)", "a`b"], axis=1)
    models = {"A": "I(2 * `my y`) ~ .", "B": r"I(2 * `my y`) ~ 0 + `Age (years)`:abs(`a\`b`)"}
    write_documents(cvkit.compare(models, data, cvkit.KFold(5)), tmp_path / "new")
    text = "".join(each.text for each in docx.Document(tmp_path / "new" / "report.docx").paragraphs)
    assert "Model A: “I(2*my y) ~ Age (years) + a`b”" in text
    assert "Model B: “I(2*my y) ~ 0 + Age (years):abs(a`b)”" in text
    assert text.count("`") == 2


def test_figures_carry_alt_text():
    result = cvkit.cross_validate("y ~ x1 + x2 + x3", DATA, cvkit.KFold(5, 2))
    assert "In-sample 0.284" in result.plot()._repr_png_()[1]["alt"]
    assert "Shown: One repeat, Mean" in cvkit.plot_repeats(result)._repr_png_()[1]["alt"]


def test_the_users_own_font_is_left_alone():
    code = "import cvkit.plots, matplotlib as m; assert m.rcParams['font.family'] == ['sans-serif']"
    subprocess.run([sys.executable, "-c", code], check=True)
