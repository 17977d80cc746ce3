"""A Word document laid out in APA style. It knows nothing of cross-validation."""

from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt, RGBColor

from cvkit.reporting.text import runs

LATIN_FONT, EAST_ASIAN_FONT = "Times New Roman", "MS Mincho"
TEXT_WIDTH = 6.27  # inches: A4 less two margins of one inch
TALLEST_PICTURE = 7  # inches, which leaves room for the caption and the note


class Manuscript:
    """Add the parts in order, then save. Text may carry the marks of `text.ITALIC`."""

    def __init__(self, title: str, locale: str) -> None:
        self.document: Any = docx.Document()
        self.locale = locale
        self.japanese = locale.startswith("ja")
        page = self.document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(1)
        about = self.document.core_properties
        about.title, about.language, about.author, about.comments = title, locale, "", ""
        about.created = about.modified = datetime.now(UTC)

        # Japanese lines are taller, so fewer of them make the same double spacing.
        double = 1.4 if self.japanese else 2
        self._style("Normal", line_spacing=double)
        self._style(
            "Body Text", line_spacing=double, first_line_indent=Pt(12 if self.japanese else 36)
        )
        self._style(
            "Heading 1", bold=True, alignment=WD_ALIGN_PARAGRAPH.CENTER, space_before=Pt(18)
        )
        self._style("Caption", space_after=Pt(8), keep_with_next=True)
        self._style("Table Text", 11, space_before=Pt(3), space_after=Pt(3), keep_with_next=True)
        self._style("Note", 11, space_before=Pt(6), keep_together=True)
        self._style(
            "Bibliography", line_spacing=double, left_indent=Pt(36), first_line_indent=Pt(-36)
        )
        self.document.styles["Heading 1"].paragraph_format.space_after = Pt(12)
        self._add(title, "Heading 1")
        header = page.header.paragraphs[0]
        header.style, header.alignment = "Normal", WD_ALIGN_PARAGRAPH.RIGHT
        _child(header._p, "fldSimple", instr="PAGE").append(header.add_run("1")._r)

    def body(self, text: str) -> None:
        self._add(text, "Body Text")

    def caption(self, number: str, title: str) -> None:
        first = self._add(number, "Caption")
        first.paragraph_format.space_before, first.runs[0].bold = Pt(18), True
        for run in self._add(title, "Caption").runs:
            run.italic = not self.japanese  # Japanese type has no italics

    def table(self, rows: list[list[str]], spanner: str, spanned_from: int) -> None:
        """Horizontal rules only. `spanner` heads the columns from `spanned_from` on."""
        table = self.document.add_table(len(rows) + 1, len(rows[0]))
        table.autofit = False
        widths = [_width(column) for column in zip(*rows, strict=True)]
        for column, width in zip(table.columns, widths, strict=True):
            for part in (column, *column.cells):
                part.width = Inches(TEXT_WIDTH * width / sum(widths))
        table.cell(0, spanned_from).merge(table.cell(0, len(widths) - 1))
        for i, texts in enumerate([[""] * spanned_from + [spanner], *rows]):
            for j, (cell, text) in enumerate(zip(table.rows[i].cells, texts, strict=False)):
                line = self._fill(cell.paragraphs[0], text, "Table Text")
                line.alignment = WD_ALIGN_PARAGRAPH.CENTER if j else WD_ALIGN_PARAGRAPH.LEFT
                ruled = i in (1, len(rows)) or (i == 0 and j == spanned_from)
                borders = _child(cell._tc.get_or_add_tcPr(), "tcBorders")
                for edge in ["top"] * (i == 0) + ["bottom"] * ruled:
                    _child(borders, edge, val="single", sz="6", color="000000")
                if i == 1:
                    cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
        for heading in table.rows[:2]:
            _child(heading._tr.get_or_add_trPr(), "tblHeader")

    def picture(self, path: Path, alt: str) -> None:
        picture = self._add("", "Table Text").add_run().add_picture(str(path))
        shrink = min(0.9, Inches(TALLEST_PICTURE) / picture.height)
        picture.width, picture.height = int(picture.width * shrink), int(picture.height * shrink)
        picture._inline.docPr.set("descr", alt)

    def note(self, text: str) -> None:
        self._add(text, "Note")

    def references(self, heading: str, entries: list[str]) -> None:
        self._add(heading, "Heading 1").paragraph_format.page_break_before = True
        for entry in entries:
            self._add(entry, "Bibliography")

    def save(self, file: IO[bytes]) -> None:
        self.document.save(file)

    def _add(self, text: str, style: str) -> Any:
        return self._fill(self.document.add_paragraph(), text, style)

    def _fill(self, paragraph: Any, text: str, style: str) -> Any:
        paragraph.style = style
        for part, italic in runs(text):
            paragraph.add_run(part).italic = italic or None
        return paragraph

    def _style(self, name: str, size: int = 12, bold: bool = False, **layout: Any) -> None:
        styles = self.document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        letters = style.element.get_or_add_rPr()
        letters.clear()  # the template's theme fonts would outrank ours
        style.font.name, style.font.size, style.font.bold = LATIN_FONT, Pt(size), bold
        style.font.color.rgb = RGBColor(0, 0, 0)
        letters.rFonts.set(qn("w:eastAsia"), EAST_ASIAN_FONT)
        _child(letters, "lang", val="en-US" if self.japanese else self.locale, eastAsia="ja-JP")
        for setting, value in ({"line_spacing": 1, "space_after": Pt(0)} | layout).items():
            setattr(style.paragraph_format, setting, value)


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    """Add an element for which python-docx has no method."""
    child = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    parent.append(child)
    return child


def _width(column: tuple[str, ...]) -> int:
    """Roughly how many letters wide a column should be. Its heading may wrap between words."""
    texts = [*column[0].split(), *column[1:]]
    longest = max(sum(1 + (c >= "\u3000") for c in text) for text in texts)  # Japanese is wide
    return min(longest, 16) + 3
