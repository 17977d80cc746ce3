"""The cross-validation of one model."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError
from cvkit._engine.formulas.sample import Sample
from cvkit.core.folds import Splits
from cvkit.core.loop import HeldOut
from cvkit.core.scores import adjusted_r2, score
from cvkit.models.fit import Fit
from cvkit.models.model import Model
from cvkit.models.tuning import Tuning
from cvkit.outcomes.calibration import NO_SLOPE, too_weak
from cvkit.results import tables
from cvkit.results.display import NAMES, Shown, format_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class Result(Shown):
    """What `cross_validate` returns. Repeats and folds are numbered from 1.

    `notes` lists what you should know about the run, such as rows that were dropped.

    A numeric outcome is scored by `r2` (1 − SSE/SST, which can be negative), `rmse`, `mse` and
    `mae`; a yes/no outcome by `brier`, `log_loss`, `auc` and `accuracy`, and with groups
    also `auc_within`. The spread over repeats shows the luck of the split, and is no confidence
    interval.
    """

    model: Model
    sample: Sample
    splits: Splits
    held_out: HeldOut
    notes: list[str]

    def __post_init__(self) -> None:
        if self.sample.binary:  # only then is the slope printed unasked
            self._check_slope()

    @property
    def n(self) -> int:
        """The number of rows used."""
        return len(self.sample)

    @property
    def n_dropped(self) -> int:
        """The number of rows left out for missing values."""
        return len(self.sample.layout.index) - self.sample.layout.totals - self.n

    @property
    def n_predictors(self) -> int:
        """The number of terms in the formula. A factor or a spline counts once."""
        return len(self.sample.layout.formula.terms)

    @property
    def formula(self) -> str:
        """The model's formula, as you wrote it."""
        return self.model.formula

    @property
    def outcome(self) -> str:
        """The left side of the formula."""
        return self.sample.layout.formula.outcome.label

    @property
    def event(self) -> object:
        """The value of a yes/no outcome whose probability is predicted; otherwise None."""
        return self.sample.layout.event

    @property
    def metric(self) -> str:
        """The headline score: "r2", or "brier" for a yes/no outcome."""
        return "brier" if self.sample.binary else "r2"

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Pooled scores: a row for each repeat, from all its held-out predictions together."""
        y, predictions, splits = self.sample.y, self.held_out.predictions, self.splits
        table = tables.pooled(y, predictions, splits, self.sample.binary)
        if not (self.sample.binary and splits.clustered):
            return table
        levels = tables.training_means(y, splits)  # right for any fit that the shortcut made
        for number, level in self.held_out.levels.items():
            levels[splits[number].repeat, splits[number].test] = level
        return table.assign(**tables.clustered_aucs(y, predictions, levels, splits))

    @cached_property
    def fold_scores(self) -> pd.DataFrame:
        """A row for each repeat and fold. R² and AUC are NaN where the outcome is constant."""
        y, binary = self.sample.y, self.sample.binary
        return tables.per_fold(y, self.held_out.predictions, self.splits, binary)

    @cached_property
    def averaged_scores(self) -> pd.DataFrame:
        """Fold-averaged scores, as scikit-learn reports: for each repeat, its folds' mean."""
        folds = self.fold_scores.to_numpy().reshape(self.splits.repeats, self.splits.k, -1)
        return pd.DataFrame(folds.mean(axis=1), self.scores.index, self.fold_scores.columns)

    @cached_property
    def baseline_scores(self) -> pd.DataFrame:
        """Pooled scores, on the same splits, of always predicting the training mean."""
        y, means = self.sample.y, tables.training_means(self.sample.y, self.splits)
        table = tables.pooled(y, means, self.splits, self.sample.binary)
        if "auc_within" not in self.scores:
            return table
        return table.assign(**tables.clustered_aucs(y, means, means, self.splits))

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Held-out predictions on the table's own index, a column a repeat; NaN if untested."""
        return self._on_table(self.held_out.predictions)

    @cached_property
    def folds(self) -> pd.DataFrame:
        """The fold in which each row was tested, laid out like `predictions`."""
        folds = np.where(self.splits.folds < 0, np.nan, self.splits.folds + 1.0)
        return self._on_table(folds).astype("Int64")

    @cached_property
    def final_model(self) -> Fit:
        """The model refitted on all rows: the one to report and to use."""
        return self.model.fit(self.sample)

    @cached_property
    def in_sample(self) -> pd.Series:
        """The final model's scores on its own rows; for least squares, also `adjusted_r2`."""
        fitted = self.final_model.predict_sample(self.sample)
        scores = score(self.sample.y, fitted, np.array([self.n]), self.sample.binary)
        found = {name: float(value[0]) for name, value in scores.items()}
        if not self.sample.binary:
            # After selection the count of coefficients understates what was tried.
            rank = None if self.model.selects else getattr(self.final_model.solution, "rank", None)
            found["adjusted_r2"] = adjusted_r2(found["r2"], self.n, rank) if rank else np.nan
        return pd.Series(found)

    @cached_property
    def calibration(self) -> pd.DataFrame:
        """For each repeat: the `slope` (ideally 1), and the `intercept` at slope 1 (ideally 0).

        The slope is NaN if the model is too weak for one, and `notes` then says so.
        """
        y, binary = self.sample.y, self.sample.binary
        table = tables.calibrations(y, self.held_out.predictions, self.splits, binary)
        return table if self._check_slope() else table.assign(slope=np.nan)

    def _check_slope(self) -> bool:
        tested = self.splits.folds >= 0
        weak = too_weak(self.sample.y, self.held_out.predictions, tested, self.sample.binary)
        self.notes += [NO_SLOPE] * (weak and NO_SLOPE not in self.notes)
        return not weak

    @property
    def tuning(self) -> Tuning | None:
        """The final model's tuning: its `.curve` and chosen `.penalty`. None if untuned."""
        return self.final_model.tuning

    @property
    def penalties(self) -> pd.Series:
        """The penalty that each training set chose. Empty if none was tuned."""
        chosen = self.held_out.penalties
        return pd.Series(chosen, tables.fold_index(self.splits)[: len(chosen)], float, "penalty")

    @property
    def kept(self) -> pd.Series:
        """For each column, the share of training sets in which selection or LASSO kept it."""
        counts = dict.fromkeys(self.final_model.steps.design.names, 0) | self.held_out.kept
        shares = pd.Series(counts, dtype=float, name="kept") / len(self.splits)
        return shares if self.model.selects else shares + 1

    def summary(self) -> pd.DataFrame:
        """A row for each score: in-sample, pooled (mean and range over repeats), and more."""
        columns = {
            "in_sample": self.in_sample,
            "pooled": self.scores.mean(skipna=False),
            "lowest": self.scores.min(),
            "highest": self.scores.max(),
            "fold_averaged": self.averaged_scores.mean(skipna=False),
            "baseline": self.baseline_scores.mean(skipna=False),
        }
        return pd.DataFrame(
            columns, index=self.in_sample.index.union(list(self.scores), sort=False)
        )

    def plot(self, truth: Any = None) -> "Figure":
        """In-sample against cross-validated. For simulated data, pass `truth=cvkit.true_r2`."""
        from cvkit.plots import plot_scores

        return plot_scores({self.formula: self}, truth=truth)

    def report(self, lang: str = "en") -> str:
        """A paragraph for a thesis, in APA style: in English, Polish ("pl") or Japanese ("ja")."""
        from cvkit.reporting import report

        return report(self, lang)

    def plot_calibration(self) -> "Figure":
        """What happened against what was predicted, for the held-out rows of the first repeat."""
        from cvkit.plots import plot_calibration

        tested = self.splits.folds[0] >= 0
        return plot_calibration(self.sample.y[tested], self.held_out.predictions[0, tested])

    def plot_tuning(self) -> "Figure":
        """The final model's tuning curve, and the penalties that the training sets chose."""
        from cvkit.plots import plot_tuning

        if self.tuning is None:
            raise InputError("This model tuned no penalty. Use cvkit.Ridge or cvkit.Lasso.")
        return plot_tuning(self.tuning, self.penalties)

    def _on_table(self, values: np.ndarray) -> pd.DataFrame:
        index = self.sample.layout.index
        table = np.full((self.splits.repeats, len(index)), np.nan)
        table[:, self.sample.rows] = values
        return pd.DataFrame(table.T, index, tables.repeat_index(self.splits), copy=False)

    def describe_design(self) -> str:
        """The number of rows and the way they were split, in a few words."""
        return f"{self.n:,} rows; {self.splits.splitter.describe(self.splits)}"

    def _heading(self) -> list[str]:
        return [self.model.describe(self.sample), self.describe_design()]

    def _footing(self) -> list[str]:
        lines = []
        if len(self.penalties):
            low, middle, high = self.penalties.quantile([0, 0.5, 1])
            lines.append(f"Penalties chosen: median {middle:.3g}, from {low:.3g} to {high:.3g}.")
        if self.model.selects:
            most = self.kept.sort_values(ascending=False, kind="stable")[:12]
            shares = ", ".join(f"{name} {share:.0%}" for name, share in most.items())
            lines.append(f"Kept most often: {shares}.")
        if self.sample.binary:
            slope, intercept = map(format_number, self.calibration.mean(skipna=False))
            lines.append(f"Calibration: slope {slope} (ideal 1), intercept {intercept} (ideal 0).")
        return lines

    def _table(self) -> pd.DataFrame:
        table = self.summary().drop(columns=["lowest", "highest"] * (self.splits.repeats == 1))
        labels = {"pooled": "CV pooled", "fold_averaged": "CV fold-averaged"}
        return table.rename(index=NAMES, columns=labels | {"in_sample": "in-sample"})
