"""Excel and OpenDocument workbooks: from a sheet to rows of cells."""

import io
import zipfile
import zlib
from datetime import date, datetime
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cvkit._engine.errors import InputError, listed
from cvkit._engine.messages import Fix
from cvkit.reading.cells import Account
from cvkit.reading.layout import Grid
from cvkit.reading.limits import check_extent, check_size, not_a_table
from cvkit.reading.options import Options
from cvkit.reading.rows import Row, Rows

_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, RuntimeError, EOFError)


def read_workbook(raw: bytes, options: Options, account: Account) -> Grid:
    merges = b"opendocument.spreadsheet" not in raw[:200]  # calamine reports none for .ods
    if raw.startswith(b"\xd0") and "WordDocument".encode("utf-16-le") in raw:
        raise not_a_table("a text document")
    try:
        if raw.startswith(b"PK"):
            account.unsaved_formulas = check_extent(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        sheets = {name: _rows(book, name, merges) for name in _candidates(book, options.sheet)}
    except _DAMAGED as error:
        raise InputError(
            f"The file cannot be opened as a workbook ({error}). If it has a password or is "
            "damaged, save a new copy from the spreadsheet."
        ) from None
    name = _choose(sheets)
    others = [other for other in book.sheet_names if other != name]
    account.say(f"Sheet {name!r}" + (f" (not read: {listed(others)})." if others else "."))
    return Grid(sheets[name])


def _candidates(book: CalamineWorkbook, sheet: str | int | None) -> list[str]:
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    names = [about.name for about in sheets]
    if sheet is None:
        return [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
    if str(sheet) in names:
        return [str(sheet)]
    if str(sheet).isdecimal() and 1 <= int(sheet) <= len(names):
        return [names[int(sheet) - 1]]
    raise InputError(
        f"The workbook has no sheet {sheet!r}. Give one of {listed(names)}, or its place from 1."
    )


def _rows(book: CalamineWorkbook, name: str, merges: bool) -> Rows:
    """Numbers stay numbers, since no decimal mark is in doubt there. The rest becomes text."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    last_row, last_column = sheet.end or (0, 0)
    check_size((last_row + 1) * (last_column + 1), "cells")
    rows: Rows = {}
    for number, row in enumerate(sheet.iter_rows() if sheet.end else (), 1):
        if row.count("") < len(row):
            margin: Row = [""] * (last_column + 1 - len(row))  # calamine drops an empty left side
            while row[-1] == "":
                row.pop()
            rows[number] = margin + [c if type(c) is float else _as_text(c) for c in row]
    for (top, left), (bottom, right) in (merges and sheet.merged_cell_ranges) or ():
        if left == right < len(rows.get(top + 1, [])):
            # A label merged downwards belongs to each of its rows.
            for row in filter(None, map(rows.get, range(top + 2, bottom + 2))):
                row += [""] * (left + 1 - len(row))
                row[left] = rows[top + 1][left]
    return rows


def _as_text(cell: object) -> str:
    """Excel shows 26 hours as 2:00 on the first day of its calendar."""
    if isinstance(cell, date) and (cell.year, cell.month) == (1900, 1):
        clock = cell.time() if isinstance(cell, datetime) else "0:00"
        return f"{cell.day} days {clock}"
    return str(cell)


def _count_numbers(rows: Rows) -> int:
    return sum(type(cell) is float or cell[:1].isdigit() for row in rows.values() for cell in row)


def _choose(sheets: dict[str, Rows]) -> str:
    """The sheet of data, if the others are plainly notes or a codebook."""
    numbers = {name: _count_numbers(rows) for name, rows in sheets.items() if rows}
    if not numbers:
        raise InputError("The file must hold a table, but the sheet is empty. Check the file.")
    first, *others = sorted(numbers, key=lambda name: -numbers[name])
    if others and numbers[others[0]] * 10 >= numbers[first]:
        raise InputError(
            f"Several sheets could hold the data: {listed(list(numbers))}.",
            *(Fix("Choose {}.", "sheet", name) for name in [first, *others][:6]),
        )
    return first
