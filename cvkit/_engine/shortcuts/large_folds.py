"""Least squares when folds have more rows than the model has columns.

A fold then matters only through its cross-products. Rows that share a fold in several repeats
form a cell, so one pass over the rows, cell by cell, gives the cross-products for all of those.
"""

from collections.abc import Iterator

import numpy as np

from cvkit._engine.arrays import Floats, Ints, batches
from cvkit._engine.progress import with_progress
from cvkit._engine.shortcuts.solve import full_fit, shifts_without
from cvkit.core.splits import Splits


def without_large_folds(Q: Floats, y: Floats, splits: Splits, out: Floats) -> list[int]:
    """Predict each fold from all other rows. Returns the splits that are too near singular."""
    full, residuals = full_fit(Q, y)
    p, Z = Q.shape[1], np.column_stack([Q, residuals])
    solved = []
    for repeats, cells in with_progress(_cells(splits, p), "passes"):
        solved.append(shifts_without(_fold_products(Z, repeats, cells, splits)))
    shift, safe = map(np.concatenate, zip(*solved, strict=True))
    coefficients = full - shift
    first_split = splits.k * np.arange(splits.repeats)[:, None]
    for rows in batches(splits.n, len(splits) * 2):
        by_every_split, folds = Q[rows] @ coefficients.T, splits.folds[:, rows]
        own = first_split + folds + len(splits) * np.arange(folds.shape[1])
        out[:, rows] = by_every_split.take(own)
    if splits.folds.min() < 0:
        out[splits.folds < 0] = np.nan
    return np.flatnonzero(~safe).tolist()


def _cells(splits: Splits, p: int) -> Iterator[tuple[slice, Ints]]:
    """Runs of repeats, with each row's cell. Cells stay large enough to be worth a call."""
    most = splits.n / max(1.5 * p, 1500 / p)
    if splits.groups is not None and splits.groups.max() < max(most, splits.k * splits.repeats):
        yield slice(None), splits.groups
        return
    labels = splits.k + int(splits.folds.min() < 0)
    together = max(1, int(np.log(most) / np.log(max(labels, 2))))
    for start in range(0, splits.repeats, together):
        repeats = slice(start, start + together)
        folds = splits.folds[repeats]
        yield repeats, np.ravel_multi_index(tuple(folds), [labels] * len(folds), mode="wrap")


def _fold_products(Z: Floats, repeats: slice, cells: Ints, splits: Splits) -> Floats:
    """Z'Z over each fold of these repeats."""
    order = np.argsort(cells.astype(np.min_scalar_type(cells.max())), kind="stable")
    sizes = np.bincount(cells)
    stops = np.cumsum(sizes[sizes > 0])
    products = np.empty((len(stops), Z.shape[1], Z.shape[1]))
    for product, start, stop in zip(products, [0, *stops.tolist()], stops.tolist(), strict=False):
        block = Z.take(order[start:stop], axis=0)
        block.T.dot(block, out=product)
    fold_of_cell = splits.folds[repeats, order[stops - 1]]
    member = fold_of_cell[:, None] == np.arange(splits.k)[:, None]
    sums = member.reshape(-1, len(stops)).astype(float) @ products.reshape(len(stops), -1)
    return sums.reshape(-1, *products.shape[1:])
