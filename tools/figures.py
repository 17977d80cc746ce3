"""Make a chapter's kernel give each figure as SVG, which stays sharp on a phone and in print."""

from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from IPython.core.interactiveshell import InteractiveShell

from cvkit.course.frames import NO_METADATA, compact, svg_settings
from cvkit.plots.style import Figure
from tools.lettering import enlarged

MOST_MARKS = 400  # More than these take less room as pixels.


def as_svg(figure: Figure) -> str:
    for ax in figure.axes:
        for line in ax.lines:
            line.set_rasterized(np.size(line.get_xdata()) > MOST_MARKS)
        for marks in ax.collections:
            marks.set_rasterized(np.shape(marks.get_offsets())[0] > MOST_MARKS)
    svg = StringIO()
    with matplotlib.rc_context(svg_settings("figure")):
        figure.savefig(svg, format="svg", dpi=200, metadata=NO_METADATA)
    return enlarged(compact(svg.getvalue()))


def also_as_svg() -> None:
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.formatters["image/svg+xml"].for_type(Figure, as_svg)
