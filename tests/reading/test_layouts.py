"""The same small table, saved in the ways that people save it."""

import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cvkit
from cvkit.reading import limits

CSV = "id,group,x,y\n1,a,2.5,10\n2,b,-3.25,20\n3,a,4,30\n4,b,1.5,40\n5,a,0.5,55\n"
TABLE = {
    "id": [1, 2, 3, 4, 5],
    "group": list("ababa"),
    "x": [2.5, -3.25, 4, 1.5, 0.5],
    "y": [10, 20, 30, 40, 55],
}
ROWS = [list(TABLE), *map(list, zip(*TABLE.values(), strict=True))]
POLISH = CSV.replace(",", ";").replace(".", ",")


def below_names(row):
    return CSV.replace("y\n", f"y\n{row}\n", 1)


SAVINGS = {
    "byte order mark": CSV.encode("utf-8-sig"),
    "unicode text": CSV.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CSV.encode("utf-16-le"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last line end": CSV.rstrip(),
    "decimal commas": POLISH,
    "sep line": "sep=;\n" + POLISH,
    "bars": CSV.replace(",", "|"),
    "spaces": CSV.replace(",", " "),
    "padding": CSV.replace(",", "\xa0 , "),
    "quotes": '"' + CSV.replace(",", '","').replace("\n", '"\n"')[:-1],
    "title": "Study 1, wave 2\n\n" + POLISH,
    "details": "Exported,2024-01-02\nBy,the lab,room 4\n\n" + CSV,
    "group names": "Who,,Scores,\n" + CSV,
    "questions": below_names("Your number,Your group,How much?,How many?"),
    "units": below_names(",,cm,cm"),
    "empty rows": below_names(",,,\n  ") + ",,,\n\n",
    "empty columns": "," + CSV.replace("\n", ",\n,"),
    "footnotes": CSV + "\nNote. Scores are raw,,,\n* one more\n",
    "total": CSV + "Total,,5.25,155\n",
    "unlabelled means": CSV + ",,1.05,31\n",
    "names repeated": CSV.replace("3,a", "id,group,x,y\n3,a"),
    "code fence": f"```csv\n{CSV}```\n",
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_savings_of_a_csv(read, saving):
    assert read(SAVINGS[saving]).to_dict("list") == TABLE


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", ["płeć", "mężczyzna", "kobieta"]),
        ("cp1250", ["miasto", "Łódź", "Gdańsk"]),
        ("cp1250", ["wykształcenie", "średnie", "wyższe"]),
        ("cp1250", ["grupa", "żółta", "pierwszą"]),
        ("cp1252", ["name", "Zoë Müller", "José García"]),
        ("cp1252", ["answer", "don’t know", "café only"]),
        ("cp932", ["性別", "男", "女"]),
        ("cp932", ["回答", "はい", "いいえ"]),
        ("utf-8", ["name", "\x1b[32mZoë", "Müller"]),
        ("utf-8", ["Ω", "é", "✅"]),
        ("utf-8", ["=1+1`年齢`", "ÄÖ", "≥18"]),
    ],
)
def test_a_few_words_settle_the_encoding(read, encoding, words):
    data = read("{};x\n{};1\n{};2\n".format(*words).encode(encoding))
    assert [data.columns[0], *data.iloc[:, 0]] == words


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *(("cp1250", word) for word in ("płeć", "Łódź", "Kraków", "dochód")),
        *(("cp1252", word) for word in ("café", "Größe", "don’t")),
        *(("cp932", word) for word in ("男", "年齢", "得点")),
    ],
)
def test_one_word_among_numbers_settles_the_encoding(read, encoding, word):
    assert list(read((f"{word};y\n" + "1;2\n" * 300).encode(encoding))) == [word, "y"]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("cp1252", "año"), ("cp1252", "très"), ("cp932", "学年"), ("cp1250", "zł")],
)
def test_the_words_that_were_read_are_shown_with_the_other_encodings(read, encoding, word):
    raw = f"{word};y\n1;2\n3;4\n".encode(encoding)
    data = read(raw)
    assert data.to_numpy().tolist() == [[1, 2], [3, 4]]
    said = data.attrs["cvkit_read"]
    assert f"({data.columns[0]!r})" in said
    assert data.columns[0] == word or f"encoding={encoding!r}" in said
    assert list(read(raw, encoding=encoding)) == [word, "y"]


@pytest.mark.parametrize(
    "title",
    [
        "Study 1, wave 2\n",
        "Burnout, 2024\n\n",
        "Survey, wave 2, final\n",
        "Burnout, wave 2\nExported by the lab, 2024\n",
        "# exported, by the lab\n# version 2\n",
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        "x,y\n1,2\n3,4\n5,7\n",
        "g,y\na,2\nb,4\na,7\n",
        "x;y\n1,5;2\n3,5;4\n5,5;7\n",
        "x,z,y\n1,1,2\n3,1,4\n5,2,7\n",
    ],
)
def test_a_title_may_hold_commas(read, title, table):
    data = read(title + table)
    assert data.y.tolist() == [2, 4, 7] and data.equals(read(table))


def test_names_typed_with_spaces_are_no_title(read):
    assert read("x, y\n1,2\n3,4\n").to_dict("list") == {"x": [1, 3], "y": [2, 4]}


def test_skipped_rows_are_named(read):
    said = read("Title\n" + CSV + "Total,,5.25,155\n").attrs["cvkit_read"]
    assert "above the names: row 1." in said and "below the table: row 8." in said


@pytest.mark.parametrize("last", ["average,3", "c,", ",3", "good,"])
def test_a_last_person_is_not_a_footnote(read, last):
    assert len(read("rating,x\n" + "good,1\npoor,5\n" * 3 + last)) == 7


def test_one_column_of_decimal_commas(read):
    assert read("x\n1,5\n2\n3,25\n").x.tolist() == [1.5, 2, 3.25]


def test_blank_and_repeated_names(read):
    assert list(read(",x,x,x_2\n1,2,3,4\n5,6,7,8\n")) == ["column_1", "x", "x_2_", "x_2"]


def test_row_names_from_r(read):
    assert read('"x" "y"\n"1" 5 6\n"2" 7 8\n').y.tolist() == [6, 8]


def test_short_rows_end_in_missing_cells(read):
    data = read(CSV.replace(",4,30", ",4"))
    assert data.y.isna().tolist() == [False, False, True, False, False]
    assert "taken as missing: row 4" in data.attrs["cvkit_read"]


def test_an_answer_may_span_lines(read):
    assert read('x,why,y\n1,"Well, yes,\nand no",2\n3,no,4\n').y.tolist() == [2, 4]


def test_the_user_chooses(read):
    assert list(read("1,2\n3,4\n", header=0)) == ["column_1", "column_2"]
    assert list(read("1,2\n3,4\n", header=1)) == ["1", "2"]
    assert list(read("я:b\n1:2\n".encode("cp1251"), encoding="cp1251", separator=":")) == ["я", "b"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("\n,,\n", {}, "rows of data"),
        ("x,y\n", {}, "rows of data"),
        ("1,2\n3,4\n", {}, "header=0"),
        (CSV.replace("1.5", "1,5"), {}, "row 5 has 5 cells for 4 names"),
        (CSV.replace("2,b", '2,"b'), {}, '" in row 3'),
        (CSV.replace(",b", ',"b'), {}, '" in row 3'),
        ("<html><table>", {}, "a web page"),
        (b"PK\x03\x04 broken", {}, "workbook"),
        (b"\xd0\xcf\x11\xe0 broken", {}, "workbook"),
        (b"$FL2 broken", {}, "SPSS"),
        (CSV, {"encoding": "klingon"}, "klingon"),
        (CSV, {"header": 40}, "row 40"),
        (CSV, {"decimal": ";"}, "decimal"),
        (CSV, {"types": {"x": "float"}}, "float"),
        (CSV, {"missing": {"grup": [9]}}, "Did you mean 'group'"),
    ],
)
def test_refusals_name_the_cause(read, content, options, cause):
    with pytest.raises(cvkit.InputError, match=cause):
        read(content, **options)


def test_only_local_files_are_read(tmp_path):
    with pytest.raises(cvkit.InputError, match="Only local"):
        cvkit.read_table("file:///data.csv")
    with pytest.raises(cvkit.InputError, match="no file"):
        cvkit.read_table(tmp_path)


def test_any_text_gives_a_table_or_a_message(read):
    pieces = st.sampled_from([*'12,,;.\n\n\t" -%aé', "NA", "1/2/24", "1.234", "Total", "\r", "e9"])

    @settings(max_examples=300, derandomize=True, deadline=None, database=None)
    @given(st.lists(pieces, max_size=30))
    def check(text):
        try:
            data = read("".join(text))
        except cvkit.InputError:
            return
        assert len(data) and data.columns.is_unique

    check()


def test_a_workbook_with_a_merged_title_and_notes(workbook):
    rows = [["Study 1"], [], *([None, *row] for row in ROWS), [], ["Source: our lab"]]
    path = workbook(merge=["A1:E1"], Notes=[["Read me"]], Data=rows)
    assert cvkit.read_table(path).to_dict("list") == TABLE


def test_two_sheets_of_data_need_a_choice(workbook):
    path = workbook(Pilot=ROWS[:3], Main=ROWS)
    with pytest.raises(cvkit.InputError, match="'Pilot', 'Main'.*sheet='Main'"):
        cvkit.read_table(path)
    assert [len(cvkit.read_table(path, sheet=sheet)) for sheet in ("Pilot", 2)] == [2, 5]


def test_a_qualtrics_workbook(workbook):
    day = datetime(2024, 2, 1, 9, 30)
    rows = [["StartDate", "Q1"], ["Start Date", "Age?"], [day, 1.234], [day, "2,5"]]
    assert cvkit.read_table(workbook(Data=rows)).to_dict("list") == {
        "StartDate": [day, day],
        "Q1": [1.234, 2.5],
    }


def test_a_label_merged_down_belongs_to_each_row(workbook):
    path = workbook(merge=["A2:A3"], Data=[["site", "x"], ["a", 1], [None, 2], ["b", 3]])
    assert cvkit.read_table(path).site.tolist() == ["a", "a", "b"]


@pytest.mark.parametrize("unit", limits.LIMITS)
def test_limits(workbook, monkeypatch, unit):
    monkeypatch.setitem(limits.LIMITS, unit, 10)
    with pytest.raises(cvkit.InputError, match=f"up to 10 {unit},"):
        cvkit.read_table(workbook(Data=ROWS))


def test_one_far_cell_does_not_fill_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "x", 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(cvkit.InputError, match="20,000,000 cells"):
        cvkit.read_table(tmp_path / "far.xlsx")


@pytest.mark.parametrize("cell", ["ZZ4", "B5000", "ZZ5000"])
def test_a_remark_far_from_the_table_leaves_it_whole(workbook, cell):
    path = workbook(Data=ROWS)
    book = openpyxl.load_workbook(path)
    book.active[cell] = "check this later"
    book.save(path)
    data = cvkit.read_table(path)
    assert data[list(TABLE)].to_dict("list") == TABLE and data.shape[1] == 4 + (cell == "ZZ4")


def test_the_old_excel_format():
    """Written by xlwt: a merged title, an empty first column, and a label merged downwards."""
    data = cvkit.read_table(Path(__file__).with_name("old_excel.xls"))
    assert data.to_dict("list") == {
        "ośrodek": ["Łódź", "Łódź", "Kraków"],
        "data": [datetime(2024, 2, day) for day in (3, 4, 5)],
        "x": [2.5, 3.25, 0],
        "y": [10, 20, 30],
    }
    assert "Names from row 3." in data.attrs["cvkit_read"]


def ods(path, last_cell):
    """Like LibreOffice's, the sheet runs on through a million empty rows."""

    def cell(value):
        kind = '"string" office:string-value' if isinstance(value, str) else '"float" office:value'
        return f'<table:table-cell office:value-type={kind}="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    gap = '<table:table-cell table:number-columns-repeated="80"/>'
    rows += f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows += f"<table:table-row>{gap}{cell(last_cell) if last_cell else ''}</table:table-row>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    return path


def test_opendocument_is_read_and_measured(tmp_path):
    assert cvkit.read_table(ods(tmp_path / "near.ods", None)).to_dict("list") == TABLE
    with pytest.raises(cvkit.InputError, match="20,000,000 cells.*farthest"):
        cvkit.read_table(ods(tmp_path / "far.ods", "note"))


def test_a_binary_workbook_is_refused_by_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.xlsb", "w") as archive:
        archive.writestr("xl/workbook.bin", "")
    with pytest.raises(cvkit.InputError, match="Save as .xlsx"):
        cvkit.read_table(tmp_path / "data.xlsb")


def test_rows_and_columns_are_numbered_as_in_the_sheet(workbook):
    rows = [[], [], *([None, None, *row] for row in (["x", "x"], [1, 5], ["?", 6], [3, 7]))]
    said = cvkit.read_table(workbook(Data=rows)).attrs["cvkit_read"]
    assert "Names from row 3." in said and "Column 4 repeats" in said and "row 5 has '?'" in said
