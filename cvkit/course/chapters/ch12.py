"""Chapter 12: run the burnout study again and again, with new people each time."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import cvkit
from cvkit.course.chapters import MODEL_A, MODEL_B
from cvkit.course.drawing import still
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots.models import number
from cvkit.plots.style import CROSS_VALIDATED, GREY, MARKS, Figure, key, legend, points

SHOWN = 20  # studies in a picture
BAR: dict = {"color": CROSS_VALIDATED, "alpha": 0.35, "linewidth": 10}


def many_studies(
    formula: str, studies: int, n: int = 80, *, repeats: int = 50, seed: int = 0
) -> pd.DataFrame:
    """A row for each study of `n` new people: its 10-fold R² over the repeats, and its true R².

    The people depend on `seed` and `n` alone, so another model or more repeats meet the same ones.
    """

    def trial(rng: np.random.Generator) -> dict[str, float]:
        data = cvkit.simulate(n, seed=rng)
        result = cvkit.cross_validate(formula, data, cvkit.KFold(10, repeats=repeats, seed=rng))
        r2, truth = result.scores["r2"].to_numpy(), cvkit.true_r2(result.final_model)
        ends = {"lowest": r2.min(), "highest": r2.max()}
        return {"first_repeat": r2[0], "estimate": r2.mean(), **ends, "truth": truth}

    return cvkit.study(trial, studies, seed=seed)


def by_sample_size(formulas: dict[str, str], studies: int) -> pd.DataFrame:
    """A row for each sample size: each model's mean true R², and its estimate's typical miss."""
    table = pd.DataFrame()
    for name, formula in formulas.items():
        for n in (40, 80, 160, 320):
            runs = many_studies(formula, studies, n, repeats=2)
            errors = runs["estimate"] - runs["truth"]
            table.loc[n, f"{name}: true R²"] = runs["truth"].mean()
            table.loc[n, f"{name}: typical miss"] = np.sqrt((errors**2).mean())
    return table.rename_axis("people")


def rehearse(n: int, predictors: int, best_r2: float) -> list[float]:
    """The middle 80% of 10-fold R²s, over 200 studies in which no model can beat `best_r2`."""
    expected = cvkit.plan(n, predictors, best_r2).summary().loc["cross_validated"]
    return expected[["low", "high"]].round(2).tolist()


def study_axes(figure: Figure, ylim: tuple[float, float] = (-0.4, 0.65)) -> Axes:
    ax = figure.subplots()
    ax.set(xlabel="Study (new people each time)", xlim=(0.3, SHOWN + 0.7), ylim=ylim)
    ax.set(ylabel="R²", xticks=[1, *range(5, SHOWN + 1, 5)])
    ax.axhline(0, color=GREY, linewidth=1)
    mean, truth = key("Mean of repeats", **MARKS["cross-validated"]), key("Truth", **MARKS["truth"])
    legend(figure, [mean, key("Range of repeats", **BAR | {"solid_capstyle": "butt"}), truth])
    return ax


def draw_studies(ax: Axes, studies: pd.DataFrame) -> None:
    shown, x = studies.head(SHOWN), np.arange(1, SHOWN + 1)
    ax.vlines(x, shown["lowest"], shown["highest"], **BAR)
    points(ax, x, shown["estimate"], **MARKS["cross-validated"] | {"markersize": 5})
    points(ax, x, shown["truth"], **MARKS["truth"] | {"markersize": 5})


def plot_studies(studies: pd.DataFrame) -> Figure:
    """The first studies, each with its estimate, its range over repeats and its truth."""
    # The explorer needs more room than this, for its smallest samples.
    return still(lambda figure: study_axes(figure, ylim=(-0.15, 0.6)), draw_studies, studies)


# The explorer: more repeats or more people: which one makes a cross-validated score more certain?

FORMULAS = {"A (3 predictors)": MODEL_A, "B (12 predictors)": MODEL_B}


def compute(repeats: int, n: int, model: str, sample: int) -> pd.DataFrame:
    return many_studies(FORMULAS[model], SHOWN, n, repeats=repeats, seed=sample)


def describe(studies: pd.DataFrame) -> str:
    estimate = studies["estimate"]
    return (
        f"In {SHOWN} studies, the cross-validated R² runs from {number(estimate.min())} to "
        f"{number(estimate.max())}, with a standard deviation of {number(estimate.std())}. "
        f"The true R² averages {number(studies['truth'].mean())}."
    )


TITLE = "More repeats, or more people?"
SLIDERS = [
    Slider("repeats", "Repeats", (1, 5, 20), default=5),
    Slider("n", "People in each study", (40, 80, 160, 320), default=80),
    Slider("model", "Model", tuple(FORMULAS), default="A (3 predictors)"),
]
explorer = Explorer(TITLE, SLIDERS, compute, study_axes, draw_studies, describe, samples=3)
