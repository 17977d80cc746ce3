"""The result of a learning curve."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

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
class LearningCurve(OfOneModel):
    """What `learning_curve` returns.

    `scores` has a row for each training size: the headline score `in_sample`, then its `pooled`
    mean over repeats with the `lowest` and `highest`, then any scores of your own.
    """

    model: Model
    sample: Sample
    splits: Splits
    scores: pd.DataFrame
    unit: str  # what the sizes count
    notes: list[str]

    def summary(self) -> pd.DataFrame:
        """The same as `scores`."""
        return self.scores

    def plot(self) -> "Figure":
        """In-sample and cross-validated scores against the training size."""
        from cvkit.plots import plot_learning_curve

        return plot_learning_curve(self)

    def phrases(self) -> list[Phrase]:
        return others.learning(self, self.splits, self.scores.pooled, self.unit)

    def _heading(self) -> list[str]:
        return [self.title, f"{self.labels[self.metric]} by the number of training {self.unit}"]

    def _table(self) -> pd.DataFrame:
        return self.scores.rename(columns={"in_sample": "in-sample", "pooled": "CV pooled"})
