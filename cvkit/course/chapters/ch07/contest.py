"""The winner's curse: a contest among all models of three predictors."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

import cvkit
from cvkit._engine.arrays import Floats
from cvkit.course.chapters.ch07.population import (
    PEOPLE,
    POPULATIONS,
    draw_people,
    truth,
)
from cvkit.plots.models import label_score, leave_margin, model_bands, scatter_offsets
from cvkit.plots.style import (
    GREY,
    MARKS,
    PURPLE,
    Figure,
    key,
    legend,
    points,
    styled,
)

FOLDS = 10
# Every way to pick three of the twelve predictors, by their places in an equation.
TRIOS = np.array(list(combinations(range(1, 13), 3)))


def every_trio() -> dict[str, str]:
    """A formula for each way to pick three predictors, stored under itself as a name."""
    formulas = [f"y ~ x{i} + x{j} + x{k}" for i, j, k in TRIOS]
    return {formula: formula for formula in formulas}


def top_three(contest: Mapping[str, cvkit.Result]) -> pd.DataFrame:
    """The three best scores, beside the true R² of the models that earned them."""
    best = pd.Series({name: contest[name].scores.r2.mean() for name in contest}).nlargest(3)
    true = [cvkit.true_r2(contest[name].final_model) for name in best.index]
    return pd.DataFrame({"Cross-validated R²": best, "True R²": true})


def fit_trios(X: Floats, y: Floats, training: np.ndarray) -> Floats:
    """Least squares on each row of the mask `training`: by training set, term and trio."""
    table, shares = np.c_[X, y], training / training.sum(axis=1, keepdims=True)
    means = (shares @ table).T
    cov = (table.T * shares[:, None] @ table).T.copy() - means * means[:, None]
    # Cramer's rule: on thousands of 3 × 3 systems it is several times faster than linalg.solve.
    i, j, k = TRIOS.T
    a, b, c, d, e, f = cov[i, i], cov[j, j], cov[k, k], cov[j, k], cov[i, k], cov[i, j]
    A, B, C = b * c - d * d, a * c - e * e, a * b - f * f
    D, E, F = e * f - a * d, d * f - b * e, d * e - c * f
    u, v, w = cov[TRIOS.T, -1] / (a * A + f * F + e * E)
    slopes = np.array([A * u + F * v + E * w, F * u + B * v + D * w, E * u + D * v + C * w])
    equations = np.zeros((len(training), X.shape[1], len(TRIOS)))
    equations[:, TRIOS.T, np.arange(len(TRIOS))] = slopes.transpose(2, 0, 1)
    equations[:, 0] = (means[-1] - (slopes * means[TRIOS.T]).sum(axis=0)).T
    return equations


def hold_contest(X: Floats, y: Floats) -> tuple[float, float, Floats]:
    """The best trio's cross-validated R², the nested R², and the best trio fitted to everyone.

    The inner folds are the nine outer folds that are not locked away. So every fit lacks one
    fold or two, and each such pair needs fitting only once.
    """
    folds = np.arange(len(y)) % FOLDS  # simulated people are already in random order
    rows = np.arange(len(y)).reshape(-1, FOLDS).T
    first, second = np.triu_indices(FOLDS)
    training = (folds != first[:, None]) & (folds != second[:, None])
    fits = fit_trios(X, y, np.vstack([training, np.full(len(y), True)]))
    errors = np.zeros((FOLDS, FOLDS, len(TRIOS)))  # by locked fold, scored fold and trio
    for locked, scored in [(first, second), (second, first)]:
        misses = X[rows[scored]] @ fits[:-1] - y[rows[scored], None]
        errors[locked, scored] = np.einsum("fpt,fpt->ft", misses, misses)
    outer = errors[range(FOLDS), range(FOLDS)]  # only the scored fold was left out
    inner = errors.sum(axis=1) - outer
    winner = outer.sum(axis=0).argmin()
    nested = outer[range(FOLDS), inner.argmin(axis=1)]
    total = len(y) * y.var()
    return 1 - outer[:, winner].sum() / total, 1 - nested.sum() / total, fits[-1, :, winner]


def contests(burnout: int, noise: int) -> pd.DataFrame:
    """The contest in so many studies of each population: a row for each study."""

    def trial(rng: np.random.Generator, population: Floats) -> dict[str, float]:
        best, nested, winner = hold_contest(*draw_people(PEOPLE, rng, population))
        true = float(truth(winner, population))
        return {"Winning score": best, "Nested score": nested, "True R²": true}

    studies = {
        name: cvkit.study(partial(trial, population=population), runs)
        for (name, population), runs in zip(POPULATIONS.items(), (burnout, noise), strict=True)
    }
    return pd.concat(studies)


def plot_contests(studies: pd.DataFrame) -> Figure:
    """Each population's scores, as a dot for each study under a mark for their mean."""
    dot = {"marker": "o", "markersize": 3, "alpha": 0.35, "mew": 0, "linestyle": "none"}
    looks = [MARKS["cross-validated"] | {"color": PURPLE}, MARKS["cross-validated"], MARKS["truth"]]
    with styled():
        fig = Figure(height=5.4)
        leave_margin(fig)
        for ax, population in zip(fig.subplots(2, sharex=True), POPULATIONS, strict=True):
            results = studies.loc[population]
            model_bands(ax, list(results), "r2")
            ax.set(xlim=(-0.45, 0.6), title=population)
            ax.label_outer()
            ax.axvline(results["True R²"].mean(), color="black", linewidth=1, linestyle=":")
            for row, (name, look) in enumerate(zip(results, looks, strict=True)):
                scores, offsets = results[name], scatter_offsets(len(results))
                points(ax, scores, row + 0.2 + 0.2 * offsets, **look | dot)
                points(ax, scores.mean(), row - 0.22, **look)
                label_score(ax, row - 0.22, scores.mean(), look["color"])
        mean = key("Mean", **looks[0] | {"color": GREY})
        line = key("Mean true R²", color="black", linewidth=1, linestyle=":")
        legend(fig, [key("One study", color=GREY, **dot | {"alpha": 1}), mean, line])
    return fig
