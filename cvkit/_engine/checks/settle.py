"""Apply a user's answers about a table that is already in memory."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, unknown_column
from cvkit._engine.formulas.columns import step_of


def settled(data: pd.DataFrame, missing: Any, types: Mapping[str, str] | None) -> pd.DataFrame:
    """A copy with missing codes blanked and types set. Both are written as for `read_table`."""
    if missing is None and types is None:
        return data
    if not isinstance(types or {}, Mapping):
        raise InputError(f"types must be {{column: type}}, but it is {types!r}.")
    data, entries = data.copy(), missing if isinstance(missing, list | tuple) else [missing]
    for entry in () if missing is None else entries:
        for name in entry if isinstance(entry, Mapping) else data.columns:
            codes = entry[name] if isinstance(entry, Mapping) else entry
            data[name] = _without(_column(data, name), np.ravel(np.array(codes, object)))
    for name, kind in (types or {}).items():
        data[name] = _as_type(_column(data, name), kind)
    return data


def _column(data: pd.DataFrame, name: str) -> pd.Series:
    if name not in data.columns:
        raise unknown_column(name, data.columns)
    return data[name]


def _without(column: pd.Series, codes: np.ndarray) -> pd.Series:
    numbers = pd.to_numeric(pd.Series(codes), errors="coerce").dropna()
    if column.dtype.kind in "iuf":
        return column.mask(column.isin(numbers))
    words = column.astype(str).str.strip().str.casefold()
    coded = words.isin([str(code).casefold() for code in codes]) | column.isin(numbers)
    if not coded.any():
        return column
    rest = column.mask(coded)
    as_numbers = pd.to_numeric(rest.astype(object), errors="coerce")
    return as_numbers if rest.dtype != "category" and as_numbers.count() == rest.count() else rest


def _as_type(column: pd.Series, kind: str) -> pd.Series:
    if kind == "category":
        whole = column.dtype.kind == "f" and (column.dropna() % 1 == 0).all()
        return (column.astype("Int64") if whole else column).astype("category")
    if kind != "number":
        raise InputError(f"A type must be 'number' or 'category' here, but it is {kind!r}.")
    if column.dtype.kind != "O":
        return column
    cells = column.astype(object)
    numbers = pd.to_numeric(cells, errors="coerce").fillna(cells.map(step_of).astype(float))
    if (lost := numbers.isna() & column.notna()).any():
        raise InputError(f"{column.name!r} cannot be a number: it has {cells[lost].iloc[0]!r}.")
    return numbers
