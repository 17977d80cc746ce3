"""A message's fixes, as buttons of the form."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from cvkit._engine.messages import Fix


def label(fix: Fix) -> str | None:
    """What a fix's button says. None for a setting that the form lacks."""
    match fix.setting, fix.value:
        case "groups", False:
            return "The rows are independent"
        case "groups", name:
            return f"Keep together by {name}"
        case "missing", codes:
            return "; ".join(f"{_list(codes[name])} is missing in {name}" for name in codes)
        case "types", types:
            return "; ".join(f"Read {name} as {kind}" for name, kind in types.items())
        case "trust", names:
            return f"Use {_list(names)} as it is"
        case "without", names:
            return f"Remove {_list(names)}"
        case "day_first", day_first:
            return "Day first" if day_first else "Month first"
        case "outcome", kind:
            return f"Kind of outcome: {kind}"
        case "impute", _:
            return "Fill in missing predictors"
        case "leave_one_out", _:
            return "Leave one out"
        case "method", method:
            return f"Use {method.lower()}"
        case "decimal" | "separator" | "encoding" | "header" | "sheet", value:
            return f"{fix.setting.capitalize()}: {value}"
    return None


def as_button(fix: Fix) -> str | None:
    return f"“{text}”" if (text := label(fix)) else None


def _list(items: Iterable[Any]) -> str:
    return ", ".join(map(str, items))


class Buttons(widgets.HBox):
    """A button for each fix. A button's text is never typeset, so any name is safe in it."""

    def __init__(self, pressed: Callable[[Fix], None], prefix: str = "") -> None:
        super().__init__(layout={"flex_flow": "row wrap"})
        self.pressed, self.prefix = pressed, prefix

    def offer(self, fixes: Iterable[Fix]) -> None:
        labelled = {text: fix for fix in fixes if (text := label(fix))}
        self.children = [self._button(text, fix) for text, fix in labelled.items()]

    def _button(self, text: str, fix: Fix) -> widgets.Button:
        button = widgets.Button(description=self.prefix + text, layout={"width": "auto"})
        button.on_click(lambda _: self.pressed(fix))
        return button
