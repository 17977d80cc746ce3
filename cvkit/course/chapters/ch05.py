"""Chapter 5: run the burnout study many times, and see how far cross-validation misses.

Every array holds all the studies at once, along its first axis, which keeps the sliders quick.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

import cvkit
from cvkit._engine.arrays import Floats
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots import CROSS_VALIDATED, GREY, MARKS, PURPLE, TRUTH
from cvkit.plots.models import number
from cvkit.plots.style import Figure, figure, key, legend
from cvkit.simulation import BURNOUT, solve

Learner = Callable[[Floats, Floats], Floats]  # from X'X and X'y to coefficients
EXACT: dict = {"label": "Exactly right", "color": TRUTH, "linewidth": 1.5}


def best_predictor(xx: Floats, xy: Floats) -> Floats:
    """Regress on the one predictor that correlates most with the outcome."""
    n, sums, total = xx[:, :1, :1], xx[:, 1:, :1], xy[:, :1]
    sxx = np.diagonal(xx, axis1=1, axis2=2)[:, 1:, None] - sums**2 / n
    sxy = xy[:, 1:] - sums * total / n
    explained = sxy**2 / sxx
    slopes = sxy / sxx * (explained == explained.max(axis=1, keepdims=True))
    return np.hstack([(total - sums.mT @ slopes) / n, slopes])


class Studies:
    """`count` samples from the population of `cvkit.simulate`, and a model fitted to each."""

    def __init__(
        self, count: int, people: int, noise: int, seed: int = 0, learner: Learner = solve
    ) -> None:
        self.seed, self.learner = seed, learner
        # The errors come first, so that changing `noise` leaves the outcomes as they were.
        draws = np.random.default_rng(seed).standard_normal((4 + noise, count, people))
        self.x = np.stack([np.ones((count, people)), *draws[1:]], axis=-1)
        self.y = (BURNOUT.expected(self.x[..., 1:]) + draws[0])[..., None]
        self.xx, self.xy = self.x.mT @ self.x, self.x.mT @ self.y
        self.fitted = learner(self.xx, self.xy)
        self.true_mse = BURNOUT.true_mse(self.fitted[..., 0])

    def cross_validated_mse(self, k: int, repeats: int = 1) -> Floats:
        """Each study's pooled MSE. Leave-one-out is k = people."""
        people = self.x.shape[1]
        if k == people and self.learner is solve:
            hat = (self.x @ np.linalg.inv(self.xx) * self.x).sum(axis=2, keepdims=True)
            return (((self.y - self.x @ self.fitted) / (1 - hat)) ** 2).mean(axis=(1, 2))
        rng = np.random.default_rng(self.seed)
        folds = [f for _ in range(repeats) for f in np.array_split(rng.permutation(people), k)]
        return np.sum([self._sse(fold) for fold in folds], axis=0) / (people * repeats)

    def _sse(self, fold: np.ndarray) -> Floats:
        x, y = self.x[:, fold], self.y[:, fold]
        fitted = self.learner(self.xx - x.mT @ x, self.xy - x.mT @ y)  # everyone but the fold
        return ((y - x @ fitted) ** 2).sum(axis=(1, 2))

    def gaps(self) -> pd.DataFrame:
        """Cross-validated minus true MSE, with a row for each study and a column for each plan."""
        plans = {f"{k} folds": (k, 1) for k in (2, 5, 10, 20)}
        plans |= {"10 folds × 10": (10, 10), "Leave-one-out": (self.x.shape[1], 1)}
        mse = pd.DataFrame({name: self.cross_validated_mse(*plan) for name, plan in plans.items()})
        return mse.sub(self.true_mse, axis="index")


def ridge(data: pd.DataFrame, penalty: float) -> tuple[Floats, Floats]:
    """The residuals and hat values of one ridge fit, of y on all the other columns as they are."""
    y, x = data["y"].to_numpy(), data.drop(columns="y").to_numpy()
    n, slopes = x.shape
    x = x - x.mean(axis=0)  # centring keeps the intercept out of the penalty
    hat = 1 / n + x @ solve(x.T @ x + n * penalty * np.eye(slopes), x.T)
    return y - hat @ y, hat.diagonal()


def kernel(x: pd.Series, y: pd.Series, bandwidth: float) -> tuple[Floats, Floats]:
    """The residuals and hat values of a kernel regression, whose votes follow a bell curve."""
    distance = np.subtract.outer(x.to_numpy(), x.to_numpy())
    votes = np.exp(-0.5 * (distance / bandwidth) ** 2)
    shares = votes / votes.sum(axis=1, keepdims=True)
    return y.to_numpy() - shares @ y.to_numpy(), shares.diagonal()


def bias_and_spread(gaps: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"bias": gaps.mean(), "spread": gaps.std()}).round(3)


def plot_curves(cars: pd.DataFrame) -> Figure:
    """Fuel economy against power, with polynomials of degree 1, 2 and 10."""
    cars = cars.sort_values("horsepower")
    fig, ax = figure(xlabel="Horsepower", ylabel="Miles per gallon")
    ax.plot(cars["horsepower"], cars["mpg"], ".", color="silver")
    for degree, line in [(1, ":"), (2, "-"), (10, "--")]:
        curve = cvkit.fit(f"mpg ~ poly(horsepower, {degree})", cars)
        ax.plot(cars["horsepower"], curve.predict(cars), line, label=f"Degree {degree}")
    legend(fig)
    return fig


def plot_gaps(gaps: pd.DataFrame) -> Figure:
    """For each plan, the mean gap and the range that holds the middle 90% of studies."""
    fig, ax = figure(xlabel="Gap: cross-validated MSE minus true MSE")
    rows = np.arange(gaps.shape[1])
    low, high = gaps.quantile([0.05, 0.95]).to_numpy()
    exact = ax.axvline(0, **EXACT)
    ax.hlines(rows, low, high, color=GREY, linewidth=3)
    [mean] = ax.plot(gaps.mean(), rows, label="Mean (bias)", **MARKS["cross-validated"])
    ax.set_yticks(rows, gaps.columns)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    legend(fig, [exact, mean, key("90% of studies", color=GREY, linewidth=3)])
    return fig


# The explorer: how far does k-fold miss the truth, and does leave-one-out do worse?

STUDIES = 400
EDGES = np.linspace(-1.55, 2.05, 37)


class Gaps(NamedTuple):
    """Cross-validated minus true MSE in each study."""

    k: int
    k_fold: np.ndarray
    leave_one_out: np.ndarray


def compute(k: int, people: int, noise: int, sample: int) -> Gaps:
    studies = Studies(STUDIES, people, noise, seed=sample)
    return Gaps(k, *(studies.cross_validated_mse(each) - studies.true_mse for each in (k, people)))


def axes(figure: Figure) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(-1.6, 2.3), ylim=(0, 40), ylabel="Share of studies (%)")
    ax.set_xlabel("Cross-validated MSE minus true MSE")
    ax.set_xticks([-1, 0, 1, 2], ["−1\nflatters", "0", "1\ntoo harsh", "2 or\nmore"])
    k_fold = Patch(label="k folds", color=CROSS_VALIDATED, alpha=0.6)
    legend(figure, [k_fold, key("Leave-one-out", color=PURPLE), ax.axvline(0, **EXACT)])
    return ax


def shares(gaps: np.ndarray) -> np.ndarray:
    """The percentage of studies in each bin. The end bins take in all that lies beyond them."""
    return 100 * np.histogram(gaps.clip(EDGES[0], EDGES[-1]), EDGES)[0] / len(gaps)


def draw(ax: Axes, gaps: Gaps) -> None:
    ax.stairs(shares(gaps.k_fold), EDGES, fill=True, color=CROSS_VALIDATED, alpha=0.6)
    ax.stairs(shares(gaps.leave_one_out), EDGES, color=PURPLE, linewidth=2)


def describe(gaps: Gaps) -> str:
    k_fold, leave_one_out = (
        f"a bias of {number(each.mean())} and a spread of {number(each.std(ddof=1))}"
        for each in (gaps.k_fold, gaps.leave_one_out)
    )
    return (
        f"Over {STUDIES} simulated studies, {gaps.k}-fold MSE has {k_fold}. "
        f"Leave-one-out has {leave_one_out}."
    )


TITLE = "How far does cross-validation miss the truth?"
SLIDERS = [
    Slider("k", "Folds (k)", (2, 3, 5, 10, 20), default=2),
    Slider("people", "People", (40, 80, 160), default=80),
    Slider("noise", "Noise predictors", (0, 4, 9), default=9),
]
explorer = Explorer(TITLE, SLIDERS, compute, axes, draw, describe, samples=2)
