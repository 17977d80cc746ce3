"""Every fit without two folds, for nested cross-validation."""

import numpy as np

from cvkit._engine.arrays import Floats, batches
from cvkit._engine.shortcuts.solve import full_fit, shifts_without
from cvkit._engine.shortcuts.weighted import Family, weighted_grams, weighted_newton
from cvkit.core.splits import Splits


def without_pairs(
    Q: Floats, y: Floats, family: Family | None, splits: Splits, out: Floats
) -> list[int]:
    """Write `out[repeat, i, row]`. Returns the numbers of the pairs still to be refitted."""
    (n, p), k = Q.shape, splits.k
    i, j = np.triu_indices(k, 1)
    pair = np.zeros((k, k), int)
    pair[i, j] = pair[j, i] = np.arange(len(i))
    start, settled = family.solve(Q, y) if family else (full_fit(Q, y)[0], True)
    if not settled:
        return list(range(splits.repeats * len(i)))
    grams, safe = weighted_grams(Q if family else np.column_stack([Q, y - Q @ start])), []
    for repeats in batches(splits.repeats, len(i) * (n + p * p)):
        folds = splits.folds[repeats]
        member = 1.0 * (folds[:, None] == np.arange(k)[:, None])
        if family:
            counts = 1 - (member[:, i] + member[:, j]).reshape(-1, n)
            coefficients, solved = weighted_newton(family, Q, y, counts, start, grams)
        else:  # the cross-products of two folds are a sum
            products = grams(member.reshape(-1, n)).reshape(len(folds), k, p + 1, p + 1)
            shift, solved = shifts_without(
                (products[:, i] + products[:, j]).reshape(-1, p + 1, p + 1)
            )
            coefficients = start - shift
        by_pair = (coefficients @ Q.T).reshape(len(folds), len(i), n)
        values = np.take_along_axis(by_pair, pair[folds].swapaxes(1, 2), axis=1)
        np.copyto(out[repeats], family.mean(values) if family else values, where=member == 0)
        safe.append(solved)
    return np.flatnonzero(~np.concatenate(safe)).tolist()
