"""The form's controls for a diary: its time column, and how far ahead to forecast."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from cvkit._engine.formulas.lags import Lag
from cvkit.app.form.controls import Term, labelled
from cvkit.splitting.windows import ExpandingWindow

HINT = "In a diary, name the time to forecast each person’s later rows from earlier ones."


class Forecast(widgets.VBox):
    """Once a time is chosen, windows take the place of the `folds`."""

    def __init__(self, folds: widgets.Dropdown, changed: Callable[[], None]) -> None:
        self.folds, self.changed = folds, changed
        self.time = labelled(widgets.Dropdown, "Time")
        self.test = labelled(widgets.BoundedIntText, "Times ahead", value=1, min=1, max=10_000)
        note = widgets.HTML("The previous outcome is now first among the columns, as lag(…).")
        self.more = widgets.VBox([self.test, note], layout={"display": "none"})
        for control in (self.time, self.test):
            control.observe(self._follow, "value")
        super().__init__([widgets.HTML(HINT), self.time, self.more])

    def offer(self, columns: Sequence[str]) -> None:
        """Keep the choice, if its column is still there."""
        before = self.time.value
        self.time.options = [("none", None), *((name, name) for name in columns)]
        self.time.index = columns.index(before) + 1 if before in columns else 0

    def terms(self, outcome: str | None) -> list[str]:
        """The previous outcome, to list among the columns."""
        return [] if None in (self.time.value, outcome) else [Term(Lag(str(outcome), 1).label)]

    def windows(self) -> ExpandingWindow | None:
        time = self.time.value
        return None if time is None else ExpandingWindow(time=time, test=self.test.value)

    def _follow(self, _: object) -> None:
        self.folds.layout.display = None if self.time.value is None else "none"
        self.more.layout.display = "none" if self.time.value is None else None
        self.changed()
