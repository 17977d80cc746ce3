"""Which rows train, and which are tested.

The splitters that a user meets, such as `KFold`, check their settings and then call these. `units`
numbers what must stay whole: each row's group, or else the row itself. `stream` is a source of
random numbers. In a table of folds, `folds[repeat, row]` is the fold in which that row is tested,
or −1 if it is not.
"""

import numpy as np

from cvkit._engine.arrays import Ints
from cvkit._engine.errors import InputError
from cvkit._engine.seeds import Stream
from cvkit.core.splits import Splits, blank_folds


def k_fold(units: Ints, k: int, repeats: int, stream: Stream) -> Ints:
    """Shuffle the units into k folds of nearly equal size, afresh for each repeat."""
    count, folds = units.max() + 1, blank_folds(repeats, len(units), k)
    cards = (np.arange(count) % k).astype(folds.dtype)  # 0, 1, …, k − 1, 0, 1, …
    for repeat in range(repeats):
        dealt = cards[stream.permutation(int(count))]  # R: sample(rep_len(1:k, n))
        folds[repeat] = dealt if count == len(units) else dealt[units]
    return folds


def leave_one_out(units: Ints) -> Ints:
    """Each unit is a fold of its own. Nothing is random, so there is one repeat."""
    folds = blank_folds(1, len(units), int(units.max()) + 1)
    folds[0] = units
    return folds


def hold_out(units: Ints, tested: int, repeats: int, stream: Stream) -> Ints:
    """Each repeat has one fold, of `tested` units. The others only train."""
    count, folds = int(units.max()) + 1, blank_folds(repeats, len(units), 1)
    for repeat in range(repeats):
        training = stream.choice(count, count - tested, replace=False)
        folds[repeat, ~np.isin(units, training)] = 0
    return folds


def windows(time: Ints, train: int, test: int, gap: int, expanding: bool) -> Splits:
    """Train on the past, and test on what follows. `time` numbers the distinct times from 0."""
    order = np.argsort(time, kind="stable")
    first_row = np.searchsorted(time[order], np.arange(time.max() + 2))

    def between(start: int, stop: int) -> Ints:
        return order[first_row[start] : first_row[stop]]

    k = int(time.max() + 1 - train - gap) // test  # only whole windows
    folds, pairs = blank_folds(1, len(time), k), []
    for window in range(k):
        end = train + window * test
        training = between(0 if expanding else end - train, end)
        tested = between(end + gap, end + gap + test)
        pairs.append((training, tested))
        folds[0, tested] = window
    return Splits(folds, pairs, time=time)


def resample(n: int, groups: Ints | None, resamples: int, stream: Stream) -> list[Ints]:
    """For the bootstrap: draw n rows, or as many groups as there are, with replacement."""
    if groups is None:
        return list(stream.choice(n, resamples * n).reshape(resamples, n))
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    if len(members) < 2:
        raise InputError("Resampling groups needs at least 2, but there is 1. Check the column.")
    draws = stream.choice(len(members), resamples * len(members)).reshape(resamples, -1)
    return [np.concatenate([members[group] for group in draw]) for draw in draws.tolist()]
