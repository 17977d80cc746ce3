"""How much worse a model predicts when each predictor is shuffled."""

import numpy as np
import pandas as pd

from cvkit.plots.models import label_score, model_bands, number
from cvkit.plots.scores import RANGE
from cvkit.plots.style import CROSS_VALIDATED, GREY, MARKS, Figure, figure, styled

MOST_PREDICTORS = 15


def plot_importance(table: pd.DataFrame) -> Figure:
    shown, rise = table[:MOST_PREDICTORS], str(table.columns.name)
    title = ["Bar: lowest to highest shuffle", "Correlated predictors can hide each other"]
    title += [f"The top {len(shown)} of {len(table)} predictors"] * (len(shown) < len(table))
    with styled():
        fig, ax = figure(height=1.7 + 0.42 * len(shown))
        model_bands(ax, list(shown.index), f"R{rise[1:]} when shuffled")
        ax.axvline(0, color=GREY, linewidth=1)
        for y, row in enumerate(shown.itertuples()):
            ax.plot([row.lowest, row.highest], [y, y], **RANGE)
            label_score(ax, y, row.importance, CROSS_VALIDATED)
        ax.plot(shown.importance, np.arange(len(shown)), **MARKS["cross-validated"])
        ax.set_title("\n".join(title), fontsize=11, color=GREY)
    each = (f"{name} {number(value)}" for name, value in shown.importance.items())
    fig.alt = f"{ax.get_xlabel()}: {', '.join(each)}."
    return fig
