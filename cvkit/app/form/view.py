"""What the form shows: its messages, and the result with the report to download."""

import io
import zipfile
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from cvkit._engine.display import as_html, format_number, without_maths
from cvkit._engine.messages import worded
from cvkit.app.folder import FILES
from cvkit.app.form.fixes import as_button
from cvkit.plots.importance import plot_importance
from cvkit.reporting import report
from cvkit.results.comparison import Comparison

CSS = """<style>
.cvkit-form .widget-html-content { line-height: 1.5; min-width: 0; overflow-wrap: anywhere }
.cvkit-form h3 { margin: 1.2em 0 .3em }
.cvkit-form pre { white-space: pre-wrap; word-break: normal; max-height: 24em; overflow: auto }
/* The button would say "Upload (0)", since the form takes the file out of it. */
.cvkit-form .widget-upload { font-size: 0; line-height: 0 }
.cvkit-form .widget-upload::after { content: "Choose a file…"; font-size: 13px }
.cvkit-form img { max-width: 100%; width: 620px; background: white }
.cvkit-form table { border-collapse: collapse }
.cvkit-form th, .cvkit-form td { padding: 1px 12px; text-align: right }
.cvkit-form tbody th { text-align: left; font-weight: normal; white-space: pre }
.cvkit-form thead { border-bottom: 1px solid }
.cvkit-form [role=alert] { border-left: 4px solid #d55e00; background: #d55e0018; padding: .6em;
  white-space: pre-line }
.cvkit-form a[download] { display: inline-block; padding: .5em 1em; margin: .6em 0;
  background: #0072b2; color: white; text-decoration: none }
.cvkit-lost, .cvkit-stale > :not(.cvkit-lost) { display: none !important }
.cvkit-stale > .cvkit-lost { display: block !important; animation: cvkit-wait 2s step-end }
@keyframes cvkit-wait { from { visibility: hidden } }
.cvkit-lead { font-weight: bold; white-space: pre-line }
.cvkit-model { margin-top: .8em }
</style>"""
# Python removes the result when a setting changes. If it has stopped, the page must do so itself.
WATCH = """const result = this.parentElement;
this.closest('.cvkit-form').addEventListener('change', event => {
  if (!event.target.multiple) result.classList.add('cvkit-stale') })"""
LOST = "Connection lost, so the form cannot follow your change. Start it again, and run its cell."


def alert(message: str) -> str:
    return f'<div role="alert">{as_html(message)}</div>'


def result(results: Comparison, lang: str, folder: Path, importance: bool) -> str:
    """The table, figure and paragraph. The files go into the page, so none need stay on disk."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in FILES:
            packed.write(folder / name, f"{folder.name}/{name}")
    download = f"data:application/zip;base64,{b64encode(archive.getvalue()).decode()}"
    figure = f"data:image/png;base64,{b64encode((folder / 'figure.png').read_bytes()).decode()}"
    paragraph = report(results, lang)._repr_html_()  # with APA's italics
    lead = as_html(results.lead())
    table = replace(results, notes=[worded(note, as_button) for note in results.notes])
    return (
        f"<div><h3>The result</h3><p class='cvkit-lead'>{lead}</p>{table._repr_html_()}"
        f'<img src="{figure}" onload="{WATCH}" '
        'alt="The scores of the table, in-sample and cross-validated">'
        f"{_importance(results) if importance else ''}"
        f'<h3>For your thesis</h3><div lang="{lang}">{paragraph}</div>'
        f'<a download="{folder.name}.zip" href="{download}">Download the report</a>'
        f'<p class="cvkit-lost" role="status">{LOST}</p></div>'
    )


def _importance(results: Comparison) -> str:
    parts = []
    for name, each in results.items():
        table = each.importance()
        png = b64encode(plot_importance(table)._repr_png_()[0]).decode()
        parts += [
            f"<h3>Which predictors matter in model {as_html(name)}</h3>",
            without_maths(table.to_html(border=0, float_format=format_number)),
            f'<img src="data:image/png;base64,{png}" alt="The rises of the table, as a plot">',
            f"<p>{as_html(table.attrs['note'])}</p>",
        ]
    return "".join(parts)
