"""What every result has: `summary()`, `plot()`, `report()` and `notes`."""

import textwrap
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pandas as pd

from cvkit._engine.display import NO_MATHS, as_html, format_number, without_maths
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.names import lenient_output
from cvkit.intervals import WHY_NONE
from cvkit.intervals.evidence import Evidence
from cvkit.models.model import Model
from cvkit.reporting import Report, report

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LABELS = {  # of what is shown beside an outcome's own scores
    "adjusted_r2": "adjusted R²",
    "auc_within": "AUC within groups",
    "slope": "calibration slope",
    "intercept": "calibration intercept",
}


class Shown(ABC):
    """A result, which prints as a heading, a table and notes: as text, or as HTML in a notebook."""

    notes: list[str]

    @abstractmethod
    def summary(self) -> pd.DataFrame: ...

    @abstractmethod
    def plot(self) -> "Figure": ...

    def report(self, lang: str = "en") -> Report:
        """A paragraph for a thesis, in APA style: in English, Polish ("pl") or Japanese ("ja")."""
        return report(self, lang)

    def _note_if_no_interval(self, evidence: Evidence) -> None:
        if evidence.why_none:
            note = f"There is no confidence interval: {WHY_NONE[evidence.why_none]}."
            self.notes += [note] * (note not in self.notes)

    @abstractmethod
    def _heading(self) -> list[str]: ...

    @abstractmethod
    def _table(self) -> pd.DataFrame: ...

    def _footing(self) -> list[str]:
        return []

    def _remarks(self) -> list[str]:
        return [*self._footing(), *(f"Note: {note}" for note in self.notes)]

    def __repr__(self) -> str:
        lenient_output()  # it is probably about to be printed
        remarks = [textwrap.fill(line, 80, subsequent_indent="  ") for line in self._remarks()]
        parts = ["\n".join(self._heading()), self._cells().to_string(), "\n".join(remarks)]
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        heading = "<br>".join(map(as_html, self._heading()))
        remarks = "".join(f"<p>{as_html(line)}</p>" for line in self._remarks())
        html = f"<p>{heading}</p>{without_maths(self._cells().to_html(border=0))}{remarks}"
        return f'<div class="cvkit-result {NO_MATHS}">{html}</div>'

    def _cells(self) -> pd.DataFrame:
        table = self._table().dropna(how="all").dropna(how="all", axis=1)
        return table.map(format_number).rename_axis(index=None, columns=None)


class OfOneModel(Shown):
    """A result of one model on one sample."""

    model: Model
    sample: Sample

    @property
    def n(self) -> int:
        """The number of rows used."""
        return len(self.sample)

    @property
    def n_dropped(self) -> int:
        """The number of rows left out for missing values."""
        return len(self.sample.layout.index) - self.sample.layout.totals - len(self.sample)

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
        return self.sample.kind.event

    @property
    def metric(self) -> str:
        """The headline score: "r2", "brier" (yes/no, classes), "rps" (ordered) or "deviance"."""
        return self.sample.kind.headline

    @property
    def title(self) -> str:
        return self.model.describe(self.sample)

    @property
    def labels(self) -> dict[str, str]:
        return LABELS | {name: score.label for name, score in self.sample.kind.scores.items()}
