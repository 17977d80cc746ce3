"""Show a chapter's exercises and quiz to a reader who has no kernel."""

import re
from typing import Any

import numpy as np
from nbformat import NotebookNode

from cvkit._engine.display import format_number
from cvkit.course.practice import Practice
from tools import PageError

SETUP = re.compile(r"Practice\(chapter=(\d+), seed=(\d+)\)")
NO_SETUP = "The exercises must begin with one line spelled like Practice(chapter=4, seed=0)."
SOLUTION_CODE = re.compile(
    r"<summary>Solution</summary>.*?practice\.check\((\d+),.*?```", re.DOTALL
)
RIGHT_OPTION = re.compile(r'<details class="option">(?=\s*<summary>.*</summary>\s*\*\*Right)')


def without_kernel(notebook: NotebookNode) -> None:
    """Put each answer in its solution, and drop the checker's "not answered yet"."""
    practice = None
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = RIGHT_OPTION.sub('<details class="option right">', cell.source)
            if practice:
                cell.source = with_answers(cell.source, practice)
        elif setup := SETUP.search(cell.source):
            practice = Practice(*map(int, setup.groups()))
        elif "practice.check(" in cell.source:
            if not practice:
                raise PageError(NO_SETUP)
            cell.metadata.setdefault("tags", []).append("exercise")
            cell.outputs = []


def with_answers(markdown: str, practice: Practice) -> str:
    """After a solution's code, give what it computes. tools/solutions.py proves the two agree."""

    def add(solution: re.Match) -> str:
        exercise = practice.exercises[int(solution[1])]
        answer = as_text(exercise.answer(practice.data))
        return f"{solution[0]}\n\n**Answer:** `{answer}`. {exercise.lesson}"

    return SOLUTION_CODE.sub(add, markdown)


def as_text(answer: Any) -> str:
    if np.ndim(answer):
        return f"[{', '.join(map(as_text, answer))}]"
    return format_number(answer).replace(",", "") if isinstance(answer, float) else str(answer)
