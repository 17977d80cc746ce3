"""The learning curve."""

from typing import Any

from matplotlib.ticker import MaxNLocator

from cvkit.plots.models import axis_label
from cvkit.plots.style import GREY, MARKS, Figure, figure, key, legend, points, styled

LOWEST_R2 = -1  # a tiny training set can score −100, which would flatten the rest of the curve
BAND = {"color": MARKS["cross-validated"]["color"], "alpha": 0.18, "linewidth": 0}


def plot_learning_curve(curve: Any) -> Figure:
    """Draw the in-sample and cross-validated scores against the size of the training sets.

    The band runs from the lowest repeat to the highest. If the curve rises from below an R² of −1,
    the axis stops there, and an arrowhead stands for each lower score.
    """
    scores, sizes = curve.scores, curve.scores.index.to_numpy()
    lines = {"in-sample": scores.in_sample, "cross-validated": scores.pooled}
    with styled():
        fig, ax = figure(height=3.9, xlabel=f"Training {curve.unit}")
        ax.set_ylabel(axis_label(curve.sample.kind.scores[curve.metric]))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.grid(axis="y")
        for kind, values in lines.items():
            ax.plot(sizes, values, color=MARKS[kind]["color"])
        if (scores.lowest < scores.highest).any():
            ax.fill_between(sizes, scores.lowest, scores.highest, **BAND)
            ax.set_title("Band: lowest to highest repeat", fontsize=11, color=GREY)
        if curve.metric == "r2":
            ax.axhline(0, color=GREY, linewidth=1)
            if scores.lowest.min() < LOWEST_R2 < scores.pooled.max():
                ax.set_ylim(LOWEST_R2, 1.05)
        for kind, values in lines.items():
            points(ax, sizes, values, **MARKS[kind])
        legend(fig, [key(kind.capitalize(), **MARKS[kind]) for kind in lines])
    return fig
