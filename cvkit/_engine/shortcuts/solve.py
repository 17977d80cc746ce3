"""Solve many small systems at once, and say which answers can be trusted."""

import numpy as np

from cvkit._engine.arrays import Bools, Floats

MOST_GROWTH = 1e5  # rounding errors of 1e-16 may grow by about this much


def solve_all(A: Floats, b: Floats, scale: float = 1.0) -> tuple[Floats, Bools]:
    """Solve each A x = b, using up A. `scale` is the size of A's entries when all is well.

    A second right-hand side, in no special direction, blows up if A is near singular.
    """
    p = A.shape[-1]
    probe = np.broadcast_to(np.cos(np.arange(1, p + 1) ** 2.0) * scale, b.shape)
    _diagonals(A)[:] += 1e-15 * scale  # so that one singular A fails alone
    try:
        both = np.linalg.solve(A, np.stack([b, probe], axis=-1))
    except np.linalg.LinAlgError:
        return np.zeros_like(b), np.zeros(len(b), dtype=bool)
    safe = np.abs(both[..., 1]).max(axis=-1, initial=0) < MOST_GROWTH
    return np.where(safe[:, None], both[..., 0], 0), safe


def full_fit(Q: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Coefficients and residuals on all rows. A second pass removes what rounding left in Q'e."""
    first = Q.T @ y
    residuals = y - Q @ first
    second = Q.T @ residuals
    return first + second, residuals - Q @ second


def shifts_without(products: Floats) -> tuple[Floats, Bools]:
    """How far the coefficients fall without each fold: (I − Qf'Qf)⁻¹Qf'ef.

    `products` holds Zf'Zf for each fold, where Z is Q with the residuals e as its last column.
    """
    negated = products[:, :-1, :-1]  # Qf'Qf − I, made in place to spare a copy
    _diagonals(negated)[:] -= 1
    return solve_all(negated, -products[:, :-1, -1])


def _diagonals(matrices: Floats) -> Floats:
    """A view that can be written to."""
    return np.einsum("...ii->...i", matrices)
