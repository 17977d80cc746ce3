"""Text that knows which of its letters are italic."""

from collections.abc import Iterator

from cvkit._engine.display import NO_MATHS, as_html
from cvkit._engine.names import lenient_output

DOCUMENTS = ("report.docx", "figure.png", "figure.svg", "references.bib")
ITALIC = "\x01"  # switches italics on or off. `printable` keeps it out of users' names


def runs(marked: str) -> Iterator[tuple[str, bool]]:
    """Each stretch of the text, and whether it is italic."""
    return ((text, i % 2 == 1) for i, text in enumerate(marked.split(ITALIC)) if text)


class Report(str):
    """A plain string that shows as a paragraph: without quotes, and in a notebook with italics."""

    marked: str

    def __new__(cls, marked: str) -> "Report":
        report = super().__new__(cls, marked.replace(ITALIC, ""))
        report.marked = marked
        return report

    def __str__(self) -> str:
        lenient_output()  # it is probably about to be printed
        return super().__str__()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        parts = (
            f"<i>{as_html(text)}</i>" if italic else as_html(text)
            for text, italic in runs(self.marked)
        )
        return f'<p class="{NO_MATHS}">{"".join(parts)}</p>'
