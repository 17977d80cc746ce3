"""The outcome of a formula: a number, or a yes/no outcome coded 0 and 1."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Bools, Floats
from cvkit._engine.errors import InputError, listed
from cvkit._engine.formulas.columns import encode, get_column
from cvkit._engine.formulas.variables import Evaluator, Variable
from cvkit._engine.messages import Fix

_YES = {"yes", "y", "true", "case", "tak", "ja", "はい", "あり", "有"}
_NO = re.compile(  # a word for the lack of something
    r"\b(no|not|non|none|never|without|absent|negative|healthy|controls?|nie|bez|brak|zdrow\w+)\b"
    r"|なし|ない|^[非無不未]"
)
_PREFIXES = ("non", "not", "no", "un", "in", "im", "dis", "nie")


@dataclass(frozen=True)
class Outcome:
    """The outcome in every row of a table, NaN where it is missing."""

    label: str
    values: Floats
    levels: list[object] | None

    @classmethod
    def read(cls, variable: Variable, data: pd.DataFrame) -> "Outcome":
        read = {name: encode(get_column(data, name)) for name in variable.columns}
        levels = {name: found for name, (_, found) in read.items() if found is not None}
        values = Evaluator(lambda name: read[name][0], levels, {})(variable)
        complete = ~np.isnan([numbers for numbers, _ in read.values()]).any(axis=0)
        check_finite(variable.label, values[complete], data.index[complete])
        if variable.is_factor and not levels:  # factor(y) of numbers: categories, not a scale
            codes, found = pd.factorize(values, sort=True)
            return cls(variable.label, np.where(codes < 0, np.nan, codes), found.tolist())
        unchanged = variable.tree is None or variable.is_factor
        if variable.tree is None and data[variable.label].dtype in (bool, "boolean"):
            return cls(variable.label, values, [False, True])
        return cls(variable.label, values, levels.get(variable.columns[0]) if unchanged else None)

    def code(self, used: Bools, event: object, as_number: bool) -> tuple[Floats, object]:
        """The outcome in the used rows, and its event. A numeric outcome's event is None."""
        y = self.values[used]
        low, high = y.min(), y.max()
        if low == high:
            raise InputError(
                f"The outcome must vary, but {self.label!r} is {self.name(low)!r} in every row "
                "used. Check the column and any filter."
            )
        two_valued = bool(np.all((y == low) | (y == high)))
        if not two_valued and self.levels is not None:
            raise InputError(
                f"The outcome must be a number or have two values, but {self.label!r} has "
                f"{listed(map(self.name, np.unique(y)))}. Recode it.",
                Fix("Or test one level: {}.", "formula", "I(outcome == 'level')"),
            )
        if not two_valued and event is not None:
            raise InputError(
                f"The event {event!r} needs a two-valued outcome, but {self.label!r} has more "
                "values. Leave the event out."
            )
        if not two_valued or (as_number and self.levels is None):
            return y, None
        chosen = self._event(low, high, event)
        return (y == chosen).astype(float), None if as_number else self.name(chosen)

    def _event(self, low: float, high: float, event: object) -> float:
        """The chosen value; else a word for yes, or the one not negated; else the later one."""
        if event is None:
            first, last = (str(self.name(v)).casefold().replace("_", " ") for v in (low, high))
            negated = last in [prefix + first for prefix in _PREFIXES]
            plain = negated or (_NO.search(last) and not _NO.search(first))
            return low if first in _YES or plain else high
        for value in (low, high):
            if event == self.name(value) or str(event) == str(self.name(value)):
                return value
        raise InputError(
            f"event must be a value of {self.label!r}, but it is {event!r}. "
            f"Use one of {listed(map(self.name, (low, high)))}."
        )

    def name(self, value: float) -> object:
        """A value as the user's table has it."""
        if self.levels is not None:
            return self.levels[int(value)]
        return int(value) if value.is_integer() else float(value)


def check_finite(label: str, values: Floats, index: pd.Index) -> None:
    """Name the first row where a variable is infinite or undefined."""
    bad = np.flatnonzero(~np.isfinite(values))
    if len(bad):
        raise InputError(
            f"Values must be finite, but {label!r} is {values[bad[0]]} in row {index[bad[0]]}. "
            "Correct the cell, or change the term: the log of 0 is a common cause."
        )
