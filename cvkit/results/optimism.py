"""The result of the optimism bootstrap."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from cvkit._engine.calibration import NO_SLOPE, too_weak
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.seeds import Seed
from cvkit.core.loop import HeldOut
from cvkit.models.fit import Fit
from cvkit.reporting import others
from cvkit.reporting.phrase import Phrase
from cvkit.results.base import OfOneModel

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LEFT_OUT_ONLY = (
    "This model can memorise rows, and 63% of them are in each resample, so each model was "
    "tested only on the rows that its resample left out. That errs on the low side."
)


@dataclass(repr=False, eq=False)
class Optimism(OfOneModel):
    """What `optimism` returns.

    `scores` has a row for each score: apparent, training, test, optimism and corrected. `training`
    and `test` have a row for each resample: its model's scores on that resample, and on the
    original rows. `final_model` and `notes` are as in `Result`.
    """

    held_out: HeldOut
    sample: Sample
    final_model: Fit
    scores: pd.DataFrame
    training: pd.DataFrame
    test: pd.DataFrame
    memorises: bool
    seed: Seed
    notes: list[str]

    def __post_init__(self) -> None:
        self.model, resamples = self.held_out.model, len(self.test)
        self.notes = self.notes + self.held_out.log.notes(resamples)
        tested, link = self.held_out.splits.folds == 0, self.sample.kind.link
        if link and too_weak(self.sample.y, self.held_out.predictions, tested, link == "logit"):
            self.test["slope"] = self.scores.loc["slope", "training":] = np.nan
            self.notes.append(NO_SLOPE)
        undefined = (self.training.isna() | self.test.isna()).sum()
        self.notes += [
            f"{name} has no value in {count:,} resamples, and is averaged over the others."
            for name, count in undefined[(undefined > 0) & (undefined < resamples)].items()
        ]
        self.notes += [LEFT_OUT_ONLY] * self.memorises

    @property
    def apparent(self) -> pd.Series:
        """The in-sample scores."""
        return self.scores["apparent"]

    def summary(self) -> pd.DataFrame:
        """The same as `scores`."""
        return self.scores

    def plot(self) -> "Figure":
        """The headline score in each resample: on its own rows, and on the original ones."""
        from cvkit.plots.optimism import plot_optimism

        name, score = self.metric, self.sample.kind.scores[self.metric]
        return plot_optimism(self.training[name], self.test[name], self.scores.loc[name], score)

    def phrases(self) -> list[Phrase]:
        return others.bootstrap(self, self.scores, len(self.test), self.memorises, self.seed)

    def _heading(self) -> list[str]:
        return [self.title, f"{self.n:,} rows; {len(self.test):,} bootstrap resamples"]

    def _table(self) -> pd.DataFrame:
        return self.scores.rename(index=self.labels)
