"""Show a heading, a table and notes: as text in a terminal, and as HTML in a notebook."""

import textwrap
from html import escape

import numpy as np
import pandas as pd

from cvkit._engine.names import lenient_output

NAMES = {
    "r2": "R²",
    "adjusted_r2": "adjusted R²",
    "rmse": "RMSE",
    "mse": "MSE",
    "mae": "MAE",
    "brier": "Brier score",
    "log_loss": "log loss",
    "auc": "AUC",
    "auc_within": "AUC within groups",
    "slope": "calibration slope",
    "intercept": "calibration intercept",
}
NO_MATHS = "tex2jax_ignore mathjax_ignore"  # the classes that MathJax 2 and 3 pass over


class Shown:
    """A result that reads well wherever it is printed."""

    notes: list[str]

    def _heading(self) -> list[str]:
        raise NotImplementedError

    def _table(self) -> pd.DataFrame:
        raise NotImplementedError

    def _footing(self) -> list[str]:
        return []

    def _remarks(self) -> list[str]:
        return [*self._footing(), *(f"Note: {note}" for note in self.notes)]

    def __repr__(self) -> str:
        lenient_output()  # it is probably about to be printed
        remarks = [textwrap.fill(line, 80, subsequent_indent="  ") for line in self._remarks()]
        parts = ["\n".join(self._heading()), self._cells().to_string(), "\n".join(remarks)]
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        heading = "<br>".join(map(as_html, self._heading()))
        remarks = "".join(f"<p>{as_html(line)}</p>" for line in self._remarks())
        html = f"<p>{heading}</p>{_without_maths(self._cells().to_html(border=0))}{remarks}"
        return f'<div class="cvkit-result {NO_MATHS}">{html}</div>'

    def _cells(self) -> pd.DataFrame:
        table = self._table().dropna(how="all").dropna(how="all", axis=1)
        return table.map(format_number).rename_axis(index=None, columns=None)


def as_html(text: str) -> str:
    """Text that neither the browser nor MathJax will interpret."""
    return _without_maths(escape(text))


def _without_maths(html: str) -> str:
    """JupyterLab typesets whatever lies between two $ in one stretch of text, even as entities."""
    return html.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def format_number(value: object) -> str:
    """Three decimals, or three digits for a number that those would hide."""
    if not isinstance(value, float):
        return str(value)
    if np.isnan(value):
        return "–"
    return f"{value:.3g}" if 1e-12 < abs(value) < 0.001 else f"{round(value, 3) + 0:,.3f}"
