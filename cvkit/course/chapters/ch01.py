"""Chapter 1: three R²s of a regression, in one study and in many."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import cvkit
from cvkit.course.drawing import swarm
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots.models import model_bands, number
from cvkit.plots.style import GREY, MARKS, PURPLE, Figure, figure, key, legend, points, styled
from cvkit.simulation import BEST_R2, BURNOUT, SEED, arrays, least_squares, r2, solve

REAL = 3  # predictors that matter
LOOKS = {
    "in_sample": MARKS["in-sample"] | {"label": "In-sample"},
    "adjusted": MARKS["in-sample"] | {"label": "Adjusted", "color": PURPLE, "marker": "P"},
    "true": MARKS["truth"] | {"label": "True"},
}
CEILING: dict[str, Any] = {"label": "Ceiling", "color": GREY, "linestyle": "--", "linewidth": 1.5}
DOT = {"markersize": 3, "alpha": 0.1, "markeredgewidth": 0}


def three_r2s(data: pd.DataFrame, predictors: int) -> dict[str, float]:
    """Fit y to the first few predictors of a simulated table, and score the fit three ways."""
    X, y = arrays(data)
    X, n = X[:, : predictors + 1], len(y)
    spare = n - predictors - 1  # with none, the fit is perfect and there is no adjusted R²
    equation = least_squares(X, y) if spare else solve(X, y)  # X'X would lose digits there
    in_sample = float(r2(y, X @ equation))
    return {
        "in_sample": in_sample,
        "adjusted": 1 - (1 - in_sample) * (n - 1) / spare if spare else np.nan,
        "true": float(BURNOUT.true_r2(equation)),
    }


def many_studies(count: int, people: int = 80) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Run the burnout study afresh `count` times. Models A and B each get a row a study."""
    rng = np.random.default_rng(1)
    samples = [cvkit.simulate(n=people, seed=rng) for _ in range(count)]
    a, b = (pd.DataFrame([three_r2s(data, p) for data in samples]) for p in (REAL, REAL + 9))
    return a, b


def plot_slopes(coefficients: pd.Series) -> Figure:
    """Each fitted slope beside the slope that the population really has."""
    fitted = coefficients.drop("Intercept")
    true = BURNOUT.true_equation(len(fitted))[1:]
    places = np.arange(len(fitted))
    with styled():
        fig, ax = figure(height=3.2, xlabel="Predictor", ylabel="Slope", ylim=(-0.6, 0.75))
        ax.axvspan(REAL - 0.5, len(fitted) - 0.5, color="#F0F0F0", zorder=0)
        ax.text(places[REAL:].mean(), 0.6, "Noise predictors", ha="center", color=GREY)
        ax.vlines(places, true, fitted, color=GREY, linewidth=1)
        ax.plot(places, fitted, **MARKS["in-sample"], label="Fitted slope")
        ax.plot(places, true, **MARKS["truth"], label="True slope")
        ax.set_xticks(places, fitted.index)
        ax.set_xlim(-0.5, len(fitted) - 0.5)
        legend(fig)
    return fig


def plot_studies(a: pd.DataFrame, b: pd.DataFrame) -> Figure:
    """A dot for each study's R² of each kind, and a large mark at their mean."""
    with styled():
        fig, ax = figure(height=4, xlim=(-0.2, 0.7))
        model_bands(ax, ["Model A", "Model B"], "r2")
        ax.axvline(BEST_R2, **CEILING)
        for band, studies in enumerate((a, b)):
            for offset, (kind, look) in zip((-0.3, 0, 0.3), LOOKS.items(), strict=True):
                swarm(ax, studies[kind], band + offset, 0.09, color=look["color"], **DOT)
                edge = "white" if kind == "true" else "black"  # to stand out from its own dots
                large = look | {"markersize": 11, "markeredgecolor": edge}
                points(ax, studies[kind].mean(), band + offset, **large)
        legend(fig, [key(**look) for look in (*LOOKS.values(), CEILING)], columns=4)
    return fig


# The explorer: add noise predictors one by one, and watch fit and prediction part company.

NOISE = (0, 3, 6, 9, 12, 15, 18, 21, 24)


class Path(NamedTuple):
    """The three R²s, in a row for each number of noise predictors up to the chosen one."""

    people: int
    scores: pd.DataFrame


def compute(noise: int, people: int, sample: int) -> Path:
    data = cvkit.simulate(n=people, noise=noise, seed=SEED + sample)
    return Path(people, pd.DataFrame([three_r2s(data, REAL + j) for j in range(noise + 1)]))


def axes(figure: Figure) -> Axes:
    ax = figure.subplots()
    ax.set(xlabel="Noise predictors added to the 3 real ones", ylabel="R²")
    ax.set(xlim=(-1, NOISE[-1] + 1), xticks=NOISE, ylim=(-0.5, 1))
    ax.grid(axis="y")
    ax.axhline(BEST_R2, **CEILING)
    legend(figure, [key(**look) for look in (*LOOKS.values(), CEILING)], columns=4)
    return ax


def draw(ax: Axes, result: Path) -> None:
    for kind, look in LOOKS.items():
        path = result.scores[kind]
        ax.plot(path.index, path, color=look["color"])
        points(ax, path.index[-1], path.iloc[-1], **look)


def describe(result: Path) -> str:
    last = result.scores.iloc[-1]
    return (
        f"With {result.people} people and {last.name} noise predictors, R² is "
        f"{number(last['in_sample'])} in-sample and {number(last['adjusted'])} adjusted. "
        f"On new people, the true R² is {number(last['true'])}."
    )


TITLE = "Does a better fit predict better?"
SLIDERS = [
    Slider("noise", "Noise predictors", NOISE, default=9),
    Slider("people", "People", (40, 80, 160, 320, 800), default=80),
]
explorer = Explorer(TITLE, SLIDERS, compute, axes, draw, describe, samples=3)
