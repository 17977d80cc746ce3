"""Least squares without refitting.

With orthonormal columns Q and full-sample residuals e, leaving out the rows f turns their
residuals into (I − QfQfᵀ)⁻¹ef. For one row that is the familiar e / (1 − h).
"""

from collections.abc import Iterator

import numpy as np

from cvkit._engine.arrays import Bools, Floats, Ints, batches
from cvkit._engine.progress import with_progress
from cvkit._engine.shortcuts.solve import full_fit, shifts_without, solve_all
from cvkit.core.splits import Splits


def without_folds(Q: Floats, y: Floats, splits: Splits, out: Floats) -> list[int]:
    """Predict each fold from all other rows. Returns the splits that are too near singular."""
    n, p = Q.shape
    Z = np.zeros((n + 1, p + 1))  # row n pads the smaller folds, and changes nothing
    Z[:n, :p], Z[:n, p] = Q, full_fit(Q, y)[1]
    unsafe: list[int] = []
    for repeats in with_progress(list(batches(splits.repeats, 4 * n)), "batches"):
        errors = np.full((repeats.stop - repeats.start, n + 1), np.nan)
        for folds, members in _padded(*splits.by_fold(repeats), padding=n):
            for some in batches(len(folds), members.shape[1] * p):
                found, safe = _held_out_errors(Z.take(members[some], axis=0))
                errors.put(members[some] + folds[some, None] // splits.k * (n + 1), found)
                unsafe += (repeats.start * splits.k + folds[some][~safe]).tolist()
        np.subtract(y, errors[:, :n], out=out[repeats])
    return sorted(unsafe)


def _padded(rows: Ints, sizes: Ints, padding: int) -> Iterator[tuple[Ints, Ints]]:
    """Folds of like size together: their numbers, and their rows padded to one length."""
    classes = np.log2(sizes).astype(int)
    for size_class in np.unique(classes):
        alike = classes == size_class
        real = np.arange(sizes[alike].max()) < sizes[alike, None]
        members = np.full(real.shape, padding)
        members[real] = rows if alike.all() else rows[np.repeat(alike, sizes)]
        yield np.flatnonzero(alike), members


def _held_out_errors(Zf: Floats) -> tuple[Floats, Bools]:
    """Solve in whichever is smaller: a fold's rows, or the columns."""
    Qf, ef = Zf[..., :-1], Zf[..., -1]
    _, m, p = Qf.shape
    if m <= p:
        return solve_all(np.eye(m) - Qf @ Qf.mT, ef)
    shift, safe = shifts_without(Zf.mT @ Zf)
    return ef + (Qf @ shift[:, :, None])[:, :, 0], safe
