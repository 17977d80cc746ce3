"""Draw an explorer's states as SVG, fast.

Nearly all of matplotlib's time goes on ticks, labels and layout, which no slider changes. So those
are drawn once, as a background, and each state is a transparent layer with only its own marks.
"""

import re
from io import StringIO
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG

from cvkit.course.explorer import Explorer
from cvkit.plots.style import SETTINGS, Figure

POINTS_PER_INCH = 72  # SVG's unit
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Frames:
    """The pictures of one explorer: its `background`, and a `layer` for any result."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        svg = StringIO()
        with matplotlib.rc_context(svg_settings("background")):
            self.figure = Figure(explorer.height)
            self.axes = explorer.axes(self.figure)
            self.figure.savefig(svg, format="svg", metadata=NO_METADATA)
        self.background = compact(svg.getvalue())
        # From here on the axes must stay exactly where the background shows them.
        self.figure.set_layout_engine("none")
        self.figure.set_dpi(POINTS_PER_INCH)
        self.width, self.height = self.figure.get_size_inches() * POINTS_PER_INCH
        self._fixed_artists = set(self._artists())
        self._fixed_settings = self._settings()

    def layer(self, result: Any) -> str:
        """An SVG of the result's marks alone, to lay over the background."""
        with matplotlib.rc_context(svg_settings("layer")):
            try:
                self.explorer.draw(self.axes, result)
                self._check_background()
                return self._render(self._added())
            finally:
                for artist in self._added():
                    artist.remove()
                for ax in self.figure.axes:
                    ax.containers.clear()
                    ax.set_prop_cycle(None)  # or colours would depend on the frames drawn before

    def picture(self, result: Any) -> str:
        """The background and the result's layer as one SVG."""
        marks = self.layer(result).partition(">")[2]  # all that follows the opening <svg> tag
        return self.background.removesuffix("</svg>") + marks

    def _render(self, artists: list[Artist]) -> str:
        svg = StringIO()
        renderer = RendererSVG(self.width, self.height, svg, metadata=NO_METADATA)
        for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
            artist.draw(renderer)
        renderer.finalize()
        return compact(svg.getvalue())

    def _artists(self) -> list[Artist]:
        return [a for owner in (self.figure, *self.figure.axes) for a in owner.get_children()]

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._fixed_artists]

    def _settings(self) -> list[tuple]:
        return [
            (ax.get_xlim(), ax.get_ylim(), ax.get_title(), ax.get_xlabel(), ax.get_ylabel())
            for ax in self.figure.axes
        ]

    def _check_background(self) -> None:
        if self._settings() != self._fixed_settings:
            raise RuntimeError(
                f"draw() of {self.explorer.title!r} changed the limits, title or labels from "
                f"{self._fixed_settings} to {self._settings()}, so its marks would not match the "
                "background. Set them in axes(), and use ax.text for words that change."
            )


def svg_settings(salt: str) -> dict[Any, Any]:
    """Keep text as text. A fixed salt makes ids repeatable, and distinct in the two layers."""
    return SETTINGS | {"svg.fonttype": "none", "svg.hashsalt": salt, "savefig.bbox": "standard"}


def compact(svg: str) -> str:
    """Drop the XML preamble and the indentation: the book holds thousands of these."""
    return re.sub(r">\s*\n\s*<", "><", svg[svg.index("<svg") :]).strip()
