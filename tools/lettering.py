"""Enlarge the text of a figure's SVG for a phone, without moving anything.

Matplotlib leaves room for DejaVu Sans, a very wide typeface. A narrower one fits the same room at
a larger size. Each label is also held to the width it had, whichever font the reader's device has.
"""

import re
from functools import cache
from html import unescape

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

ENLARGE = 1.2
FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
# Japanese has no narrower typeface, and mathematics is placed letter by letter. Neither matches.
LABEL = re.compile(
    r'<text style="(?P<style>[^"]*)"(?P<place>[^>]*)>(?P<words>[^<\u2e80-\uffff]+)</text>'
)


def enlarged(svg: str) -> str:
    """The same picture with larger letters. Its text must be text: `svg.fonttype="none"`."""
    return LABEL.sub(_enlarge, svg)


def _enlarge(label: re.Match) -> str:
    style = dict(rule.split(": ", 1) for rule in label["style"].split("; "))
    size = float(style["font-size"].removesuffix("px"))
    width = _width(unescape(label["words"]), size, int(style.get("font-weight", 400)))
    style |= {"font-size": f"{ENLARGE * size:.3g}px", "font-family": FONTS}
    rules = "; ".join(f"{name}: {value}" for name, value in style.items())
    # Letters grow upwards from their baseline, so dy centres them again.
    fit = f'dy=".05em" textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs"'
    return f'<text style="{rules}"{label["place"]} {fit}>{label["words"]}</text>'


@cache
def _width(words: str, size: float, weight: int) -> float:
    font = FontProperties(family="DejaVu Sans", size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0]
