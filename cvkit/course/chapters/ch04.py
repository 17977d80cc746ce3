"""Chapter 4: the contest between models A and B, run again in many new samples."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import cvkit
from cvkit.course.chapters import MODELS
from cvkit.course.drawing import bands, labelled, swarm
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots.models import leave_margin, number
from cvkit.plots.style import GREY, MARKS, TEST, Figure, figure, key, legend, points, styled
from cvkit.simulation import SEED

DOT = {"markersize": 3.5, "alpha": 0.35, "markeredgewidth": 0}
OURS = {"color": TEST, "marker": "*", "markersize": 16, "markeredgecolor": "black"}


def one_study(rng: np.random.Generator) -> dict[str, float]:
    """Recruit 80 people, and find each model's cross-validated and true R²."""
    both = cvkit.compare(MODELS, cvkit.simulate(seed=rng), cv=cvkit.KFold(10, repeats=10))
    scores = {name: both[name].scores["r2"].mean() for name in MODELS}
    return scores | {f"true {name}": cvkit.true_r2(both[name].final_model) for name in MODELS}


def plot_studies(studies: pd.DataFrame, ours: cvkit.Comparison) -> Figure:
    """B's R² against A's. A study below the diagonal favours A."""
    with styled():
        fig, ax = figure(height=4.2, xlabel="R² of model A", ylabel="R² of model B")
        ax.set(xlim=(-0.1, 0.6), ylim=(-0.35, 0.6))
        ax.axline((0, 0), slope=1, color=GREY, linewidth=1)
        ax.text(-0.07, 0.5, "B is better", color=GREY)
        ax.text(0.58, -0.29, "A is better", color=GREY, ha="right")
        points(ax, studies["A"], studies["B"], **MARKS["cross-validated"] | DOT)
        points(ax, studies["true A"], studies["true B"], **MARKS["truth"] | DOT)
        ax.plot(*(ours[name].scores["r2"].mean() for name in MODELS), **OURS)
        keys = [key("Cross-validated", **MARKS["cross-validated"]), key("True", **MARKS["truth"])]
        legend(fig, [*keys, key("Our study", linestyle="none", **OURS)])
    return fig


# The explorer: do nine useless predictors make a better model of burnout?

PEOPLE = 80
OFFSETS = {"in-sample": -0.28, "cross-validated": 0.0, "truth": 0.28}  # within a model's band
REPEAT = MARKS["cross-validated"] | {"markersize": 5, "alpha": 0.5, "markeredgewidth": 0}


class Scores(NamedTuple):
    """One model's R², three ways."""

    in_sample: float
    cross_validated: float
    truth: float
    repeats: np.ndarray


def compute(k: int, repeats: int, noise: int, sample: int) -> dict[str, Scores]:
    data = cvkit.simulate(n=PEOPLE, noise=noise, seed=SEED + sample)
    # As published, B's splits follow A's in one random stream.
    folds = cvkit.KFold(k, repeats=repeats, seed=cvkit.RRandom(2))
    scores = {}
    for name, formula in MODELS.items():
        result = cvkit.cross_validate(formula, data, cv=folds)
        each, truth = result.scores["r2"].to_numpy(), cvkit.true_r2(result.final_model)
        scores[name] = Scores(result.in_sample["r2"], float(each.mean()), truth, each)
    return scores


def axes(figure: Figure) -> Axes:
    ax = bands(figure.subplots(), ["A: 3 real predictors", "B: the same, plus noise"], (-0.5, 0.7))
    leave_margin(figure)
    keys = [key(kind.capitalize(), **MARKS[kind]) for kind in OFFSETS]
    keys.insert(2, key("One repeat", **REPEAT))
    legend(figure, keys, columns=4)
    return ax


def draw(ax: Axes, result: dict[str, Scores]) -> None:
    for y, scores in enumerate(result.values()):
        swarm(ax, scores.repeats, y, 0.13, **REPEAT)
        for (kind, offset), value in zip(OFFSETS.items(), scores[:3], strict=True):
            look = MARKS[kind] | ({"markeredgecolor": "white"} if kind == "cross-validated" else {})
            labelled(ax, value, y + offset, **look)


def describe(result: dict[str, Scores]) -> str:
    sentences = []
    for name, scores in result.items():
        low, high = number(scores.repeats.min()), number(scores.repeats.max())
        spread = f" (repeats: {low} to {high})" if len(scores.repeats) > 1 else ""
        sentences.append(
            f"Model {name} has R² {number(scores.in_sample)} in-sample, "
            f"{number(scores.cross_validated)} cross-validated{spread} "
            f"and {number(scores.truth)} in truth."
        )
    return " ".join(sentences)


def folds_text(k: int) -> str:
    return f"{k} (leave-one-out)" if k == PEOPLE else str(k)


TITLE = "Does adding noise make a better model?"
SLIDERS = [
    Slider("k", "Folds (k)", (2, 3, 5, 10, 20, PEOPLE), default=10, format=folds_text),
    Slider("repeats", "Repeats", (1, 5, 20, 50), default=50),
    Slider("noise", "Noise predictors in B", (0, 3, 6, 9, 14, 20), default=9),
]
explorer = Explorer(TITLE, SLIDERS, compute, axes, draw, describe, samples=3, height=3.2)
