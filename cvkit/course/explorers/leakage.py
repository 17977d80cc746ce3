"""Leakage: how good can pure noise look, if predictors are selected before the loop?"""

import numpy as np
from matplotlib.axes import Axes

from cvkit._engine.arrays import Floats
from cvkit.course.chapters.ch06 import noise_study
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots.models import label_score, leave_margin, model_bands, number, scatter_offsets
from cvkit.plots.style import GREY, MARKS, PURPLE, Figure, key, legend, points

STUDIES = 12
LOOKS = {
    "Selected before the loop": MARKS["cross-validated"] | {"color": PURPLE},
    "Selected inside the loop": MARKS["cross-validated"],
    "Truth": MARKS["truth"],
}


def compute(candidates: int, keep: int, people: int, sample: int) -> Floats:
    """Three rows, for the leaky, honest and true R², with a column for each study."""
    rng = np.random.default_rng(sample)
    return np.transpose([noise_study(people, candidates, keep, rng) for _ in range(STUDIES)])


def axes(figure: Figure) -> Axes:
    ax = figure.subplots()
    model_bands(ax, list(LOOKS), "r2")
    ax.set_xlim(-1.2, 0.9)
    ax.axvline(0, color=GREY, linewidth=1)
    leave_margin(figure)
    one = key("One study", color=GREY, marker="o", markersize=4, alpha=0.6, linestyle="none")
    legend(figure, [one, key("Mean", **MARKS["cross-validated"] | {"color": GREY})])
    return ax


def draw(ax: Axes, result: Floats) -> None:
    for row, (scores, look) in enumerate(zip(result, LOOKS.values(), strict=True)):
        small = look | {"markersize": 4, "alpha": 0.6}
        points(ax, scores, row + 0.2 + 0.14 * scatter_offsets(STUDIES), **small)
        points(ax, scores.mean(), row - 0.18, **look)
        label_score(ax, row - 0.18, scores.mean(), look["color"])


def describe(result: Floats) -> str:
    leaky, honest, truth = map(number, result.mean(axis=1))
    return (
        f"In {STUDIES} studies of pure noise, mean cross-validated R² is {leaky} with selection "
        f"before the loop, and {honest} with selection inside it. The mean true R² is {truth}."
    )


explorer = Explorer(
    title="How good can pure noise look?",
    controls=[
        Slider("candidates", "Candidate predictors", (10, 30, 100, 500), default=500),
        Slider("keep", "Predictors kept", (1, 5, 10), default=10),
        Slider("people", "People", (40, 80, 160), default=80),
    ],
    compute=compute,
    axes=axes,
    draw=draw,
    describe=describe,
    samples=2,
    height=3.2,
)
