"""The result of a permutation test."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from cvkit._engine.formulas.sample import Sample
from cvkit.core.splits import Splits
from cvkit.models.model import Model
from cvkit.reporting import others
from cvkit.reporting.phrase import Phrase
from cvkit.results.base import OfOneModel

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class Permutation(OfOneModel):
    """What `permutation_test` returns.

    `score` is the cross-validated headline score, and `shuffled` has that of each shuffle.
    """

    model: Model
    sample: Sample
    splits: Splits
    score: float
    shuffled: pd.Series
    moved: str  # what was shuffled: "rows", "groups" or "times"
    notes: list[str]

    @property
    def p(self) -> float:
        """The share of shuffles that scored at least as well, counting the real data as one."""
        sign = 1 if self.sample.kind.scores[self.metric].higher_is_better else -1
        as_good = np.sum(sign * (self.shuffled - self.score) >= -1e-10)
        return float((1 + as_good) / (1 + len(self.shuffled)))

    def summary(self) -> pd.DataFrame:
        """The score, the middle 95% of the shuffles' scores, and `p`."""
        low, median, high = self.shuffled.quantile([0.025, 0.5, 0.975])
        row = {"score": self.score, "low": low, "median": median, "high": high, "p": self.p}
        return pd.DataFrame(row, [self.metric])

    def plot(self) -> "Figure":
        """The real score, against those of the shuffles."""
        from cvkit.plots.chance import plot_shuffles

        return plot_shuffles(self.shuffled, self.score, self.sample.kind.scores[self.metric])

    def phrases(self) -> list[Phrase]:
        shuffles = len(self.shuffled)
        return others.permutation(self, self.splits, self.moved, shuffles, self.score, self.p)

    def _heading(self) -> list[str]:
        design = self.splits.splitter.describe(self.splits)
        return [
            self.title,
            f"{self.n:,} rows; {design}; {len(self.shuffled):,} shuffles of {self.moved}",
        ]

    def _table(self) -> pd.DataFrame:
        names = {"low": "shuffled, 2.5%", "median": "median", "high": "97.5%"}
        return self.summary().rename(index=self.labels, columns=names)

    def _footing(self) -> list[str]:
        return ["A small p shows that there is some signal, not that the model predicts usefully."]
