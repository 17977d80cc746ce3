"""Chapter 2: many hold-out splits of one sample, each beside the truth about its own model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import cvkit
from cvkit.plots.models import model_bands, scatter_offsets
from cvkit.plots.style import GREEN, GREY, MARKS, Figure, key, legend, points, styled

SPLITS = 200
MODELS = {"A": "y ~ x1 + x2 + x3", "B": "y ~ ."}
SCORE = MARKS["test"] | {"markersize": 5, "alpha": 0.7, "markeredgewidth": 0}
TRUE = MARKS["truth"] | {"markersize": 3, "alpha": 0.4, "markeredgewidth": 0}
EVERYONE = {"color": GREEN, "marker": "|", "markeredgewidth": 2.5, "linestyle": "none"}


@dataclass(frozen=True)
class Luck:
    """One model's hold-out R² and true R² in each split, and its true R² if nobody is held out."""

    scores: np.ndarray
    truths: np.ndarray
    everyone: float
    tested: int
    trained: int


def luck(result: cvkit.Result, data: pd.DataFrame) -> Luck:
    """Refit the model to each training set of a simulated table, to learn its true R²."""
    names = result.final_model.coefficients.index
    X, y = data.assign(Intercept=1.0)[names].to_numpy(), data["y"].to_numpy()
    trains = [split.train for split in result.splits]
    fits = [np.linalg.solve(X[rows].T @ X[rows], X[rows].T @ y[rows]) for rows in trains]
    return Luck(
        scores=result.fold_scores["r2"].to_numpy(),
        truths=np.array([cvkit.true_r2(pd.Series(fit, names)) for fit in fits]),
        everyone=cvkit.true_r2(result.final_model),
        tested=len(data) - len(trains[0]),
        trained=len(trains[0]),
    )


def luck_axes(figure: Figure) -> Axes:
    ax = figure.subplots()
    model_bands(ax, [f"Model {name}" for name in MODELS], "r2")
    ax.set(xlim=(-1, 0.85), xticks=(-1, -0.5, 0, 0.5))
    ax.axvline(0, color=GREY, linewidth=1)
    solid = {"markersize": 7, "alpha": 1}
    keys = [
        key("Hold-out R²", **SCORE | solid),
        key("True R²", **TRUE | solid),
        key("True R², fitted to all", markersize=14, **EVERYONE),
    ]
    legend(figure, keys)
    return ax


def draw_luck(ax: Axes, models: dict[str, Luck]) -> None:
    for band, model in enumerate(models.values()):
        offsets = scatter_offsets(len(model.scores))
        points(ax, model.scores, band - 0.18 + 0.18 * offsets, **SCORE)
        points(ax, model.truths, band + 0.24 + 0.1 * offsets, **TRUE)
        points(ax, model.everyone, band + 0.24, markersize=34, **EVERYONE)


def plot_luck(both: cvkit.Comparison, data: pd.DataFrame) -> Figure:
    """The explorer's picture, for a comparison of A and B that the reader has run."""
    with styled():
        fig = Figure()
        draw_luck(luck_axes(fig), {name: luck(both[name], data) for name in MODELS})
    return fig
