"""External validation: fit on one table, and score on another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, checks_options, counted, listed
from cvkit._engine.formulas.columns import check_table
from cvkit._engine.formulas.outcome import Outcome
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.prepare import Options, prepare_new, prepare_one
from cvkit.core.scores import score
from cvkit.models.fit import Fit
from cvkit.outcomes.calibration import calibration
from cvkit.results.display import NAMES, Shown
from cvkit.splitting.base import Column

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class External(Shown):
    """What `external_validate` returns.

    `observed` and `predictions` are on the new table's index. `final_model` is the fit to the
    first table, and `notes` lists what you should know, such as rows that were dropped.
    """

    final_model: Fit
    training: Sample
    observed: pd.Series  # on the new table's index; 0 and 1 for a yes/no outcome
    predictions: pd.Series
    notes: list[str]
    title: str

    @property
    def n(self) -> int:
        """The number of new rows that were scored."""
        return len(self._pairs[0])

    @property
    def scores(self) -> pd.Series:
        """The scores and calibration on the new table. R² is around the new table's own mean."""
        return self._score(*self._pairs)

    def summary(self) -> pd.DataFrame:
        """In-sample and external scores, and a baseline that predicts the first table's mean."""
        fitted = self.final_model.predict_sample(self.training)
        mean = np.full(self.n, self.training.y.mean())
        columns = {
            "in_sample": self._score(self.training.y, fitted),
            "external": self.scores,
            "baseline": self._score(self._pairs[0], mean),
        }
        return pd.DataFrame(columns)

    def plot(self) -> "Figure":
        """The calibration plot on the new table."""
        from cvkit.plots import plot_calibration

        return plot_calibration(*self._pairs)

    @property
    def _pairs(self) -> tuple[Floats, Floats]:
        y, predicted = self.observed.to_numpy(), self.predictions.to_numpy()
        known = ~np.isnan(y + predicted)
        return y[known], predicted[known]

    def _score(self, y: Floats, predicted: Floats) -> pd.Series:
        arguments = y, predicted, np.array([len(y)]), self.training.binary
        found = score(*arguments) | calibration(*arguments)
        return pd.Series({name: value[0] for name, value in found.items()})

    def _heading(self) -> list[str]:
        return [self.title, f"Fitted to {len(self.training):,} rows; scored on {self.n:,} new rows"]

    def _table(self) -> pd.DataFrame:
        return self.summary().rename(index=NAMES, columns={"in_sample": "in-sample"})


@checks_options
def external_validate(
    model: Any,
    data: pd.DataFrame,
    new_data: pd.DataFrame,
    *,
    groups: Column = None,
    impute: bool = False,
    event: object = None,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
) -> External:
    """Fit a model to `data`, then score it unchanged on `new_data`.

    The options are those of `cross_validate`; `groups` matters only to a model that tunes itself.

    It returns an `External`. The new table needs the same columns, with the outcome coded alike.
    Its rows that lack the outcome are dropped, and so are those that lack a predictor, unless
    `impute` fills them in from the first table.

    >>> import cvkit
    >>> cars = cvkit.datasets.auto()
    >>> later = cvkit.external_validate("mpg ~ weight", cars[cars.year < 78], cars[cars.year >= 78])
    >>> print(f"{later.scores['intercept']:.1f} mpg too low")
    5.7 mpg too low
    """
    options = Options(groups, impute, event, missing, types, trust)
    chosen, training, notes = prepare_one(model, data, options)
    data, final_model = options.table(data), chosen.fit(training)
    new_data, said = prepare_new(new_data, training, options)
    notes += said
    predictions = final_model.predict(new_data)
    observed = pd.Series(_outcome_like(training, data, new_data), new_data.index)
    lost = int(np.isnan(observed.to_numpy() + predictions.to_numpy()).sum())
    if lost == len(new_data):
        raise InputError("The new table needs a complete row, but each lacks a value. Check it.")
    notes += [f"Dropped from the new table for missing values: {counted(lost, 'row')}."] * bool(
        lost
    )
    notes += [f"{warning}." for warning in final_model.warnings]
    return External(final_model, training, observed, predictions, notes, chosen.describe(training))


def _outcome_like(training: Sample, data: pd.DataFrame, new_data: pd.DataFrame) -> Floats:
    """The new table's outcome, coded as the first table's was."""
    variable = training.layout.formula.outcome
    old, new = (Outcome.read(variable, check_table(table)) for table in (data, new_data))
    if not training.binary and old.levels is None and new.levels is None:
        return new.values
    values, first = np.unique(old.values[training.rows], return_index=True)
    code = {old.name(value): y for value, y in zip(values, training.y[first], strict=True)}
    names = {value: new.name(value) for value in np.unique(new.values[~np.isnan(new.values)])}
    if unknown := [name for name in names.values() if name not in code]:
        raise InputError(
            f"{new.label!r} must be coded alike in both tables, but the new one has "
            f"{listed(unknown)} and the first {listed(code)}. Recode it."
        )
    return (
        pd.Series(new.values).map({value: code[name] for value, name in names.items()}).to_numpy()
    )
