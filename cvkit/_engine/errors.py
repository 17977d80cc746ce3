"""The one error that a user can cause, and the checks that several modules share."""

import difflib
import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Integral
from typing import Any, TypeVar, cast

from cvkit._engine.messages import Fix, Message

Public = TypeVar("Public", bound=Callable[..., Any])

MOST_NUMBERS = 250_000_000  # in any one array: 2 GB


class InputError(ValueError):
    """A setting or a table that cannot be used. The message gives the rule, value and fix.

    `message.fixes` holds each way on as a setting. If the table raised several questions,
    `doubts` has a message for each, with a `key` for its kind and its `values`.
    """

    def __init__(self, *parts: str | Fix, doubts: Iterable[Message] = ()) -> None:
        whole = parts[0] if len(parts) == 1 else None
        self.message = whole if isinstance(whole, Message) else Message(*parts)
        self.doubts = list(doubts)
        super().__init__(self.message)


def checks_options(public: Public) -> Public:
    """Make a function or a class answer an unknown option with the nearest one that it has."""
    if isinstance(public, type):
        public.__init__ = checks_options(public.__init__)  # type: ignore[misc]
        return cast(Public, public)
    known = [name for name in inspect.signature(public).parameters if name != "self"]

    @wraps(public)
    def checked(*arguments: Any, **options: Any) -> Any:
        for name in options.keys() - known:
            nearest = difflib.get_close_matches(name, known, n=1)
            fix = f"Did you mean {nearest[0]!r}?" if nearest else f"Use {listed(known, most=20)}."
            if name in ("standardize", "standardise", "select") and not nearest:
                fix = "Steps are options of cvkit.Model; Ridge and Lasso always standardize."
            raise InputError(f"There is no option {name!r} here. {fix}")
        return public(*arguments, **options)

    return cast(Public, checked)


def check_whole(name: str, value: object, least: int, example: int) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(
            f"{name} must be a whole number of at least {least}, but it is {value!r}.",
            Fix("Try {}.", name, example),
        )


def check_size(what: str, rows: int, columns: int, fix: str) -> None:
    """Refuse an array that would fill a laptop's memory, before it is made."""
    if int(rows) * int(columns) > MOST_NUMBERS:
        raise InputError(
            f"{what} would need {int(rows) * int(columns) * 8 / 1e9:,.1f} GB "
            f"({rows:,} × {columns:,} numbers), and the limit is {MOST_NUMBERS * 8 / 1e9:.0f} GB. "
            f"{fix}"
        )


def unknown_column(name: object, columns: Iterable[object]) -> InputError:
    """The error for a column that the table lacks, with the nearest name."""
    names = {str(column).casefold(): str(column) for column in columns}
    nearest = difflib.get_close_matches(str(name).casefold(), names, n=1, cutoff=0.5)
    if not nearest:
        fix = f"Use one of {listed(names.values(), most=15)}."
    elif names[nearest[0]].isidentifier():
        fix = f"Did you mean {names[nearest[0]]!r}?"
    else:
        fix = f"Did you mean {names[nearest[0]]!r}? In a formula, put that name in backticks."
    return InputError(f"The table has no column {name!r}. {fix}")


def listed(items: Iterable[object], most: int = 6) -> str:
    """Quote the first few items, for a message."""
    items = list(items)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(str(item)) for item in items[:most]) + more


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 row', '2 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
