"""The form's controls. Column names go only into lists, which show them as plain text.

A widget's description would typeset whatever lies between two dollar signs.
"""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from cvkit._engine.checks.columns import describe
from cvkit._engine.display import as_html
from cvkit._engine.errors import InputError
from cvkit._engine.messages import Fix
from cvkit._engine.names import quote
from cvkit.app.form.fixes import Buttons
from cvkit.app.settings import assignments, missing_codes
from cvkit.models.forest import Forest
from cvkit.models.mixed import Mixed
from cvkit.models.model import Model
from cvkit.models.penalized import Lasso, Ridge

AUTOMATIC = ("detect", "")
ENCODINGS = {
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16",
    "Central European (cp1250)": "cp1250",
    "Western European (cp1252)": "cp1252",
    "Japanese (cp932)": "cp932",
}


def labelled(kind: type, label: str, **settings: Any) -> Any:
    style, layout = {"description_width": "9.5em"}, {"width": "27em", "max_width": "98%"}
    return kind(description=label, style=style, layout=layout, **settings)


def button(label: str, action: Callable[[], None], **settings: Any) -> widgets.Button:
    made = widgets.Button(description=label, **settings)
    made.on_click(lambda _: action())
    return made


class Reading(widgets.VBox):
    """The options of `read_table`: typed in, or taken from a message's buttons."""

    def __init__(self, changed: Callable[[], None]) -> None:
        def text(label: str, example: str) -> Any:
            settings = {"placeholder": f"such as {example}", "continuous_update": False}
            return labelled(widgets.Text, label, **settings)

        def menu(label: str, choices: dict[str, Any]) -> Any:
            return labelled(widgets.Dropdown, label, options=[AUTOMATIC, *choices.items()])

        self.controls = {
            "missing": text("Missing codes", "99; age=-9"),
            "type": text("Column types", "site=category"),
            "decimal": menu("Decimal mark", {"point: 1.5": ".", "comma: 1,5": ","}),
            "separator": menu("Separator", {"comma": ",", "semicolon": ";", "tab": "\t"}),
            "encoding": menu("Encoding", ENCODINGS),
            "day_first": menu("Date order", {"day first": True, "month first": False}),
            "sheet": text("Sheet", "Sheet2"),
            "header": text("Header row", "3"),
        }
        for control in self.controls.values():
            control.observe(lambda _: changed(), "value")
        self.changed = changed
        self.accepted: list[Fix] = []  # those that concern one column
        self.undo = Buttons(self._withdraw, prefix="Undo: ")
        box = widgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        title = "Reading options: missing codes, decimal mark, sheet, …"
        self.panel = widgets.Accordion([box], titles=[title])
        super().__init__([self.undo, self.panel])

    def options(self) -> dict[str, Any]:
        given = {name: control.value for name, control in self.controls.items()}
        given["missing"] = missing_codes(_items(given["missing"]))
        given["types"] = assignments(_items(given.pop("type")), "Column types", "site=category")
        for fix in self.accepted:
            if fix.setting == "missing":
                given["missing"] = [*(given["missing"] or []), fix.value]
            elif fix.setting == "types":
                given["types"] |= fix.value
        if given["header"].strip().isdecimal():  # The reader refuses anything else.
            given["header"] = int(given["header"])
        return {name: value for name, value in given.items() if value not in (None, "", {})}

    @property
    def trusted(self) -> list[str]:
        return [name for fix in self.accepted if fix.setting == "trust" for name in fix.value]

    def reset(self) -> None:
        self.accepted = []
        self.undo.offer([])
        for control in self.controls.values():
            control.value = ""

    def accept(self, fix: Fix) -> None:
        if fix.setting in ("missing", "types", "trust"):
            self.accepted.append(fix)
            self.undo.offer(self.accepted)
            self.changed()
        else:
            self.panel.selected_index = 0  # Show what has changed, and where to undo it.
            value = str(fix.value) if fix.setting == "header" else fix.value
            self.controls[fix.setting].value = value

    def _withdraw(self, fix: Fix) -> None:
        self.accepted.remove(fix)
        self.undo.offer(self.accepted)
        self.changed()


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


class Term(str):
    """An entry among the columns that is already written as in a formula."""


class Picker(widgets.VBox):
    """One model: two lists, with buttons that move predictors between them."""

    def __init__(self, name: str, changed: Callable[[], None]) -> None:
        self.name, self.changed = name, changed
        self.columns: Sequence[str] = []
        self.left_out: dict[str, str] = {}
        self.note = widgets.HTML()
        self.wanted: set[str] = set()
        half = {"flex": "1 1 0", "width": "auto", "min_width": "0"}
        self.others = widgets.SelectMultiple(rows=6, layout={"width": "98%"})
        self.chosen = widgets.SelectMultiple(rows=6, layout={"width": "98%"})
        methods = {
            "ordinary regression": Model,
            "ridge": Ridge,
            "LASSO": Lasso,
            "mixed model": Mixed,
            "random forest": Forest,
        }
        self.method = labelled(widgets.Dropdown, f"Method of {name}", options=list(methods.items()))
        self.method.observe(lambda _: changed(), "value")
        moves = {
            "Add →": lambda: self.choose(self.wanted | set(self.others.value)),
            "← Remove": lambda: self.choose(self.wanted - set(self.chosen.value)),
            "Add all": self.add_all,
            "Remove all": lambda: self.choose(set()),
        }
        buttons = [button(label, move, layout={"width": "8em"}) for label, move in moves.items()]
        lists = [
            widgets.VBox([widgets.HTML("Columns"), self.others], layout=half),
            widgets.VBox(buttons, layout={"justify_content": "flex-end", "flex": "0 0 auto"}),
            widgets.VBox([widgets.HTML(f"<b>Predictors of {name}</b>"), self.chosen], layout=half),
        ]
        super().__init__([widgets.HBox(lists), self.note, self.method])
        self.add_class("cvkit-model")

    def offer(self, columns: Sequence[str]) -> None:
        self.columns = columns
        self.others.options = [name for name in columns if name not in self.wanted]
        self.chosen.options = [name for name in columns if name in self.wanted]

    def choose(self, names: set[str]) -> None:
        self.wanted, self.note.value = names, ""
        self.offer(self.columns)
        self.changed()

    def add_all(self) -> None:
        """As the dot does: row numbers, dates and the survey tool's columns stay on the left."""
        skipped = {n: why for n, why in self.left_out.items() if n in self.others.options}
        self.choose(self.wanted | (set(self.columns) - set(skipped)))
        self.note.value = as_html(describe(skipped)) if skipped else ""

    def model(self, outcome: str, kind: str | None, groups: str | bool | None) -> Any:
        terms = [each if isinstance(each, Term) else quote(each) for each in self.chosen.options]
        formula, method = f"{quote(outcome)} ~ {' + '.join(terms)}", self.method.value
        if method is Mixed:
            if not isinstance(groups, str):
                raise InputError("A mixed model needs groups. Choose them in “Keep together by”.")
            formula, method = f"{formula} + (1 | {quote(groups)})", Model
        return formula if method is Model and kind is None else method(formula, outcome=kind)
