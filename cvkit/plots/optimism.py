"""How the bootstrap arrives at a corrected score."""

import pandas as pd

from cvkit.core.scores import Score
from cvkit.plots.models import axis_label, label_score, model_bands, number, scatter_offsets
from cvkit.plots.repeats import MEAN, REPEAT
from cvkit.plots.style import GREY, MARKS, Figure, figure, styled

BANDS = ["Each resample, on its own rows", "The same fit, tested", "Apparent", "Corrected"]


def plot_optimism(training: pd.Series, test: pd.Series, means: pd.Series, score: Score) -> Figure:
    """The gap between the two clouds is the optimism, which is taken off the apparent score."""
    own, tested = MARKS["in-sample"], MARKS["cross-validated"]
    with styled():
        fig, ax = figure(height=4.2)
        model_bands(ax, BANDS, axis_label(score))
        for y, (cloud, look) in enumerate([(training, own), (test, tested)]):
            color = {"color": look["color"]}
            dots = REPEAT | color | {"alpha": 0.25}
            ax.plot(cloud, y + 0.3 * scatter_offsets(len(cloud)), **dots)
            ax.plot(cloud.mean(), y, **MEAN | color)
            label_score(ax, y, cloud.mean(), look["color"])
        for y, (value, look) in enumerate([(means.apparent, own), (means.corrected, tested)], 2):
            ax.plot(value, y, **look)
            label_score(ax, y, value, look["color"])
        ax.axvline(0, color=GREY, linewidth=1)
        ax.set_title(f"Optimism: {number(means.optimism)}", fontsize=11, color=GREY)
    apparent, corrected = number(means.apparent), number(means.corrected)
    fig.alt = f"Apparent {score.label} {apparent}; corrected {corrected}."
    return fig
