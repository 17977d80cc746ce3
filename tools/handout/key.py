"""What the instructor keeps: each student's answers, and all that the handout leaves out."""

import re
from pathlib import Path

import pandas as pd
from nbformat import NotebookNode

from cvkit.app.rows import as_cell
from tools import prose
from tools.handout import sheets
from tools.handout.seeds import Table
from tools.handout.students import Student
from tools.practice import as_text

# An exercise, a quiz question, or the numbered guesses above an explorer.
QUESTION = re.compile(r"\*\*(Exercise|Question) \d.*|^1\. .*", re.DOTALL | re.MULTILINE)


def write_answers(students: list[Student], tables: list[list[Table]], path: Path) -> None:
    """A row for each student, and a column for each exercise and for each chapter's seed."""
    rows = list(map(_row, students, tables))
    # Without the mark, Excel assumes the local code page.
    pd.DataFrame(rows).to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def _row(student: Student, tables: list[Table]) -> dict[str, object]:
    row = {
        "student": as_cell(student.name),
        "folder": as_cell(student.folder),
        "seed": student.seed,
    }
    for table in tables:
        for number, answer in enumerate(table.answers, start=1):
            row[f"Exercise {table.chapter}.{number}"] = as_text(answer)
    return row | {f"Seed of chapter {table.chapter}": table.seed for table in tables}


def solutions(chapter: NotebookNode) -> str:
    """A chapter's title, then each answer under its question. They hold for every student."""
    cells = [cell.source for cell in chapter.cells if cell.cell_type == "markdown"]
    parts, question = [cells[0].partition("\n")[0]], ""
    for text in map(prose.without_checks, cells):
        if asked := QUESTION.search(sheets.FOLDED.sub("", text)):
            question = asked[0].strip()
        for folded in sheets.FOLDED.finditer(text):
            if sheets.is_option(folded) or sheets.is_answer(folded):
                parts += [question, f"*{folded['title']}*", folded["body"].strip()]
                question = ""
    return sheets.with_links_to([], "\n\n".join(filter(None, parts)))
