"""Rows that sum up other rows: totals, subtotals, means and the like."""

import re
import warnings

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Bools, Floats
from cvkit._engine.checks.harm import half_steps
from cvkit._engine.formulas.table import Table

LEAST_BLOCK = 3  # rows that a total must sum up
EDGE = 12  # rows at either end that may be a table of statistics
MOST_COLUMNS = 10  # enough to rule out chance
CHANCE = 1e-4  # that anywhere in the table a person matches as well by accident
RARE = 0.02  # a share of the rows
_LABEL = re.compile(
    r"(?i)(grand |sub-?)?totals?\b.*|(sum|mean|median|average|avg|min(imum)?|max(imum)?|count|m|n|"
    r"sd|std|se|\d\d%|razem|suma|ogółem|średnia|mediana|合計|小計|総計|平均|標準偏差)[.:]?"
)


def summary_rows(table: Table, outcome: Floats | None = None) -> Bools:
    """Which rows are summaries. Given the `outcome`, a quick look at that alone may settle it."""
    data, found = table.frame, np.zeros(len(table.frame), bool)
    if len(data) < 5:
        return found
    labelled = _labelled(table)
    if outcome is not None and not labelled.any() and not _suspicious(outcome):
        return found
    if not (values := _numbers(data)).shape[1]:
        return found
    with warnings.catch_warnings(action="ignore"):  # an empty block has no mean
        for row in np.flatnonzero(labelled):
            same = _matches(values[row], _statistics(values[~labelled]))
            found[row] = np.any(same.sum(axis=1) > max(1, np.isfinite(values[row]).sum() * 0.6))
        for step in (1, -1):  # a total may follow its rows or head them
            rest = np.flatnonzero(~found)[::step]
            found[rest] = _following(values[rest])
    return found


def _suspicious(y: Floats) -> bool:
    """Whether a value is the sum or mean of those before it, or an end of the column is odd."""
    y = y[np.isfinite(y)]
    if len(y) <= 2 * EDGE:
        return len(y) >= 5
    ends, body = np.concatenate([y[:EDGE], y[-EDGE:]]), y[EDGE:-EDGE]
    low, high = body.min(), body.max()
    if max(ends.max() - high, low - ends.min()) > (high - low) / 2:
        return True
    both = np.array([y, y[::-1]])
    sums, later = np.cumsum(both, axis=1)[:, 2:-1], both[:, 3:]
    misses = np.minimum(np.abs(later - sums), np.abs(later - sums / np.arange(3, len(y))))
    near = misses <= half_steps(ends).max()
    if not near.any():
        return False
    values, misses = later[near], misses[near]
    some = np.unique(np.r_[: min(500, len(values)), max(len(values) - 500, 0) : len(values)])
    matching = values[some][misses[some] <= half_steps(values[some])]
    return any(np.sum(y == value) == 1 for value in [*matching[:10], *matching[-10:]])


def _labelled(table: Table) -> Bools:
    """The rows at either end with a word such as "Mean" that no other row has."""
    data, labelled = table.frame, np.zeros(len(table.frame), bool)
    ends = {*range(len(data))[:EDGE], *range(len(data))[-EDGE:]}
    texts = [data[name] for name, kind in table.kinds.items() if kind == "O" and table.is_unique]
    for column in [*texts, *[data.index] * (data.index.dtype.kind == "O")]:
        cells = np.asarray(column, object)
        for row in (row for row in ends if _LABEL.fullmatch(str(cells[row]).strip())):
            labelled[row] |= sum(cell == cells[row] for cell in cells if type(cell) is str) == 1
    return labelled


def _numbers(data: pd.DataFrame) -> Floats:
    """Some columns that hold mostly numbers: first those that the last row fills."""
    columns = []
    for _, column in data.items():
        if column.dtype.kind in "iuf":
            columns.append(column.to_numpy(float, na_value=np.nan))
        elif column.dtype.kind == "O" and _as_numbers(column[:50]).notna().mean() > 0.5:
            columns.append(_as_numbers(column).to_numpy(float))
    columns.sort(key=lambda x: bool(np.isnan(x[-1])))
    return np.array(columns[:MOST_COLUMNS]).reshape(-1, len(data)).T


def _as_numbers(column: pd.Series) -> pd.Series:
    return pd.to_numeric(column.astype(str), errors="coerce")


def _following(values: Floats) -> Bools:
    """The rows that sum up the block just above them, or all the rows so far."""
    found = np.zeros(len(values), bool)
    start = 0
    while (row := _next_summary(values, start)) is not None:
        blocks = values[start:row], values[:row][~found[:row]]
        found[row], start = True, row + 1
        statistics = np.vstack([_statistics(block) for block in blocks])
        while start < len(values) and _is_another(values[start], statistics, values, start):
            found[start], start = True, start + 1
    return found


def _next_summary(values: Floats, start: int) -> int | None:
    """The first row that is the sum, mean or count of the rows from `start` up to it."""
    for length in (200, len(values)):  # subtotals are near, and should not cost a pass each
        block = values[start : start + length]
        known = np.isfinite(block)
        sums, counts = np.cumsum(np.where(known, block, 0), axis=0), np.cumsum(known, axis=0)
        half = half_steps(block[1:])
        close = [np.abs(block[1:] - each[:-1]) <= half for each in (sums, sums / counts, counts)]
        most = np.max([each.sum(axis=1) for each in close], axis=0) > known[1:].sum(axis=1) / 2
        rows = np.flatnonzero(most[LEAST_BLOCK - 1 :]) + LEAST_BLOCK
        for row in rows[_has_rare_value(block[rows], values)][-200:] if len(rows) else ():
            tries = 1 if start + row >= len(values) - EDGE else len(values)
            chance = min(_chance(values, start + row, each[row - 1]) for each in close)
            if chance * tries < CHANCE:
                return int(start + row)
        if start + length >= len(values):
            break
    return None


def _has_rare_value(rows: Floats, values: Floats) -> Bools:
    """Which rows have a value that few others have. People who give the mean answer do not."""
    ordered, rare = np.sort(values, axis=0), np.zeros(len(rows), bool)
    for x, column in zip(rows.T, ordered.T, strict=True):
        count = column.searchsorted(x, "right") - column.searchsorted(x)
        rare |= np.isfinite(x) & (count <= max(1, RARE * len(values)))
    return rare


def _is_another(row: Floats, statistics: Floats, values: Floats, number: int) -> bool:
    """After one summary, the next needs less proof. But a person may well give the median."""
    same = _matches(row, statistics)
    best = same[same.sum(axis=1).argmax()]
    if best.sum() <= np.isfinite(row).sum() / 2:
        return False
    at_the_end = number >= len(values) - EDGE
    return _chance(values, number, best) < 0.01 or (at_the_end and best.sum() > 2)


def _chance(values: Floats, row: int, matching: Bools) -> float:
    """Roughly how likely a person is to match so well. A value that others gave proves nothing."""
    cells, columns = values[row, matching], values[:, matching]
    shared = (columns == cells).mean(axis=0) > max(1.5 / len(values), RARE)
    ranges = np.nanmax(columns, axis=0) - np.nanmin(columns, axis=0)
    return float(np.prod(np.where(shared, 1, np.minimum(1, 2 * half_steps(cells) / ranges))))


def _statistics(block: Floats) -> Floats:
    """A row for each statistic that a spreadsheet might show."""
    count, sd = np.isfinite(block).sum(axis=0), np.nanstd(block, axis=0, ddof=1)
    quartiles = np.nanquantile(block, [0, 0.25, 0.5, 0.75, 1], axis=0) if len(block) else [sd]
    spreads = [sd, sd**2, sd / np.sqrt(count), np.nanstd(block, axis=0)]
    return np.vstack([np.nansum(block, 0), np.nanmean(block, 0), count, *spreads, *quartiles])


def _matches(row: Floats, statistics: Floats) -> Bools:
    return np.abs(statistics - row) <= half_steps(row)
