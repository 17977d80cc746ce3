"""The result of rehearsing a study."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from cvkit.outcomes.base import Kind
from cvkit.reporting import others
from cvkit.reporting.phrase import Phrase
from cvkit.results.base import Shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class Plan(Shown):
    """What `plan` returns.

    `studies` has a row for each simulated study: its `in_sample` and `cross_validated` R² or AUC,
    and the `truth` for its fitted model. `best` is the score of the true equation, and
    `minimum_n` is Riley's minimum sample size.
    """

    n: int
    predictors: int
    kind: Kind
    metric: str
    best: float
    studies: pd.DataFrame
    minimum_n: int | None
    notes: list[str]

    def summary(self) -> pd.DataFrame:
        """For each score, its `median` over the studies. Eight in ten lie from `low` to `high`."""
        return self.studies.quantile([0.1, 0.5, 0.9]).set_axis(["low", "median", "high"]).T

    def plot(self) -> "Figure":
        """Every study's three scores."""
        from cvkit.plots.chance import plot_rehearsal

        return plot_rehearsal(self.studies, self.kind.scores[self.metric])

    def phrases(self) -> list[Phrase]:
        return others.plan(self, self.summary().loc["cross_validated"])

    def _heading(self) -> list[str]:
        label = self.kind.scores[self.metric].label
        return [
            f"{self.n:,} people, {self.predictors:,} predictors, best {label} {self.best:.3f}",
            f"{label} in {len(self.studies):,} simulated studies; 8 in 10 lie from low to high",
        ]

    def _table(self) -> pd.DataFrame:
        names = ["in-sample", "cross-validated", "true, for new people"]
        return self.summary().set_axis(names)

    def _footing(self) -> list[str]:
        return [f"Riley's minimum sample size: {self.minimum_n:,}."] if self.minimum_n else []
