"""Chapter 9: carbon dioxide at Mauna Loa, and forecasts of it."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.patches import Patch
from statsmodels.datasets import co2

import cvkit
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots import CROSS_VALIDATED, GREEN, GREY, MARKS, PURPLE, TEST, TRAINING, TRUTH
from cvkit.plots.style import Figure, figure, key, legend, points

TODAY = 1997  # the chapter's forecasts are made at the start of this year
LINES = [(GREY, ":"), (CROSS_VALIDATED, "-"), (GREEN, "-."), (PURPLE, "--")]


def mauna_loa() -> pd.DataFrame:
    """Monthly means in parts per million, from 1965, after which no month is missing.

    Public domain, as shipped with statsmodels: Keeling and Whorf (2004), Carbon Dioxide
    Information Analysis Center.
    """
    monthly = co2.load_pandas().data.co2.resample("MS").mean().loc["1965":]
    dates = pd.DatetimeIndex(monthly.index)
    year = dates.year + (dates.month - 1) / 12
    columns = {"date": dates.to_period("M"), "year": year, "month": dates.month}
    return pd.DataFrame(columns | {"co2": monthly.to_numpy()})


def plot_series(air: pd.DataFrame) -> Figure:
    fig, ax = figure(height=2.8, xlabel="Year", ylabel="CO₂ (ppm)")
    ax.plot(air.year, air.co2, color=TRUTH, linewidth=1)
    return fig


def replay(models: dict[str, str], air: pd.DataFrame, years: range) -> pd.DataFrame:
    """On each New Year's Day, let both designs choose a model from the past alone.

    Gives the RMSE that each design promised for its winner, and that of the next five years.
    """
    rows = {}
    for year in years:
        past, future = air[air.year < year], air[air.year >= year].head(60)
        first = 144 + (len(past) - 144) % 60  # so that the last window ends on the day
        designs = {
            "Shuffled folds": cvkit.KFold(10),
            "Windows": cvkit.ExpandingWindow(train=first, test=60, time="date"),
        }
        for design, cv in designs.items():
            results = cvkit.compare(models, past, cv=cv)
            promised = pd.Series({name: results[name].scores.rmse.item() for name in models})
            forecasts = {name: results[name].final_model.predict(future) for name in models}
            delivered = (pd.DataFrame(forecasts).sub(future.co2, axis="index") ** 2).mean() ** 0.5
            winner = promised.idxmin()
            rows[design, year] = (winner, promised[winner], delivered[winner], delivered.idxmin())
    columns = ["winner", "promised", "delivered", "best in hindsight"]
    return pd.DataFrame(rows.values(), pd.MultiIndex.from_tuples(rows), columns)


def plot_replay(replays: pd.DataFrame) -> Figure:
    """For each design, what its winner promised and what it delivered, year by year."""
    fig, axes = figure(height=3.4, columns=2, xlabel="Year of the forecast")
    for ax, design in zip(axes, replays.index.unique(0), strict=True):
        years = replays.loc[design]
        ax.vlines(years.index, years.promised, years.delivered, color=GREY, linewidth=1)
        [promise] = ax.plot(years.promised, label="Promised", **MARKS["cross-validated"])
        [outcome] = ax.plot(years.delivered, label="Delivered", **MARKS["truth"])
        ax.set(title=design, xticks=years.index[1::4])
        ax.margins(x=0.08)
    axes[0].set(ylabel="The winner's RMSE (ppm)", ylim=(0, None))
    legend(fig, [promise, outcome])
    return fig


def plot_forecasts(models: dict[str, str], past: pd.DataFrame, future: pd.DataFrame) -> Figure:
    """Each model's curve beside what happened, as yearly means so that the seasons hide nothing."""
    shown = pd.concat([past.tail(120), future])
    years = shown.year // 1
    fig, ax = figure(xlabel="Year", ylabel="CO₂, yearly mean (ppm)")
    ax.axvspan(future.year.min() - 0.5, years.max() + 0.5, color="#EEEEEE", label="The future")
    ax.plot(shown.co2.groupby(years).mean(), label="Observed", zorder=3, **MARKS["truth"])
    for (name, formula), (color, dashes) in zip(models.items(), LINES, strict=True):
        forecast = shown.assign(co2=cvkit.fit(formula, past).predict(shown)).co2
        ax.plot(forecast.groupby(years).mean(), color=color, linestyle=dashes, label=name)
    ax.locator_params(axis="x", integer=True, nbins=5)
    legend(fig)
    return fig


# The explorer: how far back should a forecast look, and how far ahead can it see?

PAST = mauna_loa().query(f"year < {TODAY}")
START = int(PAST.year.min())
FIRST_TEST = 1977  # every setting is tested on the same months, so that the scores compare
ALL = 0  # a training window with no limit


class Forecasts(NamedTuple):
    """The windows, as years at which training starts, testing starts and testing ends."""

    windows: list[tuple[int, int, int]]
    years: np.ndarray
    misses: np.ndarray
    rmse: float


def compute(ahead: int, memory: int, degree: int) -> Forecasts:
    data = PAST[PAST.year >= (FIRST_TEST - memory if memory else START)]
    window = cvkit.SlidingWindow if memory else cvkit.ExpandingWindow
    cv = window(train=12 * (memory or FIRST_TEST - START), test=12 * ahead, time="year")
    result = cvkit.cross_validate(f"co2 ~ poly(year, {degree}) + C(month)", data, cv=cv)
    misses = (data.co2 - result.predictions.iloc[:, 0]).dropna()
    year = data.year.to_numpy().astype(int)
    windows = [(year[s.train[0]], year[s.test[0]], year[s.test[-1]] + 1) for s in result.splits]
    tested = data.year[misses.index].to_numpy()
    return Forecasts(windows, tested, misses.to_numpy(), result.scores.rmse.item())


def axes(figure: Figure) -> np.ndarray:
    both = figure.subplots(2, 1, sharex=True, height_ratios=(2, 3))
    both[0].set(ylim=(1, 0), yticks=[], ylabel="Windows")
    both[1].set(xlim=(START, TODAY), ylim=(-6, 6), xlabel="Year")
    both[1].set_ylabel("Observed minus\nforecast (ppm)")
    both[1].axhline(0, color=GREY, linewidth=1)
    miss = key("One month's miss", color=CROSS_VALIDATED, marker=".", linestyle="none")
    legend(figure, [Patch(label="Training", color=TRAINING), Patch(label="Test", color=TEST), miss])
    return both


def draw(both: np.ndarray, result: Forecasts) -> None:
    height = 1 / len(result.windows)
    for row, (start, now, end) in enumerate(result.windows):
        bars = [(start, now - start), (now, end - now)]
        place = ((row + 0.15) * height, 0.7 * height)
        both[0].broken_barh(bars, place, facecolors=[TRAINING, TEST])
    points(both[1], result.years, result.misses, color=CROSS_VALIDATED, marker=".", markersize=4)


def describe(result: Forecasts) -> str:
    return (
        f"Over {len(result.windows)} windows, the forecasts for {FIRST_TEST} to {TODAY - 1} have "
        f"an RMSE of {result.rmse:.2f} ppm. The worst month is off by "
        f"{np.abs(result.misses).max():.1f} ppm."
    )


def years_text(years: int) -> str:
    return "all (expanding)" if years == ALL else f"{years} year{'s' * (years > 1)}"


TITLE = "How far back should you look, and how far ahead can you see?"
SLIDERS = [
    Slider("ahead", "Test window", (1, 2, 5, 10), default=1, format=years_text),
    Slider("memory", "Training window", (3, 5, 8, 12, ALL), default=ALL, format=years_text),
    Slider("degree", "Degree of the trend", (1, 2, 3), default=1),
]
explorer = Explorer(TITLE, SLIDERS, compute, axes, draw, describe, height=4.2)
