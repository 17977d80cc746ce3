"""Chapter 6: run a step before the loop or inside it, and measure what the leak is worth.

A step learns from the rows marked in `seen`, and returns the prepared columns for everyone.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit.plots.models import model_bands, scatter_offsets
from cvkit.plots.style import (
    CROSS_VALIDATED,
    GREY,
    PURPLE,
    TEST,
    TRAINING,
    Figure,
    figure,
    key,
    legend,
    points,
)
from cvkit.simulation import COEFFICIENTS

Step = Callable[[Floats, Floats, np.ndarray], Floats]

FOLDS = 10
PEOPLE = 80
MISSING = 0.3  # the share of predictor values that are blank
PENALTY = 0.3  # ridge's, as in cvkit.Ridge


def select(X: Floats, y: Floats, seen: np.ndarray, keep: int) -> Floats:
    """Keep the columns that correlate most strongly with the outcome."""
    shares = seen / seen.sum()
    variances = shares @ X**2 - (shares @ X) ** 2
    covariances = (shares * (y - shares @ y)) @ X
    return X[:, np.argsort(covariances**2 / variances)[-keep:]]


def standardise(X: Floats, y: Floats, seen: np.ndarray) -> Floats:
    return (X - X[seen].mean(axis=0)) / X[seen].std(axis=0)


def fill_with_mean(X: Floats, y: Floats, seen: np.ndarray) -> Floats:
    return np.where(np.isnan(X), np.nanmean(X[seen], axis=0), X)


def fill_from_outcome(X: Floats, y: Floats, seen: np.ndarray) -> Floats:
    """Guess each blank by regression on the outcome. Unseen rows have none, so get the mean."""
    filled = fill_with_mean(X, y, seen)
    for j, blank in enumerate(np.isnan(X).T):
        xs, ys = X[seen & ~blank, j], y[seen & ~blank]
        slope = xs @ (ys - ys.mean()) / (len(ys) * ys.var())
        filled[seen & blank, j] += slope * (y[seen & blank] - ys.mean())
    return filled


def regress(X: Floats, y: Floats, penalty: float = 0) -> tuple[float, Floats]:
    """The intercept and slopes of least squares or, with a penalty, of ridge."""
    means = X.mean(axis=0)
    centred = X - means
    gram = centred.T @ centred + len(y) * penalty * np.eye(len(means))
    slopes = np.linalg.solve(gram, y @ centred)
    return y.mean() - means @ slopes, slopes


def both_ways(X: Floats, y: Floats, step: Step, penalty: float = 0) -> Floats:
    """Pooled R² with the step before the loop, and with it inside, on the same folds."""
    folds = np.arange(len(y)) % FOLDS  # simulated people are already in random order
    leaked = step(X, y, np.full(len(y), True))
    predictions = np.zeros((2, len(y)))
    for fold in range(FOLDS):
        train = folds != fold
        for way, columns in enumerate([leaked, step(X, y, train)]):
            intercept, slopes = regress(columns[train], y[train], penalty)
            predictions[way, ~train] = intercept + columns[~train] @ slopes
    return 1 - ((y - predictions) ** 2).mean(axis=1) / y.var()


def noise_study(people: int, candidates: int, keep: int, rng: np.random.Generator) -> Floats:
    """Select among pure noise. Gives the leaky, the honest and the final model's true R²."""
    y, X = rng.standard_normal(people), rng.standard_normal((people, candidates))
    step = partial(select, keep=keep)
    intercept, slopes = regress(step(X, y, np.full(people, True)), y)
    # Every true coefficient is 0 and every variance 1, so each adds its square to the MSE.
    return np.append(both_ways(X, y, step), -(intercept**2) - slopes @ slopes)


def leak_sizes(rng: np.random.Generator) -> dict[str, float]:
    """Leaky minus honest R² for each step, in one simulated burnout study."""
    X = rng.standard_normal((PEOPLE, 200))
    y = X[:, :3] @ COEFFICIENTS + rng.standard_normal(PEOPLE)
    holes = np.where(rng.random((PEOPLE, 3)) < MISSING, np.nan, X[:, :3])
    five = partial(select, keep=5)
    scores = {
        "Standardise": both_ways(X[:, :12], y, standardise, PENALTY),
        "Impute the mean": both_ways(holes, y, fill_with_mean),
        "Impute from the outcome": both_ways(holes, y, fill_from_outcome),
        "Keep 5 of 12": both_ways(X[:, :12], y, five),
        "Keep 5 of 200": both_ways(X, y, five),
    }
    return {name: leaky - honest for name, (leaky, honest) in scores.items()}


def plot_leaks(leaks: pd.DataFrame) -> Figure:
    fig, ax = figure(height=4)
    model_bands(ax, list(leaks), "R² added by the leak")
    ax.set_xlim(-0.1, 0.8)
    ax.axvline(0, color=GREY, linewidth=1)
    dot = {"color": PURPLE, "marker": "o", "markersize": 4, "alpha": 0.5, "linestyle": "none"}
    bar = {"color": "black", "marker": "|", "markersize": 24, "mew": 2.5, "linestyle": "none"}
    for row, name in enumerate(leaks):
        points(ax, leaks[name], row + 0.28 * scatter_offsets(len(leaks)), **dot)
        points(ax, leaks[name].mean(), row, **bar)
    legend(fig, [key("One study", **dot), key("Mean", **bar | {"markersize": 12})])
    return fig


def plot_order() -> Figure:
    """Who is looked at in each step of one round, with and without the leak."""
    fig, axes = figure(height=3, columns=2, xlim=(0, 10), ylim=(2.6, -0.6), xticks=[])
    fig.set_layout_engine("constrained", wspace=0.1)
    titles = {"Select before the loop": PURPLE, "Select inside the loop": CROSS_VALIDATED}
    for ax, (title, colour), leaks in zip(axes, titles.items(), (True, False), strict=True):
        ax.set_title(title, color=colour)
        ax.set_yticks(range(3), ["1. Select", "2. Fit", "3. Test"])
        ax.tick_params(length=0, labelsize=12)
        ax.spines[:].set_visible(False)
        ax.barh(range(3), 10, 0.7, color="#EEEEEE")
        ax.barh([0, 1], 7.5, 0.7, color=TRAINING)
        for row in (0, 1):
            ax.text(3.75, row, "Training set", ha="center", va="center", size=11)
        for row in (0, 2) if leaks else (2,):
            ax.barh(row, 2.5, 0.7, left=7.5, color=TEST)
            ax.text(8.75, row, "Test\nset", ha="center", va="center", size=11)
        ax.set_xlabel(f"Test people used {'twice' if leaks else 'once'}")
    return fig
