"""What chance alone does to a score: over shuffles, and over rehearsed studies."""

import pandas as pd

from cvkit.core.scores import Score
from cvkit.plots.models import axis_label, label_score, model_bands, number, scatter_offsets
from cvkit.plots.repeats import MEAN, REPEAT
from cvkit.plots.style import CROSS_VALIDATED, GREY, MARKS, Figure, figure, key, legend, styled


def plot_shuffles(shuffled: pd.Series, real: float, score: Score) -> Figure:
    with styled():
        fig, ax = figure(height=3.4, xlabel=axis_label(score), ylabel="Shuffles")
        ax.hist(shuffled, bins=30, color=GREY, alpha=0.6)
        ax.axvline(real, color=CROSS_VALIDATED, linewidth=3)
        keys = [key("Shuffled", color=GREY, alpha=0.6, linewidth=8)]
        legend(fig, [*keys, key(f"Real data: {number(real)}", color=CROSS_VALIDATED, linewidth=3)])
    fig.alt = (
        f"{score.label} is {number(real)}; shuffled, its median is {number(shuffled.median())}."
    )
    return fig


def plot_rehearsal(studies: pd.DataFrame, score: Score) -> Figure:
    """A dot for each study's in-sample, cross-validated and true score, and their medians."""
    kinds = ["in-sample", "cross-validated", "truth"]
    with styled():
        fig, ax = figure(height=3.9)
        model_bands(ax, [kind.capitalize() for kind in kinds], axis_label(score))
        for y, (kind, (_, scores)) in enumerate(zip(kinds, studies.items(), strict=True)):
            color = {"color": MARKS[kind]["color"]}
            ax.plot(
                scores, y + 0.3 * scatter_offsets(len(scores)), **REPEAT | color | {"alpha": 0.25}
            )
            ax.plot(scores.median(), y, **MEAN | color)
            label_score(ax, y, scores.median(), color["color"])
        ax.set_title("A dot for each study, and their median", fontsize=11, color=GREY)
    fig.alt = f"{score.label} in {len(studies)} simulated studies."
    return fig
