"""Exact LASSO slopes, for several problems at once, by an active-set method.

Given which slopes are non-zero and their signs, the slopes are a straight line in the penalty.
So: guess the signs, follow that line for as long as it is optimal, then correct the guess.
"""

import numpy as np

from cvkit._engine.arrays import Bools, Floats

AHEAD = 8  # penalties tried with each guess
JITTER = 1e-11  # on the diagonal, so that collinear columns still give one answer


def solve_lasso(gram: Floats, xy: Floats, penalties: Floats, start: Floats) -> Floats:
    """Minimise b'Gb / 2 − xy'b + penalty × Σ|b|. Returns problems × penalties × columns."""
    count, p = xy.shape
    path = np.zeros((count, len(penalties) + AHEAD, p))
    padded = np.pad(penalties, (0, AHEAD), mode="edge")
    slopes, signs = start.copy(), np.sign(start)
    solved = np.zeros(count, dtype=int)  # penalties finished, in each problem
    each = np.arange(count)
    for _ in range(50 * (len(penalties) + p)):
        places = solved[:, None] + np.arange(min(AHEAD, len(penalties)))
        trying = padded[places][..., None]
        line, pull = _follow(gram, xy, signs, trying)
        flipped = line * signs[:, None] < 0
        wanted = (np.abs(pull) > trying * (1 + 1e-9)) & (signs[:, None] == 0)
        wrong = (flipped | wanted).any(axis=2)
        good = np.where(wrong.any(axis=1), wrong.argmax(axis=1), wrong.shape[1])

        unfinished = solved < len(penalties)
        path[each[unfinished, None], places[unfinished]] = line[unfinished]
        solved = np.minimum(solved + good, len(penalties))
        if solved.min() == len(penalties):
            return path[:, : len(penalties)]
        slopes = np.where(good[:, None] > 0, line[each, good - 1], slopes)
        at = each, np.minimum(good, wrong.shape[1] - 1)
        slopes, dropped = _advance(slopes, line[at], flipped[at])
        joining = wanted[at] & ~dropped.any(axis=1, keepdims=True)
        signs = np.where(dropped, 0, np.where(joining, np.sign(pull[at]), signs))
    raise ArithmeticError("the LASSO did not settle. Remove predictors that are nearly copies.")


def _follow(gram: Floats, xy: Floats, signs: Floats, penalties: Floats) -> tuple[Floats, Floats]:
    """The slopes at these penalties if the signs are right, and the error's pull on each."""
    each = np.arange(len(xy))[:, None]
    most = max(np.count_nonzero(signs, axis=1).max(), 1)
    active = np.argsort(signs == 0, axis=1, kind="stable")[:, :most]
    real = signs[each, active] != 0  # a problem with fewer active columns is padded
    rows = gram[each, active] * real[..., None]
    system = np.take_along_axis(rows, active[:, None], axis=2) * real[:, None]
    system += np.where(real, JITTER, 1.0)[..., None] * np.eye(most)
    sides = np.stack([xy[each, active] * real, signs[each, active]], axis=2)
    found = np.linalg.solve(system, sides)
    line = np.zeros((*xy.shape, 2))
    line[each, active] = found
    fitted = found.mT @ rows
    slopes = line[:, None, :, 0] - penalties * line[:, None, :, 1]
    return slopes, xy[:, None] - fitted[:, :1] + penalties * fitted[:, 1:]


def _advance(slopes: Floats, target: Floats, flipped: Bools) -> tuple[Floats, Bools]:
    """Move towards the target until a slope would change sign. That slope is dropped."""
    reach = np.divide(slopes, slopes - target, out=np.ones_like(slopes), where=flipped)
    step = reach.min(axis=1, keepdims=True)
    dropped = flipped & (reach <= step)
    return np.where(dropped, 0, slopes + step * (target - slopes)), dropped
