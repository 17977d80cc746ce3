"""Numbers and text, fit to show."""

from html import escape

import numpy as np

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # the classes that MathJax 2 and 3 pass over


def as_html(text: str) -> str:
    """Text that neither the browser nor MathJax will interpret."""
    return without_maths(escape(text))


def without_maths(html: str) -> str:
    """JupyterLab typesets whatever lies between two $ in one stretch of text, even as entities."""
    return html.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def format_number(value: object) -> str:
    """Three decimals, or three digits for a number that those would hide."""
    if not isinstance(value, float):
        return str(value)
    if np.isnan(value):
        return "–"
    return f"{value:.3g}" if 1e-12 < abs(value) < 0.001 else f"{round(value, 3) + 0:,.3f}"
