"""An explorer, declared once. live.py shows it in a notebook, and tools/static.py in the book."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cvkit._engine.errors import InputError


@dataclass(frozen=True)
class Slider:
    """A control that steps through `values`. `format` is a format string or a function."""

    name: str
    label: str
    values: Sequence[Any]
    default: Any
    format: str | Callable[[Any], str] = "{}"

    def __post_init__(self) -> None:
        if self.default not in self.values:
            raise InputError(
                f"A slider must open on one of its values, but {self.name!r} opens on "
                f"{self.default!r}. Choose from {list(self.values)}."
            )

    @property
    def texts(self) -> list[str]:
        """Each value as the reader sees it."""
        show = self.format.format if isinstance(self.format, str) else self.format
        return [show(value) for value in self.values]


@dataclass(frozen=True)
class Explorer:
    """Sliders, the statistics they drive, and a picture and a sentence that give the result.

    - `compute(**settings)` returns the result, and plots nothing. The same settings must give the
      same result. If it takes `sample` (0 is the opening one), there is a "New sample" button.
    - `axes(figure)` draws what never changes (labels, fixed limits, legend) and returns the axes.
    - `draw(axes, result)` adds what changes. It may only add: lines, patches, text and so on.
      `cvkit.plots.points` keeps points that fall off the scale in view.
    - `describe(result)` gives the numbers in a sentence or two of plain text.
    - `samples` is how many samples the book holds. A notebook draws as many as are asked for.
    - `height` is the figure's, in inches.
    """

    title: str
    controls: Sequence[Slider]
    compute: Callable[..., Any]
    axes: Callable[[Any], Any]
    draw: Callable[[Any, Any], None]
    describe: Callable[[Any], str]
    samples: int = 1
    height: float = 3.6

    @property
    def resamples(self) -> bool:
        """Whether the reader can draw a new sample."""
        return "sample" in inspect.signature(self.compute).parameters

    @property
    def defaults(self) -> dict[str, Any]:
        """The settings that the explorer opens on."""
        sliders = {slider.name: slider.default for slider in self.controls}
        return sliders | ({"sample": 0} if self.resamples else {})

    def result(self, **settings: Any) -> Any:
        """Compute the result, with any control that is not named at its default."""
        return self.compute(**self.defaults | settings)
