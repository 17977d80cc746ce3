"""Chapter 5: run the burnout study many times, and see how far cross-validation misses.

Every array holds all the studies at once, along its first axis, which keeps the sliders quick.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

import cvkit
from cvkit._engine.arrays import Floats
from cvkit.plots.style import CROSS_VALIDATED, GREY, TRUTH, Figure, figure, key, legend
from cvkit.simulation import COEFFICIENTS

Learner = Callable[[Floats, Floats], Floats]  # from X'X and X'y to coefficients


def least_squares(xx: Floats, xy: Floats) -> Floats:
    return np.asarray(np.linalg.solve(xx, xy), float)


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
        self, count: int, people: int, noise: int, seed: int = 0, learner: Learner = least_squares
    ) -> None:
        self.seed, self.learner = seed, learner
        # The errors come first, so that changing `noise` leaves the outcomes as they were.
        draws = np.random.default_rng(seed).standard_normal((4 + noise, count, people))
        self.x = np.stack([np.ones((count, people)), *draws[1:]], axis=-1)
        true = np.r_[0, COEFFICIENTS, np.zeros(noise)][:, None]
        self.y = self.x @ true + draws[0, ..., None]
        self.xx, self.xy = self.x.mT @ self.x, self.x.mT @ self.y
        self.fitted = learner(self.xx, self.xy)
        self.true_mse = 1 + ((self.fitted - true) ** 2).sum(axis=(1, 2))  # as in true_r2

    def cross_validated_mse(self, k: int, repeats: int = 1) -> Floats:
        """Each study's pooled MSE. Leave-one-out is k = people."""
        people = self.x.shape[1]
        if k == people and self.learner is least_squares:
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
        return pd.DataFrame(
            {name: self.cross_validated_mse(*plan) - self.true_mse for name, plan in plans.items()}
        )


def ridge(data: pd.DataFrame, penalty: float) -> tuple[Floats, Floats]:
    """The residuals and hat values of one ridge fit, of y on all the other columns as they are."""
    y, x = data["y"].to_numpy(), data.drop(columns="y").to_numpy()
    n, slopes = x.shape
    x = x - x.mean(axis=0)  # centring keeps the intercept out of the penalty
    hat = 1 / n + x @ np.linalg.solve(x.T @ x + n * penalty * np.eye(slopes), x.T)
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
    ax.axvline(0, color=TRUTH, linewidth=1.5)
    ax.hlines(rows, low, high, color=GREY, linewidth=3)
    ax.plot(gaps.mean(), rows, "o", color=CROSS_VALIDATED, markersize=9)
    ax.set_yticks(rows, gaps.columns)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    keys = [
        key("Exactly right", color=TRUTH, linewidth=1.5),
        key("Mean (bias)", color=CROSS_VALIDATED, marker="o", markersize=9, linestyle="none"),
        key("90% of studies", color=GREY, linewidth=3),
    ]
    legend(fig, keys)
    return fig
