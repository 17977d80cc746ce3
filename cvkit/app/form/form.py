"""The no-code form: from an upload to a report. The upload is kept in memory alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cvkit._engine.checks.columns import not_predictors
from cvkit._engine.display import NO_MATHS, as_html
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.table import Table
from cvkit._engine.messages import Fix, Message
from cvkit.app.analysis import Analysis
from cvkit.app.form import view
from cvkit.app.form.controls import AUTOMATIC, Picker, Reading, button, labelled
from cvkit.app.form.fixes import Buttons, as_button
from cvkit.app.form.forecast import Forecast
from cvkit.app.settings import model_names
from cvkit.outcomes import KINDS
from cvkit.reading import read_table
from cvkit.reporting import LANGUAGES
from cvkit.splitting.choose import DEFAULT_K, DEFAULT_REPEATS
from cvkit.splitting.folds import LeaveOneOut

FOLDS = [(f"{k} folds, {DEFAULT_REPEATS} repeats", k) for k in (DEFAULT_K, 5, 3)]
NO_GROUPS: list[tuple[str, Any]] = [("nothing", None), ("the rows are independent", False)]
LARGE_FILES = "If a file over 10 MB does not upload, start with <code>python run.py lab</code>."


class Form(widgets.VBox):
    """Any change removes the result, so that what is on screen always fits the settings."""

    def __init__(self) -> None:
        self.name, self.content = "", b""
        self.columns: list[str] = []
        self.upload = widgets.FileUpload(description="Upload", button_style="primary")
        self.was_read, self.result = widgets.HTML(LARGE_FILES), widgets.HTML()
        self.left_out: dict[str, str] = {}
        self.reading = Reading(self.read)
        self.file_fixes, self.run_fixes = Buttons(self.accept), Buttons(self.accept)
        self.outcome = labelled(widgets.Dropdown, "Outcome")
        kinds = [AUTOMATIC, *((name, name) for name in KINDS)]
        self.kind = labelled(widgets.Dropdown, "Kind of outcome", options=kinds)
        self.groups = labelled(widgets.Dropdown, "Keep together by")
        self.folds = labelled(widgets.Dropdown, "Splits", options=[*FOLDS, ("leave-one-out", 0)])
        self.forecast = Forecast(self.folds, self.offer)
        languages = [(name, code) for code, name in LANGUAGES.items()]
        self.lang = labelled(widgets.Dropdown, "Report language", options=languages)
        self.impute = labelled(widgets.Checkbox, "Fill in missing predictors")
        self.importance = labelled(widgets.Checkbox, "Show which predictors matter")
        self.models, self._names = widgets.VBox(), model_names()
        self.add_model()
        self.add_model()
        self.steps = widgets.VBox(
            [
                _heading("2. What do you want to predict?"),
                self.outcome,
                self.kind,
                widgets.HTML("If several rows share a person, class or site, name that column."),
                self.groups,
                self.forecast,
                _heading("3. Choose each model's predictors"),
                widgets.HTML("Click a column, or drag over several, then add. One model will do."),
                self.models,
                button("Add a model", self.add_model),
                _heading("4. Cross-validate"),
                *(self.folds, self.lang, self.impute, self.importance),
                button("Run", self.run, button_style="primary"),
            ],
            layout={"display": "none"},
        )
        self.upload.observe(self.receive, "value")
        for control in (self.outcome, self.groups):
            control.observe(self.offer, "value")
        for control in (self.kind, self.folds, self.lang, self.impute, self.importance):
            control.observe(self.clear, "value")
        first = [_heading("1. Upload a CSV, Excel or SPSS file", view.CSS), self.upload]
        parts = [*first, self.was_read, self.file_fixes, self.reading, self.steps]
        parts += [self.result, self.run_fixes]
        super().__init__(parts, layout={"max_width": "780px"})
        for name in ("cvkit-form", *NO_MATHS.split()):
            self.add_class(name)

    def receive(self, _: Any = None) -> None:
        if not self.upload.value:
            return
        [file] = self.upload.value
        self.upload.value = ()  # or "Save Widget State" would put the data in the notebook
        self.name = ""  # One file's choices must not be applied to another, even of the same name.
        self.reading.reset()
        self.forecast.offer([])
        self.kind.value = ""
        self.outcome.options = self.groups.options = ()
        for picker in self.models.children:
            picker.choose(set())
        self.name, self.content = Path(file["name"]).name, bytes(file["content"])
        self.read()

    def read(self) -> None:
        """Read the upload afresh, and keep each choice of a column that is still there."""
        self.clear()
        if not self.name:
            return
        self.steps.layout.display = "none"
        self.file_fixes.offer([])
        with self._reporting(self.was_read, self.file_fixes), self._on_disk() as path:
            data = read_table(path, quiet=True, **self.reading.options())
            summary = data.attrs["cvkit_read"]
            self.was_read.value = f"<pre>{as_html(summary.worded(as_button))}</pre>"
            self.file_fixes.offer(summary.fixes)
            self.columns = list(data.columns)
            typed = self.reading.options().get("types", {})
            self.left_out = not_predictors(
                Table(data), [name for name in data if name not in typed]
            )
            for menu, first in ((self.outcome, [("choose…", None)]), (self.groups, NO_GROUPS)):
                before = menu.value
                menu.options = [*first, *((name, name) for name in self.columns)]
                values = [value for _, value in menu.options]
                menu.index = values.index(before) if before in values else 0
            self.forecast.offer(self.columns)
            self.offer()
            self.steps.layout.display = None
        if self.steps.layout.display == "none":
            self.reading.panel.selected_index = 0  # The cure is probably among the reading options.

    def add_model(self) -> None:
        self.models.children += (Picker(next(self._names), self.clear),)
        self.offer()

    def offer(self, _: Any = None) -> None:
        self.clear()
        taken = (self.outcome.value, self.groups.value, self.forecast.time.value)
        lags = self.forecast.terms(self.outcome.value)
        for picker in self.models.children:
            picker.left_out = self.left_out
            picker.offer(lags + [name for name in self.columns if name not in taken])

    def __repr__(self) -> str:
        """What a saved notebook keeps of the form: no data, and no result."""
        return "Run this cell to show the form."

    def clear(self, _: Any = None) -> None:
        self.result.value = ""
        self.run_fixes.offer([])

    def accept(self, fix: Fix) -> None:
        """Do what a button says. After a run, run again, to show what is left to settle."""
        had_run = bool(self.result.value)
        if fix.setting == "groups":
            self.groups.value = fix.value
        elif fix.setting == "outcome":
            self.kind.value = fix.value
        elif fix.setting == "impute":
            self.impute.value = True
        elif fix.setting == "leave_one_out":
            self.folds.value = 0
        elif fix.setting in ("without", "method"):
            for picker in self.models.children:
                if fix.setting == "method":
                    picker.method.label = fix.value.lower()
                else:
                    picker.choose(picker.wanted - set(fix.value))
        else:
            self.reading.accept(fix)
        if had_run:
            self.run()

    def run(self) -> None:
        self.result.value = '<p role="status">Cross-validating…</p>'
        with self._reporting(self.result, self.run_fixes), self._on_disk() as path:
            folder = path.with_name("cvkit-report")
            results = self._analysis(path).save(folder, self.lang.value, quiet=True)
            self.result.value = view.result(results, self.lang.value, folder, self.importance.value)
            self.run_fixes.offer(Message(*results.notes).fixes)

    def _analysis(self, path: Path) -> Analysis:
        if self.outcome.value is None:
            raise InputError("Choose the outcome first: the column that you want to predict.")
        filled = [picker for picker in self.models.children if picker.chosen.options]
        if not filled:
            raise InputError("No model has a predictor yet. Click a column, then “Add →”.")
        kind = self.kind.value or None
        return Analysis(
            path,
            {each.name: each.model(self.outcome.value, kind, self.groups.value) for each in filled},
            self.forecast.windows() or self.folds.value or LeaveOneOut(),
            reading=self.reading.options(),
            groups=self.groups.value,
            impute=self.impute.value,
            trust=self.reading.trusted,
        )

    @contextmanager
    def _on_disk(self) -> Iterator[Path]:
        """Lend the upload as a file, for one step."""
        with tempfile.TemporaryDirectory(prefix="cvkit-") as folder:
            Path(folder, self.name).write_bytes(self.content)
            yield Path(folder, self.name)

    @contextmanager
    def _reporting(self, place: widgets.HTML, fixes: Buttons) -> Iterator[None]:
        """Show whatever goes wrong in one step."""
        try:
            yield
        except InputError as error:
            place.value = view.alert(error.message.worded(as_button))
            fixes.offer(error.message.fixes)
        except OSError as error:
            place.value = view.alert(f"A temporary file could not be written: {error.strerror}.")
        except KeyboardInterrupt:
            place.value = view.alert("Stopped before the end.")
        except Exception as error:  # An error in a callback would reach only Jupyter's log.
            place.value = view.alert(f"cvkit failed, through no fault of yours: {error!r}")


def _heading(text: str, style: str = "") -> widgets.HTML:
    return widgets.HTML(f"{style}<h3>{text}</h3>")
