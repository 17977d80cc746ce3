"""The files to hand in: a Word document, its figure, and its references."""

from pathlib import Path
from typing import Any

from cvkit._engine.errors import InputError, listed
from cvkit.plots.models import Labels
from cvkit.plots.scores import plot_scores
from cvkit.plots.style import Figure
from cvkit.reporting.facts import Facts, gather
from cvkit.reporting.language import Language
from cvkit.reporting.paragraph import paragraph
from cvkit.reporting.references import cited_in
from cvkit.reporting.table import OWN_COLUMNS, figure_note, label, table_note, table_rows
from cvkit.reporting.text import DOCUMENTS
from cvkit.reporting.word import Manuscript


def write_documents(results: Any, folder: str | Path, lang: str = "en") -> None:
    """Write report.docx, figure.png (300 dpi), figure.svg and references.bib into `folder`.

    `results` and `lang` are as for `report`. The folder is made if need be. If it holds one of
    the four files already, nothing is written.
    """
    facts, folder = gather(results), Path(folder).expanduser()
    language = Language(lang, facts.kind)
    if taken := [name for name in DOCUMENTS if (folder / name).exists()]:
        raise InputError(
            f"Nothing is replaced, but {folder} already holds {listed(taken)}. Choose another."
        )
    folder.mkdir(parents=True, exist_ok=True)
    text, figure = paragraph(facts, language), _figure(facts, language)
    articles = cited_in(text)
    # Mode "x" refuses to replace a file.
    for kind in ("png", "svg"):
        with open(folder / f"figure.{kind}", "xb") as file:
            figure.savefig(file, format=kind, dpi=300)
    with open(folder / "references.bib", "x", encoding="utf-8") as bibliography:
        bibliography.write("\n".join(article.bibtex() for article in articles))

    say, outcome = language.say, language.quoted(facts.outcome)
    document = Manuscript(say("title"), say("locale"))
    document.body(text.marked)
    document.caption(say("table"), say("table_title", outcome=outcome))
    document.table(table_rows(facts, language), say("out_of_sample"), OWN_COLUMNS)
    document.note(table_note(facts, language))
    document.caption(say("figure"), say("figure_title", outcome=outcome))
    document.picture(folder / "figure.png", figure.alt)
    document.note(figure_note(facts, language))
    document.references(say("references"), [article.apa(language) for article in articles])
    with open(folder / "report.docx", "xb") as file:
        document.save(file)


def _figure(facts: Facts, language: Language) -> Figure:
    labels = Labels(language.words["plot"], language.score)
    return plot_scores({label(model): model.result for model in facts.models}, labels=labels)
