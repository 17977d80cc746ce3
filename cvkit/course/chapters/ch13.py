"""Chapter 13: take the burnout model to a second workplace, which may differ from the first."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit.models.fit import Fit
from cvkit.plots.style import CROSS_VALIDATED, GREEN, GREY, PURPLE, TRUTH, Figure, figure, legend
from cvkit.simulation import COEFFICIENTS
from cvkit.studies.simulated import study

REPAIRS = {
    "unchanged": {"color": GREY, "marker": "x"},
    "new level": {"color": CROSS_VALIDATED, "marker": "o"},
    "level and slope": {"color": GREEN, "marker": "^"},
    "start again": {"color": PURPLE, "marker": "s"},
}


@dataclass(frozen=True)
class Workplace:
    """A population. The defaults give the one that `cvkit.simulate` draws from.

    `shift` is added to everybody's burnout, `strength` multiplies the three effects, and
    `spread` is the SD of each predictor.
    """

    shift: float = 0
    strength: float = 1
    spread: float = 1

    @property
    def equation(self) -> Floats:
        """The true intercept, then the true slopes of x1, x2 and x3."""
        return np.r_[self.shift, self.strength * np.array(COEFFICIENTS)]

    def recruit(self, n: int, seed: int | np.random.Generator = 0) -> pd.DataFrame:
        """Draw `n` people."""
        x, y = self.draw(n, np.random.default_rng(seed))
        return pd.DataFrame(np.c_[y, x[:, 1:]], columns=["y", "x1", "x2", "x3"])

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The predictors, after a column of ones for the intercept, and the outcome."""
        x = np.c_[np.ones(n), self.spread * rng.standard_normal((n, 3))]
        return x, x @ self.equation + rng.standard_normal(n)

    def true_mse(self, equation: Floats) -> float:
        """An equation's MSE on endless people here: chance, plus each coefficient's error."""
        wrong = (equation - self.equation) ** 2
        return float(1 + wrong[0] + self.spread**2 * wrong[1:].sum())

    def true_r2(self, equation: Floats) -> float:
        """Its R², against the equation that gives everybody this workplace's mean."""
        return 1 - self.true_mse(equation) / self.true_mse(np.r_[self.shift, 0, 0, 0])


def repaired(old: Floats, x: Floats, y: Floats) -> list[Floats]:
    """The equation after each of the REPAIRS, given some local people."""
    predicted, level = x @ old, np.array([1, 0, 0, 0])
    slope, intercept = np.polyfit(predicted, y, 1)
    return [
        old,
        old + level * np.mean(y - predicted),
        slope * old + level * intercept,
        np.linalg.lstsq(x, y, rcond=None)[0].astype(float),
    ]


def try_repairs(old: pd.Series, place: Workplace, samples: int) -> pd.DataFrame:
    """The true R² of each repair, averaged over many local samples of each size."""

    def trial(n: int, rng: np.random.Generator) -> dict[str, float]:
        equations = repaired(old.to_numpy(), *place.draw(n, rng))
        return dict(zip(REPAIRS, map(place.true_r2, equations), strict=True))

    means = {n: study(partial(trial, n), samples).mean() for n in (10, 20, 40, 80, 160)}
    return pd.DataFrame(means).T.rename_axis("local people")


def plot_repairs(table: pd.DataFrame, place: Workplace) -> Figure:
    """Draw what `try_repairs` found, under the best that any equation could do."""
    fig, ax = figure(xlabel="Local people used for the repair", ylabel="Mean true R²", xscale="log")
    for name, look in REPAIRS.items():
        ax.plot(table[name], label=name.capitalize(), **look)
    ax.axhline(place.true_r2(place.equation), color=TRUTH, linestyle="--", label="Best possible")
    ax.set_xticks(table.index, table.index)
    ax.minorticks_off()
    legend(fig)
    return fig


def luck_of_a_visit(model: Fit, sizes: list[int], samples: int) -> pd.DataFrame:
    """The middle 90% of a fitted model's R²s, on samples of each size from its own workplace."""

    def r2(people: pd.DataFrame) -> float:
        return 1 - ((people.y - model.predict(people)) ** 2).mean() / np.var(people.y)

    def trial(rng: np.random.Generator) -> dict[str, float]:
        return {str(n): r2(Workplace().recruit(n, seed=rng)) for n in sizes}

    ends = study(trial, samples).quantile([0.05, 0.95]).T.to_numpy()
    return pd.DataFrame(ends, pd.Index(sizes, name="people"), ["low", "high"])
