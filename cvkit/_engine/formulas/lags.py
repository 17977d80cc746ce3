"""Find each `lag(mood)` in a formula, and put the name of a column in its place."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cvkit._engine.errors import InputError
from cvkit._engine.formulas.parse import _TOKEN, _bracketed, _column
from cvkit._engine.names import quote


class Lag(NamedTuple):
    """A column's value some time points earlier."""

    column: str
    back: int

    @property
    def label(self) -> str:
        return f"lag({quote(self.column)}{f', {self.back}' * (self.back > 1)})"


class Call(NamedTuple):
    """A lag as it is written: where it stands in the text, and any `time=` in it."""

    lag: Lag
    time: str | None
    start: int
    end: int


def find_lags(formula: str, columns: Collection[str]) -> Iterator[Call]:
    """The lags among the predictors."""
    found = list(_TOKEN.finditer(formula))
    tokens = [each[0] for each in found]
    for i in range(len(tokens)):
        if tokens[i : i + 2] == ["lag", "("] and "~" in tokens[:i]:
            call = list(_bracketed(tokens[:i:-1]))
            start, end = found[i].start(), found[i + len(call)].end()
            yield Call(*_read(call, formula[start:end], columns), start, end)


def _read(tokens: list[str], text: str, columns: Collection[str]) -> tuple[Lag, str | None]:
    time = None
    match tokens:
        case [*rest, ",", "time", "=", name, ")"]:
            time, tokens = _column(name, columns), [*rest, ")"]
    match tokens:
        case ["(", name, ")"]:
            return Lag(_column(name, columns), 1), time
        case ["(", name, ",", back, ")"] if back.isdecimal() and len(back) < 9 and int(back):
            return Lag(_column(name, columns), int(back)), time
    raise InputError(
        f"lag() takes a column and a whole number of time points back, at least 1, but the formula "
        f"has {text!r}. Write lag(mood), lag(mood, 2) or log(lag(mood))."
    )


def beyond_horizon(calls: list[Call], horizon: int) -> dict[Lag, Lag]:
    """Move each lag back until it is known when the forecast is made. Two lags stay two."""
    moved: dict[Lag, Lag] = {}
    for lag in sorted({call.lag for call in calls}):
        taken = [each.back + 1 for each in moved.values() if each.column == lag.column]
        moved[lag] = lag._replace(back=max(lag.back, horizon, *taken))
    return moved


def as_columns(formula: str, calls: list[Call], moved: dict[Lag, Lag]) -> str:
    for call in reversed(calls):
        formula = formula[: call.start] + quote(moved[call.lag].label) + formula[call.end :]
    return formula
